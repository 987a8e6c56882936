"""A derived figure is always what its formula gives at that moment."""

from tests.homebrew.support import Game


def test_a_figure_of_the_calendar_is_that_of_the_open_turn():
    game, seen = Game('derived = { harvest = "CHOOSE(TURN(), 2, 4, 8, 1)", age = "YEAR() - 1200" }'), []
    for _ in range(5):
        game.run()
        seen.append(tuple(game.show()["derived"].values()))
    assert seen == [(4, 0), (8, 0), (1, 0), (2, 1), (4, 1)]


def test_a_limit_of_the_calendar_does_not_wait_for_a_ruling():
    game = Game('figures.stability.max = "IF(DURING(Summer), 3, 10)"')
    game.run()
    assert game.show()["ratings"]["stability"] == 3


def test_a_ruling_on_one_nation_reaches_the_figures_of_its_enemy():
    game, seen = Game('derived.foes = "WARS()"'), []
    for ruling in ("relation Vale to Moor is war", "retire Vale", "restore Vale"):
        game.gm(f"{ruling}: so it is")
        seen.append(game.show("Moor")["derived"]["foes"])
    assert seen == [1, 0, 1]


def test_a_condition_sees_what_the_orders_above_it_did():
    game = Game('derived.worth = "gold + food"')
    verdicts = game.run("send 60 gold to Moor\nif worth > 100: send 40 gold to Moor")
    assert (verdicts[1].status, game.show()["stock"]["gold"]) == ("skipped", 40)
