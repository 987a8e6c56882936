"""Orders replace only what their sender saw, and a power may send them again and again, within bounds."""

from datetime import timedelta

import pytest

from turnwright.common import limits
from turnwright.scheduling import wall

G = "/api/games/g"
ORDERS = f"{G}/powers/Aurelia/orders"


@pytest.mark.parametrize("add", [False, True])
def test_orders_from_an_old_page_are_refused_with_both_texts(web, add):
    seen = web.start().ann.get(ORDERS)["version"]
    web.gm.submit("Aurelia", "expand trade 5")
    stale = web.ann.post(ORDERS, 409, text="pass", add=add, version=seen, **web.ann.place())
    assert (stale["text"], stale["posts"]) == ("pass", ["expand trade 5"])
    sent = web.ann.post(ORDERS, text="pass", version=stale["version"], **web.ann.place())
    assert sent["version"] == web.ann.get(ORDERS)["version"]


def test_a_turn_is_not_run_from_a_desk_that_does_not_show_the_latest_orders(web):
    seen = web.start().gm.get(f"{G}/status")["version"]
    web.ann.submit("Aurelia", "expand trade 5")
    web.gm.post(f"{G}/run", 409, version=seen, **web.gm.place())
    web.gm.post(f"{G}/run", version=web.gm.get(f"{G}/status")["version"], **web.gm.place())


def test_a_power_past_its_allowance_is_slowed_and_not_stopped(web, monkeypatch):
    def send(size, status=200):
        text = "[orders]pass[/orders]\n".ljust(size, ".")
        return web.ann.post(ORDERS, status, text=text, **web.ann.place())

    monkeypatch.setattr(limits, "RESENT_BYTES", 10_000)
    monkeypatch.setattr(limits, "RESENT_BYTES_AN_HOUR", 3_000)
    web.start()
    send(5_000), send(5_000)
    assert "3,000 more each hour" in send(5_000, 422)["problems"][0]["message"]
    assert len(web.ann.get(ORDERS)["posts"][0]) == 5_000
    send(2_000), send(30), send(30, 422)  # the shortest counts as 1,000
    web.bo.submit("Borealis", "pass")

    later = wall.now() + timedelta(hours=1)
    monkeypatch.setattr(wall, "now", lambda: later)
    send(3_000)
    web.gm.run()
    send(9_000)
