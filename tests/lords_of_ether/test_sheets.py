from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.lords_of_ether.support import PRODUCTION, faults, game, nation, priced, sound, transtellar
from turnwright.common.problems import Refusal
from turnwright.reports.formats import render

MAGIC = {"creation": 500, "destruction": 400, "mental": 400}  # 1,500 with the two left at 100, for 100 SP
THREES = {"physics": 400, "biology": 300, "destruction": 300, "creation": 200}  # 80 SP
TWO_FUSIONS = [{"biology": 2, "creation": 2}, {"physics": 4, "destruction": 3}]


def areas(*risks):
    return [{"name": f"Area {n}", "risk": risk} for n, risk in enumerate(risks)]


@pytest.mark.parametrize(
    ("sheet", "available", "spent"),
    [
        (nation(), 550, 220),
        (transtellar(), 550, 235),
        (nation(subjects=5, military=15, advancement={"physics": 105}), 550, Decimal("224.5")),
        (nation(ineptitudes=["mental"], advancement={"mental": 150}), 560, 235),
        (nation(disadvantages=["Magical Intolerance"]), 590, 220),
        (nation(advancement=THREES, fusions=TWO_FUSIONS), 550, 300 + 70 + 20),
        (transtellar(advancement=THREES, fusions=TWO_FUSIONS), 550, 315 + 70 + 40),
        (transtellar(advancement=THREES, fusions=TWO_FUSIONS, traits=["Hypertech"]), 550, 315 + 110 - 25),
        (transtellar(fusions=[{"physics": 1, "mental": 1}], traits=["Hypertech"]), 550, 235),
        (nation(advantages=["Magical Gunsmiths"], advancement=MAGIC | {"biology": 200}), 550, 330),
        (nation(advantages=["Magical Gunsmiths"], advancement=MAGIC | {"physics": 300}), 550, 350),
        (nation(advantages=["Green Fields", "Fanatical Population"]), 550, 255),
        (nation(advantages=["Green Fields", "Fanatical Population", "Larger Population"]), 550, 295),
        (nation(disadvantages=["Hostile World"]), 575, 220),
        (nation(disadvantages=["hostile world: magical"]), 600, 220),
        (nation(disadvantages=["Hostile World"], advantages=["Terra Incognita Magicka"]), 600, 320),
        (nation(disadvantages=["Poor Finances", "Resource Poor World"]), 595, 220),
        (transtellar(disadvantages=["Poor Finances"], production={"wealth": 100}), 575, 190),
        (nation(advancement=MAGIC, disadvantages=["Magical Prohibition (Summoning)"]), 553, 320),
        (nation(advancement=MAGIC, disadvantages=["Magical Prohibition (Spellcasting)"]), 570, 320),
        (nation(advancement=MAGIC, disadvantages=["Magical Prohibition (Enchanting)"]), 560, 320),
        (nation(advancement=MAGIC, disadvantages=["Magical Prohibition (Artificing)"]), 550 + 4 * 3, 320),
        (nation(advancement={"Transmorgification": 200, "Physics/Mathematics": 200}), 550, 240),
        (transtellar(specialization="Assembly Line"), 550, 215),
        (transtellar(specialization="Ivory Tower"), 550, 225),
        (transtellar(areas=areas(*["safe"] * 4, "danger")), 550, 239),
        (transtellar(traits=["Networked"], associates={"Far": 9}, indentured=3), 550, Decimal("245.5")),
        (nation(advantages=["Elite Armed Forces", "Elite Security Network"]), 550, 320),
        (nation(military=3300), 550, 550),
    ],
)
def test_points(sheet, available, spent):
    points = sound(sheet)["points"]
    assert (points["available"], points["spent"], points["left"]) == (available, spent, available - spent)


