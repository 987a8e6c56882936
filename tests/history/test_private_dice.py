"""A player can check their own rolls and the public ones, and can work out nobody else's."""

import json
import re

import pytest

from tests.battles.conftest import FORD
from tests.history.test_format import documented_verifier
from tests.history.test_proof import as_text, exported, forged
from tests.releases.test_releases import RELEASES, unpacked
from tests.support import Terminal
from turnwright.events import dice

# On three dice of a million sides, no key fits a roll by chance.
RULES = """system = "homebrew"
stocks = ["gold"]
ratings = ["plot"]
figures.plot = { visibility = "gm" }
events.Find = { roll = "3d1000000", results.Any = {} }
events.Sky = { roll = "3d1000000", shared = true, results.Any = {} }
events.Coup = { roll = "3d1000000 + plot", results.Any = {} }
"""


def join(tw, name, game="g"):
    tw(f"join {game} -", f'name = "{name}"')


@pytest.fixture
def game(tw):
    tw(f"new g --rules {tw.write('rules.toml', RULES)} --start 1001 --seed test")
    join(tw, "Vale")
    join(tw, "Moor")
    return tw


def bodies(tw, game="g", options=""):
    lines = map(json.loads, tw(f"export {game} - {options}").out.splitlines())
    return [json.loads(line["body"]) for line in lines if "body" in line]


def rolls(tw, game="g", options=""):
    """Each roll in an export, with the audience of its event."""
    return [
        (body["audience"], roll)
        for body in bodies(tw, game, options)
        for roll in [*body["event"].get("rolls", []), *filter(None, [body["event"].get("roll")])]
    ]


def secrets_of(tw, power, game="g"):
    """All that a player can get that looks like a seed or a key."""
    pages = [tw(f"{command} --json").out for command in (f"report {game} {power}", f"bulletin {game}")]
    return set(re.findall("[0-9a-f]{64}", " ".join([json.dumps(bodies(tw, game, f"--as {power}")), *pages])))


def gives(secrets, roll):
    """Whether one of these gives the roll, as a seed or key, or as the private seed of its audience's key."""
    keys = {*secrets, *(dice.key(each, roll.get("dice_of", "gm")) for each in secrets)}
    faces = tuple(roll["faces"])
    return any(dice.roll(key, roll["purpose"], len(faces), roll["sides"]) == faces for key in keys)


def checked(tw, game="g", options=""):
    export = tw(f"export {game} - {options}").out
    verdict = tw.json("verify --file -", export)
    assert documented_verifier(export).stdout.strip() == verdict["head"]
    return verdict["rolls"], verdict["rolls_unchecked"]


def test_a_player_works_out_the_public_rolls_and_their_own_and_no_others(game):
    for whose in ("", "--secret", "--power Vale", "--power Moor"):
        game(f"roll g 3d1000000 --for omens {whose}")
    game("run g")
    secrets, made = secrets_of(game, "Vale"), rolls(game)
    assert len(made) == 4 + 2 * 3
    for audience, roll in made:
        is_shared = roll["purpose"].startswith("all nations: events.Sky")
        assert gives(secrets, roll) == (audience in ("public", "power:Vale") or is_shared), roll
    assert checked(game, options="--as Vale") == (4, 0)
    assert checked(game) == (4 + 2 * 2 + 1, 0)  # the shared roll counts once


def test_a_power_that_joins_later_has_its_key_promised_before_it_rolls(game):
    game("run g")
    join(game, "Fen")
    game("roll g 3d1000000 --for omens --power Fen")
    assert checked(game, options="--as Fen") == (0, 1)
    game("run g")
    assert checked(game, options="--as Fen") == (3, 0)


def test_a_rewind_and_a_fork_keep_each_audiences_dice(game):
    game("run g --turns 2")
    first = rolls(game)
    game("fork g other --at start")
    game("rewind g --to start --reason again")
    for name in ("g", "other"):
        game(f"run {name} --turns 2")
    assert (rolls(game, "other"), rolls(game)) == (first, first + first)
    assert game.json("verify g")["warnings"] == []
    assert game.json("replay g")["identical"]


