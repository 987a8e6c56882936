"""What the clock does to a game, and what a game's other commands do to its clock."""

import pytest

from tests.docs.runner import ROOT
from turnwright.commands.play import turns

SUNDAY, NEXT_SUNDAY = "2027-01-10T19:00:00Z", "2027-01-17T19:00:00Z"


def clock(tw, game="g"):
    shown = tw.json(f"deadline {game}")
    return shown["turn"], shown["state"], shown["deadline"]


def ready(tw):
    return tw.json("deadline g")["ready"]


def test_the_deadline_runs_the_turn_and_sets_the_next(weekly, time):
    time.serve_until("2027-01-10 18:59:59")
    assert clock(weekly) == ("1001-Q1", "running", SUNDAY)
    time.serve_until("2027-01-10 19:00")
    time.poll()
    assert clock(weekly) == ("1001-Q2", "running", NEXT_SUNDAY)
    assert [event["by"] for event in weekly.json("log g --kind turn_called")["events"]] == ["the deadline"]
    logged = weekly.json("log g --as Borealis --kind clock_set")["events"]
    assert [event["event"]["deadline"] for event in logged] == [SUNDAY, NEXT_SUNDAY]


def test_a_turn_run_by_hand_is_not_followed_by_another_on_the_old_deadline(weekly, time):
    time.skip_to("2027-01-10 18:00")
    weekly("run g")
    time.serve_until("2027-01-10 19:00")
    assert clock(weekly) == ("1001-Q2", "running", NEXT_SUNDAY)


def test_sent_is_not_ready_and_new_orders_take_the_mark_away(weekly, time):
    weekly("schedule g --early")
    weekly("submit g Borealis -", "expand trade 1")
    weekly("ready g aurelia")
    weekly("submit g Aurelia - --add", "expand trade 1")
    weekly("ready g Borealis")
    time.poll()
    assert (clock(weekly)[0], ready(weekly)) == ("1001-Q1", ["Borealis"])
    weekly("ready g Aurelia")
    time.poll()
    time.poll()
    assert (clock(weekly)[0], ready(weekly)) == ("1001-Q2", [])


def test_all_being_ready_runs_nothing_unless_the_gm_has_asked(weekly, time):
    weekly("ready g Aurelia")
    assert "Borealis has sent no orders" in weekly("ready g Borealis").text
    time.poll()
    assert clock(weekly) == ("1001-Q1", "running", SUNDAY)
    weekly("ready g Borealis --undo")
    assert ready(weekly) == ["Aurelia"]
    assert weekly.json("log g --as Aurelia --kind ready_marked --power Borealis")["events"] == []


def test_status_shows_who_is_in_who_is_ready_and_who_keeps_missing(weekly):
    weekly("run g")
    weekly("ready g Aurelia")
    weekly("run g --turns 2")
    weekly("submit g Aurelia -", "expand trade 1")
    weekly("ready g Aurelia")
    status = weekly.json("status g")
    assert [(p["sent"], p["ready"], p["turns_missed"]) for p in status["powers"]] == [
        (True, True, 1),
        (False, False, 3),
    ]
    assert status["clock"]["deadline"] == SUNDAY
    text = weekly("status g").text
    assert "1 of 2 powers in, 1 ready" in text
    assert "due by Sunday 2027-01-10 20:00 CET. That is in 4 days 7 hours." in text


@pytest.mark.parametrize(
    ("terms", "outcome"),
    [
        ("--hold", ("1001-Q1", "held", None)),
        ("--missing 0", ("1001-Q1", "held", None)),
        ("--missing 49%", ("1001-Q1", "held", None)),
        ("--missing 1", ("1001-Q2", "running", NEXT_SUNDAY)),
    ],
)
def test_a_due_turn_runs_or_waits(weekly, time, terms, outcome):
    weekly(f"schedule g {terms}")
    time.serve_until("2027-01-10 19:00")
    assert clock(weekly) == outcome


