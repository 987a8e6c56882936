"""What holds of every campaign, tried on random ones."""

import json
from collections import Counter
from contextlib import contextmanager, suppress
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.support import Sandbox
from turnwright.commands.actors import Actor
from turnwright.commands.desk import rolls
from turnwright.commands.desk.rulings import rule
from turnwright.commands.games import setup
from turnwright.commands.history import (
    explain,
    export_import,
    mend,
    queries,
    replays,
    rewinds,
    spreadsheets,
    verification,
)
from turnwright.commands.inputs import Source
from turnwright.commands.play import orders, turns
from turnwright.commands.results import as_json
from turnwright.commands.views import reports, state
from turnwright.common.problems import Refusal
from turnwright.events.envelope import encode
from turnwright.reports.formats import FORMATS, render
from turnwright.store import Store

POWERS = ("Ash", "Birch", "Cedar")
SHEETS = {
    name: f"""
        name = "{name}"
        traits = {traits}
        ratings = {{ economy = 300, trade = 80, industry = {industry}, ether = 9, logistics = 150 }}
        stock = {{ credits = 200, ether = 30 }}
        casters = {{ Mira = 2 }}
        designs = {{ Lancer = "Small Warship, +Armor", Pike = "Small Warship, +Weaponry" }}
        forces.Fleet = {{ location = "{name} Prime", batches = {{ Lancer = 3, Dogfighters = 1 }} }}
        """
    for name, traits, industry in zip(POWERS, (["Green Fields"], ["Ether Dry"], []), (90, 25, 7), strict=True)
}


def lines_like(*patterns):
    return st.builds(
        str.format, st.sampled_from(patterns), n=st.integers(1, 9), power=st.sampled_from(POWERS)
    )


ORDER = lines_like(
    "expand trade {n}",
    "expand industry {n} as fabricators",
    "expand ether flat",
    "expand logistics base at Rim",
    "use growth token",
    "buy 1 influence with credits",
    "design Hawk: Strikers, +Speed",
    "build {n} batches of Hawk into Fleet",
    "build 1 Lancer",
    "cancel 1 Lancer",
    "prioritize Hawk",
    "refit 1 Lancer in Fleet to Pike",
    "repair 1 Lancer in Fleet",
    "enchant 1 Lancer in Fleet with Shields 2 by Mira",
    "form Guard",
    "transfer 1 Dogfighters from Fleet to Guard",
    "merge Guard into Fleet",
    "scrap 1 Lancer from Fleet",
    "move Fleet to {power} Prime",
    "tempo Fleet priority",
    "send {n}0 credits to {power}",
    "send {n} ether to {power}",
    "send 1 Lancer from Fleet to {power}",
    "action ({n} credits): a feast",
    "public action: a parade",
    "if credits >= {n}00: expand trade 1",
    "every turn: send {n} credits to {power}",
    "cancel standing orders",
    "biuld {n} nothing",
)
RULING = lines_like(
    "give {power} {n} ether: salvage",
    "adjust {power} stock.credits by -{n}00: a fine",
    "adjust {power} aptitudes.armor by 1: research",
    "modify {power} industry -{n}0% for 2 turns: a strike",
    "lose {power} {n} units of Lancer from Fleet: a battle",
    "track {power} Renown at {n}: a story",
    "refuse {power}: no",
    "approve {power}: yes",
    "set income.share = 0.25: agreed",
    "set expansion.pricing = marginal: agreed",
    "retire {power}: gone",
    "restore {power}: back",
)
POST = st.lists(ORDER, min_size=1, max_size=8).map("\n".join)
TURN = st.tuples(st.lists(RULING, max_size=2), st.dictionaries(st.sampled_from(POWERS), POST, min_size=1))
CAMPAIGN = st.lists(TURN, min_size=3, max_size=6)
UPSET = st.sampled_from([None, "rewind", "new dice", "adopt", "settle"])

few = settings(max_examples=6, phases=[Phase.generate])  # shrinking whole campaigns takes minutes


@contextmanager
def new_game(joining=POWERS):
    with TemporaryDirectory() as folder, Store.open(str(Path(folder, "game.db")), create=True) as store:
        setup.new(Actor.owner(store), "g", "after-ether", "1001-Q3", "seed")
        for power in joining:
            setup.join(Actor.owner(store), "g", Source("sheet", SHEETS[power]))
        yield store


def play_turn(store, turn, order=POWERS):
    """Yields after each input. One that is refused, such as a retired power's orders, changes nothing."""
    rulings, posts = turn
    for text in rulings:
        with suppress(Refusal):
            yield rule(Actor.owner(store), "g", Source("gm", text))
    for power in filter(posts.__contains__, order):
        with suppress(Refusal):
            yield orders.submit(Actor.owner(store), "g", power, Source("orders", posts[power]))
    yield rolls.roll(Actor.owner(store), "g", "2d6", "omens")
    yield turns.run(Actor.owner(store), "g")


def play(store, campaign, order=POWERS):
    return [answer for turn in campaign for answer in play_turn(store, turn, order)]


def upset(store, kind, post):
    if kind in ("rewind", "new dice"):
        rewinds.rewind(Actor.owner(store), "g", "1001-Q3", "a slip", new_dice=kind == "new dice")
    elif kind:
        with suppress(Refusal):
            mend.mend(Actor.owner(store), "g", "Ash", Source("meant", post), "1001-Q4", "a slip", kind)


def books(store, at=None):
    views = (state.show_power(Actor.owner(store), "g", power, at).data for power in POWERS)
    return [
        encode({key: value for key, value in view.items() if key not in ("game", "event", "head")})
        for view in views
    ]


