"""A game, with a record of all that its players and its GM were told, which its log must bear out."""

from collections import Counter
from itertools import count, cycle

from trials import ensure, ensure_equal
from trials.mishaps.child import Child, Ending
from turnwright.commands.actors import Actor
from turnwright.commands.games import setup
from turnwright.commands.history import replays, verification
from turnwright.commands.inputs import Source
from turnwright.commands.play import orders
from turnwright.events.game import OrdersSubmitted
from turnwright.events.orders import OrderJudged
from turnwright.game import reading
from turnwright.store import Store
from turnwright.store.database import IN_DOUBT

GAME = "g"
POWERS = ("Ash", "Birch", "Cedar", "Damson")

_SHEET = """
ratings = { population = 120, economy = 400, trade = 100, industry = 200, ether = 60, logistics = 1500 }
forces.Fleet = { location = "Rim", batches = { "Small Warship" = 4 } }
"""


class Witness:
    def __init__(self, location: str) -> None:
        self.location = location
        self._numbers, self._powers = count(1), cycle(POWERS)
        self._acknowledged: dict[str, str] = {}  # each order, and the turn that it was taken for
        self._refused: set[str] = set()
        self._ran: list[str] = []
        with Store.open(location, create=True) as store:
            setup.new(Actor.owner(store), GAME, "after-ether", seed="mishaps")
            for power in POWERS:
                setup.join(Actor.owner(store), GAME, Source("sheet", f'name = "{power}"{_SHEET}'))

    def order(self) -> tuple[str, str]:
        """A power, and an order like no other."""
        return next(self._powers), f"if credits > -{next(self._numbers)}: expand trade 1"

    def submit(self) -> None:
        """An order to which nothing happens."""
        power, text = self.order()
        with Store.open(self.location) as store:
            self._acknowledged[text] = orders.submit(
                Actor.owner(store), GAME, power, Source("", text), True
            ).data["turn"]

    def submitting(
        self, location: str = "", story: str = "", file_size: int | None = None
    ) -> tuple[str, Child]:
        power, text = self.order()
        words = ["submit", GAME, power, "-", "--add"]
        return text, Child(location or self.location, words, f"{text}\n{story}", file_size)

    def running(self, location: str = "", file_size: int | None = None) -> Child:
        return Child(location or self.location, ["run", GAME], file_size=file_size)

    def heard_of_order(self, text: str, ending: Ending) -> bool:
        """Note what a player was told, and say whether the order was acknowledged."""
        if ending.answer.get("recorded"):
            self._acknowledged[text] = ending.answer["turn"]
        elif ending.answer and IN_DOUBT not in ending.refusal:
            self._refused.add(text)
        return text in self._acknowledged

    def heard_of_run(self, ending: Ending, before: int) -> bool:
        """Note what the GM was told by the only run since `before` turns had run, and say whether it ran."""
        self.note_run(ending)
        ran = self.turns_run() - before
        ensure(ran in (0, 1), f"one run made {ran} turns")
        if ending.answer and IN_DOUBT not in ending.refusal:
            ensure_equal(ran, len(ending.answer.get("ran", ())), f"the turns run, after `{ending.refusal}`")
        return bool(ran)

    def note_run(self, ending: Ending) -> None:
        self._ran += ending.answer.get("ran", ())

    def turns_run(self) -> int:
        """Every turn that was begun must have ended, and opened the next."""
        with Store.open(self.location) as store, reading(store, GAME) as history:
            marks = history.log.records(kinds=["turn_opened", "turn_called", "turn_closed"])
            found = [(record.kind, record.turn) for record in marks]
            turns = [history.calendar.add(history.started.turn, n) for n in range(len(found) // 3 + 1)]
        whole = [(kind, turn) for turn in turns for kind in ("turn_opened", "turn_called", "turn_closed")]
        ensure_equal(found, whole[:-2], "a turn is half done, or done twice")
        return len(turns) - 1

    def testify(self) -> int:
        """Run the open turn, hold the whole log to what was told, and count the acknowledged orders."""
        before = self.turns_run()
        ensure(self.heard_of_run(self.running().finish(), before), "the game cannot go on")
        ensure_equal(len(set(self._ran)), len(self._ran), "two runs claim one turn")
        with Store.open(self.location) as store:
            ensure_equal(
                verification.verify(Actor.owner(store), GAME).problems, [], "the game does not verify"
            )
            ensure(
                replays.replay(Actor.owner(store), GAME).data["identical"],
                "a turn is not as its inputs make it",
            )
            with reading(store, GAME) as history:
                entries = list(history.entries(kinds=["orders_submitted", "order_judged"]))
        stored, judged = Counter[tuple[str, str]](), Counter[tuple[str, str]]()
        for entry in entries:
            if isinstance(entry.event, OrdersSubmitted):
                stored[entry.event.text.partition("\n")[0], entry.turn] += 1
            elif isinstance(entry.event, OrderJudged) and entry.event.cause:
                judged[entry.event.cause.text, entry.turn] += 1
        ensure_equal(judged, stored, "the orders judged are not those stored")
        for told in self._acknowledged.items():
            ensure_equal(stored[told], 1, f"copies of the acknowledged order {told}")
        ensure_equal(self._refused & {text for text, _ in stored}, set(), "refused orders were stored")
        return len(self._acknowledged)
