import pytest

from tests.homebrew.support import HEAD, YEAR, Game, faults, sheet
from turnwright.common.problems import Refusal

SECRET = '[figures.stability]\nvisibility = "gm"\n'


def test_a_wrong_name_is_caught_at_its_line_with_a_suggestion():
    assert faults(YEAR.replace("people * 2", "poeple * 2")) == [
        (7, "each_turn.gold: there is no figure 'poeple'; did you mean 'people'?")
    ]


@pytest.mark.parametrize(
    ("tables", "says"),
    [
        ("[each_turn]\nglod = 1", "no stock or rating 'glod'; did you mean 'gold'"),
        ('[each_turn]\ngold = "2 *"', "each_turn.gold cannot be read: a number or a name is missing"),
        ("[each_turn]\ngold = true", "must be a number, or text in quotation marks"),
        ("[each_turn]\ngold = 1\nGold = 2", "'Gold' is already in this table"),
        ('[each_turn]\ngold = "farm"\n[items.Farm]', "did you mean COUNT(Farm) or 'farms'?"),
        ('[each_turn]\ngold = "COUNT(Fram)"\n[items.Farm]', "no item 'Fram'; did you mean 'Farm'"),
        ('[each_turn]\ngold = "DURING(Fall)"', "no turn of the year 'Fall'"),
        ('[each_turn]\ngold = "year"', "did you mean YEAR()"),
        ('[derived]\na = "b"\nb = "a + 1"', "depends on itself: a → b → a"),
        ('[derived]\na = "1"\n[each_turn]\na = 1', "a follows from other figures"),
        ("[derived]\nGold = 1", "'Gold' is already in stocks"),
        ("[derived]\nd6 = 1", "a formula could not name 'd6'"),
        ('[items.Farm]\ncost = { gold = "d6" }', "cannot roll dice"),
        ("[items.Farm]\ncost = { people = 1 }", "only stocks are paid"),
        ('[items.Farm]\nrequires = ["Farm"]', "no nation could have Farm"),
        ('[items.Farm]\nrequires = ["Mil"]\n[items.Mill]', "did you mean 'Mill'"),
        ("[items.Farm]\nupkep = 1", "did you mean 'upkeep'"),
        ('[items.Levy]\nmob = { type = "Infantri" }', "did you mean 'Infantry'"),
        ('[items."A: B"]', "a name cannot hold ':'"),
        ('[events.E]\nroll = "d6"\nresults = { A = { to = 3 }, B = { from = 3 } }', "overlap those of A"),
        ('[events.E]\nroll = "d6"\nresults = { A = { from = 4, to = 3 } }', "`from` must not be above `to`"),
        ('[figures.gold]\nvisibility = "gm"', "only a rating can be kept"),
        (SECRET + '[each_turn]\ngold = "stability"', "stability is the GM's secret"),
        ('[transfers]\nsendable = ["silver"]', "no stock 'silver'"),
    ],
)
def test_a_fault_is_found_before_the_game_begins(tables, says):
    [(line, message)] = faults(tables)
    assert says in message
    assert line > 4


def test_derived_figures_count_toward_the_size_each_time_they_are_used():
    long = "+".join(["1"] * 500)
    items = "".join(f'[items.I{n}]\nlimit = "big"\n' for n in range(101))
    assert "at most 100,000 characters" in faults(f'[derived]\nbig = "{long}"\n{items}')[0][1]


def test_a_long_chain_of_derived_figures_is_worked_out_in_any_order():
    chain = "".join(f'n{n} = "n{n + 1} + 1"\n' for n in range(99))
    assert Game(f'[derived]\n{chain}n99 = "people"').show()["derived"]["n0"] == 119


def test_a_calendar_may_have_any_names():
    head = HEAD.replace('"Summer", "Autumn", "Winter"', '"Late Spring", "Frost-moon"')
    game = Game("", head=head)
    calendar = game.game.context.calendar
    assert [calendar.read(text) for text in ("late spring 1200", "1200 frost moon", "Spring of 1201")] == [
        "1200-Late-Spring",
        "1200-Frost-moon",
        "1201-Spring",
    ]
    game.run()
    game.run("Vale: Late Spring 1200\naction (5 gold): hold a fair")
    game.gm("refuse Vale 1200-Late-Spring/1: it rains")
    assert (game.game.context.turn, game.show()["stock"]["gold"]) == ("1200-Frost-moon", 100)