def test_a_held_turn_waits_until_the_gm_extends_or_runs_it(weekly, time):
    weekly("schedule g --hold")
    time.serve_until("2027-01-10 19:00")
    time.serve_until("2027-01-17 19:00")
    weekly("deadline g --extend 2h")
    assert clock(weekly) == ("1001-Q1", "running", "2027-01-17T21:00:00Z")
    time.serve_until("2027-01-17 21:00")
    weekly("run g")
    assert clock(weekly) == ("1001-Q2", "running", "2027-01-24T19:00:00Z")


def test_a_paused_clock_runs_nothing_and_resumes_with_time_to_spare(weekly, time):
    weekly("deadline g --pause")
    weekly("deadline g --resume")
    assert clock(weekly) == ("1001-Q1", "running", SUNDAY)
    weekly("deadline g --pause")
    time.serve_until("2027-01-10 19:00")
    assert clock(weekly) == ("1001-Q1", "paused", None)
    weekly("run g")
    assert clock(weekly) == ("1001-Q2", "paused", None)
    time.skip_to("2027-01-17 18:00")
    weekly("deadline g --resume")
    assert clock(weekly) == ("1001-Q2", "running", "2027-01-24T19:00:00Z")


def test_a_new_schedule_leaves_a_pause_in_force_and_says_so(weekly, time):
    weekly("deadline g --pause")
    assert "still paused" in weekly("schedule g Friday 20:00").text
    assert clock(weekly) == ("1001-Q1", "paused", None)
    assert "running again" in weekly("deadline g --extend 1h").text
    assert clock(weekly) == ("1001-Q1", "running", "2027-01-08T20:00:00Z")


@pytest.mark.parametrize(
    "command", ["deadline g --extend 1d", "deadline g --at 'Monday 20:00'", "deadline g --resume"]
)
def test_a_deadline_that_is_announced_when_all_are_ready_is_kept(weekly, time, command):
    weekly("schedule g --early")
    weekly("deadline g --pause")
    weekly("ready g Aurelia")
    weekly("ready g Borealis")
    assert "all are ready, but the turn waits" in weekly(command).text
    weekly("schedule g --remind 1h")
    turn, state, deadline = clock(weekly)
    time.serve_until("2027-01-10 18:30")
    assert clock(weekly) == (turn, state, deadline)
    time.serve_until(deadline)
    assert clock(weekly)[0] == "1001-Q2"


def test_an_extension_ends_early_when_the_power_that_it_waited_for_is_ready(weekly, time):
    weekly("schedule g --early")
    weekly("ready g Aurelia")
    weekly("deadline g --extend 1d")
    weekly("ready g Borealis")
    time.poll()
    assert clock(weekly)[0] == "1001-Q2"


def test_a_game_with_no_powers_is_held_at_its_deadline(tw, time):
    tw("new g --rules after-ether --start 1001")
    tw("schedule g Sunday 19:00 --missing any")
    time.serve_until("2027-01-10 19:00")
    assert clock(tw) == ("1001-Q1", "held", None)
    assert "no powers in play" in tw("deadline g").text


def test_other_terms_leave_an_extension_alone(weekly):
    weekly("deadline g --extend '2 days'")
    weekly("schedule g 'sun 8pm' --remind '3h, 2d'")
    assert clock(weekly)[2] == "2027-01-12T19:00:00Z"
    assert weekly.json("schedule g")["reminders"] == ["2 days", "3 hours"]
    weekly("schedule g none")
    assert clock(weekly)[2] is None


def test_after_weeks_away_the_deadline_moves_and_no_turn_is_run(weekly, time):
    time.skip_to("2027-02-02 10:00")
    assert "no server is running" in weekly("status g").text
    time.poll()
    time.poll()
    assert clock(weekly) == ("1001-Q1", "running", "2027-02-03T19:00:00Z")
    time.serve_until("2027-02-03 19:00")
    assert clock(weekly) == ("1001-Q2", "running", "2027-02-07T19:00:00Z")


