"""A battle from its opening to its end, as its GM and players see it."""

from pathlib import Path
from xml.etree import ElementTree

import pytest

from tests.battles.conftest import FORD, play, units
from tests.support import AURELIA, Terminal
from turnwright.reports.formats import FORMATS


def test_a_round_runs_on_either_database(location):
    tw = Terminal(location)
    tw("battle open b -", FORD)
    play(tw, "Tanks: attack Rifles", gm="dice Tanks = 7")
    assert units(tw)["Rifles"]["power"] == 25 - (7 + 5) // 2
    assert tw.json("show b")["turn"] == "round-2"


def test_a_faulty_file_lists_all_its_faults_and_makes_no_store(tw):
    faulty = FORD.replace('"strategic"', '"stratgic"').replace('"Tank"', '"Tnak"').replace("= 25", '= "many"')
    problems = tw.json("battle open b -", faulty + "[terrian]\n", status=1)["problems"]
    assert [problem["line"] for problem in problems] == [3, 6, 7, 9]
    assert "Tank" in problems[1]["message"]
    assert not Path(tw.location).exists()


def test_one_fault_of_a_unit_hides_no_other_and_brings_none_with_it(tw):
    faulty = FORD.replace(
        'type = "Tank", power = 15, at = [0, 0]', 'type = "Tnak", power = -1, at = 3, hp = 1'
    )
    problems = tw.json("battle open b -", faulty, status=1)["problems"]
    assert [problem["line"] for problem in problems] == [6] * 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (FORD.replace('"blue"', '"red"'), "2 to 12 sides"),
        (FORD.replace('"mobs"', '"after-ether"'), "not a battle"),
        (FORD.replace('system = "mobs"', ""), "names its game"),
        (FORD + "[sides.green]\n", "green"),
        (FORD + "[terrain]\nwater = [[1, 2, 3]]\n", "a rectangle"),
    ],
)
def test_what_is_no_battle_is_refused(tw, text, message):
    assert message in tw("battle open b -", text, status=1).text


def test_campaign_commands_say_when_they_do_not_suit(ford):
    assert "from a battle file" in ford("new other --rules mobs", status=1).text
    assert "none can join" in ford("join b -", AURELIA, status=1).text
    ford.start()
    assert "not a battle" in ford("battle map g", status=1).text


def test_a_check_prices_each_line_rolls_nothing_and_stores_nothing(ford):
    head = ford.json("show b")["head"]
    answer = ford.json(
        "battle check b red -", "Tanks: attack Rifles\n" * 3 + "Rifles: rest\ncharge!", status=1
    )
    assert [line["status"] for line in answer["orders"]] == ["pending", "pending", *["refused"] * 3]
    assert [line["message"] for line in answer["orders"][:2]] == ["1 CP", "2 CP"]
    assert ford.json("show b")["head"] == head


def test_a_forum_post_with_a_title_and_a_story_is_read(ford):
    post = "[b]Red, round 1[/b]\nThe engines roar.\n[orders]\n* TANKS: Attack rifles.  # at last\n[/orders]"
    play(ford, post, gm="dice Tanks = 1")
    assert units(ford)["Rifles"]["power"] == 22
    assert "round-2" in ford("battle submit b red -", post, status=1).text


def test_the_template_passes_its_own_check(ford):
    assert ford.json("check b blue -", ford("battle template b blue").out)["problems"] == []


def test_a_line_that_its_check_refused_runs_if_it_is_legal_by_then(ford):
    play(ford, "Tanks: move 5,0\nTanks: move 9,0\nTanks: attack Ghost", gm="dice Tanks = 1")
    assert units(ford)["Ghost"]["power"] == 15 - (1 + 5 - 2) // 2


@pytest.mark.parametrize(("orders", "out"), [(None, None), ("pass", None), ("stance withdraw", "retreated")])
def test_doctrine_plays_a_side_that_gives_its_units_no_orders(ford, orders, out):
    play(ford, blue=orders, gm="place Rifles at 4,0")
    assert units(ford)["Rifles"]["out"] == out
    assert (units(ford)["Rifles"]["at"] != [4, 0]) == (orders is None)


def test_entered_dice_are_used_once_and_only_where_they_fit(ford):
    play(ford, "Tanks: attack Rifles", gm="dice Tanks = 9, 3, 11")
    play(ford, "Tanks: attack Rifles")
    assert units(ford)["Rifles"]["power"] == 25 - 7 - 4
    play(ford, "Tanks: attack Rifles")
    assert "rolled at the table" not in ford("report b red").text
    assert "2 rolls came from real dice" in ford("verify b").text


def test_one_order_never_shifts_the_dice_of_another(ford):
    ford("battle open other ford.toml --seed test")
    play(ford, "Tanks: attack Rifles", "Ghost: attack Tanks")
    ford("submit other red -", "pass")
    ford("submit other blue -", "Ghost: attack Tanks")
    ford("run other")
    logs = (
        ford.json(f"log {game} --kind happened --text 'Ghost attacks'")["events"] for game in ("b", "other")
    )
    first, second = ([event["event"]["rolls"] for event in log] for log in logs)
    assert first == second != []


