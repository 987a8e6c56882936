"""A power that moves in has the spreadsheet's figures, and whatever play could have brought it."""

from itertools import combinations

import pytest

from tests.importers.spreadsheets.support import Mover
from turnwright.maps.colours import PALETTE, clash

RULES = """
system = "homebrew"
ratings = ["people", "prestige", "unrest"]
trait_points = 1
figures.unrest = { visibility = "gm", start = 1, max = 9000 }
traits."Old Capital" = { points = 1, gives = { people = 2, prestige = 4, unrest = 1 } }
traits.Blessed = { points = 3, earned = true }
places = { Dale = { owner = "Coast" }, Fell = { owner = "Hill" } }
"""


@pytest.fixture
def own(tw):
    return Mover(tw, tw.write("rules.toml", RULES))


def test_traits_give_nothing_again_and_may_be_earned_ones(own, tw):
    own('Nation,People,Prestige,Traits\nCoast,21,1,"Old Capital, Blessed"', "--adopt")
    shown = tw.json("show g Coast")
    assert (shown["ratings"], shown["traits"]) == ({"people": 21, "prestige": 1}, ["Old Capital", "Blessed"])


def test_a_mended_sheet_is_still_taken_as_it_stands(own, tw):
    sheet = own("Nation,People,Unrest,Traits\nCoast,21,5,Old Capital", "--adopt")["powers"][0]["sheet"]
    tw("mend g Coast --sheet - --reason typo --adopt", sheet.replace("21", "22"))
    shown = tw.json("show g")["powers"]["Coast"]
    assert (shown["ratings"]["people"], shown["secret"]) == (22, {"unrest": 5})


@pytest.mark.parametrize("cells", ["People,Unrest\nCoast,21,7351", 'Ratings\nCoast,"people 21, unrest 7351"'])
def test_a_secret_rating_moves_in_and_its_player_cannot_read_it(own, tw, cells):
    own(f"Nation,{cells}", "--adopt")
    assert tw.json("show g")["powers"]["Coast"]["secret"] == {"unrest": 7351}
    tw("run g")
    for command in ("log g --as Coast --json", "report g Coast", "show g Coast --json"):
        text = tw(command).text.lower()
        assert "people" in text
        assert "unrest = 7" not in text
        assert "7,351" not in text
    assert tw.json("replay g")["identical"]


def test_a_rewind_keeps_all_that_moved_in(own, tw):
    def held():
        secrets = {name: each["secret"] for name, each in tw.json("show g")["powers"].items()}
        return secrets, tw.json("map show g")["colours"]

    empty = tw.json("show g")["event"]
    own("Nation,Unrest,Colour\nCoast,5,navy\nHill,7,wine", "--adopt")
    moved_in = held()
    assert moved_in[0] == {"Coast": {"unrest": 5}, "Hill": {"unrest": 7}}
    for options in ("--to start", f"--to {empty} --keep-rulings"):
        tw("run g")
        tw(f"rewind g {options} --reason again")
        assert held() == moved_in


def test_nations_get_their_colours_as_nearly_as_can_be(own, tw):
    tw("join g -", 'name = "First"')
    rows = "Coast,1,Navy\nHill,2,#c75a52\nMoor,4,tartan\nFen,9,"
    warnings = [each["message"] for each in own(f"Nation,People,Color\n{rows}", "--adopt")["warnings"]]
    given = tw.json("map show g")["colours"]
    assert (given["First"], given["Coast"]) == ("#c75a52", PALETTE["navy"])
    assert not any(clash(*pair) for pair in combinations(given.values(), 2))
    assert len(warnings) == 2
    assert f"so Hill gets {given['Hill']}" in warnings[0]
    assert "'tartan' is not a colour" in warnings[1]
    assert tw.json("replay g")["identical"]


def test_a_secret_rating_past_its_limit_is_refused(own, tw):
    assert "unrest: it must be at most 9,000" in own.problem("Nation,People,Unrest\nCoast,1,9001", "--adopt")
    assert tw.json("show g")["roster"] == {}


def test_land_is_held_as_the_spreadsheet_says(own, tw):
    own("Nation,People,Places\nCoast,1,Fell\nHill,1,Dale", "--adopt")
    assert tw.json("show g")["places"] == {"Dale": "Hill", "Fell": "Coast"}


def test_a_lord_of_ether_is_not_multiplied_or_held_to_starting_points(tw):
    Mover(tw, "lords-of-ether")(
        "Nation,Population,Industry,Advantages\nVeyra,120,900,Large Population", "--adopt"
    )
    figures = [tw.json(f"explain g Veyra {field}")["value"] for field in ("population", "housed_population")]
    assert (figures, tw.json("show g Veyra")["ratings"]["industry"]) == ([120, 60], 900)


def test_a_design_that_only_the_gm_could_give_moves_in(move, tw):
    move('Nation,Population,Economy,designs.Relic\nAurelia,1,1,"Large Warship, +9 Armor"', "--adopt")
    assert "Relic" in tw.json("show g Aurelia")["designs"]
    sheet = 'name = "B"\nratings = { population = 1 }\ndesigns.Relic = "Large Warship, +9 Armor"'
    assert "Relic" in tw("join g -", sheet, status=1).text


def test_the_usual_words_for_people_a_capital_and_provinces_are_guessed(own, tw):
    own('Nation,Capital,Population,Provinces\nCoast,Fell,21,"Dale, Fell"', "--adopt")
    shown = tw.json("show g Coast")
    assert (shown["ratings"]["people"], shown["home"], shown["places"]) == (21, "Fell", ["Dale", "Fell"])


def test_no_guess_takes_a_count_for_places_a_town_for_a_place_or_a_field_that_is_named(own):
    text = "Nation,Capital,Population,People,Provinces\nCoast,Paris,21,22,2"
    assert own.fields(text) == ["name", None, None, "ratings.people", None]


def test_the_places_that_a_nation_brings_are_one_line_of_news(own, tw):
    own('Nation,People,Places\nCoast,21,"Dale, Fell"', "--adopt")
    tw("run g")
    assert "- Coast now holds Dale and Fell.\n" in tw.json("bulletin g --format text")["text"]