@pytest.mark.parametrize(
    ("sheet", "fault"),
    [
        (nation(military=3301), "0.1 more than the 550"),
        (nation(advancement={"physics": 600}), "at most 599"),
        (nation(advancement={"physics": 50}), "starts at 100"),
        (nation(advancement={"physics": 251}, disadvantages=["Technological Intolerance"]), "at most 250"),
        (nation(advancement={"mental": 100}, disadvantages=["Magical Intolerance"]), "at most 0"),
        (nation(ineptitudes=["mental"], disadvantages=["Magical Intolerance"]), "leaves it none"),
        (nation(ineptitudes=["mental", "Mental"]), "listed twice"),
        (
            nation(fusions=[{"physics": 1, "mental": 1}], disadvantages=["Technological Intolerance"]),
            "forbids",
        ),
        (nation(fusions=[{"physics": 2, "mental": 1}]), "needs 200 points of physics"),
        (nation(fusions=[{"physics": 1, "biology": 1}]), "one technological category and one magical"),
        (nation(advantages=["Magical Gunsmiths"], advancement={"mental": 599, "creation": 599}), "1,500"),
        (nation(advantages=["Large Population", "Huge Population"]), "one size of population"),
        (nation(disadvantages=["Angry Population", "Dissatisfied Population"]), "one kind of unrest"),
        (nation(advantages=["Green Fields"], disadvantages=["No Population Growth"]), "one rate of growth"),
        (nation(advantages=["Elite Armed Forces"], disadvantages=["Incompetent Armed Forces"]), "together"),
        (nation(disadvantages=["Pariah", "Fear and Loathing"]), "together"),
        (
            nation(
                population=20, subjects=6, advantages=["Large Population"], disadvantages=["Barren World"]
            ),
            "not 52",
        ),
        (nation(production={"industry": 51}, disadvantages=["Resource Poor World"]), "at most 50 industry"),
        (nation(production={"wealth": 51}, disadvantages=["Poor Finances"]), "at most 50 wealth"),
        (nation(disadvantages=["Magical Prohibition"]), "(Summoning)"),
        (nation(disadvantages=["Magical Prohibition (Artificing)"]), "300 points of creation or"),
        (
            nation(disadvantages=["Magical Prohibition (Summoning)", "Magical Prohibition (Spellcasting)"]),
            "together",
        ),
        (
            nation(
                advancement={"physics": 351, "biology": 351, "chemistry": 351},
                disadvantages=["Magical Prohibition (Enchanting)"],
            ),
            "unfused",
        ),
        (nation(advantages=["Pariah"]), "one of the disadvantages"),
        (nation(advantages=["Green Feilds"]), "did you mean 'Green Fields'"),
        (nation(advantages=["Mercenaries"]), "only for a transtellar"),
        (nation(members=5), "only a transtellar"),
        (transtellar(advantages=["Green Fields"]), "only for a nation"),
        (transtellar(advantages=["The Boss"]), "needs the trait Guiding Hand"),
        (transtellar(traits=["Nomads", "Warlords", "Hypertech", "Networked"]), "at most 3 traits"),
        (transtellar(advantages=["Industrious Members"], specialization="Financiers"), "together"),
        (transtellar(advantages=["Industrious Members", "Mystical Members"]), "the same bonus"),
        (transtellar(traits=["Small Nation"], disadvantages=["Restrictive Hiring Practices"]), "together"),
        (transtellar(traits=["Networked"], associates={"A": 21, "B": 20}), "more than the 40"),
        (transtellar(areas=areas(*["safe"] * 6)), "at most 5 areas"),
        (transtellar(areas=areas("safe", "safe"), disadvantages=["Unistellar"]), "allows one area"),
        (transtellar(areas=areas("safe", "safe"), members=1), "needs a unit of members"),
        (transtellar(areas=[{"name": "Den", "host": "Far", "shadow": True}]), "Low Profile"),
        (nation(military=10, designs={"A": "4 PP"}, forces={"F": {"batches": {"A": 3}}}), "needs 12 PP"),
        (nation(designs={"A": "91 PP"}, initial_production={"A": 2}), "initial production has 180 left"),
        (transtellar(military=99, designs={"A": "1 PP"}, forces={"F": {"batches": {"A": 11}}}), "draft pool"),
        (
            nation(
                military=50,
                designs={"A": "Warship, 50 PP, super weapon", "B": "WMD, 40 PP, super weapon"},
                forces={"F": {"batches": {"A": 1}}},
                initial_production={"B": 1},
            ),
            "at most 1 super weapon",
        ),
    ],
)
def test_a_sheet_with_one_fault_is_told_just_that(sheet, fault):
    [problem] = priced(sheet).problems
    assert fault in problem.message


@pytest.mark.parametrize(
    ("sheet", "industry", "wealth", "ether"),
    [
        (nation(population=81, subjects=3, advantages=["Huge Population"]), 40 + 40 + 1, 50, 30),
        (nation(population=82, subjects=2, disadvantages=["Dissatisfied Population"]), 40 + 21, 50, 30),
        (nation(disadvantages=["Angry Population"]), 40, 50, 30),
        (nation(disadvantages=["Rebellious Population"], production=PRODUCTION | {"ether": 31}), 20, 25, 15),
        (nation(ineptitudes=["physics"]), 40, 50, 30),
        (nation(ineptitudes=["physics"], advancement={"biology": 200}), 80, 50, 30),
        (
            nation(ineptitudes=["physics", "chemistry", "psychology"], advancement={"biology": 500}),
            40,
            50,
            30,
        ),
        (nation(ineptitudes=["physics"], advantages=["Mystical Society"]), 40, 50, 70),
        (transtellar(members=41, indentured=5, ineptitudes=["physics"]), 40, 72, 30),
        (
            transtellar(indentured=10, advantages=["Industrious Members (indentured)", "Mystical Members"]),
            45,
            50,
            50,
        ),
    ],
)
def test_monthly_production(sheet, industry, wealth, ether):
    assert sound(sheet)["monthly"] == {"industry": industry, "wealth": wealth, "ether": ether}


