"""Renaming a figure, in a rulebook and in a game under way."""

import csv
import re
import tomllib
from decimal import Decimal
from pathlib import Path

import pytest

from tests.homebrew.support import HEAD, YEAR, sheet
from turnwright.commands.actors import Actor
from turnwright.commands.history.trends import trends
from turnwright.commands.inputs import Source
from turnwright.commands.workshop.preview import preview
from turnwright.commands.workshop.rename import rename_figure
from turnwright.common.problems import Refusal
from turnwright.common.toml_writing import as_file
from turnwright.game import reading
from turnwright.projections.rulebook import load_rules
from turnwright.store import Store
from turnwright.systems import system_named

RULES = (
    HEAD.replace('"stability"]', '"stability", "plots"]')
    + YEAR
    + """
[figures]
gold = { visibility = "public", text = "Gold buys all." }
plots = { visibility = "gm", start = 2 }

[derived]
standing = "RANK(gold) + [gold] + TOTAL(gold)"

[orders.Spy]
form = "spy on {target}"
cost = { gold = 5 }
roll = "1d6 + target.gold - target.gold"
results.Seen = { reveals = ["gold", "stability"] }

[victory]
score = "Gold * 2"
"""
)


def renamed(text, old, new):
    return rename_figure(Actor.owner(), Source("rules", text), old, new)


def test_every_use_is_renamed_but_not_the_maps_figure_or_the_prose():
    result = renamed(RULES, "GOLD", "old crowns")
    rules = tomllib.loads(result.data["rulebook"])
    assert rules["stocks"] == ["old crowns", "food"]
    assert rules["derived"]["standing"] == "RANK(old crowns) + [old crowns] + TOTAL(gold)"
    assert rules["items"]["Farm"]["cost"] == {"old crowns": "40 + farms * 2"}
    spy = rules["orders"]["Spy"]
    assert spy["roll"] == "1d6 + target.old crowns - target.old crowns"
    assert spy["results"]["Seen"]["reveals"] == ["old crowns", "stability"]
    assert rules["victory"]["score"] == "old crowns * 2"
    assert rules["figures"]["old crowns"] == {"visibility": "public", "text": "Gold buys all."}
    assert [each.message for each in result.warnings] == [
        "your own words still say gold, in: Figure old crowns, description"
    ]


def test_any_figure_of_a_starter_can_be_renamed_and_is_then_one_change():
    system = system_named("homebrew")
    kind = system.engine.rulebook
    for text in map(system.rulebook, system.rulebook_names):
        rules = load_rules(kind, text, {})
        for old in [*rules.stock_names[:2], *rules.ratings[-1:], *list(rules.formulas)[:1]]:
            new = system.tools.workshop.rename(
                tomllib.loads(text, parse_float=Decimal), old, "zorn", rules
            ).text
            changes = load_rules(kind, new, {}).changes_from(rules)
            assert [(each.was, each.now) for each in changes] == [(old.replace("_", " "), "zorn")]


def test_comments_stay_with_their_keys():
    rules = """# My game
system = "homebrew"
stocks = ["gold"]  # just one
# Everyone sees it.
figures.gold.visibility = "public"
[items.Farm]  # the first item
cost = { gold = 5 }  # cheap
text = '''A farm.
# no comment'''
# The end
"""
    lines = renamed(rules, "gold", "crowns").data["rulebook"].splitlines()
    assert (lines[0], lines[-1]) == ("# My game", "# The end")
    assert {
        'stocks = ["crowns"]  # just one',
        "[items.Farm]  # the first item",
        "cost.crowns = 5  # cheap",
    } < set(lines)
    assert lines[lines.index("# Everyone sees it.") + 1] == 'visibility = "public"'
    assert tomllib.loads("\n".join(lines))["items"]["Farm"]["text"] == "A farm.\n# no comment"


