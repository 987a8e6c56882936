"""A change of rules takes effect or is refused, whether it comes as a rulebook or as one setting."""

import pytest

from tests.homebrew.support import HEAD, Game, sheet
from turnwright.commands.inputs import Source
from turnwright.commands.workshop.amend import enact
from turnwright.common.problems import Refusal

PLACES = 'places.Dale.owner = "Vale"\nplaces.Fell = {}\n'


def amended(game, key, value):
    lines = [line for line in PLACES.splitlines() if not key.startswith(line.partition(" =")[0])]
    enact(game.game, Source("rules", "\n".join([HEAD, *lines, f"{key} = {value}"])), "why not")


def house_ruled(game, key, value):
    game.gm(f"set {key} = {value}: why not")


either_way = pytest.mark.parametrize("change", [amended, house_ruled])


@either_way
@pytest.mark.parametrize(
    ("key", "value", "place"),
    [("places.Mere", '{ owner = "moor" }', "Mere"), ("places.Fell.owner", '"Moor"', "Fell")],
)
def test_a_first_owner_that_has_joined_takes_its_place_at_once(change, key, value, place):
    game = Game(PLACES)
    change(game, key, value)
    assert game.show("Moor")["places"] == [place]


@either_way
def test_a_place_waits_for_a_first_owner_that_has_not_joined(change):
    game = Game(PLACES)
    change(game, "places.Fell.owner", '"Fen"')
    game.join(sheet("Fen"))
    assert game.show("Fen")["places"] == ["Fell"]


@either_way
def test_a_vacated_place_does_not_return_with_the_next_change(change):
    game = Game(PLACES)
    game.gm("vacate Dale: a flood")
    change(game, "each_turn.gold", 1)
    assert game.show()["places"] == []


@either_way
@pytest.mark.parametrize(
    ("key", "value", "reason"),
    [
        ("first_year", 1300, "first year cannot change"),
        ("places.Dale.owner", '"Moor"', "`award Dale to Moor`"),
        ("places.Dale.owner", '""', "`vacate Dale`"),
        ("rule.tax", '{ origin = "ruling", text = "None." }', "no effect|not a setting"),
    ],
)
def test_a_change_that_would_do_nothing_is_refused(change, key, value, reason):
    game = Game(PLACES)
    with pytest.raises(Refusal, match=reason):
        change(game, key, value)
    assert (game.game.context.world.rulebook, game.game.context.world.house_rules) == (HEAD + PLACES, {})


def test_a_first_year_that_is_set_as_the_game_starts_takes_effect(tw):
    assert tw.json("new g --rules homebrew --set first_year=1300")["turn"].startswith("1300-")


def test_a_sheets_limits_count_its_places():
    game = Game(PLACES + 'figures.farms.max = "PLACES() * 5"', sheet())
    assert game.show()["ratings"]["farms"] == 5