@pytest.mark.parametrize(
    ("industry", "keys", "rate"),
    [
        (20, {}, "0.03"),
        (21, {}, "0.02"),
        (40, {"disadvantages": ["Angry Population"]}, "0.02"),
        (41, {}, "0.01"),
        (41, {"advantages": ["Green Fields"]}, "0.02"),
        (20, {"disadvantages": ["Slow Population Growth"]}, "0.015"),
        (20, {"disadvantages": ["No Population Growth"]}, "0"),
        (20, {"disadvantages": ["Negative Population Growth"]}, "-0.03"),
    ],
)
def test_growth_rate(industry, keys, rate):
    assert sound(nation(production={"industry": industry}, **keys))["growth_rate"] == Decimal(rate)


@pytest.mark.parametrize(
    ("sheet", "pool"),
    [
        (nation(subjects=9, advantages=["Larger Population"]), 40_000_000),
        (transtellar(indentured=9), 100_000),
        (transtellar(traits=["Small Nation", "Warlords"]), 4_000_000),
    ],
)
def test_draft_pool(sheet, pool):
    assert sound(sheet)["draft_pool"] == pool


def test_a_faulty_sheet_is_priced_and_each_fault_has_its_line(tw):
    text = 'kind = "nation"\npopulation = "many"\nsubjects = 10\ncolour = 3\nadvantages = ["Scroungers"]\n'
    answer = tw.json("sheet - --rules lords-of-ether --years-late 2", text, status=1)
    assert (answer["points"]["available"], answer["points"]["spent"]) == (600, 15)
    assert [problem["line"] for problem in answer["problems"]] == [2, 4, 5, None]


def test_a_sheet_is_printed_ready_to_post(tw):
    out = tw("sheet - --rules lords-of-ether --format bbcode", nation(disadvantages=["Pariah"])).out
    assert all(words in out for words in ("[table]", "220 of 560 SP spent", "The GM judges its effect."))


def test_a_given_split_is_even_but_for_risk():
    def sheet(risk, wealth):  # 180 points in all, of which Rim holds 60 and this wealth
        rim = {"name": "Rim", "risk": risk, "members": 20, "industry": 40, "wealth": wealth}
        return transtellar(areas=[{"name": "Hub"}, rim])

    assert faults(sheet("safe", 30)) == faults(sheet("danger zone", 48)) == ""
    assert "not even" in faults(sheet("safe", 31))
    assert "not even" in faults(sheet("danger zone", 49))
    assert "not even" in faults(sheet("danger zone", 29))
    assert "the areas hold 51 wealth" in faults(sheet("danger zone", 51))


@given(st.integers(1, 5), st.integers(5, 60), st.lists(st.integers(0, 50), min_size=4, max_size=4))
def test_areas_that_give_no_split_are_even_to_a_point(count, members, production):
    sheet = transtellar(
        members=members,
        production=dict(zip(PRODUCTION, production, strict=True)),
        areas=areas(*["safe"] * count),
    )
    sizes = [sum(area["holds"].values()) for area in game(sheet).show()["areas"].values()]
    assert sum(sizes) == members + sum(production)
    assert max(sizes) - min(sizes) <= 1


def test_a_late_joiner_has_more_points_for_each_new_year():
    box, dear = game(nation(), start="1000-12"), nation("Late", military=3550)
    with pytest.raises(Refusal, match="25 more than the 550"):
        box.join(dear)
    box.run()
    box.join(dear)
    assert box.show("Late")["allowance"]["military"] == 3550


def test_associates_are_limited_by_a_host_in_the_game():
    game(transtellar(traits=["Networked"], associates={"borealis": 20}))
    with pytest.raises(Refusal, match="more than 25% of Borealis's population"):
        game(transtellar(traits=["Networked"], associates={"borealis": 21}))


def test_the_gm_may_add_an_advantage():
    setting = {'advantages."Sky Whales"': '{ price = 7, text = "Large.", factors = { growth = 3 } }'}
    data = sound(nation(advantages=["Sky Whales"]), **setting)
    assert (data["points"]["spent"], data["growth_rate"]) == (227, Decimal("0.06"))


@pytest.mark.parametrize(("choice", "told"), [("", True), (" (dwarves, Borealis)", False)])
def test_a_special_relationship_with_nobody_is_said_to_do_nothing(choice, told):
    page = priced(nation(advantages=[f"Special Relationship{choice}"])).document
    assert ("changes no price" in " ".join(render(page, "text").split())) == told
