import math
import subprocess
import sys
from decimal import Decimal

import pytest

from tests.battles.conftest import FORD, play
from turnwright.battles.odds import margin, spread
from turnwright.commands.inputs import Source
from turnwright.commands.war.battles import battle_in_memory
from turnwright.commands.war.odds import Trials, odds


def test_one_round_gives_each_numbers_chances(ford):
    answer = ford.json("odds ford.toml - --trials 190 --seed a", "Tanks: attack Rifles")
    power = answer["units"]["Rifles"]["power"]
    assert set(power["chances"]) == {str(25 - math.ceil((face + 5) / 2)) for face in range(1, 11)}
    assert abs(power["mean"] - Decimal("19.5")) < 2 * power["margin"] < 1
    assert answer["units"]["Tanks"]["power"] == {"mean": 15, "margin": 0, "chances": {"15": 1}}
    assert "wins" not in answer["sides"]["red"]


def test_odds_that_run_out_of_time_say_how_many_trials_they_made():
    answer = odds(battle_in_memory(Source("ford", FORD)), "ford", None, Trials(2000, seconds=0))
    assert answer.data["trials"] == 1
    assert [each.message for each in answer.warnings] == ["there was time for only 1 of the 2,000 trials"]


def test_each_skipped_line_is_one_warning(ford):
    orders = "Tanks: attack Ghost\nNobody: rest\nTanks: attack Rifles\nTanks: fly"
    assert [each["line"] for each in ford.json("odds ford.toml - --trials 9", orders)["warnings"]] == [
        1,
        2,
        4,
    ]


def test_a_battle_played_out_gives_wins_draws_and_losses(tw):
    walkover = FORD.replace('"Mobile Artillery"', '"Infantry"') + '[sides]\nblue.stance = "withdraw"\n'
    answer = tw.json("odds - --trials 40 --seed a", walkover)
    assert (answer["sides"]["red"]["wins"], answer["sides"]["blue"]["wins"], answer["draws"]) == (1, 0, 0)
    assert 0 < answer["sides"]["red"]["margin"] < 0.1


def test_a_battle_that_cannot_end_is_a_draw_after_three_idle_rounds(tw):
    standoff = FORD.replace("[3, 0]", "[90, 0]").replace("[12, 0]", "[99, 0]")
    answer = tw.json("odds - --trials 2", standoff + '[sides]\nblue.stance = "hold"\nred.stance = "hold"\n')
    assert (answer["draws"], answer["rounds"]["mean"]) == (1, 3)


def test_the_odds_are_the_same_on_any_number_of_cores(ford):
    ford.write("orders", "Tanks: attack Rifles")
    command = "odds ford.toml orders --trials 200 --seed a --json --processes"
    shared = subprocess.run(
        [sys.executable, "-m", "turnwright", *command.split(), "2"], capture_output=True, check=True
    )
    assert shared.stdout.decode() == ford(f"{command} 1").out


def test_odds_begin_from_the_present_and_never_use_the_battles_dice(ford):
    play(ford, "Tanks: attack Rifles", gm="dice Tanks = 7, 1")
    head = ford.json("show b")["head"]
    first, second = (ford.json("odds b - --trials 150", "Tanks: attack Rifles")["units"] for _ in range(2))
    assert set(first["Rifles"]["power"]["chances"]) == {str(19 - lost) for lost in range(3, 9)}
    assert first != second
    assert ford.json("show b")["head"] == head


def test_a_side_reckons_only_with_what_it_sees(ford):
    assert list(ford.json("odds b --as red --trials 3")["units"]) == ["Tanks", "Rifles"]
    ford("gm b -", "place Rifles at 9,9: fog")
    assert "no enemy" in ford("odds b --as red", status=1).text


def test_the_margins():
    assert spread({0: 50, 2: 50})["margin"] == pytest.approx(1.96 * math.sqrt(100 / 99 / 100))
    assert margin(0, 100) == pytest.approx(1.96**2 / (100 + 1.96**2))  # Wilson's upper end with no successes
    assert margin(5000, 10000) == pytest.approx(1.96 * 0.5 / 100, rel=1e-3)


def test_a_side_supposes_its_enemy_as_well_led_as_itself(tw):
    duel = """
        system = "mobs"
        officers = { A = { side = "red", leadership = 6 }, B = { side = "blue", leadership = 6 } }
        units.Red = { side = "red", officer = "A", type = "Tank", power = 15, at = [0, 0], damage_bonus = 4 }
        units.Blue = { side = "blue", officer = "B", type = "Tank", power = 15, at = [9,0], damage_bonus = 4 }
    """
    sides = tw.json("odds - --as red --trials 190 --seed a", duel)["sides"]
    assert abs(sides["red"]["wins"] - sides["blue"]["wins"]) < 3 * sides["red"]["margin"]
