"""The orders that a GM has in every campaign. Each takes a reason, after a colon."""

from decimal import Decimal
from typing import ClassVar

from turnwright.orders.grammar import Order

REASON = " [: {reason:text}]"


class Ruling(Order, kw_only=True):
    needs_reason: ClassVar[bool] = True
    reason: str = ""


class PowerRuling(Ruling):
    power: str


class Because(Ruling):
    forms = ("because : {reason:text}",)


class Give(PowerRuling):
    forms = (
        "give {power} {amount:quantity} {field:holding}" + REASON,
        "give {amount:quantity} {field:holding} to {power}" + REASON,
    )
    amount: Decimal
    field: str


class Take(PowerRuling):
    forms = (
        "take {power} {amount:quantity} {field:holding}" + REASON,
        "take {amount:quantity} {field:holding} from {power}" + REASON,
    )
    amount: Decimal
    field: str


class Adjust(PowerRuling):
    forms = (
        "adjust {power} {field:figure} to|= {to:number}" + REASON,
        "adjust {power} {field:figure} by {by:number}" + REASON,
    )
    field: str
    to: Decimal | None = None
    by: Decimal = Decimal(0)


class Track(PowerRuling):
    forms = ("track {power} {name} at|= {start:number}" + REASON,)
    name: str
    start: Decimal


class Modify(PowerRuling):
    forms = (
        "modify {power} {rating} [by] {change}"
        " [for {turns:amount} turns|turn|quarters|quarter|months|month|seasons|season] [as {name}]" + REASON,
    )
    rating: str
    change: tuple[Decimal, bool]
    turns: int | None = None
    name: str | None = None


class Lift(PowerRuling):
    forms = ("lift {power} {modifier}" + REASON,)
    modifier: str


class GrantTrait(PowerRuling):
    forms = ("grant {power} {trait}" + REASON,)
    trait: str


class RevokeTrait(PowerRuling):
    forms = ("revoke {power} {trait}" + REASON,)
    trait: str


class Set(Ruling):
    forms = ("set {key} = {value}" + REASON,)
    key: str
    value: str


class Retire(PowerRuling):
    forms = ("retire {power}" + REASON,)


class Restore(PowerRuling):
    forms = ("restore {power}" + REASON,)


class OrderFor(PowerRuling):
    forms = ("order {power} to {order}" + REASON,)
    order: str


class Approve(PowerRuling):
    forms = ("approve {power} [{action}] : {reply:text}",)
    needs_reason = False
    approved: ClassVar[bool] = True
    reply: str
    action: str | None = None
    meant: str | None = None  # in a replay, the text of the action that this answered


class Refuse(Approve):
    forms = ("refuse {power} [{action}] : {reply:text}",)
    approved = False


class Announce(Ruling):
    forms = ("announce : {text}",)
    needs_reason = False
    text: str


class Tell(PowerRuling):
    forms = ("tell {power} : {text}",)
    needs_reason = False
    text: str


class Note(Ruling):
    forms = ("note [{about:power}] : {text}",)
    needs_reason = False
    text: str
    about: str | None = None


class Nickname(PowerRuling):
    forms = ("nickname {power} as|= {nickname:new_nickname}" + REASON,)
    needs_reason = False
    nickname: str


class DropNickname(Ruling):
    forms = ("drop nickname {nickname}" + REASON,)
    needs_reason = False
    nickname: str
