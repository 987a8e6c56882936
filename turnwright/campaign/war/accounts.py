"""The account of a battle that was fought with the turn, and the news of any battle."""

from collections.abc import Iterable, Iterator

from msgspec import field

from turnwright.common.numbers import figure
from turnwright.common.wording import listed
from turnwright.events.base import Event, GmEvent, PowerEvent, PublicEvent, Value
from turnwright.events.rolls import Throw
from turnwright.reports.model import Block, Bullets, Item, Paragraph, Section, Table, without_empty_columns

_MOST_IN_A_REPORT = 60  # lines of the rounds, so that a report can still be posted


class BattleFought(PublicEvent, tag="battle_fought"):
    """All that is public of a battle. Its forces and losses are known only to those who fought."""

    place: str
    sides: dict[str, str]  # by power
    winner: str | None  # a side
    battle: str = ""  # the name of one that the GM opened
    is_broken_off: bool = False

    def tell(self) -> str:
        first, *others = (listed(self._powers_on(side)) for side in dict.fromkeys(self.sides.values()))
        named = f", in the battle {self.battle}" if self.battle else ""
        return f"{first} fought {' and also '.join(others)} at {self.place}{named}. {self.result}"

    @property
    def result(self) -> str:
        if self.winner:
            return f"{listed(self._powers_on(self.winner)) or self.winner} won."
        return "It was broken off." if self.is_broken_off else "It was a draw."

    def _powers_on(self, side: str) -> list[str]:
        return [power for power, its_side in self.sides.items() if its_side == side]


class Line(Value):
    text: str
    working: str = ""


class UnitRecord(Value):
    """A unit's strength when the reader first saw it, and last."""

    name: str
    side: str
    before: int
    after: int
    out: str = ""


class Account(Value):
    """A battle as one reader saw it."""

    place: str
    result: str
    lines: tuple[Line, ...] = ()
    units: tuple[UnitRecord, ...] = ()
    rounds: dict[int, tuple[Line, ...]] = field(default_factory=dict)  # by number; 0 is the deployment

    def tell(self) -> str:
        return f"The battle at {self.place} was fought with the turn. {self.result}"


class BattleReported(PowerEvent, tag="battle_reported"):
    routine = True  # it has a section of its own
    account: Account
    rolls: tuple[Throw, ...] = ()

    def tell(self) -> str:
        return self.account.tell()


class BattleRecorded(GmEvent, tag="battle_recorded"):
    """The battle as it truly was."""

    account: Account
    rolls: tuple[Throw, ...] = ()

    def tell(self) -> str:
        return self.account.tell()


def accounts_in(events: Iterable[Event], reader: str | None) -> list[Account]:
    """No reader means the GM."""
    if reader is None:
        return [event.account for event in events if isinstance(event, BattleRecorded)]
    return [event.account for event in events if isinstance(event, BattleReported) and event.power == reader]


def battle_sections(accounts: Iterable[Account], in_full: bool = False) -> Iterator[Section]:
    for account in accounts:
        blocks = outline(account)
        if in_full or sum(map(len, account.rounds.values())) <= _MOST_IN_A_REPORT:
            blocks += rounds(account, with_working=in_full)
        else:
            blocks.append(
                Paragraph("The Battles page, or `battle accounts`, tells it round by round.", "quiet")
            )
        yield Section(f"The battle at {account.place}", blocks)


def outline(account: Account) -> list[Block]:
    rows = [
        [each.name, each.side, figure(each.before), figure(each.after), each.out] for each in account.units
    ]
    table = Table(["Unit", "Side", "Before", "After", "Notes"], rows, numeric=(2, 3))
    return [Paragraph(account.result), _bullets(account.lines), without_empty_columns(table)]


def rounds(account: Account, with_working: bool = True) -> list[Block]:
    return [
        Section(f"Round {number}" if number else "Deployment", [_bullets(lines, with_working)])
        for number, lines in account.rounds.items()
    ]


def _bullets(lines: Iterable[Line], with_working: bool = True) -> Bullets:
    return Bullets([Item(line.text, line.working if with_working else "") for line in lines])
