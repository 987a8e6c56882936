"""The scripts that are played on the API."""

from base64 import b64encode

from tests.campaign.war import support as war
from tests.discord import BOT_TOKEN
from tests.replies.commands import BATTLES, NATIONS, THREAD
from tests.support import AURELIA, BOREALIS

G = "/api/games/g"
P = f"{G}/powers/Aurelia"
FIRST, SECOND = {"turn": "1001-Q1", "line": 0}, {"turn": "1001-Q2", "line": 0}


def campaign(r):
    host, stranger = ("host", r.web.host), ("stranger", r.web.stranger)
    r.file("api-people")
    r.call(stranger, "GET /health")
    r.call(host, "GET /api/rulebooks")
    r.call(host, "POST /api/games", {"name": "g", "rules": "after-ether", "start": "1001"})
    r.call(host, f"POST {G}/powers", {"text": AURELIA})
    gm = r.holder("gm", r.call(host, f"POST {G}/seats", {"name": "Gwen", "role": "gm"}))
    ann = r.holder("ann", r.call(gm, f"POST {G}/seats", {"name": "Ann", "power": "Aurelia"}))
    bo = r.holder("bo", r.call(gm, f"POST {G}/seats", {"name": "Bo"}, key="bo"))
    r.call(gm, f"POST {G}/seats", {"name": "Bo"}, key="bo")
    r.call(gm, f"POST {G}/seats", {"name": "Cy"}, key="bo")
    _sheets(r, gm, bo)
    _seats(r, gm, ann, stranger)
    r.file("api-orders")
    _orders(r, ann, bo)
    r.file("api-desk")
    _desk(r, gm, ann, bo)
    _deadlines(r, gm, ann)
    r.file("api-history")
    _history(r, gm, ann, bo)


def _sheets(r, gm, bo):
    sheet = f"{G}/sheets/{bo[1].person}"
    r.call(bo, f"GET {G}/world")
    r.call(bo, "POST /api/entries", {"text": BOREALIS})
    r.call(bo, "POST /api/entries/file", {"table": {"entries": [["name", "Borealis"]]}})
    r.call(bo, f"POST {G}/sheets/check", {"text": BOREALIS})
    r.call(bo, f"POST {G}/sheets", {"text": 'name = "Borealis"'})
    r.call(gm, f"POST {G}/sheets", {"text": BOREALIS})
    r.call(bo, f"POST {G}/sheets", {"text": BOREALIS})
    r.call(gm, f"POST {sheet}/return", {"note": "More ships."})
    r.call(gm, f"GET {G}/sheets")
    r.call(gm, f"POST {sheet}/approval", {"text": BOREALIS, "version": "old"})
    r.call(gm, f"POST {sheet}/approval", {"text": BOREALIS})


def _seats(r, gm, ann, stranger):
    r.call(ann, "GET /api/me")
    r.call(ann, "GET /api/games")
    r.call(ann, f"GET {G}")
    r.call(ann, f"GET {G}/seats")
    r.call(ann, "POST /api/games", {"name": "mine", "rules": "after-ether"})
    r.call(ann, "GET /api/games/nowhere")
    r.call(stranger, f"GET {G}")
    r.call(gm, f"PUT {G}/public", {"public": True})
    r.call(stranger, f"GET {G}")
    r.call(stranger, f"GET {G}/world")
    cy = r.holder("cy", r.call(gm, f"POST {G}/seats", {"name": "Cy"}))
    cy = r.holder("cy", r.call(cy, "POST /api/me/link"))
    r.call(cy, "DELETE /api/me/session")
    r.call(gm, f"POST {G}/seats/{cy[1].person}/link")
    r.call(gm, f"POST {G}/seats", {"person": 999})
    r.call(gm, f"GET {G}/seats")
    r.call(gm, f"DELETE {G}/seats/{cy[1].person}")
    r.call(gm, f"POST {G}/seats", {"nmae": "Di"})


