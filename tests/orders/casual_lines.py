"""Three small games, and lines as players write them, each with the plain order that it means."""

from tests.lords_of_ether.support import nation
from tests.support import AURELIA, Sandbox
from turnwright.commands.inputs import Source
from turnwright.events.orders import OrderJudged
from turnwright.processors.turn import rehearse

RULES = """
system = "homebrew"
stocks = ["gold", "food"]
items.Mill.cost.gold = 40
items.Barge.cost.gold = 25
items."Two Hander".cost.gold = 5
"""
NEIGHBOURS = ("Republic of Kestrel", "North Korvia", "South Korvia", "Linden")


def homebrew():
    own = 'name = "Valdor Empire"\nstock = { gold = 5000, food = 500 }'
    return Sandbox(own, *(f'name = "{name}"' for name in NEIGHBOURS), rules=Source("rules.toml", RULES))


def after_ether():
    kestrel = 'name = "Republic of Kestrel"\nratings = { population = 10, economy = 100 }'
    game = Sandbox(AURELIA.replace('"Aurelia"', '"Valdor Empire"'), kestrel)
    game.gm("give Valdor Empire 1 growth token: a prize")
    return game


def lords_of_ether():
    game = Sandbox(nation("Valdor Empire"), nation(KESTREL), rules="lords-of-ether")
    game.gm("because: a windfall\ngive Valdor Empire 10 research\nadjust Valdor Empire population by 10")
    return game


def judge(game, line):
    """The verdict on one of Valdor's lines, as a check gives it."""
    game.submit(line, "Valdor Empire")
    events = rehearse("Valdor Empire", game.game.context)
    [verdict] = [event.verdict for event in events if isinstance(event, OrderJudged)]
    return verdict


KESTREL = "Republic of Kestrel"

HOMEBREW = {
    "build two Mills": "build 2 Mill",
    "Build Barge pls": "build 1 Barge",
    "build 1 more Mill": "build 1 Mill",
    "Please build another Barge.": "build 1 Barge",
    "I want to build three more barges, thanks!": "build 3 Barge",
    "Build: 2 Mills": "build 2 Mill",
    "We’re building a new Mill this turn": "build 1 Mill",
    "Build me a Mill, please and thank you": "build 1 Mill",
    "build mill x2 thx": "build 2 Mill",
    "send 50 gold to Linden as a gift": "send 50 gold to Linden",
    "Declare war: Linden": "declare war on Linden",
    "construct a dozen barges": "build 12 Barge",
    "Valdor builds 2 Mills (80 gold)": "build 2 Mill",
    "build twenty-one Two Handers": "build 21 Two Hander",
    "build Two Hander": "build 1 Two Hander",
    "buy a pair of Mills for 80 gold please": "build 2 Mill",
    "Send Kestrel 50 gold": f"send 50 gold to {KESTREL}",
    "send 1.2k gold to @Linden": "send 1,200 gold to Linden",
    "give the Kestrel Republic a hundred and fifty gold": f"send 150 gold to {KESTREL}",
    "I'd like to send 20 of our food to Linden": "send 20 food to Linden",
    "transfer 50 gold to Linden asap": "send 50 gold to Linden",
    "Sending another 10 gold to north korvia": "send 10 gold to North Korvia",
    "send 50 gold to Linden (50 gold)": "send 50 gold to Linden",
    "We hereby declare war upon Kestrel!": f"declare war on {KESTREL}",
    "trade 300 gold for sixty food with Linden": "offer Linden 300 gold for 60 food",
    "offer Kestrel 1k gold in exchange for 60 food": f"offer {KESTREL} 1,000 gold for 60 food",
    "if gold >= 1.5k: build a Mill please": "if gold >= 1.5k: build 1 Mill",
    "We do nothing this turn.": "pass",
}
AFTER_ETHER = {
    "expand my trade by five": "expand trade by 5",
    "Expand: industry 10": "expand industry by 10",
    "increase ether by 2 points": "expand ether by 2",
    "expand 3 trade": "expand trade by 3",
    "I'll use my growth token": "use a growth token",
    "build three Lancers into my Home Fleet": "build 3 batches of Lancer into Home Fleet",
    "build eight units of Lancer": "build 8 units of Lancer",
    "let's build one more batch of Lancers": "build 1 batch of Lancer",
    "build Lancer": "build 1 batch of Lancer",
    "move the Home Fleet to Tollgate please": "move Home Fleet to Tollgate",
    "Move: Home Fleet to Seven Hills now": "move Home Fleet to Seven Hills",
    "form a new fleet called Two Rivers": "form Two Rivers",
    "scrap one of my Lancers": "scrap 1 batch of Lancer",
    "propose an alliance to Kestrel": f"offer an alliance to {KESTREL}",
    "lend Kestrel fifty credits for 60 credits after two turns": (
        f"lend {KESTREL} 50 credits for 60 credits after 2 turns"
    ),
    "secret action (forty credits): hire two spies": "secret action (40 credits): hire two spies",
}
LORDS_OF_ETHER = {
    "research engineering ten": "research engineering with 10 RP",
    "Research: physics 5": "research physics with 5 RP",
    "put 5 RP into biology": "research biology with 5 RP",
    "please expand industry by two": "expand industry by 2",
    "We will house ten more population": "house 10 population",
    "spend twenty wealth on fertility pls": "spend 20 wealth on fertility",
    "I wish to declare martial law.": "declare martial law",
    "pay Kestrel five wealth": f"send 5 wealth to {KESTREL}",
    "go to war with Kestrel": f"declare war on {KESTREL}",
    "The Valdor Empire will expand wealth 2": "expand wealth by 2",
}
CASUAL = {homebrew: HOMEBREW, after_ether: AFTER_ETHER, lords_of_ether: LORDS_OF_ETHER}
