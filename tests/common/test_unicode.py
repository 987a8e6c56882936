"""Names are judged alike whichever Unicode tables Python has."""

import sys
import unicodedata

import pytest

from tests.homebrew.support import Game
from turnwright.common import names, unicode
from turnwright.common.problems import Refusal

PINK_HEART = "\U0001fa77"  # Unicode 15, and so Python 3.12
IDEOGRAPH = "\U00031350"  # likewise


@pytest.mark.parametrize("later", [PINK_HEART, IDEOGRAPH, "\U0001fae9", "\U0003fff0"])
def test_a_character_that_python_may_not_know_is_accepted(later):
    assert names.checked(f"Aurelia {later}", "power") == f"Aurelia {later}"


@pytest.mark.parametrize("hidden", ["\x7f", "\u202e", "\ue000", "\uffff", "\u2065", "\U000e0002"])
def test_one_that_can_never_be_seen_is_refused(hidden):
    with pytest.raises(Refusal, match="unprintable"):
        names.checked(f"Aurelia{hidden}", "power")


def test_only_the_characters_of_unicode_14_are_folded():
    # Later tables fold the first to a small letter, the second to A, and the third to a Cyrillic letter.
    later = "\ua7cb\U0001ccd6\U0001e030"
    assert names.key(f"Straße {later} ﬁÉ") == f"strasse {later} fié"


def test_a_figure_may_be_named_in_later_letters():
    game = Game(f'derived = {{ "{IDEOGRAPH}" = "gold * 2", more = "{IDEOGRAPH} + 1" }}')
    assert game.show()["derived"] == {IDEOGRAPH: 200, "more": 201}


def test_every_character_that_is_left_to_the_tables_is_printable_as_in_unicode_14():
    everything = "".join(map(chr, range(sys.maxunicode + 1)))
    masked = unicode.masked(everything)
    later = [own for own, stand_in in zip(everything, masked, strict=True) if own != stand_in]
    # Unicode 14 has 144,697 characters: less 163 of format, and 18 separators other than the space.
    assert sum(map(str.isprintable, masked)) - len(later) == 144_697 - 163 - 18
    if unicodedata.unidata_version == "14.0.0":
        assert set(map(unicodedata.category, later)) == {"Cn"}


def test_a_game_and_a_power_may_be_named_with_one(tw):
    tw(f"new g{PINK_HEART} --rules homebrew")
    tw(f"join g{PINK_HEART} -", f'name = "Vale {PINK_HEART}"')
    assert list(tw.json(f"show g{PINK_HEART}")["roster"]) == [f"Vale {PINK_HEART}"]