def _orders(r, ann, bo):
    r.call(ann, f"GET {P}")
    r.call(bo, f"GET {P}")
    r.call(bo, f"GET {P}/orders")
    r.call(ann, f"GET {G}/world")
    r.call(ann, f"GET {P}/template")
    phrases = r.call(ann, f"GET {P}/phrases")["phrases"]
    r.call(ann, f"GET {P}/menus")
    r.call(ann, f"POST {P}/quote", {"design": "Small Warship, +Armor"})
    build = next(each["usage"] for each in phrases if each["verb"] == "build")
    r.call(ann, f"POST {P}/lines", {"usage": build, "fields": {"count": "1", "design": "Lancer"}})
    r.call(ann, f"POST {P}/lines/design", {"name": "Dart", "design": "Small Warship"})
    offer = {"partner": "Borealis", "gives": [{"amount": "5", "stock": "credits"}], "clauses": "friendship"}
    text = r.call(ann, f"POST {P}/lines/offer", offer)["post"] + "\nbuild 1 Lancer\nfly\naction: a feast"
    r.call(ann, f"PUT {G}/drafts", {"subject": "orders: Aurelia: 1001-Q1", "text": text})
    r.call(ann, f"GET {G}/drafts")
    r.call(ann, f"POST {P}/check", {"text": text})
    r.call(ann, f"POST {P}/orders", {"text": text, **SECOND})
    r.call(ann, f"POST {P}/orders?format=text", {"text": text, **FIRST})
    r.call(ann, f"POST {P}/orders", {"text": "pass", "version": "old", **FIRST})
    r.call(ann, f"GET {G}/drafts")
    r.call(ann, f"GET {P}/orders")
    r.call(ann, f"GET {P}/deals")
    r.call(ann, f"PUT {P}/ready", FIRST)


def _desk(r, gm, ann, bo):
    r.call(gm, f"GET {G}/status")
    r.call(gm, f"GET {G}/unplayed")
    (action,) = r.call(gm, f"GET {G}/inbox")["actions"]
    verdict = {"power": "Aurelia", "action": action["id"], "approved": True, "reply": "It is held.", **FIRST}
    r.call(gm, f"POST {G}/inbox", verdict | {"version": "old"})
    r.call(gm, f"POST {G}/inbox", verdict)
    phrases = r.call(gm, f"GET {G}/rulings/phrases")["phrases"]
    announce = next(each for each in phrases if each["verb"] == "announce")
    filled = {"usage": announce["usage"], "fields": {announce["blanks"][0]["name"]: "A comet."}}
    text = r.call(gm, f"POST {G}/rulings/lines", filled)["post"]
    r.call(gm, f"POST {G}/rulings/check", {"text": text})
    r.call(gm, f"POST {G}/rulings", {"text": text, **FIRST})
    r.call(gm, f"POST {G}/rulings", {"text": text, "version": "old", **FIRST})
    r.call(gm, f"GET {G}/rulings")
    setting = {"key": "economy.growth", "value": "0.05", "reason": "a boom", **FIRST}
    r.call(gm, f"POST {G}/settings", setting | {"version": "old"})
    r.call(gm, f"POST {G}/settings", setting)
    own_orders = {"text": 'orders.Spy.form = "spy on {target}"'}
    r.call(gm, f"POST {G}/own-orders/check", own_orders)
    r.call(gm, f"POST {G}/own-orders", {**own_orders, "reason": "spies", **FIRST})
    r.call(gm, f"POST {G}/rolls", {"dice": "1d20", "label": "the comet", "witness": "Aurelia"})
    r.call(gm, f"GET {G}/preview")
    r.call(ann, f"POST {G}/run", FIRST)
    r.call(gm, f"POST {G}/run", FIRST | {"version": "old"})
    r.call(gm, f"POST {G}/run", FIRST, key="run")
    r.call(gm, f"POST {G}/run", FIRST, key="run")
    r.call(gm, f"POST {G}/run", FIRST)
    r.call(gm, f"GET {G}/summary")
    r.call(ann, f"GET {G}/bulletin")
    r.call(ann, f"GET {P}/report")
    (deal,) = r.call(bo, f"GET {G}/powers/Borealis/deals")["deals"]
    r.call(bo, f"POST {G}/powers/Borealis/lines/answer", {"deal": deal["id"], "reply": "accept"})


