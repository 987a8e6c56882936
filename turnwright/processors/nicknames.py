"""Giving and dropping nicknames, and keeping orders that were sent from changing their meaning."""

from turnwright.common import limits, names
from turnwright.common.power_names import PowerNames
from turnwright.common.problems import Refusal
from turnwright.common.toml import Document
from turnwright.events.names import NicknameDropped, NicknameGiven, ShortNameKept
from turnwright.orders import gm
from turnwright.orders.grammar import Slot
from turnwright.processors.slots import new_name
from turnwright.processors.table import AnyTable, Chapter, Events, Outcome, Receipt

RULINGS = Chapter(
    {
        "new_nickname": new_name("nickname"),
        "nickname": Slot(lambda text, table, _: names.choose(text, table.world.nicknames, "nickname")),
    }
)


def from_sheet(sheet: Document, power: str, table: AnyTable) -> list[NicknameGiven]:
    """The nicknames of a power that is about to join, from a sheet whose shape has been checked."""
    given: list[NicknameGiven] = []
    for text in sheet.get("nicknames") or []:
        try:
            nickname = names.checked(text, "nickname")
            _check_free(nickname, power, [each.nickname for each in given], table)
        except Refusal as refusal:
            raise Refusal(*sheet.problems(refusal, "nicknames")) from None
        given.append(NicknameGiven(power, nickname))
    return given


def keep_short_names(before: PowerNames, table: AnyTable) -> Events:
    """After a change of names: a short name in orders that wait keeps the meaning that it was sent with."""
    after = table.power_names()
    for power in table.state.powers.values():
        if sent := "\n".join(post.text for post in power.posts_for(table.turn)):
            for name in before.shortened_in(sent):
                meant = before.matching(name)
                if name not in power.kept_names and after.matching(name) != meant:
                    yield ShortNameKept(power.name, name, meant)


@RULINGS.on
def give(order: gm.Nickname, table: AnyTable) -> Outcome:
    before = table.power_names()
    own = [nickname for nickname, power in before.nicknames if power == order.power]
    _check_free(order.nickname, order.power, own, table)
    yield NicknameGiven(order.power, order.nickname)
    yield from keep_short_names(before, table)
    return Receipt("anyone may write it in orders")


@RULINGS.on
def drop(order: gm.DropNickname, table: AnyTable) -> Outcome:
    before = table.power_names()
    yield NicknameDropped(table.world.nicknames[order.nickname], order.nickname)
    yield from keep_short_names(before, table)
    return Receipt()


def _check_free(nickname: str, power: str, own: list[str], table: AnyTable) -> None:
    if names.same(nickname, own):
        raise Refusal(f"{power} already has the nickname {nickname}")
    if len(own) >= limits.NICKNAMES:
        raise Refusal(f"a power may have at most {limits.NICKNAMES} nicknames")
    if others := [each for each in table.power_names().matching(nickname) if each != power]:
        raise Refusal(f"{names.quoted(nickname)} could already mean {others[0]}, so choose another nickname")
