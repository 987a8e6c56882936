"""Short names and nicknames, and what becomes of them when another power joins."""

import pytest

from tests.orders.casual_lines import KESTREL, homebrew, judge
from turnwright.commands.games.setup import sheet_input
from turnwright.commands.inputs import Source
from turnwright.common.problems import Refusal
from turnwright.events.names import ShortNameKept

VALDOR = "Valdor Empire"


def gold(game, power):
    return game.game.context[power]["stock.gold"]


def test_a_sheet_gives_nicknames_and_the_gm_gives_and_drops_them():
    game = homebrew()
    game.join('name = "Teasel"\nnicknames = ["the Weeds", "ann_92"]')
    game.gm("nickname Kestrel as RoK")
    for name, power in (("the weeds", "Teasel"), ("@ann_92", "Teasel"), ("rok", KESTREL)):
        assert judge(game, f"send 5 gold to {name}").understood == f"send 5 gold to {power}"
    game.gm("drop nickname RoK")
    assert judge(game, "send 5 gold to RoK").status == "refused"


def test_a_nickname_cannot_be_what_another_power_is_called():
    game = homebrew()
    with pytest.raises(Refusal, match=f"line 2: .*'Kestrel' could already mean {KESTREL}"):
        game.join('name = "Teasel"\nnicknames = ["Kestrel"]')
    with pytest.raises(Refusal, match="could already mean Linden"):
        game.gm("nickname Valdor as Linden")


@pytest.mark.parametrize("newcomer", ["Kestrel", "Kestrel Union", "Kestrels"])
def test_a_short_name_keeps_the_meaning_that_it_was_sent_with(newcomer):
    game = homebrew()
    game.submit("send 50 gold to Kestrel", VALDOR)
    events = game.game.play(sheet_input(Source("sheet", f'name = "{newcomer}"')))
    [told] = [each for each in events if isinstance(each, ShortNameKept)]
    assert (told.power, told.meant) == (VALDOR, (KESTREL,))
    game.run()
    assert (gold(game, KESTREL), gold(game, newcomer)) == (50, 0)


def test_orders_sent_after_a_change_have_the_new_meaning():
    game = homebrew()
    game.gm("nickname Linden as Ally")
    game.submit("send 50 gold to Ally", VALDOR)
    game.gm("drop nickname Ally\nnickname Kestrel as Ally")
    assert game.game.context[VALDOR].kept_names == {"ally": ("Linden",)}
    assert judge(game, "send 50 gold to Ally").understood == f"send 50 gold to {KESTREL}"


def test_a_standing_order_holds_the_full_name():
    game = homebrew()
    game.run("every turn: send 10 gold to Kestrel", VALDOR)
    game.join('name = "Kestrel"')
    game.run()
    assert (gold(game, KESTREL), gold(game, "Kestrel")) == (20, 0)


def test_a_standing_order_that_cannot_be_read_yet_must_give_the_full_name():
    verdict = judge(homebrew(), "every turn: if gold < 0: send 1 Galleon to Kestrel")
    assert verdict.status == "refused"
    assert f"{KESTREL} in full" in verdict.message
