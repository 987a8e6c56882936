import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.homebrew.support import HEAD, YEAR, sheet
from turnwright.commands.answer import Source
from turnwright.commands.editions import edition
from turnwright.commands.workshop.forms import forms_of, written
from turnwright.common.problems import Refusal


def rules_in(text):
    return edition(Source("", text)).rehearsal(()).table.rules


def filled(text=HEAD + YEAR):
    return forms_of(Source("rules", text)).data["filled"]


def test_the_starter_game_goes_through_the_forms_unchanged():
    before = rules_in(edition("homebrew").text)
    after = rules_in(written("homebrew", forms_of("homebrew").data["filled"]).data["rulebook"])
    assert (after.sample.sheet, after.sample.orders) == (
        before.sample.sheet.strip(),
        before.sample.orders.strip(),
    )
    assert [name for name in before.__struct_fields__ if getattr(before, name) != getattr(after, name)] == [
        "sample"
    ]


def test_what_the_forms_do_not_show_is_carried_along():
    text = (
        HEAD
        + '[Books]\nopen = true\n[transfers]\nsendable = []\n[items."A, B"]\n[items.C]\nrequires = ["A, B"]'
    )
    assert rules_in(written("homebrew", filled(text)).data["rulebook"]) == rules_in(text)


def test_a_rulebook_with_a_part_that_the_forms_would_lose_is_refused():
    with pytest.raises(Refusal, match=r"line 6: items\.Farm\.cots is not a known key"):
        filled(HEAD + "[items.Farm]\ncots = 3")


@pytest.mark.parametrize(
    ("change", "path", "message"),
    [
        ({"each_turn": [["gold", "poeple"]]}, ("each_turn", "gold"), "there is no figure 'poeple'; did you"),
        ({"each_turn": [["gold", ""]]}, ("each_turn", "gold"), "the formula is empty"),
        ({"each_turn": [["gold", "1"], ["gold ", "2"]]}, ("each_turn", "gold"), "gold is given twice"),
        ({"items": [["", {}]]}, ("items", ""), "this needs a name"),
        (
            {"items": [["Old Mill", {"cost": [["gold", "("]]}]]},
            ("items", "Old Mill", "cost", "gold"),
            "a number",
        ),
        ({"first_year": "soon", "about": "a\n\nb"}, ("first_year",), "must be a whole number"),
    ],
)
def test_a_fault_is_put_at_its_blank(change, path, message):
    [fault] = written("homebrew", filled() | change).data["faults"]
    assert fault["path"] == path
    assert fault["message"].startswith(message)


@given(st.text(st.sampled_from("ab \"\\\n'#=[]\t"), max_size=12))
def test_words_stay_words(text):
    rulebook = written("homebrew", filled() | {"about": text}).data["rulebook"]
    assert rules_in(rulebook).about == text.strip()


ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=4),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["cost", "mob", "x"]), inner),
    max_leaves=5,
)


@given(st.sampled_from(["items", "each_turn", "books", "calendar", "land", "title"]), ANYTHING)
def test_forms_of_any_shape_are_written_or_refused(key, value):
    try:
        answer = written("homebrew", filled() | {key: value})
    except Refusal:
        return
    assert answer.problems or rules_in(answer.data["rulebook"]).stock_names == ("gold", "food")


@pytest.fixture
def game(tw):
    tw("new g --rules - --start 1200 --seed test", HEAD + YEAR)
    tw("join g -", sheet())
    tw("run g")
    return tw


def test_an_amendment_holds_from_now_on_and_is_told_to_all(game):
    game("gm g -", "set each_turn.food = 0: a slip")
    richer = HEAD.replace('"food"]', '"food", "iron"]') + YEAR.replace("people * 2", "people   * 3")
    assert game.json("amend g - --reason 'a new tax'", richer)["changes"] == [
        {"key": "transfers.sendable", "was": "gold, food", "now": "gold, food, iron"},
        {"key": "stocks", "was": "gold, food", "now": "gold, food, iron"},
        {"key": "each_turn.gold", "was": "people * 2", "now": "people * 3"},
        {"key": "each_turn.food", "was": "0", "now": "farms * 3 - people"},
    ]
    game("run g")
    assert game.json("show g Vale")["stock"] == {"gold": 100 + 40 + 60, "food": -2, "iron": 0}
    assert "a new tax" in (report := game("report g Vale").text)
    assert "each_turn.gold is now people * 3, and was people * 2." in report
    assert "20 * 3 = 60 [each_turn.gold, house rule" in game("explain g Vale gold").text
    assert game.json("replay g")["identical"]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        (HEAD + YEAR.replace("turns = 2", 'turns = "2"'), "in force already"),
        (HEAD + YEAR.replace("items.Farm", "items.Field"), "Farm is in play"),
        (HEAD.replace("Autumn", "Fall") + YEAR, "keeps the calendar"),
    ],
)
def test_an_amendment_that_is_refused_records_nothing(game, text, says):
    head = game.json("verify g")["head"]
    assert says in game("amend g - --reason why", text, status=1).text
    assert game.json("verify g")["head"] == head


def test_an_amendment_can_be_tried_on_a_real_power(game):
    turns = game.json("preview - --power g vale --turns 2", HEAD + YEAR.replace("people * 2", "1"))["turns"]
    assert [(m["turn"], m["figures"]["stock.gold"]) for m in turns] == [
        (None, 140),
        ("1200-Summer", 141),
        ("1200-Autumn", 142),
    ]
    assert game.json("show g")["turn"] == "1200-Summer"
