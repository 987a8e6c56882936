"""A campaign is exported, imported and verified together with its battles."""

import json

import pytest

from tests.campaign.war.support import AURELIA, BOREALIS, CYGNUS, at_war
from tests.support import Terminal


@pytest.fixture
def fought(tw):
    at_war(tw, AURELIA, BOREALIS, CYGNUS)("battle engage g Prime --name b --fight")
    tw("battle settle g b")
    return tw


def parts(export):
    """The campaign's lines, and then the battle's."""
    lines = export.splitlines(keepends=True)
    end = next(index for index, line in enumerate(lines) if "count" in json.loads(line))
    return "".join(lines[: end + 1]), "".join(lines[end + 1 :])


def games(tw):
    return [each["game"] for each in tw.json("games")["games"]]


def test_both_arrive_whole_in_another_store(fought, location):
    export, elsewhere = fought("export g -").out, Terminal(location)
    elsewhere("import -", export)
    assert elsewhere("export g -").out == export
    assert elsewhere.json("verify g")["battles"] == ["b"]


def test_a_copy_in_the_same_store_has_its_own_battle(fought):
    fought("import - --name copy", fought("export g -").out)
    assert games(fought) == ["g", "b", "copy", "copy-b"]


def test_a_power_gets_only_the_battles_that_it_fought_in_as_its_side_saw_them(fought):
    assert fought.json("verify --file -", fought("export g - --as Cygnus").out)["battles"] == []
    own = fought("export g - --as Borealis").out
    assert parts(own)[1] == fought("export b - --as Borealis").out
    assert fought.json("verify --file -", own)["battles"] == ["b"]


def test_an_export_that_lacks_its_battle_or_has_another_imports_nothing(fought, tmp_path):
    campaign, battle = parts(fought("export g -").out)
    fought("fork b early --at start")
    other = fought("export early -").out.replace('"game":"early"', '"game":"b"')
    elsewhere = Terminal(tmp_path / "elsewhere.db")
    for text, message in [
        (campaign, "the battle b should begin here"),
        (campaign + battle[: len(battle) // 2], "in the battle b"),
        (campaign + other, "lacks a head which its campaign records"),
    ]:
        assert message in elsewhere("verify --file -", text, status=1).text
        assert message in elsewhere("import -", text, status=1).text
        assert games(elsewhere) == []


def test_a_battle_never_replaces_another_game_of_its_name(fought, tmp_path):
    elsewhere = Terminal(tmp_path / "elsewhere.db")
    elsewhere("new b --rules after-ether")
    assert elsewhere.json("import -", fought("export g -").out)["battles"] == ["g-b"]
    assert elsewhere.json("show b")["turn"] != elsewhere.json("show g-b")["turn"]
    assert elsewhere("export g -").out == fought("export g -").out