def test_the_sample_nation_is_renamed_too():
    sample = {"sheet": 'name = "Vale"\nstock.gold = 50', "orders": "if gold > 45: build 1 Farm"}
    rules = RULES + as_file({"sample": sample})
    outlook = preview(
        Actor.owner(), Source("rules", renamed(rules, "gold", "crowns").data["rulebook"]), turns=1
    )
    assert [each.figures["stock.crowns"] for each in outlook.data["turns"]] == [50, 10]


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("glod", "coin", "did you mean 'gold'"),
        ("gold", "Food", "has that name"),
        ("gold", "2d6", "cannot be called"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused(old, new, why):
    with pytest.raises(Refusal, match=why):
        renamed(RULES, old, new)


def amend(tw, **names):
    text = RULES
    for old, new in names.items():
        text = tw.json(f"rename-figure - {old} {new} --game g", text)["rulebook"]
    return tw.json("amend g - --reason reform", text)["changes"]


@pytest.fixture
def played(tw):
    """Vale has 77 gold: 100, 40 of income, less 5 for a spy, 50 for a farm, 7 for an action and 1 sent."""
    tw("new g --rules - --start 1200", RULES)
    for name in ("Vale", "Moor"):
        tw("join g -", sheet(name))
    orders = """spy on Moor
build 1 Farm
action (7 gold): a feast
every turn: if stability > 1 and gold > 3: send 1 gold to Moor
offer Moor 2 gold a turn for 1 food a turn for 5 turns"""
    tw("submit g Vale -", orders)
    tw("gm g -", "because: a test\nadjust Vale plots by 1\nmodify Vale stability +1 for 9 turns as Calm")
    tw("run g")
    return tw


def test_a_game_under_way_keeps_everything_under_the_new_names(played):
    tw = played
    tw("submit g Vale -", "if stability > 1: send 10 gold to Moor")
    changes = amend(tw, gold="crowns", stability="calm", plots="schemes")
    assert sorted((each["was"], each["now"]) for each in changes) == [
        ("gold", "crowns"),
        ("plots", "schemes"),
        ("stability", "calm"),
    ]
    with Store.open(str(tw.location)) as store, reading(store, "g") as history:
        state = history.context().state
        state.world.rulebook, state.world.edited, state.powers["Vale"].posts = "", (), []
        assert not re.findall(
            r".{30}(?:gold|stability|plots)", history.system.engine.projection.dump(state).decode()
        )
    vale = tw.json("show g Vale")
    assert vale["stock"]["crowns"] == 77
    assert vale["standing_orders"] == ["if calm > 1 and crowns > 3: send 1 crowns to Moor"]
    assert tw.json("explain g Vale schemes")["value"] == 3
    tw("gm g -", "because: old habits\nadjust Vale plots by 1\nmodify Vale stability +1 for 1 turn as Fair")

    tw("run g")
    assert tw.json("show g Vale")["stock"]["crowns"] == 77 + 40 - 1 - 10
    report = tw("report g Vale").text
    assert "Opening balance 77" in report
    assert "A figure's name: now crowns, and was gold." in report
    tw("verify g")
    assert tw.json("replay g")["identical"]


def test_the_past_is_explained_charted_and_mended_across_a_new_name(played):
    tw = played
    amend(tw, gold="crowns")
    tw("run g")
    assert [step["after"] for step in tw.json("explain g Vale crowns")["steps"]][:3] == [100, 140, 135]
    assert tw.json("explain g Vale gold --at 1200-Spring")["value"] == 77
    tw("csv g ratings r.csv")
    rows = csv.DictReader(Path("r.csv").read_text("utf-8-sig").splitlines())
    assert [row["stock.crowns"] for row in rows if row["power"] == "Vale"] == ["77", "116"]
    with Store.open(str(tw.location)) as store:
        assert trends(Actor.owner(store), "g", "Vale").data["opening"]["stock.crowns"] == 100
    tw("mend g Vale --turn 1200-Spring --orders - --reason lost --adopt", "pass")
    assert tw.json("show g Vale")["stock"]["crowns"] == 180
    tw("rewind g --to start --reason again")
    assert tw.json("show g Vale")["stock"] == {"gold": 100, "food": 8}


def test_a_rename_that_does_not_say_what_the_figure_was_is_refused(played):
    text = renamed(RULES, "gold", "crowns").data["rulebook"]
    assert "`was`" in played("amend g - --reason reform", text, status=1).text


def test_an_offer_in_a_letter_can_be_accepted_under_its_stocks_new_name(played):
    letter = played.json('letter g Vale Moor - --gives "7 gold"', "A gift.")["letter"]["id"]
    amend(played, gold="crowns")
    played(f"answer-letter g Moor {letter} accept")
    played("run g")
    offer = played.json("letters g")["letters"][0]["offer"]
    assert (offer["terms"], offer["status"]) == ("Vale pays 7 crowns at once.", "struck")
