import tomllib

import pytest

from tests.homebrew.support import HEAD, YEAR, sheet


@pytest.fixture
def vale(tw):
    tw.write("rules.toml", HEAD + YEAR + '[items.Hut]\ncost = { gold = 1 }\ngives = { food = "d6" }')
    tw("new g --rules rules.toml --start 1200 --seed test")
    tw("join g -", sheet())
    return tw


def test_explain_fills_the_formula_in_and_marks_a_house_rule(vale):
    vale("run g")
    vale("gm g -", 'set each_turn.food = "farms * 4 - people - 1": better seed')
    vale("run g")
    text = vale("explain g Vale food").text
    assert "farms * 3 - people = 5 * 3 - 20 = -5 [each_turn.food, source]" in text
    assert "5 * 4 - 20 - 1 = -1 [each_turn.food, house rule" in text
    assert "farms * 4 - people - 1" in vale("rules g --game").text


def test_a_secret_rating_is_explained_to_the_gm_alone(tw):
    secret = '[figures]\nunrest = { visibility = "gm", start = 70 }\n[each_turn]\nunrest = "people / 4"'
    tw("new g --rules - --start 1200", HEAD.replace('"stability"', '"stability", "unrest"') + secret)
    for name in ("Vale", "Moor"):
        tw("join g -", sheet(name))
    assert tw.json("explain g Vale unrest")["value"] == 70
    tw("gm g -", "adjust Vale unrest by 100: spies\nadjust Moor unrest by 1: rain")
    tw("run g")
    why = tw.json("explain g Vale unrest")
    assert [(step["before"], step["after"]) for step in why["steps"]] == [(70, 170), (170, 175)]
    assert (why["value"], list(why["behind"])) == (175, ["ratings.people"])
    assert "people / 4 = 20 / 4 = 5" in tw("explain g Vale secret.unrest").text
    for field in ("unrest", "secret.unrest"):
        assert "has no field" in tw(f"explain g Vale {field} --as Vale", status=1).text


def test_a_game_with_a_fraction_in_a_secret_rating_verifies_and_can_be_imported(tw):
    secret = '[figures]\nunrest = { visibility = "gm", start = 3 }\n[each_turn]\nunrest = "0.5"'
    tw("new g --rules - --start 1200", HEAD.replace('"stability"', '"stability", "unrest"') + secret)
    tw("join g -", sheet("Vale"))
    tw("run g")
    assert tw.json("verify g")["problems"] == []
    tw("export g g.jsonl")
    tw("import g.jsonl --name copy")
    assert tw.json("explain copy Vale unrest")["value"] == 3.5


def test_a_check_counts_dice_as_average_and_says_so(vale):
    checked = vale.json("check g Vale -", "build 1 Hut")
    assert checked["stock"] == {"gold": 139, "food": 8 - 5 + 3}
    assert "items.Hut.gives.food waits on the dice" in checked["warnings"][0]["message"]


def test_a_game_verifies_replays_rewinds_and_mends(vale):
    vale("submit g Vale -", "build 1 Farm\nbuild 1 Hut")
    vale("run g --turns 3")
    assert vale.json("verify g")["rolls"] == 1
    assert vale.json("replay g")["identical"]
    assert vale.json(["show", "g", "Vale", "--at", "Spring 1200"])["stock"]["gold"] == 89
    vale("mend g Vale --turn 1200-Spring --orders - --reason slip --adopt", "build 2 Farms")
    assert vale.json("show g Vale")["ratings"]["farms"] == 7
    vale("rewind g --to 1200-Spring --reason again")
    assert vale.json("show g")["turn"] == "1200-Summer"


def test_a_preview_is_what_the_game_would_do(vale):
    vale.write("orders", "if farms < 6 and gold >= 140: build 1 Farm")
    turns = vale.json("preview rules.toml --sheet - --orders orders", sheet())["turns"]
    assert [moment["turn"] for moment in turns][:3] == [None, "1-Spring", "1-Summer"]
    assert len(turns) == 11
    assert (turns[4]["figures"]["stock.gold"], turns[4]["figures"]["stock.food"]) == (210, -6)


def test_the_starter_game_keeps_a_careful_nation_fed_and_solvent(tw):
    for seed in "abc":
        turns = tw.json(f"preview homebrew --seed {seed}")["turns"]
        assert all(m["figures"]["stock.grain"] > 0 <= m["figures"]["stock.gold"] for m in turns)
        assert turns[-1]["figures"]["derived.score"] > turns[0]["figures"]["derived.score"]


def test_the_manual_tells_the_rules_and_its_sheet_can_be_sent_in(tw):
    text = tw("rules homebrew").text
    book = tomllib.loads(tw("rules homebrew --toml").out)
    assert [
        name for table in ("items", "traits", "places", "events") for name in book[table] if name not in text
    ] == []
    assert "3 or less 8.3% Drought" in text  # 3 of the 36 throws of 2d6
    printed = tw("rules homebrew --format markdown").out
    tw("sheet - --rules homebrew", printed.split("```")[1].partition("\n")[2])


def open_battle(tw):
    tw("new g --rules homebrew --seed test")
    for name, army in (("Vale", '"Tank Brigade" = 4'), ("Moor", '"Rifle Division" = 1')):
        tw(
            "join g -",
            f'name = "{name}"\nforces.Army = {{ location = "Iron Hills", batches = {{ {army} }} }}',
        )
    tw("gm g -", "relation Vale to Moor is war: iron")
    tw("battle engage g 'Iron Hills' --name b")


def test_a_result_gives_the_true_strength_of_a_unit_that_counts_as_lost(tw):
    open_battle(tw)
    tw("gm b -", "adjust Tank Brigade 1 power to 1: a test")
    (loss,) = (line for line in tw("battle result g b").out.splitlines() if "lose Vale" in line)
    assert loss.endswith("→ 1, which counts as lost")


def test_a_battle_brings_its_losses_home(tw):
    open_battle(tw)
    tw("battle run b --to-end")
    tw("battle settle g b")
    assert tw.json("show g Moor")["items"]["Rifle Division"] == 0
    assert tw.json("show g Vale")["batches"] == {"Tank Brigade": 4}


def test_the_template_passes_as_it_is_and_its_examples_are_orders(tw):
    tw("new g --rules homebrew")
    for name in ("Vale", "Moor"):
        tw("join g -", f'name = "{name}"')
    template = tw("template g Vale").out
    assert tw.json("check g Vale -", template + "pass")["warnings"] == []
    examples = [line.removeprefix("# e.g.") for line in template.splitlines() if line.startswith("# e.g.")]
    assert "  build 1 Farm  # 37 gold, 2 seasons" in examples
    tw("gm g -", "because: a test\ngive Vale 9,999 gold\ngive Vale 999 steel")
    assert tw.json("check g Vale -", "\n".join(examples))["warnings"] == []


def test_a_result_may_name_the_batch_that_is_lost(tw):
    open_battle(tw)
    tw(
        "battle settle g b -",
        "lose Vale 1 unit of Tank Brigade from Army batch 1921-Spring/2: as 0.1.0 put it",
    )
    assert tw.json("show g Vale")["batches"] == {"Tank Brigade": 3}
