"""Three powers that hold a million of each of two stocks, so that no system's income decides a test."""

from collections import Counter

from tests.campaigns import CAMPAIGNS
from turnwright.commands.desk.rulings import apply_rulings
from turnwright.commands.games.setup import sheet_input
from turnwright.commands.inputs import Source
from turnwright.commands.rules.editions import edition
from turnwright.commands.views.state import power_result
from turnwright.events.base import PUBLIC, audience_of
from turnwright.events.figures import Changed
from turnwright.events.game import OrdersSubmitted
from turnwright.events.orders import OrderJudged

POWERS = ("Alba", "Brut", "Cyme")
MILLION = 1_000_000


class Market:
    """A game in memory. In its orders and what it gives back, the two stocks are `coin` and `wares`."""

    def __init__(self, system="after-ether", settings=()):
        self.campaign = CAMPAIGNS[system]
        self.game = edition(system).in_memory(list(settings), "1001")
        self.game.open_turn(self.game.context.turn)
        self.events = []
        for name in POWERS:
            self.game.play(sheet_input(Source("sheet", self.campaign.sheet(name))))
            self.hold(name, coin=MILLION, wares=MILLION)

    def gm(self, lines):
        return apply_rulings(self.game, Source("gm", self.campaign.spelt(f"because: a test\n{lines}")), "")

    def hold(self, power, **stocks):
        self.gm("\n".join(f"adjust {power} stock.{stock} to {amount}" for stock, amount in stocks.items()))

    def run(self, **orders):
        """Run a turn with each power's orders, of which none may be refused."""
        assert [each.message for each in self.attempt(**orders) if each.status == "refused"] == []
        return self

    def attempt(self, **orders):
        for power, text in orders.items():
            self.game.play(OrdersSubmitted(power, self.game.context.turn, self.campaign.spelt(text)))
        self.events = self.game.run_turn()
        return [event.verdict for event in self.events if isinstance(event, OrderJudged)]

    def refusal(self, **orders):
        (message,) = [each.message for each in self.attempt(**orders) if each.status == "refused"]
        return message

    def strike(self, offer):
        """Alba offers in one turn, and Brut accepts in the next."""
        return self.run(Alba=offer).run(Brut="accept deal")

    def moved(self, power):
        """What deals brought a power in the last turn."""
        names = {f"stock.{stock}": name for name, stock in self.campaign.stocks.items()}
        sums = Counter()
        for event in self.events:
            if isinstance(event, Changed) and event.power == power and event.memo.startswith("Deal "):
                sums[names[event.field]] += event.by
        return {stock: amount for stock, amount in sums.items() if amount}

    def told(self, power=None):
        """What a power, or else the public, was told of deals in the last turn."""
        audience = audience_of(power) if power else PUBLIC
        told = (event.tell() for event in self.events if event.audience == audience and not event.routine)
        return " ".join(text for text in told if text.startswith("Deal "))

    def deals(self, power="Alba"):
        return list(power_result(power, self.game.context, self.game.system).data["deals"].values())

    def breaches(self, power="Alba"):
        record = power_result(power, self.game.context, self.game.system).data["breaches"].values()
        return [(each["kind"], each["by"], each["times"], sum(each["owed"].values())) for each in record]