def _deadlines(r, gm, ann):
    r.call(gm, f"PUT {G}/clock", {"schedule": "Sunday 20:00"})
    r.call(gm, f"PUT {G}/clock/deadline", {"at": "in 2 days", **SECOND})
    r.call(gm, f"POST {G}/clock/extensions", {"by": "1 day", **SECOND})
    r.call(gm, f"PUT {G}/clock/paused", {"paused": True})
    r.call(ann, f"GET {G}/clock")
    r.call(ann, f"POST {G}/channels", {"address": "ann@example.invalid", "hears": "gm"})
    r.call(ann, f"POST {G}/channels", {"address": "ann@example.invalid", "hears": "power:Aurelia"})
    r.call(gm, f"POST {G}/channels", {"address": "gm@example.invalid", "hears": "gm"})
    r.call(ann, f"POST {G}/channels/1/trial")
    r.call(ann, f"GET {G}/channels")
    r.call(ann, f"DELETE {G}/channels/2")
    r.call(ann, f"DELETE {G}/channels/1")
    r.call(gm, "PUT /api/discord", {"token": BOT_TOKEN})
    host = ("host", r.web.host)
    r.call(host, "PUT /api/discord", {"token": BOT_TOKEN})
    r.call(gm, "GET /api/discord")
    r.call(gm, f"POST {G}/discord/code")
    r.call(gm, f"GET {G}/discord")
    r.call(gm, f"DELETE {G}/discord")
    r.call(host, "DELETE /api/discord")


def _history(r, gm, ann, bo):
    r.call(ann, f"GET {P}/trends")
    r.call(ann, f"GET {P}/explain?field=credits")
    r.call(bo, f"GET {G}/log?last=5")
    r.call(bo, f"GET {G}/diff?first=start")
    r.call(bo, f"GET {G}/export")
    r.call(ann, f"GET {G}/csv?sheet=accounts")
    r.call(gm, f"GET {G}/verify")
    r.call(gm, f"POST {G}/replay", {"settings": {"economy.growth": "0.1"}})
    r.call(gm, f"GET {G}/mend?power=Aurelia&orders_of=1001-Q1")
    mend = {"power": "Borealis", "orders_of": "1001-Q1", "text": "expand logistics 5", "reason": "lost"}
    r.call(gm, f"POST {G}/mend", mend | FIRST)
    r.call(gm, f"POST {G}/mend", mend | SECOND)
    r.call(gm, f"POST {G}/mend", mend | SECOND | {"remedy": "settle"})
    nations = {"file": b64encode(NATIONS.encode()).decode()}
    r.call(gm, f"POST {G}/move-in/preview", nations)
    r.call(gm, f"POST {G}/move-in", nations)
    r.call(gm, f"POST {G}/move-in", nations)
    r.call(gm, f"POST {G}/thread/preview", {"text": THREAD})
    r.call(gm, f"POST {G}/thread", {"text": THREAD, **SECOND})
    r.call(gm, f"POST {G}/thread", {"text": THREAD, "authors": {"Zed": "Borealis"}, **SECOND})
    r.call(gm, f"POST {G}/forks", {"name": "other"})
    r.call(gm, "GET /api/games")
    r.call(gm, "PUT /api/games/other/archived", {"archived": True})
    r.call(gm, "POST /api/games/other/deletion", {"confirm": "other"})
    r.call(gm, "POST /api/imports", {"file": b64encode(b"no export").decode()})
    export = r.web.host.request("GET", f"{G}/export", None, None, None).content
    r.call(("host", r.web.host), "POST /api/imports", {"file": b64encode(export).decode(), "name": "copy"})
    r.call(gm, f"POST {G}/retirements", {"power": "Borealis", "retired": True, "reason": "gone", **SECOND})
    r.call(gm, f"POST {G}/rewind", {"to": "start", "reason": "again", **SECOND})
    r.call(gm, f"GET {G}/rewinds")
    r.call(ann, f"POST {P}/orders", {"text": "pass", **FIRST})


