"""A settlement makes up for everything, and a later mend never loses it."""

import dataclasses
from decimal import Decimal
from itertools import chain

import msgspec
import pytest

from tests.campaign.war.support import AURELIA as ARMED
from tests.campaign.war.support import BOREALIS
from tests.campaigns import CAMPAIGNS, in_every_campaign
from tests.history.conftest import ORDERS, credits
from tests.homebrew.support import HEAD
from tests.support import AURELIA
from turnwright.audit.settlement import amends
from turnwright.campaign.settlement.mechanic import SETTLEMENT
from turnwright.commands.actors import Actor
from turnwright.commands.history import mend, slips
from turnwright.commands.inputs import Source
from turnwright.common.problems import Stale
from turnwright.events.figures import Changed
from turnwright.events.game import TurnCalled
from turnwright.game import Game, reading
from turnwright.projections.fold import Projection
from turnwright.projections.shared import SHARED_FOLDS
from turnwright.store import Store

MEND = "mend g Aurelia --turn 1001-Q1 --orders - --reason misread"
MEANT = "expand industry 10"  # 300 credits less than was paid


def state_of(tw, game):
    with Store.open(tw.location) as store, reading(store, game) as history:
        state = history.context().state
    return msgspec.to_builtins([state.world.roster, state.world.deals, state.world.relations, state.powers])


def settled_as_adopted(tw, arguments, text):
    """Settle in `g` and adopt in a copy. Today is then the same in both, and so are the turns to come."""
    tw("import - --name adopted --keep-dice", tw("export g -").out)
    tw(f"mend adopted {arguments} - --reason slip --adopt", text)
    assert tw.json(f"mend g {arguments} - --reason slip --settle", text)["unsettled"] == []
    assert state_of(tw, "g") == state_of(tw, "adopted")
    tw("run g")
    tw("run adopted")
    assert state_of(tw, "g") == state_of(tw, "adopted")
    assert tw.json("replay g")["identical"]
    assert tw.json("verify g")["problems"] == []


@in_every_campaign
def test_war_deals_actions_and_standing_orders_are_settled(tw, system):
    campaign = CAMPAIGNS[system]
    tw(f"new g --rules {system} --start 1001 --seed test")
    for name in ("Alba", "Brut", "Cyme"):
        tw("join g -", campaign.sheet(name))
    turn, loan = tw.json("show g")["turn"], "lend Brut 1,000 coin for 300 coin a turn for 4 turns"
    tw("gm g -", campaign.spelt("give Alba 5,000 coin: a test"))
    tw("run g")
    tw("submit g Brut -", "accept deal", status=1)
    tw("run g")
    meant = f"declare war on Cyme\n{loan}\naction: a feast\nevery turn: send 1 coin to Brut"
    settled_as_adopted(tw, f"Alba --turn {turn} --orders", campaign.spelt(meant))
    alba = tw.json("show g Alba")
    assert alba["relations"]["Cyme"] == "war"
    assert [len(alba[field]) for field in ("deals", "actions", "standing_orders")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("what", "text"),
    [
        ("--sheet", AURELIA.replace("industry = 200", "industry = 400")),
        (
            "--turn 1001-Q1 --orders",
            "expand industry 20 as fabricators\nbuild 9 Lancer\nbuild 1 Large Warship",
        ),
        (
            "--turn 1001-Q1 --orders",
            "scrap 2 Lancer\nrename Home Fleet to Armada\nexpand logistics base at Far",
        ),
    ],
)
def test_what_would_only_tell_later_is_settled(played, what, text):
    settled_as_adopted(played, f"Aurelia {what}", text)


def test_land_and_secret_ratings_are_settled(tw):
    tables = (
        '[figures]\nstability = { visibility = "gm" }\n[each_turn]\nstability = "people"\n[places.Ford]\n'
    )
    rules = HEAD + tables + "[land]\nclaim = { gold = 1 }"
    tw(f"new g --rules {tw.write('rules.toml', rules)} --start 1200 --seed test")
    vale = 'name = "Vale"\nratings = { people = 20 }\nstock = { gold = 5 }'
    tw("join g -", vale)
    tw("run g --turns 2")
    tw("mend g Vale --turn 1200-Spring --orders - --reason slip --settle", "claim Ford")
    tw("mend g Vale --sheet - --reason slip --settle", vale.replace("20", "333"))
    assert "Ford" in tw("show g Vale --as Vale").text
    assert tw.json("show g")["powers"]["Vale"]["secret"]["stability"] == 2 * 333
    assert "626" in tw("explain g Vale secret.stability").text
    assert "stability:" not in tw("report g Vale").text


def test_a_field_that_a_system_adds_is_settled_with_no_code_of_its_own(played):
    with Store.open(played.location) as store, reading(store, "g") as history:
        context, presenter = history.context(), history.system.presenter

    class Cursed(type(context["Aurelia"])):
        curses: tuple[int, ...] = ()

    projection = Projection(
        type(context.world), Cursed, [SHARED_FOLDS, *SETTLEMENT.folds], 1, type(context.state.gm)
    )
    engine = dataclasses.replace(context.engine, projection=projection)
    today, wanted = (engine.context(projection.copy(context.state)) for _ in range(2))
    wanted["Aurelia"].curses = (7, 13)
    list(today.apply(amends(today, wanted, "a slip", presenter)))
    assert today["Aurelia"].curses == (7, 13)


