"""Words are planted in what is private, and looked for in all that a power can get."""

from trials import ensure, ensure_equal
from trials.simulator.session import GM_SECRET, Session, holding, intent, printed
from turnwright.battles.events import Witnessed
from turnwright.battles.state import battlefield_of
from turnwright.campaign.ending.state import Ending
from turnwright.commands.actors import Actor
from turnwright.commands.chronicle import chapters, stories
from turnwright.commands.editor import order_schema
from turnwright.commands.history import (
    export_import,
    queries,
    spreadsheets,
    trends,
    verification,
)
from turnwright.commands.letters.reading import letters
from turnwright.commands.maps import pictures
from turnwright.commands.powers import PowerIds
from turnwright.commands.views import reports, state
from turnwright.commands.war import battles
from turnwright.events.base import Event, readable_by
from turnwright.events.game import OrdersSubmitted, SettingChanged
from turnwright.game import reading
from turnwright.processors.context import AnyContext


def secrets_are_kept(session: Session) -> None:
    context = session.context
    if Ending.of(context.world).is_open:
        return
    viewer = session.rng.choice(list(context.world.roster))
    others = [power for power in context.world.roster if power != viewer]
    with reading(session.store, session.game) as history:
        everything = [history.system.codec.event(body) for body in history.log.bodies()]
        viewer_id = None if session.system.combat else PowerIds(history).id_of(viewer)
    rules_changed = (each.key for each in everything if isinstance(each, SettingChanged))
    strangers = set(map(context.world.first_name, others)) - {context.world.first_name(viewer)}
    secrets = [
        GM_SECRET,
        *(each.word for each in session.letters if viewer_id not in each.parties),
        *map(intent, [*strangers, *(context[power].id or power for power in others)]),
        *map(holding, [] if "books.open" in rules_changed else strangers),
    ]
    if context.turn not in context.world.dice_known and not any(
        each.kind == "rewound" for each in everything
    ):
        secrets.append(context.state.gm.seed)
    if session.system.combat and not context.world.ended:
        secrets += _never_seen(viewer, context, everything)
    known = all_that_is_shown_to(session, viewer).lower()
    for secret in secrets:
        at = known.find(secret.lower())
        ensure(at < 0, f"{viewer} was shown {secret}: {known[max(0, at - 300) : at + 100]}")


def _never_seen(side: str, context: AnyContext, events: list[Event]) -> list[str]:
    """The units that a side has never had in sight, and that neither it nor the GM has named to it."""
    own = [each for each in events if each.audience in (readable_by(side) or ())]
    seen = {unit.name for each in own if isinstance(each, Witnessed) for unit in each.units}
    typed = " ".join(each.text for each in own if isinstance(each, OrdersSubmitted))
    if any(each.kind == "battle.ended" or isinstance(each, SettingChanged) for each in events):
        return []
    return [
        name
        for name in battlefield_of(battles.as_battle(context)).units
        if name not in seen and name not in typed
    ]


def all_that_is_shown_to(session: Session, viewer: str) -> str:
    export: list[bytes] = []
    written: list[bytes] = []
    context = session.context
    with reading(session.store, session.game) as history:
        ran = [entry.turn for entry in history.entries(kinds=["turn_called"])]
    answers = [
        session.must(export_import.export, export.extend, viewer=viewer),
        *(
            session.must(spreadsheets.to_csv, sheet, written.extend, viewer=viewer)
            for sheet in spreadsheets.SHEETS
        ),
        session.must(queries.log, queries.Filter(undone=True, last=150), viewer=viewer),
        session.attempt(queries.diff, "start", "now", viewer=viewer),
        session.must(state.show_game, viewer=viewer),
        session.must(trends.trends, viewer, viewer=viewer),
        session.must(order_schema.for_power, viewer, viewer=viewer),
        *(session.attempt(state.show_power, power, viewer=viewer) for power in context.world.roster),
        *(session.attempt(reports.report, viewer, turn, viewer=viewer) for turn in [*ran[-2:], context.turn]),
        *(session.attempt(reports.bulletin, turn, viewer=viewer) for turn in ran[-2:]),
    ]
    if session.system.combat:
        answers += [session.must(battles.draw, viewer=viewer, svg=svg) for svg in (False, True)]
    else:
        answers += [
            session.must(letters, viewer=viewer),
            session.attempt(pictures.scene, viewer=viewer),
            *(session.attempt(stories.stories, turn, viewer=viewer) for turn in ran[-2:]),
            *(session.attempt(chapters.chapter, turn, viewer=viewer) for turn in ran[-1:]),
        ]
    ensure_equal(
        verification.verify_file(Actor.owner(), export, "export").problems,
        [],
        f"{viewer}'s export does not verify",
    )
    return "\n".join([*map(printed, filter(None, answers)), b"".join([*export, *written]).decode()])
