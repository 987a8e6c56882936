"""Inputs that change a game's course, its rules or its past."""

from msgspec import field

from turnwright.common.calendar import Turn
from turnwright.common.wording import counted
from turnwright.events.base import GmEvent, PublicEvent, Value


class Rewound(PublicEvent, tag="rewound"):
    """What lies between event `to` and this one is undone. It stays in the log, and folds pass over it."""

    is_input = True
    to: int
    was: Turn
    reopened: Turn
    reason: str

    def tell(self) -> str:
        return (
            f"The GM rewound the game from {self.was} to event {self.to}, in {self.reopened}: {self.reason}"
        )


class Mended(PublicEvent, tag="mended"):
    is_input = True
    turn: Turn
    reason: str

    def tell(self) -> str:
        return f"The GM corrected a slip in {self.turn}, and all since was played again: {self.reason}"


class Forked(PublicEvent, tag="forked"):
    is_input = True
    parent: str
    at: int

    def tell(self) -> str:
        return f"This game branched from {self.parent} at event {self.at}."


class GameRestored(PublicEvent, tag="game_restored"):
    """The game was restored from a copy. It needs new dice, since play after the copy may have shown them."""

    is_input = True
    turn: Turn

    def tell(self) -> str:
        return (
            f"The game goes on from a copy, so {self.turn} has new dice. "
            "Anything sent after the copy was made must be sent again."
        )


class RulesChanged(PublicEvent, tag="rules_changed"):
    """The rules that a what-if replay tries: another rulebook, other settings, or both."""

    is_input = True
    settings: tuple[tuple[str, str], ...] = ()
    rulebook: str | None = None
    edited: tuple[str, ...] = ()

    def tell(self) -> str:
        return "From here, the game is played under other rules."


class Amendment(Value):
    key: str
    was: str
    now: str
    subject: str = ""  # the setting in words, which 0.1.0 did not record

    def __str__(self) -> str:
        subject, was, now = self.subject or self.key, self.was.removesuffix("."), self.now.removesuffix(".")
        if not now:
            return f"{subject}: gone, and was {was}"
        return f"{subject}: now {now}" + (f", and was {was}" if was else "")


class RulesAmended(PublicEvent, tag="rules_amended"):
    """A GM's own rulebook, written anew. It takes in or drops the house rules that it `repeals`."""

    is_input = True
    rulebook: str
    reason: str
    changes: tuple[Amendment, ...] = ()
    repeals: tuple[str, ...] = ()

    def tell(self) -> str:
        return "\n".join([f"The GM amended the rules: {self.reason}", *(f"{each}." for each in self.changes)])


class ErrataTaken(PublicEvent, tag="errata_taken"):
    routine = True
    is_input = True

    def tell(self) -> str:
        return "The rulebook was checked against this version's."


class RulingsCorrected(PublicEvent, tag="rulings_corrected"):
    rulebook: str
    summary: str
    edited: tuple[str, ...] = ()  # the keys at which this rulebook differs from the system's own
    kept: tuple[str, ...] = ()  # the GM's changes to the corrected tables

    def tell(self) -> str:
        kept = f" The GM's own changes stand: {', '.join(self.kept)}." if self.kept else ""
        return f"Some rulings have been corrected. {self.summary}{kept}"


class SeedsKept(GmEvent, tag="seeds_kept"):
    """The seeds that coming turns had before a rewind or a fork, and keep."""

    is_input = True
    seeds: dict[Turn, str]
    shown: tuple[Turn, ...]
    private_seeds: dict[Turn, str] = field(default_factory=dict)
    # By name, the id of each power whose joining was undone. A later power of that name gets other keys.
    first_holders: dict[str, str] = field(default_factory=dict)

    def tell(self) -> str:
        return f"The seeds of {counted(len(self.seeds), 'turn')} were kept."


class DiceKnown(PublicEvent, tag="dice_known"):
    routine = True
    turns: tuple[Turn, ...]

    def tell(self) -> str:
        return (
            f"Of the turns to come, these keep a seed that has been shown: {', '.join(self.turns) or 'none'}."
        )
