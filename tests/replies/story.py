"""The scripts of the update."""

from base64 import b64encode

from tests.story.test_pictures import picture
from tests.support import AURELIA

G = "/api/games/g"
STORY = "## The thaw\n\nWar came **early**.\n"


def on_the_command_line(r):
    r.file("update")
    r.prepare("new g --rules after-ether --start 1001")
    r.prepare("join g -", AURELIA)
    r.prepare("run g --hold")
    r.run("update g")
    r.run("release g")
    r.run("publish g -", STORY)
    r.run("publish g -", "![](gone.png)")


def on_the_api(r):
    r.file("api-update")
    web = r.web.start()
    gm, ann = ("gm", web.gm), ("ann", web.ann)
    first = web.gm.place()
    web.gm.post(f"{G}/run", hold=True, **first)
    r.call(ann, f"POST {G}/powers/Aurelia/orders", {"text": "pass", **first})
    r.call(gm, f"GET {G}/update")
    r.call(gm, f"POST {G}/update/preview", {"text": STORY})
    r.call(gm, f"POST {G}/release", web.gm.place())
    digest = r.call(gm, f"POST {G}/pictures", {"data": b64encode(picture("GIF")).decode()})["picture"]
    r.call(ann, f"GET {G}/pictures/{digest}")
    r.call(gm, f"GET {G}/pictures/{digest}")
    r.call(gm, f"POST {G}/update", {"text": STORY, **web.gm.place()})
    r.call(gm, f"POST {G}/update", {"text": "Mine", "version": "old", **web.gm.place()})
