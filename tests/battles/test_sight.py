"""Each side knows only what it can see."""

from tests.battles.conftest import FORD, play, units


def all_that_red_can_get(tw):
    commands = [
        "show b --as red",
        "show b red",
        "log b --as red --undone",
        "diff b start --as red",
        "report b red",
        "bulletin b",
        "template b red",
        "battle map b --as red",
        "explain b red units.Tanks.power --as red",
        "odds b --as red --trials 3",
    ]
    guess = tw("check b red -", "Tanks: attack Ghos", status=1).out
    events = tw("export b - --as red").out.split("\n", 2)[2]  # the first event is the rulebook
    return "".join([guess, events, *(tw(f"{command} --json").out + tw(command).out for command in commands)])


def test_an_unseen_attacker_is_felt_and_never_named(ford):
    play(
        ford,
        blue="Ghost: attack Tanks # xyzzy\nGhost: move 13,1\nRifles: move 3,1 # xyzzy",
        gm="dice Ghost = 5, 5",
    )
    assert units(ford, "--as red")["Tanks"]["power"] == 15 - (5 + 4 - (6 - 3)) // 2
    known = all_that_red_can_get(ford)
    assert "from an unseen cause: power 15 → 12" in known
    assert [
        secret for secret in ("Ghost", "xyzzy", "13,1", "Anti-Armor", 'middle\\":') if secret in known
    ] == []


def test_a_ruling_on_an_unseen_unit_stays_unseen(ford):
    ford("gm b -", "place Ghost at 20,20: xyzzy\nplace Rifles at 9,9: xyzzy")
    known = ford("log b --as red --json").out
    assert "Rifles is lost from sight" in known
    assert [secret for secret in ("Ghost", "xyzzy", "9,9") if secret in known] == []


def test_a_unit_is_sighted_and_lost_as_the_field_changes(ford):
    assert list(units(ford, "--as red")) == ["Tanks", "Rifles"]
    play(ford, "Tanks: move 4,3\nTanks: move 8,3")
    assert list(units(ford, "--as red")) == ["Tanks", "Ghost"]
    report = ford("report b red").text
    assert "Ghost is sighted at 12,0" in report
    assert "Rifles is lost from sight" in report


def test_a_hidden_target_gets_the_answer_of_one_that_does_not_exist(ford):
    play(ford, "Tanks: attack Ghost\nTanks: attack Qxzvw")
    events = ford.json("log b --as red --kind order_judged")["events"]
    real, made_up = (event["event"]["verdict"]["message"] for event in events)
    assert real.replace("Ghost", "Qxzvw") == made_up


def test_a_side_sees_the_blow_that_destroys_its_last_watcher(ford):
    play(ford, blue="Rifles: attack Tanks", gm="adjust Tanks power to 1\ndice Rifles = 5, 5")
    assert "Rifles attacks Tanks" in ford("report b red").text


def test_open_books_show_the_whole_field(tw):
    tw("battle open b - --set books.open=true", FORD)
    assert "Ghost" in units(tw, "--as red")