def cell(text):
    return Decimal(text.replace(",", "") or 0)


@few
@given(CAMPAIGN, UPSET, POST)
def test_a_rebuild_equals_the_live_state_at_every_point(campaign, kind, post):
    with new_game() as store:
        live = {}
        for number, turn in enumerate(campaign):
            for _ in play_turn(store, turn):
                live[str(state.show_game(Actor.owner(store), "g").data["event"])] = books(store)
            if number == 1:
                upset(store, kind, post)
        assert verification.verify(Actor.owner(store), "g").problems == []
        with store.write("g") as log:
            log.drop_snapshots()
        assert {point: books(store, point) for point in live} == live


@few
@given(CAMPAIGN)
def test_a_game_that_is_stored_and_loaded_plays_as_one_that_never_leaves_memory(campaign):
    memory = Sandbox(*SHEETS.values(), start="1001-Q3")
    for rulings, posts in campaign:
        for text in rulings:
            with suppress(Refusal):
                memory.gm(text)
        for power, post in posts.items():
            with suppress(Refusal):
                memory.submit(post, power)
        memory.run()
    with new_game() as store:
        play(store, campaign)
        for power in POWERS:
            assert memory.show(power).items() <= state.show_power(Actor.owner(store), "g", power).data.items()


@few
@given(CAMPAIGN, UPSET, POST)
def test_a_replay_is_identical(campaign, kind, post):
    with new_game() as store:
        play(store, campaign[:2])
        upset(store, kind, post)
        play(store, campaign[2:])
        for start in (None, "1001-Q3"):
            answer = replays.replay(Actor.owner(store), "g", start).data
            assert (answer["first_difference"], answer["differences"]) == (None, [])


@few
@given(CAMPAIGN)
def test_the_accounts_balance(campaign):
    with new_game() as store:
        closing = {}
        for turn in [answer.data["ran"][0] for answer in play(store, campaign) if "ran" in answer.data]:
            crossing = Counter()
            for power in POWERS:
                sections = reports.report(Actor.owner(store), "g", power, turn).document.blocks
                (table,) = next(section for section in sections if section.title == "Accounts").blocks
                stock = state.show_power(Actor.owner(store), "g", power, turn).data["stock"]
                for column, name in enumerate(table.columns[1:], 1):
                    first, *entries, last = (cell(row[column]) for row in table.rows)
                    assert first + sum(entries) == last == stock[name.lower().replace(" ", "_")]
                    assert closing.get((power, name), first) == first
                    closing[power, name] = last
                    crossing[name] += sum(
                        cell(row[column]) for row in table.rows if row[0].startswith(("Sent to", "From "))
                    )
            assert not any(crossing.values())


@few
@given(CAMPAIGN, st.permutations(POWERS), st.permutations(POWERS))
def test_the_order_in_which_powers_joined_or_submitted_changes_nothing(campaign, joining, submitting):
    with new_game() as store, new_game(joining) as other:
        play(store, campaign)
        play(other, campaign, submitting)
        assert books(other) == books(store)


@few
@given(CAMPAIGN, UPSET, POST)
def test_a_secret_in_one_powers_orders_is_in_nothing_that_another_can_get(campaign, kind, post):
    secrets = """Xyzzy is the password.
        [orders]
        design Xyzzy: Fast Bombers, +Stealth
        build 1 Xyzzy
        form Xyzzy Guard
        action: poison Xyzzy
        every turn: action: watch Xyzzy
        send 5 credits to Birch # for Xyzzy
        if ether >= 0: send 1 Lancer from Fleet to Birch # Xyzzy
        xyzzy
        public action: a parade
        [/orders]"""
    with new_game() as store:
        play(
            store, [([], {"Ash": secrets}), (["tell Ash: Xyzzy lives", "note Birch: it suspects Xyzzy"], {})]
        )
        rolls.roll(Actor.owner(store), "g", "d6", "Xyzzy", witness="Ash")
        upset(store, kind, post)
        play(store, campaign)
        assert "xyzzy" in everything_for(store, "Ash")
        assert "xyzzy" not in everything_for(store, "Birch")


def everything_for(store, power):
    written = []
    closed = queries.log(Actor.owner(store, power), "g", queries.Filter(kinds=["turn_opened"])).data["events"]
    answers = [
        export_import.export(Actor.owner(store, power), "g", written.extend),
        *(
            spreadsheets.to_csv(Actor.owner(store, power), "g", sheet, written.extend)
            for sheet in spreadsheets.SHEETS
        ),
        queries.log(Actor.owner(store, power), "g", queries.Filter(undone=True)),
        queries.diff(Actor.owner(store, power), "g", "start", "now"),
        state.show_game(Actor.owner(store, power), "g"),
        state.show_power(Actor.owner(store, power), "g", power),
        orders.template(Actor.owner(store), "g", power),
        *(explain.explain(Actor.owner(store, power), "g", power, field) for field in ("credits", "load")),
        *(reports.report(Actor.owner(store), "g", power, event["turn"]) for event in closed),
        *(reports.bulletin(Actor.owner(store), "g", event["turn"]) for event in closed),
    ]
    with suppress(Refusal):
        answers.append(
            orders.check(
                Actor.owner(store), "g", power, Source("guess", "build 1 Xyzz\nmove Xyzz Guard to Rim")
            )
        )
    shown = [as_json(answer.data).decode() + render(answer.document, FORMATS[0]) for answer in answers]
    shown += [
        as_json({"report": document}).decode()
        for _, name, document, _ in reports.all_reports(Actor.owner(store), "g")
        if name == power
    ]
    return json.dumps([*shown, b"".join(written).decode()]).lower()