@pytest.mark.parametrize("name", ["g", "other"])
def test_a_namesake_rolls_on_keys_that_the_undone_power_never_saw(game, name):
    before = game.json("show g")["event"]
    join(game, "Fen")
    game("run g --turns 2")
    seen = secrets_of(game, "Fen")
    game(f"rewind g --to {before} --reason again" if name == "g" else f"fork g other --at {before}")
    join(game, "Fen", name)
    game(f"run {name}")
    game(f"rewind {name} --to start --reason 'and again'")
    game(f"run {name} --turns 2")
    own = [roll for _, roll in rolls(game, name, "--as Fen") if "Find" in roll["purpose"]]
    assert (len(own), own[0]) == (3, own[1])
    assert not any(gives(seen, roll) for roll in own)
    assert checked(game, name, "--as Fen")[1] == 0


def test_a_seed_phrase_repeats_private_dice(tw):
    for name in ("g", "twin"):
        tw(f"new {name} --rules {tw.write('rules.toml', RULES)} --seed test")
        join(tw, "Vale", name)
        tw(f"run {name}")
    assert rolls(tw) == rolls(tw, "twin") != []


@pytest.mark.parametrize(
    ("kind", "change", "message"),
    [
        ("key_shown", lambda event: event.update(key="ab" * 32), "not the one committed to"),
        ("key_shown", lambda event: event.update(key="no key"), "hexadecimal"),
        ("key_committed", lambda event: event.update(name="Moor"), "a second key"),
        ("homebrew.dice_thrown", lambda event: event["rolls"][0].update(faces=[1, 1, 1]), "does not give"),
        ("homebrew.dice_thrown", lambda event: event["rolls"][0].update(dice_of="power:X"), "did not commit"),
    ],
)
def test_false_private_dice_are_found(game, kind, change, message):
    game("run g")
    text, _ = forged(exported(game, "--as Vale"), kind, change)
    assert message in game.json("verify --file -", text, status=1)["problems"][0]["message"]
    assert documented_verifier(text).returncode == 1


def test_a_key_that_is_changed_under_the_same_seed_counts_as_new_dice(game):
    game("roll g d6 --for omens")
    game("rewind g --to start --reason again")
    text, _ = forged(
        exported(game, "--as Vale"),
        "turn_opened",
        lambda event: event["key_commitments"].update(gm="ab" * 32),
    )
    assert game.json("verify --file -", as_text(exported(game, "--as Vale")))["warnings"] == []
    assert "new dice" in game.json("verify --file -", text)["warnings"][0]["message"]


def test_the_gms_log_shows_no_private_seed(game):
    game("roll g d6 --for omens")
    game("rewind g --to start --reason again")
    (private,) = {body["event"]["private_seed"] for body in bodies(game) if "private_seed" in body["event"]}
    assert private not in game("log g --undone --json").out


def test_a_side_rolls_on_its_own_key_in_fog_until_the_battle_ends(tw):
    file = tw.write("ford.toml", 'initiative = "rolled"' + FORD)
    tw(f"battle open b {file} --seed test --set battle.rounds=2")
    tw("battle submit b blue -", "Ghost: attack Tanks\nRifles: attack Tanks")
    tw("battle run b")
    whose = {roll["purpose"].split(":")[0]: roll["dice_of"] for _, roll in rolls(tw, "b")}
    assert (whose["round-1 Ghost"], whose["round-1 Officer Vey"]) == ("power:blue", "power:red")
    blues = {body["event"]["key"] for body in bodies(tw, "b", "--as blue") if "key" in body["event"]}
    assert blues.isdisjoint(secrets_of(tw, "red", "b"))
    assert checked(tw, "b", "--as red")[1] > 0  # the Rifles fire in plain sight

    tw("fork b other --at now")
    tw("battle run other")
    assert blues.isdisjoint(secrets_of(tw, "red", "other"))
    tw("battle run b")
    assert checked(tw, "b", "--as red")[1] == 0
    assert tw.json("replay b")["identical"]


def test_a_game_from_before_keys_gets_them_with_its_next_turn(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tw = Terminal(unpacked(RELEASES[0] / "store.db.xz", tmp_path))
    for _ in range(2):
        tw("roll demo 3d1000000 --for plots --secret")
        tw("run demo")
    secrets = secrets_of(tw, "'Lantern League'", "demo")
    plots = [roll for _, roll in rolls(tw, "demo") if roll.get("label") == "plots"]
    assert [gives(secrets, roll) for roll in plots] == [True, False]
    assert checked(tw, "demo")[1] == 0
