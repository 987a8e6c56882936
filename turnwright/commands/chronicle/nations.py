"""Each nation's public page: its flag, its description and its stories."""

from typing import TypedDict

from turnwright.campaign.chronicle.events import NationDescribed
from turnwright.commands.actors import Grant
from turnwright.commands.chronicle.stories import Story, public_stories
from turnwright.commands.declaring import command, query
from turnwright.commands.history.out_of_play import all_recorded
from turnwright.commands.inputs import checked_prose
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import PowerIds, power_named
from turnwright.commands.results import Result, untitled
from turnwright.commands.story.pictures import as_attachment, stored_picture
from turnwright.common import limits
from turnwright.common.media_types import picture_type
from turnwright.common.problems import Refusal, require
from turnwright.common.versions import check_version, version_of
from turnwright.events.record import Attachment
from turnwright.game import posting, reading
from turnwright.history import History
from turnwright.reports.model import Block, Document, Paragraph, Section, as_paragraphs


class Nation(TypedDict):
    power: str
    in_play: bool
    description: str
    flag: str | None  # the picture's digest
    version: str


class NationPage(Nation):
    game: str
    stories: list[Story]


@query(Permission.ONLOOKER)
def nation(grant: Grant, game: str, power: str) -> Result[NationPage]:
    with reading(grant.store.as_published(), game) as history:
        found = _named(grant, history, power)
        stories = [story for story in public_stories(grant, history) if story["power"] == found["power"]]
    blocks: list[Block] = [
        *as_paragraphs(found["description"] or "It has no description yet."),
        *(Section(story["turn"], [Paragraph(story["text"])]) for story in stories),
    ]
    return Result({"game": history.name, **found, "stories": stories}, Document(found["power"], blocks))


@query(Permission.ONLOOKER)
def flag(grant: Grant, game: str, power: str) -> tuple[str, bytes]:
    """Its media type and bytes."""
    with reading(grant.store.as_published(), game) as history:
        found = _named(grant, history, power)
        data = stored_picture(history.log, found["flag"] or "")
    if not (kind := picture_type(data)):
        raise Refusal(f"{found['power']} has no flag", code="not_found")
    return kind, data


@command(Permission.OWN_POWER)
def describe(
    grant: Grant,
    game: str,
    power: str,
    description: str | None = None,
    flag: bytes | None = None,
    version: str | None = None,
) -> Result[Nation]:
    """None leaves the description or the flag as it is, and an empty one removes it."""
    with reading(grant.store, game) as history:
        now = _named(grant, history, power)
        power_id = PowerIds(history).id_of(now["power"])
    why = f"{now['power']}'s page has been changed from elsewhere since you looked, so nothing was done"
    check_version(version, now["version"], why, text=description, description=now["description"])
    upload = _as_flag(flag) if flag else None
    digest = now["flag"] if flag is None else upload and upload.digest
    text = now["description"] if description is None else checked_prose(description)
    full = grant.store.in_full()
    with reading(full, game) as history:
        name = PowerIds(history).name_of(power_id) or now["power"]
        _check_allowance(history, power_id, grant.is_gm)
    described = NationDescribed(name, power_id, text, (digest,) if digest else ())
    if (text, digest) != (now["description"], now["flag"]):
        with posting(full, game, name) as played:
            played.play(described, None if grant.is_gm else name)  # the public log does not name a player
            if upload:
                played.log.attachments.add(upload)
    return Result(
        _view(now["power"], now["in_play"], described), untitled(f"{now['power']}'s page is saved.")
    )


def check_has_chronicle(history: History) -> None:
    require(not history.system.combat, f"{history.name} is a battle, and only a campaign has a chronicle")


def nations_in(grant: Grant, history: History) -> list[Nation]:
    """In the order in which they joined. A page can be changed even while a turn's results are held back."""
    check_has_chronicle(history)
    with reading(grant.store.in_full(), history.name) as full:
        pages = {each.power_id: each for each in all_recorded(NationDescribed, full)}
    ids = PowerIds(history)
    return [
        _view(name, in_play, pages.get(ids.id_of(name)) or NationDescribed(name, ids.id_of(name)))
        for name, in_play in history.view("").world.roster.items()
    ]


def _named(grant: Grant, history: History, text: str) -> Nation:
    power = power_named(text, history.view(""))
    return next(each for each in nations_in(grant, history) if each["power"] == power)


def _as_flag(data: bytes) -> Attachment:
    most = limits.FLAG_BYTES
    require(len(data) <= most, f"a flag may have at most {most:,} bytes", "over_limit")
    return as_attachment(data)


def _check_allowance(history: History, power_id: str, is_gm: bool) -> None:
    """Every version stays in the log. The limit spares the GM, who can always remove what offends."""
    made = sum(each.power_id == power_id for each in all_recorded(NationDescribed, history, history.turn))
    most = limits.PAGE_CHANGES
    require(
        is_gm or made < most, f"a nation's page may be changed at most {most} times in a turn", "over_limit"
    )


def _view(power: str, in_play: bool, page: NationDescribed) -> Nation:
    return {
        "power": power,
        "in_play": in_play,
        "description": page.description,
        "flag": next(iter(page.attachments), None),
        "version": version_of(page.power_id, page.description, page.attachments),
    }