def test_the_gm_steps_in_between_rounds(ford):
    ford(
        "gm b -",
        "because: the storm\nadjust Tanks power by -3\nadjust Rifles morale to 5\nplace Ghost at -2,1",
    )
    now = units(ford)
    assert (now["Tanks"]["power"], now["Rifles"]["morale"], now["Ghost"]["at"]) == (12, 5, [-2, 1])
    assert "the storm" in ford("report b red").text
    assert "1 to 5" in ford("gm b -", "adjust Rifles morale to 6: zeal", status=1).text


@pytest.mark.parametrize(
    ("gm", "winner"),
    [("withdraw Tanks", "blue"), ("adjust Tanks power to 0", "blue"), ("set battle.rounds = 1", None)],
)
def test_a_battle_ends_and_takes_no_more_orders(ford, gm, winner):
    play(ford, gm=gm)
    assert (ford.json("show b")["ended"], ford.json("show b")["winner"]) == (True, winner)
    for command in ("run b", "submit b red -", "odds b"):
        assert "is over" in ford(command, "pass", status=1).text


def test_the_gm_can_call_the_result(ford):
    ford("gm b -", "end in victory for red: a surrender")
    assert ford.json("show b")["winner"] == "red"
    assert "a surrender" in ford("report b blue").text


def test_doctrine_plays_out_the_rest_and_the_record_holds(ford):
    ford("battle run b --to-end")
    assert ford.json("show b")["ended"]
    assert [game["ended"] for game in ford.json("games")["games"]] == [True]
    assert ford.json("replay b")["identical"]
    assert ford.json("verify b")["rolls"] > 0
    ford("export b red.jsonl --as red")
    assert ford.json("verify --file red.jsonl")["rolls"] > 0


def test_a_rewind_reopens_a_round_with_its_orders_and_dice(ford):
    play(ford, "Tanks: attack Rifles")
    after = units(ford)
    ford("battle run b --to-end")
    ford("rewind b --to start --reason again")
    assert (units(ford)["Rifles"]["power"], ford.json("show b")["ended"]) == (25, False)
    ford("run b")
    assert units(ford) == after


def test_a_rounds_orders_can_be_mended(ford):
    play(ford, gm="dice Tanks = 7")
    ford("mend b red --turn round-1 --orders - --reason lost --adopt", "Tanks: attack Rifles")
    assert units(ford)["Rifles"]["power"] == 19


@pytest.fixture
def standoff(tw):
    """Three rounds without a shot, though one would have ended it."""
    tw("battle open b - --seed test", FORD.replace("power = 25", "power = 1").partition("Ghost")[0])
    play(tw, gm="dice Tanks = 7")
    play(tw)
    play(tw)
    return tw


def test_a_mend_that_ends_a_battle_sooner_opens_no_later_round(standoff):
    standoff("mend b red --turn round-1 --orders - --reason lost --adopt", "Tanks: attack Rifles")
    battle = standoff.json("show b")
    assert (battle["turn"], battle["ended"]) == ("round-2", True)
    assert standoff.json("verify b")["problems"] == []
    assert (
        "the dice of round-1 to round-3 have been shown"
        in standoff("rewind b --to start --reason again").text
    )


def test_a_replay_that_ends_a_battle_sooner_opens_no_later_round(standoff):
    standoff("replay b --set battle.rounds=1 --into short")
    assert standoff.json("show short")["turn"] == "round-2"
    assert standoff.json("verify short")["problems"] == []


def test_a_number_is_explained_down_to_its_roll_and_order(ford):
    play(ford, "Tanks: attack Rifles", gm="dice Tanks = 7")
    deployed, hit = ford.json("explain b red units.Rifles.power")["steps"]
    assert (deployed["after"], hit["after"], hit["cause"]["text"]) == (25, 19, "Tanks: attack Rifles")
    assert "1d10 shows 7" in hit["working"][0]["text"]
    assert ford.json("explain b blue units.Rifles.power")["steps"][1]["cause"]["kind"] == "phase"


@pytest.mark.parametrize("style", FORMATS)
def test_a_report_has_the_map_in_every_format(ford, style):
    play(ford, "Tanks: move 1,2")
    report = ford(f"battle report b red --format {style}").out
    assert "(1,2)" in report
    assert ("<svg" in report) == (style == "html")


def test_each_round_has_a_map_as_text_and_as_svg(ford):
    play(ford, "Tanks: move 1,2")
    play(ford, "Tanks: move 0,3")
    assert "Tanks at (1,2) from (0,0)" in ford("battle map b --at round-1").text
    assert "Tanks at (0,0)" in ford("battle map b --at start").text
    assert "(0,3)" in "".join(ElementTree.fromstring(ford("battle map b --svg").out).itertext())


def test_the_gm_can_end_a_condition(ford):
    play(ford, blue="Rifles: Trench Warfare")
    assert "dug in" in ford("gm b -", "clear Rifles of on fire: rain", status=1).text
    ford("gm b -", "clear Rifles of dug in: a flood")
    assert units(ford)["Rifles"]["conditions"] == []
