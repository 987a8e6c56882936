"""The scripts of letters, stories and the chronicle."""

from base64 import b64encode

from tests.story.test_pictures import picture
from tests.support import AURELIA, BOREALIS

G = "/api/games/g"
LETTER = "Meet us at the Kettle.\n\nBring # 3 squadron."
POST = "[story]A private thought.[/story]\n[public story]The Duke rode out.[/public story]\npass"


def on_the_command_line(r):
    r.file("letters")
    r.prepare("new g --rules after-ether --start 1001")
    r.prepare("join g -", AURELIA)
    r.prepare("join g -", BOREALIS)
    r.prepare("submit g Aurelia -", POST)
    letter = r.run("letter g Aurelia Borealis - --gives '7 credits'", LETTER)["letter"]["id"]
    r.run("letters g --as Borealis")
    r.run("answer-letter g Borealis none accept")
    r.run(f"answer-letter g Borealis {letter} accept")
    r.prepare("run g")
    r.run("stories g --private")
    r.run("take-down g none")
    story = r.run("stories g")["stories"][0]["id"]
    r.run("nation g Aurelia --description -", "A river duchy.")
    r.run("nation g Aurelia")
    r.run("chronicle g")
    r.run("chronicle g --turn 1001-Q1")
    r.run("chronicle g site")
    r.run(f"take-down g {story}")


def on_the_api(r):
    r.file("api-letters")
    web = r.web.start()
    gm, ann, bo = ("gm", web.gm), ("ann", web.ann), ("bo", web.bo)
    web.ann.submit("Aurelia", POST)
    offer = {"to": ["Borealis"], "text": LETTER, "gives": "7 credits"}
    letter = r.call(ann, f"POST {G}/powers/Aurelia/letters", offer)["letter"]["id"]
    r.call(bo, f"GET {G}/letters/unread")
    r.call(bo, f"GET {G}/letters")
    r.call(bo, f"PUT {G}/letters/read", {"letters": [letter]})
    r.call(bo, f"POST {G}/powers/Borealis/letters/answer", {"letter": letter, "answer": "accept"})
    web.gm.run()
    page = {"description": "A river duchy.", "flag": b64encode(picture("GIF")).decode()}
    r.call(ann, f"POST {G}/powers/Aurelia/page", page)
    r.call(bo, f"GET {G}/powers/Aurelia/page")
    r.call(bo, f"GET {G}/powers/Aurelia/flag")
    r.call(bo, f"GET {G}/powers/Borealis/flag")
    r.call(bo, f"GET {G}/chronicle")
    r.call(bo, f"GET {G}/chronicle/chapter?turn=1001-Q1")
    r.call(bo, f"GET {G}/chronicle/site")
    r.call(gm, f"GET {G}/chronicle/site")
    story = r.call(gm, f"GET {G}/stories")["stories"][0]["id"]
    r.call(gm, f"PUT {G}/stories/{story}", {"taken_down": True})
