"""A formula whose comma is in doubt is kept out of new rules, and does not stop a game that has it."""

from tests.homebrew.support import HEAD, faults
from turnwright.projections.rulebook import load_rules
from turnwright.systems.homebrew.rulebook import Rules

DOUBTFUL = '[each_turn]\ngold = "IF(people > 1,500, 20)"\n'


def test_a_new_rulebook_is_refused_at_the_line():
    [(line, message)] = faults(DOUBTFUL)
    assert line == HEAD.count("\n") + 2
    assert "each_turn.gold: the comma in 1,500" in message


def test_a_stored_rulebook_still_loads():
    assert str(load_rules(Rules, HEAD + DOUBTFUL, {}).each_turn["gold"]) == "IF(people > 1,500, 20)"


def test_a_house_rule_is_refused(tw):
    tw("new g --rules -", HEAD + '[each_turn]\ngold = "1"\n')
    refused = tw("gm g -", 'set each_turn.gold = "IF(people > 1,500, 20)": a cap', status=1)
    assert "the comma in 1,500" in refused.out + refused.err
