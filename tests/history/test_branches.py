"""`fork` and `rewind`."""

from tests.history.conftest import credits
from tests.support import AURELIA


def commitment(tw, game="g", at="now"):
    return tw.json(f"show {game} --at {at}")["commitment"]


def test_a_fork_shares_its_parents_past_and_goes_its_own_way(either):
    either("fork g other --at 1001-Q1")
    either("gm other -", "give Aurelia 77 credits: salvage")
    assert (credits(either, "other"), credits(either)) == (677, 1600)
    old_head = either.json("show g --at 1001-Q1")["head"]
    assert either.json(f"verify other --head {old_head}")["valid"]


def test_a_fork_keeps_the_dice_of_turns_its_parent_has_run_and_of_no_other(played):
    played("fork g other --at 1001-Q1")
    assert commitment(played, "other") == commitment(played, at="1001-Q1")
    played("run other")
    assert commitment(played, "other") == commitment(played, at="1001-Q2")
    played("run other")
    assert commitment(played, "other") != commitment(played)
    played("run other")
    played("run g")
    assert commitment(played, "other") != commitment(played)


def test_rewinding_a_fork_never_returns_to_its_parents_hidden_seed(played):
    played("fork g other")
    played("run other")
    played("rewind other --to 1001-Q3 --reason again")
    assert commitment(played, "other") != commitment(played)


def test_a_fork_needs_a_free_name_and_a_point_between_inputs(played):
    played("fork g G", status=1)
    income = played.json("log g --text 'credits: income'")["events"][0]["seq"]
    end = played.json("show g --at 1001-Q1")["event"]
    assert f"ends at event {end}" in played(f"fork g other --at {income}", status=1).text


def test_a_rewind_reopens_the_next_turn_with_its_orders(either):
    assert either.json("rewind g --to start --reason 'wrong sheet'")["orders_kept"] == ["Aurelia"]
    assert (either.json("show g")["turn"], credits(either)) == ("1001-Q1", 500)
    either("run g")
    assert credits(either) == 600
    assert either.json("verify g")["valid"]
    assert either.json("replay g")["identical"]


def test_orders_for_an_undone_turn_never_run_in_another(played):
    played("submit g Aurelia -", "send 99 credits to Borealis")
    played("rewind g --to 1001-Q2 --reason again")
    played("run g --turns 3")
    assert credits(played, power="Borealis") == 4 * 200 + 202


def test_posts_that_were_added_or_replaced_come_back_as_they_stood(played):
    played("submit g Aurelia -", "send 1 credit to Borealis")
    played("submit g Aurelia -", "send 10 credits to Borealis")
    played("submit g Aurelia - --add", "send 100 credits to Borealis")
    played("run g")
    played("rewind g --to 1001-Q3 --reason again")
    played("run g")
    assert credits(played, power="Borealis") == 4 * 200 + 110


def test_every_player_is_shown_the_rewind_even_after_a_deeper_one(played):
    played("rewind g --to 1001-Q2 --reason 'the first slip'")
    played("rewind g --to 1001-Q1 --reason 'the second slip'")
    log = played("log g --as Borealis").text
    assert "the first slip" in log
    assert "the second slip" in log
    assert "the second slip" in played("report g Borealis").text
    played("run g")
    assert "the second slip" in played("report g Borealis").text
    assert "the second slip" in played("bulletin g").text


def test_the_undone_turns_stay_readable(played):
    head, report = played.json("show g")["event"], played("report g Aurelia").out
    played("rewind g --to start --reason again")
    assert credits(played, at=head) == 1600
    assert played(f"report g Aurelia --at {head}").out == report
    assert played.json("log g --turn 1001-Q3")["events"] == []
    assert {event["undone"] for event in played.json("log g --turn 1001-Q3 --undone")["events"]} == {True}
    assert "undone" in played(f"replay g --from {head}", status=1).text


def test_a_mistaken_rewind_can_be_taken_back_or_forked_from(played):
    opened = played.json("show g")["event"]
    played("submit g Aurelia -", "expand trade 1")
    played("rewind g --to start --reason oops")
    played("submit g Aurelia -", "send 7 credits to Borealis")
    played("run g")
    played(f"fork g other --at {opened}")
    played(f"rewind g --to {opened} --reason 'the wrong game'")
    played("run g")
    assert (credits(played, "other"), credits(played), credits(played, power="Borealis")) == (1600, 2090, 800)
    assert played.json("verify g")["valid"]
    assert played.json("replay g")["identical"]


def test_a_rewind_lists_the_rulings_and_joins_of_later_turns(played):
    played("gm g -", "set economy.growth = 0.05: agreed")
    played("join g -", AURELIA.replace('"Aurelia"', '"Cygnus"'))
    undone = played("rewind g --to start --reason again").text
    assert "economy.growth" in undone
    assert "1001-Q4: Cygnus joined" in undone
    assert played.json("log g --undone --power cygnus")["events"]


def test_the_reopened_turns_rulings_are_undone_and_listed_unless_kept(played):
    played("gm g -", "give Aurelia 77 credits: salvage")
    played("join g -", AURELIA.replace('"Aurelia"', '"Cygnus"'))
    played("submit g Cygnus -", "expand trade 1")
    played("fork g other")
    undone = played("rewind g --to 1001-Q3 --reason again").text
    assert "give Aurelia 77 credits" in undone
    assert "Cygnus is not in play" in undone
    assert credits(played) == 1600
    played("run other")
    assert played.json("rewind other --to 1001-Q3 --reason again --keep-rulings")["orders_kept"] == ["Cygnus"]
    assert credits(played, "other") == 1677


def test_a_rewind_keeps_the_dice_and_warns_of_orders_sent_after_they_were_shown(tw):
    tw.start(options="")
    tw("submit g Aurelia -", "expand trade 1")
    faces = tw.json("roll g 20d20 --for omens")["faces"]
    tw("run g --turns 2")
    promised = [commitment(tw, at=point) for point in ("start", "1001-Q1", "1001-Q2")]
    tw("rewind g --to start --reason again")
    assert tw.json("roll g 20d20 --for 'better omens'")["faces"] == faces
    assert "dice" in tw("submit g Borealis -", "expand trade 1").text
    late = [warning["message"] for warning in tw.json("run g")["warnings"] if "dice" in warning["message"]]
    assert late == ["Borealis sent orders after the dice of 1001-Q1 had been shown"]
    tw("run g")
    assert [commitment(tw, at=point) for point in ("start", "1001-Q1", "1001-Q2")] == promised
    assert "dice" not in tw("submit g Borealis -", "expand trade 1").text


def test_new_dice_are_drawn_in_the_open(played):
    old = commitment(played, at="1001-Q1")
    played("rewind g --to 1001-Q1 --reason again --new-dice")
    assert commitment(played) != old
    played("run g")
    assert "1001-Q2 was given new dice" in played("verify g").text


def test_a_rewind_needs_a_reason_and_something_to_undo(played):
    assert "reason" in played("rewind g --to start --reason ' '", status=1).text
    assert "nothing to undo" in played("rewind g --to 1001-Q3 --reason again", status=1).text
