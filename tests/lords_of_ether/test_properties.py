"""Whatever is ordered or ruled, the books still add up."""

from contextlib import suppress

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.lords_of_ether.support import game, nation, priced, transtellar
from turnwright.common.problems import Refusal
from turnwright.events.orders import OrderJudged
from turnwright.processors.turn import rehearse

KEYS = {
    "military": 40,
    "designs": {"Line": "2 PP", "Giant": "Warship, 9 PP, super weapon"},
    "forces": {"Guard": {"garrison": True, "batches": {"Line": 2}}},
}
SHEETS = [
    nation(subjects=6, advantages=["Large Population", "Mystic Haven"], home="Hub", **KEYS),
    transtellar(
        traits=["Nomads", "Networked", "Low Profile"],
        advantages=["Scroungers", "Swarm of Locusts", "Mercenaries"],
        indentured=4,
        areas=[{"name": "Hub"}, {"name": "Rim", "host": "Borealis"}],
        **KEYS,
    ),
]
ORDERS = """
    research physics N RP; fuse physics 1 with mental 1; expand industry N at Rim; expand ether 2;
    house N population; house N indentured; recruit N members at Rim; recruit N associates in Borealis;
    gestate 2; spend N wealth on fertility; spend N PP on civil order; decline civil order;
    declare martial law; relieve Guard; found a branch at Rim; found a shadow branch at Den in Borealis;
    relocate Hub to Far; relocate Rim to Hub; scrounge N ether; pillage N industry at Rim for ether;
    design Line: N PP, creature; design Kin: N PP, mercenary; build N batches of Line;
    field N batches of Giant into Guard; begin N batches of Line; hire N batches of Kin;
    promote 1 batch of Line; send 1 batch of Line to Borealis; send N wealth to Borealis; move Guard to Rim;
    cancel all Line; merge Guard into Reserve; every month: build 1 batch of Line
"""
RULINGS = """
    adjust Aurelia industry to 3; adjust Aurelia members to 3; adjust Aurelia population to 3;
    adjust Aurelia wealth stock by -400; adjust Aurelia biology to 400; area Aurelia Hub is lost;
    home Aurelia at Rim; area Aurelia Rim holds N wealth; area Aurelia Far is danger zone;
    revoke Aurelia Networked; grant Aurelia Elite Armed Forces; grant Aurelia Rebellious Population;
    grant Aurelia Undiplomatic; grant Aurelia Ether Rich; design Aurelia Line = Vehicles, N PP;
    lose Aurelia N units of Line; modify Aurelia industry -30% for 2 months; retire Borealis;
    give Aurelia 300 research
"""


def lines(pool, most):
    line = st.tuples(st.sampled_from([each.strip() for each in pool.split(";")]), st.sampled_from("1237"))
    return st.lists(line.map(lambda pair: pair[0].replace("N ", f"{pair[1]} ")), max_size=most)


@settings(max_examples=25)
@given(
    st.sampled_from(SHEETS), st.lists(st.tuples(lines(RULINGS, 3), lines(ORDERS, 10)), min_size=4, max_size=4)
)
def test_any_months_of_play(sheet, months):
    box = game(sheet, start="1000-11", construction__months=2)
    context = box.game.context
    for rulings, orders in months:
        for ruling in rulings:
            with suppress(Refusal):
                box.gm(f"{ruling}: a test")
        box.submit("\n".join(orders))
        foreseen = [event.verdict for event in rehearse("Aurelia", context) if isinstance(event, OrderJudged)]
        assert box.run() == foreseen

        realm, projection = context["Aurelia"], context.engine.projection
        assert projection.copy(context.state) == context.state
        assert realm.military.home in realm.areas
        assert all(
            value >= 0 for path, value in realm.figures.items() if path not in ("stock.wealth", "growth_rate")
        )
        for what, field in realm.holdings.items():
            shares = [area.holds.get(what, 0) for area in realm.areas.values()]
            assert sum(shares) == realm[field]
            assert min(shares) >= 0
        assert box.show()["name"] == "Aurelia"


@given(st.sampled_from(SHEETS), st.data())
def test_a_sheet_with_any_value_spoiled_is_still_priced(sheet, data):
    rows = sheet.splitlines()
    index = data.draw(st.integers(0, len(rows) - 1))
    wrong = data.draw(
        st.sampled_from(['""', "-1", "[]", "{}", '["x"]', "[{}]", '{ "" = 1 }', '[{ name = "" }]', "1e9"])
    )
    rows[index] = f"{rows[index].partition(' =')[0]} = {wrong}"
    points = priced("\n".join(rows)).data["points"]
    assert points["spent"] == sum(cost["points"] for cost in points["costs"])