def war_and_battle(r):
    host = ("host", r.web.host)
    r.file("api-battles")
    r.prepare("new g --rules after-ether --start 1001 --seed kept")
    r.prepare("join g -", war.AURELIA)
    r.prepare("join g -", war.BOREALIS)
    r.prepare("gm g -", "because: a feud\nrelation Aurelia to Borealis is war")
    ann = r.holder("ann", r.call(host, f"POST {G}/seats", {"name": "Ann", "power": "Aurelia"}))
    r.call(host, f"GET {G}/battles")
    r.call(host, f"GET {G}/battles/file?place=Prime")
    r.call(host, f"POST {G}/odds", {"forces": [["Aurelia", "Fleet"], ["Borealis", "Pickets"]], "trials": 2})
    r.call(host, f"POST {G}/battles", {"place": "Prime", "name": "first", **FIRST})
    r.call(host, f"POST {G}/battles/call-off", {"battle": "first"})
    r.call(host, f"POST {G}/battles", {"place": "Prime", "name": "b", **FIRST})
    r.call(ann, f"GET {G}/battles")
    place = {key: r.call(ann, "GET /api/games/b")[key] for key in ("turn", "line")}
    r.call(ann, "GET /api/games/b/powers/Aurelia")
    r.call(ann, "GET /api/games/b/powers/Aurelia/phrases")
    r.call(ann, "GET /api/games/b/world")
    r.call(ann, "GET /api/games/b/map")
    r.call(ann, "POST /api/games/b/odds", {"trials": 2})
    r.call(host, "POST /api/games/b/fight-out", place)
    r.call(host, f"GET {G}/battles/result?battle=b")
    r.call(host, f"POST {G}/battles/settle", {"battle": "b", "version": "old"})
    r.call(host, f"POST {G}/battles/settle", {"battle": "b"})
    r.call(host, f"GET {G}/battles")
    r.call(ann, f"GET {G}/battles/accounts")
    r.call(host, "GET /api/battles/examples")
    land = (BATTLES / "land.toml").read_text(encoding="utf-8")
    r.call(host, "POST /api/battles", {"name": "land", "text": land})


def workshop(r):
    host = ("host", r.web.host)
    r.file("api-workshop")
    head = 'system = "homebrew"\ncalendar = ["Spring", "Autumn"]\nstocks = ["gold"]\nratings = ["people"]\n'
    first, second = ({"rulebook": f'{head}[each_turn]\ngold = "people * {rate}"\n'} for rate in (2, 3))
    r.call(host, "POST /api/workshop/file", {"file": b64encode("Café für Zoë".encode("cp1252")).decode()})
    r.call(host, "POST /api/workshop/check", first)
    r.call(host, "POST /api/workshop/check", {"rulebook": f'{head}[each_turn]\ngold = "peple"'})
    r.call(host, "POST /api/workshop/preview", first)
    r.call(host, "POST /api/workshop/manual", first)
    turn = r.call(host, "POST /api/games", {"name": "g", **first})["turn"]
    r.call(host, f"POST {G}/powers", {"text": 'name = "Vale"\nratings = { people = 20 }'})
    r.call(host, "POST /api/workshop/rename", {"old": "gold", "new": "crowns", **second})
    r.call(host, f"POST {G}/amendments/rename", {"old": "gold", "new": "crowns", **second})
    long = {"games": 1000, "nations": 1, "turns": 50}  # so that it is stopped before it has played one
    r.call(host, "GET /api/playtest")
    for path, rules in (("/api", first), (G, {})):
        r.call(host, f"POST {path}/playtest", {**long, **rules})
        r.call(host, "DELETE /api/playtest")
    r.call(host, f"POST {G}/computer-nations", {"count": 1, "temperament": "thrifty"})
    r.call(host, f"POST {G}/amendments/check", second)
    r.call(host, f"POST {G}/amendments/preview", {"power": "Vale", **second})
    amendment = {"reason": "a boom", "turn": turn, "line": 0, **second}
    r.call(host, f"POST {G}/amendments", amendment | {"replaces": "old"})
    r.call(host, f"POST {G}/amendments", amendment)
    r.call(host, f"GET {G}/rules")
    r.call(host, f"GET {G}/powers/Vale")
    r.call(host, f"GET {G}/world")
    plan = {"orders": {"Vale": "pass"}}
    r.call(host, f"POST {G}/close/preview", plan)
    r.call(host, f"POST {G}/close", {"turn": turn, "line": 0, **plan})
