"""What the GM can do to a rating that its own nation may not know."""

from tests.homebrew.support import HEAD, Game, sheet

SECRETIVE = HEAD.replace('"stability"]', '"stability", "unrest"]')
RULES = """
figures.unrest = { visibility = "gm", start = 4 }
traits.Restless = { gives = { unrest = 3 } }
events.Revolt = { roll = "unrest", results.Riots = { from = 6, gives = { gold = -10 } } }
"""


def unrest(game, power="Vale"):
    return game.world()["powers"][power]["secret"]["unrest"]


def test_a_modifier_counts_in_rolls_for_its_term_and_its_nation_is_not_told():
    game = Game(RULES, head=SECRETIVE)
    game.gm("modify Vale unrest +50% for 2 turns: agitators")
    game.run()
    assert "agitators" not in game.report() + str(game.show())
    game.run(turns=2)
    assert (game.show()["stock"]["gold"], game.show("Moor")["stock"]["gold"], unrest(game)) == (80, 100, 4)


def test_lifting_a_name_ends_its_secret_and_its_open_modifiers():
    game = Game(RULES, head=SECRETIVE)
    game.gm("because: a plague\nmodify Vale unrest +2 as Pox\nmodify Vale people -5 as Pox")
    game.run()
    game.gm("lift Vale Pox: it has passed")
    game.run()
    assert (game.show()["stock"]["gold"], game.show()["modifiers"]) == (90, [])


def test_a_trait_on_a_sheet_gives_to_it():
    game = Game(RULES, sheet(more='traits = ["Restless"]'), sheet("Moor"), head=SECRETIVE)
    assert (unrest(game), unrest(game, "Moor")) == (7, 4)


def test_a_new_start_is_only_for_those_that_join_later():
    game = Game(RULES, head=SECRETIVE)
    game.gm("set figures.unrest.start = 1: calmer times")
    game.join(sheet("Fen"))
    assert (unrest(game), unrest(game, "Fen")) == (4, 1)
