"""The functions that look beyond a formula's own nation."""

import pytest

from tests.homebrew.support import Game, faults, sheet
from turnwright.events.base import PUBLIC
from turnwright.events.figures import Changed
from turnwright.events.rulings import RulingsGiven
from turnwright.processors.turn import rehearse

PUBLIC_PEOPLE = 'figures.people.visibility = "public"\n'
THREE = sheet(), sheet("Moor"), sheet("Fen")


def derived(game, name):
    return [game.show(power)["derived"][name] for power in ("Vale", "Moor", "Fen")]


def test_equals_share_a_rank_and_the_retired_do_not_count():
    game = Game(PUBLIC_PEOPLE + 'derived = { rank = "RANK(people)", all = "WORLD(people)" }', *THREE)
    assert derived(game, "all") == [60, 60, 60]
    game.gm("adjust Vale people by +5: a boom\nadjust Moor people by +5: a boom")
    assert (derived(game, "rank"), derived(game, "all")) == ([1, 1, 3], [70, 70, 70])
    game.gm("retire Moor: gone")
    assert game.show("Fen")["derived"] == {"rank": 2, "all": 45}


def test_a_check_and_the_turn_read_the_world_as_the_turn_opened():
    game = Game(PUBLIC_PEOPLE + 'each_turn = { people = 1, gold = "WORLD(people)" }', *THREE)
    game.run()
    foreseen = [
        e.by for e in rehearse("Vale", game.game.context) if isinstance(e, Changed) and "gold" in e.field
    ]
    game.run()
    assert (foreseen, game.show()["stock"]["gold"]) == ([63], 100 + 60 + 63)


def test_a_count_does_not_tell_others_of_the_ruling_behind_it():
    game = Game(PUBLIC_PEOPLE + 'derived.rank = "RANK(people)"')
    events = game.game.play(RulingsGiven("adjust Vale people by +5: a hidden pact"))
    seen = [event for event in events if event.audience in (PUBLIC, "power:Moor")]
    assert seen
    assert "hidden pact" not in repr(seen)


@pytest.mark.parametrize(
    ("tables", "fault"),
    [
        ('derived.x = "RANK(gold)"', "gold is private"),
        ('derived.x = "WORLD(golf)"', "there is no figure"),
        ('derived.x = "RANK(x)"\nfigures.x.visibility = "public"', "itself follows from RANK"),
    ],
)
def test_only_a_public_figure_can_be_compared(tables, fault):
    ((_, message),) = faults(tables)
    assert fault in message


def test_allies_deals_and_neighbours_are_counted():
    game = Game(
        'derived = { allies = "ALLIES()", deals = "DEALS()", near = "NEIGHBOURS()" }\n'
        'places = { A = { owner = "Vale", borders = ["B", "C"] }, B.owner = "Moor", C.owner = "Moor" }',
        *THREE,
    )
    game.gm("relation Vale to Fen is alliance: old friends\nbind Moor to pay Fen 1 gold a turn: a debt")
    game.run("offer Moor 1 gold a turn")
    assert [derived(game, name) for name in ("allies", "deals", "near")] == [[1, 0, 1], [0, 1, 1], [1, 1, 0]]