def test_turns_may_be_numbered():
    parts = '"Spring", "Summer", "Autumn", "Winter"'
    numbered = HEAD.replace(parts, ", ".join(f'"{n}"' for n in range(1, 13)))
    calendar = Game("", head=numbered).game.context.calendar
    assert [calendar.read(text) for text in ("1-12", "11-1", "turn 3 of 1200")] == ["1-12", "11-1", "1200-3"]
    assert "number them all from 1" in faults("", HEAD.replace(parts, '"2", "Dry"'))[0][1]


def test_a_year_may_be_one_turn():
    game = Game(
        "[each_year]\npeople = 1", head=HEAD.replace('"Spring", "Summer", "Autumn", "Winter"', '"Year"')
    )
    game.run(turns=3)
    assert (game.game.context.turn, game.show()["ratings"]["people"]) == ("1203-Year", 23)


@pytest.mark.parametrize("formula", ["people*2*farms", "people * 2 * farms", "IF(farms<people,200,farms>1)"])
def test_a_formula_can_be_changed_in_play(formula):
    game = Game(YEAR)
    game.run()
    game.gm(f'set each_turn.gold = "{formula}": a boom')
    game.run()
    assert game.show()["stock"]["gold"] == 100 + 40 + 200


def test_rules_can_be_added_in_play_to_tables_that_the_file_left_out():
    game = Game()
    game.gm(
        'because: a new age\nset stocks = ["gold", "food", "iron"]\nset each_turn.iron = 3\n'
        "set items.Forge = { cost = { iron = 2 } }\nset items.Forge.upkeep.gold = 1"
    )
    game.run("build 1 Forge", turns=2)
    assert game.show()["stock"] == {"gold": 99, "food": 8, "iron": 4}


@pytest.mark.parametrize(
    ("ruling", "says"),
    [
        ('calendar = ["Dry", "Wet"]', "keeps the calendar"),
        ('ratings = ["people", "farms"]', "stability is in play"),
        ('figures.people = { visibility = "gm" }', "people is in play"),
        ('items.Farm.mob = { type = "Tank" }', "whether Farm fights"),
        ("items.Fram.turns = 3", "did you mean 'Farm'"),
        ('items.Farm.turns = "farsm"', "did you mean 'farms'"),
    ],
)
def test_what_a_game_rests_on_cannot_change(ruling, says):
    with pytest.raises(Refusal, match=says):
        Game("[items.Farm]").gm(f"set {ruling}: why not")


TRAITS = """trait_points = 1
[figures.stability]
max = 10
[traits]
Rich = { points = 2, gives = { gold = 50 }, excludes = ["Poor"] }
Poor = { points = -1 }
Small = { points = -1 }
Famed = { earned = true }
[places]
Ford = {}
Keep = { owner = "Moor" }
"""


def test_a_sheet_takes_its_traits_and_places_and_the_starting_figures():
    game = Game(
        TRAITS + "[figures.food]\nstart = 3", 'name = "moor"\ntraits = ["rich", "Small"]\nplaces = ["ford"]'
    )
    shown = game.show("moor")
    assert (shown["stock"], shown["traits"]) == ({"gold": 50, "food": 3}, ["Rich", "Small"])
    assert sorted(shown["places"]) == ["Ford", "Keep"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('traits = ["Rich"]', "2 points, and a nation has 1"),
        ('traits = ["Poor", "Rich"]', "rule each other out"),
        ('traits = ["Famed"]', "only earned in play"),
        ('places = ["Keep"]', "Keep belongs to Moor"),
        ("ratings = { gold = 1 }", r"goes under \[stock\]"),
        ("ratings = { poeple = 1 }", "did you mean 'people'"),
        ("ratings = { stability = 11 }", "at most 10, not 11"),
    ],
)
def test_a_faulty_sheet_is_refused_and_leaves_nothing_behind(text, says):
    game = Game(TRAITS, sheet("Fen"))
    with pytest.raises(Refusal, match=f"line 2: .*{says}"):
        game.join(f'name = "Vale"\n{text}' + '\nplaces = ["Ford"]' * ("places" not in text))
    assert game.world()["places"] == {"Ford": None, "Keep": None}
