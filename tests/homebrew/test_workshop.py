import pytest

from tests.homebrew.support import HEAD, YEAR, sheet


@pytest.fixture
def game(tw):
    tw("new g --rules - --start 1200 --seed test", HEAD + YEAR)
    tw("join g -", sheet())
    tw("run g")
    return tw


def test_an_amendment_holds_from_now_on_and_is_told_to_all(game):
    game("gm g -", "set each_turn.food = 0: a slip")
    richer = HEAD.replace('"food"]', '"food", "iron"]') + YEAR.replace("people * 2", "people   * 3")
    changes = game.json("amend g - --reason 'a new tax'", richer)["changes"]
    assert [(each["key"], each["was"], each["now"]) for each in changes] == [
        ("transfers.sendable", "gold, food", "gold, food, iron"),
        ("stocks", "gold, food", "gold, food, iron"),
        ("each_turn.gold", "people * 2", "people * 3"),
        ("each_turn.food", "0", "farms * 3 - people"),
    ]
    game("run g")
    assert game.json("show g Vale")["stock"] == {"gold": 100 + 40 + 60, "food": -2, "iron": 0}
    assert "a new tax" in (report := game("report g Vale").text)
    assert "Each turn (gold): now people * 3, and was people * 2." in report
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
