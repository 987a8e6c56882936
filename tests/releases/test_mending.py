"""A game that a released version ran can be mended."""

from tests.releases.test_releases import RELEASES, unpacked
from tests.support import Terminal


def test_a_fix_to_derived_figures_is_no_part_of_a_settlement_and_does_not_bar_a_replay(tmp_path):
    tw = Terminal(unpacked(RELEASES[0] / "store.db.xz", tmp_path))
    post = tw.json("log states --kind orders_submitted --power Vale --turn 1921-Spring")["events"][0]
    mend = "mend states Vale --turn 1921-Spring --orders - --reason slip"
    assert tw.json(f"{mend} --settle", post["event"]["text"])["settlement"] == ""
    tw(f"{mend} --adopt", post["event"]["text"])
    assert tw.json("replay states")["identical"]
