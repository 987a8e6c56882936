"""A mend from a page that was opened before another correction of the same slip."""

import pytest


@pytest.mark.parametrize("remedy", ["preview", "settle", "adopt"])
def test_it_is_refused_with_both_texts(web, remedy):
    web.start()
    web.gm.submit("Aurelia", "expand trade 1")
    web.gm.run()
    slip = {"power": "Aurelia", "orders_of": "1001-Q1"}
    page = (
        slip
        | web.gm.place()
        | {"reason": "slip", "version": web.gm.get("/api/games/g/mend", **slip)["version"]}
    )
    web.gm.post("/api/games/g/mend", **page, text="expand trade 2", remedy="settle")
    refused = web.gm.post("/api/games/g/mend", 409, **page, text="expand trade 3", remedy=remedy)
    assert (refused["text"], refused["recorded"]) == ("expand trade 3", "expand trade 2")
    assert web.gm.get("/api/games/g/powers/Aurelia")["stock"]["credits"] == 1000 - 20