def test_a_settlement_is_refused_while_a_battle_that_would_not_have_begun_is_under_way(tw):
    tw.start(ARMED, BOREALIS)("submit g Aurelia -", "declare war on Borealis")
    tw("run g")
    tw("battle engage g Prime --name b")
    head = tw.json("show g")["head"]
    assert "the battle b is under way" in tw(MEND, "pass").text
    assert "call it off" in tw(f"{MEND} --settle", "pass", status=1).text
    assert tw.json("show g")["head"] == head
    assert "only be fought again" in settling_a_round(tw)


def settling_a_round(tw):
    tw("run b")
    side = next(iter(tw.json("show b")["roster"]))
    return tw(f"mend b {side} --turn round-1 --orders - --reason slip --settle", "", status=1).text


@pytest.mark.parametrize("first", ["--settle", "--adopt"])
def test_a_second_mend_starts_from_the_first_and_one_from_the_old_text_is_refused(played, first):
    with Store.open(played.location) as store:
        old = slips.as_recorded(Actor.owner(store), "g", "Aurelia", "1001-Q1").data
        played(f"{MEND} {first}", MEANT)
        new = slips.as_recorded(Actor.owner(store), "g", "Aurelia", "1001-Q1").data
        assert (old["recorded"], new["recorded"], new["mended_in"]) == (ORDERS, MEANT, "1001-Q4")

        def add_a_line(to):
            source = Source("meant", to["recorded"] + "\nexpand trade 1")
            return mend.mend(
                Actor.owner(store), "g", "Aurelia", source, "1001-Q1", "x", "settle", version=to["version"]
            )

        with pytest.raises(Stale) as refused:
            add_a_line(old)
        assert refused.value.handed_back["recorded"] == MEANT
        add_a_line(new)
    assert credits(played) == 1900 - 10


@pytest.mark.parametrize("first", ["--settle", "--adopt"])
def test_a_file_that_takes_back_an_earlier_correction_says_so(played, first):
    played(f"{MEND} {first}", MEANT)
    assert f"that was made in 1001-Q4, and leaves out: {MEANT}" in played(MEND, ORDERS).text


@pytest.mark.parametrize("remedy", ["--settle", "--adopt"])
@pytest.mark.parametrize(
    ("what", "text", "gain"),
    [
        ("--turn 1001-Q2 --orders", "expand trade 1", -10),
        ("--sheet", AURELIA.replace("credits = 500", "credits = 507"), 7),
    ],
)
def test_a_mend_of_another_slip_keeps_a_settlement(played, remedy, what, text, gain):
    played(f"{MEND} --settle", MEANT)
    played("run g")
    played(f"mend g Aurelia {what} - --reason other {remedy}", text)
    assert credits(played, at="1001-Q1") == (607 if (what, remedy) == ("--sheet", "--adopt") else 600)
    assert credits(played) == 1900 + 500 + gain
    assert played.json("replay g")["identical"]


def test_a_settlement_is_worked_out_again_when_a_mend_changes_what_its_slip_cost(played):
    """At twice the industry, 20 points stay under a tenth, and cost 200 where 10 cost 100."""
    played(f"{MEND} --settle", MEANT)
    played(
        "mend g Aurelia --sheet - --reason other --adopt", AURELIA.replace("industry = 200", "industry = 400")
    )
    assert (credits(played, at="1001-Q1"), credits(played)) == (800, 1900)


def test_a_rewind_lists_a_settlement_or_keeps_it(played):
    played(f"{MEND} --settle", MEANT)
    played("rewind g --to 1001-Q3 --reason again --keep-rulings")
    assert credits(played) == 1900
    assert "settled a slip in Aurelia's orders" in played("rewind g --to 1001-Q3 --reason again").text
    assert credits(played) == 1600


def test_what_an_upgrade_would_change_is_no_part_of_a_mend(tw, monkeypatch):
    run = Game.play

    def overpaying(game, given, by=None):
        """An earlier release, whose every turn gave each power a credit that this one does not."""
        if isinstance(given, TurnCalled):
            engine = game.context.engine
            tips = [Changed(name, "stock.credits", Decimal(1), "a tip") for name in game.context.world.roster]
            older = dataclasses.replace(engine, turn=lambda context: chain(tips, engine.turn(context)))
            game.context, given = older.context(game.context.state), TurnCalled(given.turn, "0.0.1")
        return run(game, given, by)

    with monkeypatch.context() as earlier:
        earlier.setattr(Game, "play", overpaying)
        tw.start()("run g")
    assert "settle it today instead" in tw(f"{MEND} --adopt", "expand trade 1", status=1).text
    tw(f"{MEND} --settle", "expand trade 1")
    assert (credits(tw), credits(tw, power="Borealis")) == (1001 - 10, 201)
    tw(f"{MEND} --settle", "expand trade 2")
    assert (credits(tw), credits(tw, power="Borealis")) == (1001 - 20, 201)
