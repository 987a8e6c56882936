"""A channel that has been stopped cannot say so itself, so its owner's first page does."""

from tests.server.clock.test_deadlines import DISCORD
from turnwright.store.tables import channels


def test_only_its_owner_is_warned_of_a_stopped_channel(web):
    web.start().ann.post("/api/games/g/channels", address=DISCORD, hears="power:Aurelia")
    web.gm.post("/api/games/g/channels", address=DISCORD, hears="gm")
    with web.store.connected(write=True) as connection:
        connection.execute(channels.update().values(stopped=True, fault="it answered 404"))
    pages = [
        who.page(f"/games/g/{path}")
        for who, path in ((web.ann, "powers/Aurelia"), (web.bo, "powers/Borealis"), (web.gm, "desk"))
    ]
    assert [page.count("it answered 404") for page in pages] == [1, 0, 1]
