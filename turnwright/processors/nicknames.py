"""Giving and dropping nicknames, and keeping orders that were sent from changing their meaning."""

from collections.abc import Callable
from typing import Any

from turnwright.common import limits, names
from turnwright.common.power_names import PowerNames
from turnwright.common.problems import Refusal
from turnwright.common.toml import Document
from turnwright.events.names import NicknameDropped, NicknameGiven, ShortNameKept
from turnwright.orders.arguments import ArgumentType, choice_of
from turnwright.orders.gm import REASON, PowerRuling, Ruling
from turnwright.processors.arguments import EVERYONE, new_name
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt

RULINGS = Orders()
ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "new_nickname": new_name("nickname"),
    "nickname": choice_of("nickname", lambda context, _: context.world.nicknames),
}


def from_sheet(sheet: Document, power: str, context: AnyContext) -> list[NicknameGiven]:
    """The nicknames of a power that is about to join, from a sheet whose shape has been checked."""
    given: list[NicknameGiven] = []
    for text in sheet.get("nicknames") or []:
        try:
            nickname = names.checked(text, "nickname")
            _check_free(nickname, power, [each.nickname for each in given], context)
        except Refusal as refusal:
            raise Refusal(*sheet.problems(refusal, "nicknames")) from None
        given.append(NicknameGiven(power, nickname))
    return given


def keep_short_names(before: PowerNames, context: AnyContext, renamed: Callable[[str], str] = str) -> Events:
    """After names change, pin each short name in waiting orders to the meaning that it was sent with."""
    after = context.power_names()
    for power in context.state.powers.values():
        if sent := "\n".join(post.text for post in power.posts_for(context.turn)):
            for name in before.shortened_in(sent):
                meant = tuple(map(renamed, before.matching(name)))
                if name not in power.kept_names and after.matching(name) != meant:
                    yield ShortNameKept(power.name, name, meant)


class Nickname(PowerRuling):
    forms = ("nickname {power} as|= {nickname:new_nickname}" + REASON,)
    needs_reason = False
    nickname: str


@RULINGS.on
def give(order: Nickname, context: AnyContext) -> Outcome:
    before = context.power_names()
    own = [nickname for nickname, power in before.nicknames if power == order.power]
    _check_free(order.nickname, order.power, own, context)
    yield NicknameGiven(order.power, order.nickname)
    yield from keep_short_names(before, context)
    return Receipt("anyone may write it in orders")


class DropNickname(Ruling):
    forms = ("drop nickname {nickname}" + REASON,)
    needs_reason = False
    nickname: str


@RULINGS.on
def drop(order: DropNickname, context: AnyContext) -> Outcome:
    before = context.power_names()
    yield NicknameDropped(context.world.nicknames[order.nickname], order.nickname)
    yield from keep_short_names(before, context)
    return Receipt()


def _check_free(nickname: str, power: str, own: list[str], context: AnyContext) -> None:
    if names.key(nickname) == EVERYONE:
        raise Refusal(f"in the GM's orders `{EVERYONE}` means every power, so choose another nickname")
    if names.same(nickname, own):
        raise Refusal(f"{power} already has the nickname {nickname}")
    if len(own) >= limits.NICKNAMES:
        raise Refusal(f"a power may have at most {limits.NICKNAMES} nicknames", code="over_limit")
    if others := [each for each in context.power_names().matching(nickname) if each != power]:
        raise Refusal(f"{names.quoted(nickname)} could already mean {others[0]}, so choose another nickname")