@pytest.mark.parametrize(
    ("down", "up", "outcome"),
    [
        ("2027-01-10 18:58", "2027-01-10 19:03", ("1001-Q2", "running", NEXT_SUNDAY)),
        ("2027-01-10 12:00", "2027-01-10 19:03", ("1001-Q1", "running", "2027-01-11T19:00:00Z")),
        ("2027-01-10 12:00", "2027-01-10 18:50", ("1001-Q1", "running", "2027-01-11T19:00:00Z")),
        ("2027-01-10 12:00", "2027-01-10 13:00", ("1001-Q1", "running", SUNDAY)),
        ("2027-01-07 12:00", "2027-01-09 12:00", ("1001-Q1", "running", SUNDAY)),
    ],
)
def test_an_outage_counts_if_it_took_the_last_hours_before_a_deadline(weekly, time, down, up, outcome):
    time.serve_until(down)
    time.skip_to(up)
    time.poll()
    assert clock(weekly) == outcome


def test_a_turn_that_fails_is_undone_and_held(weekly, time, monkeypatch, caplog):
    def fail(game, name):
        game.run_turn()
        raise ZeroDivisionError

    monkeypatch.setattr(turns, "_run_one", fail)
    time.serve_until("2027-01-10 19:00")
    assert clock(weekly) == ("1001-Q1", "held", None)
    assert "ZeroDivisionError" in caplog.text


def test_a_rewind_keeps_todays_terms_and_does_not_run_the_turn_again(weekly, time):
    weekly("schedule g --early")
    weekly("ready g Aurelia")
    weekly("ready g Borealis")
    time.poll()
    time.skip_to("2027-01-12 12:00")
    weekly("schedule g Monday 20:00")
    weekly("rewind g --to start --reason again")
    time.poll()
    assert (clock(weekly), ready(weekly)) == (("1001-Q1", "running", "2027-01-18T19:00:00Z"), [])
    assert weekly.json("verify g")["valid"]


def test_a_replay_and_a_mend_leave_the_deadline_alone(weekly, time):
    weekly("ready g Aurelia")
    time.serve_until("2027-01-10 19:00")
    weekly("deadline g --extend 1d")
    weekly("ready g Aurelia")
    assert weekly.json("replay g")["identical"]
    weekly("mend g Aurelia --turn 1001-Q1 --orders - --reason slip --adopt", "expand trade 6")
    assert (clock(weekly), ready(weekly)) == (("1001-Q2", "running", "2027-01-18T19:00:00Z"), [])
    assert weekly.json("log g --kind turn_called")["events"][0]["by"] == "the deadline"
    assert len(weekly.json("log g --kind clock_set --turn 1001-Q2")["events"]) == 1


@pytest.mark.parametrize("copying", ["fork g copy --at now", "replay g --from 9999 --into copy", "import -"])
def test_a_copy_is_paused_until_its_gm_resumes_it(weekly, time, copying):
    head = weekly.json("show g")["event"]
    command = copying.replace("9999", str(head)).replace("import -", "import - --name copy")
    weekly(command, weekly("export g -").out)
    time.serve_until("2027-01-10 19:00")
    assert (clock(weekly)[0], clock(weekly, "copy")) == ("1001-Q2", ("1001-Q1", "paused", None))
    weekly("run copy")
    weekly("deadline copy --resume")
    assert clock(weekly, "copy") == ("1001-Q2", "running", NEXT_SUNDAY)


def test_a_battle_has_deadlines_until_it_is_over(tw, time):
    tw(["battle", "open", "b", ROOT / "turnwright/demo/battles/land.toml", "--seed", "test"])
    tw("schedule b --missing any")
    tw("deadline b --at 'in 5 seconds'")
    time.serve_until("2027-01-06 12:00:05")
    assert clock(tw, "b") == ("round-2", "running", None)
    assert "in UTC" in tw("schedule b daily 20:00").text
    tw("battle run b --to-end")
    assert clock(tw, "b")[1:] == ("off", None)
    tw("deadline b --extend 1d", status=1)


@pytest.mark.parametrize(
    "command",
    [
        "deadline g --pause",
        "deadline g --at '2020-01-01 12:00'",
        "schedule g Sunday 20:00 --missing lots",
        "schedule g Sunday 20:00 --remind 1h,2h,3h,4h,5h,6h",
        "ready g Nobody",
    ],
)
def test_a_refusal_starts_no_clock(tw, command):
    tw.start()(command, status=1)
    assert clock(tw) == ("1001-Q1", "off", None)
