"""Whatever is ordered, ruled or mistyped, the game refuses it or goes on by its rules."""

import contextlib
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.homebrew.support import Game
from turnwright.commands.actors import Actor
from turnwright.commands.inputs import Source
from turnwright.commands.rules.editions import edition
from turnwright.commands.rules.rulebooks import rules
from turnwright.commands.workshop.preview import preview
from turnwright.common.problems import Refusal
from turnwright.events.figures import Changed

STARTER = edition("homebrew").text
NATIONS = ["Vale", "Moor"]
BLANKS = {
    "ITEM": ["Farm", "Granary", "Festival", "Rifle Division", "Gun Battery", "Secret Police"],
    "PLACE": ["Free Port", "Iron Hills"],
    "NATION": NATIONS,
    "FIGURE": ["gold", "grain", "stability", "plots", "Granary", "score"],
    "TRAIT": ["Black Earth", "Highlands"],
}
ORDERS = """
    build 2 ITEM; build 1 ITEM into Host; cancel all ITEM; scrap 1 ITEM; send 1 ITEM to NATION; form Host;
    transfer 1 ITEM to Host; merge Reserve into Host; claim PLACE; cede PLACE to NATION;
    move Reserve to PLACE; declare war on NATION; every turn: if FIGURE > 3: build 1 ITEM;
    offer NATION 9 gold a turn; accept deal
"""
RULINGS = """
    give NATION 2 ITEM; lose NATION 1 ITEM; complete NATION 1 ITEM; project NATION 1 ITEM; vacate PLACE;
    award PLACE to NATION; adjust NATION FIGURE by -500; adjust NATION FIGURE to 40; grant NATION TRAIT;
    revoke NATION TRAIT; retire NATION; restore NATION; order NATION to scrap 1 ITEM
"""


@st.composite
def lines(draw, shapes):
    shape = draw(st.sampled_from([each.strip() for each in shapes.split(";")]))
    return re.sub("|".join(BLANKS), lambda blank: draw(st.sampled_from(BLANKS[blank[0]])), shape)


POST = st.lists(lines(ORDERS), max_size=6).map("\n".join)


@settings(max_examples=20)
@given(st.lists(st.tuples(st.lists(lines(RULINGS), max_size=3), POST, POST), min_size=3, max_size=5))
def test_any_play_keeps_the_books_and_the_limits(turns):
    game = Game(STARTER, *(f'name = "{n}"\nitems = {{ "Rifle Division" = 2 }}' for n in NATIONS), head="")
    context = game.game.context
    for rulings, *posts in turns:
        for ruling in rulings:
            with contextlib.suppress(Refusal):
                game.gm(f"{ruling}: a test")
        for name, post in zip(NATIONS, posts, strict=True):
            if context.world.roster[name]:
                game.submit(post, name)
        game.run()
        for realm in context.state.in_play():
            shown = game.show(realm.name)
            changes = [e for e in game.events if isinstance(e, Changed) and e.power == realm.name]
            paid = sum(change.by for change in changes if change.field == "stock.gold")
            assert game.before[realm.name]["stock.gold"] + paid == shown["stock"]["gold"]
            assert 0 <= shown["ratings"]["stability"] <= 10
            assert 0 <= shown["stock"]["grain"] <= 60 + 60 * shown["items"]["Granary"]
            assert {item: count for item, count in shown["items"].items() if count} == shown["batches"]
            assert game.report(realm.name).startswith(realm.name)
        assert "secret.plots" not in str([event for event in game.events if event.audience != "gm"])


VALUES = [found.span(1) for found in re.finditer(r'= ("[^"\n]+"|-?\d+|true|\[[^\n\]]*\])', STARTER)]
SLIPS = [
    '""',
    "0",
    "-1",
    "0.5",
    "999999999999",
    '"1 / 0"',
    '"d6"',
    '"plots"',
    '"score"',
    "[]",
    "{}",
    '["Farm"]',
]


@settings(max_examples=30)
@given(st.sampled_from(VALUES), st.sampled_from(SLIPS))
def test_a_rulebook_with_any_slip_is_refused_or_can_be_played_and_printed(span, slip):
    source = Source("rules", STARTER[: span[0]] + slip + STARTER[span[1] :])
    with contextlib.suppress(Refusal):
        assert rules(edition(source).in_memory(()).context).document.blocks
        assert len(preview(Actor.owner(), source, turns=4).data["turns"]) == 5
