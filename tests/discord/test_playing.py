"""What players and the GM do from turn to turn."""

from datetime import timedelta

from tests.campaign.war import support as war
from tests.discord.standin.people import File
from tests.discord.standin.world import VIEW
from tests.support import BOREALIS
from turnwright.common import limits


def typed_in(opened):
    return opened.form["components"][0]["component"].get("value")


def test_orders_from_an_old_turn_are_refused_and_handed_back(game, tw, time):
    ann = game.ann.at("aurelia")
    form, message, sent = ann("orders"), ann.say("expand industry 3"), ann("order", text="pass")
    checked = ann("check", file=File("orders.txt", b"expand trade 9"))
    time.now += timedelta(seconds=2)
    tw("run g")
    late = ann.fill(form, 'expand trade 5\n\naction: a # sign: "quoted" <script>').text
    assert "this was written for 1001-Q1" in late
    assert 'expand trade 5\n\naction: a # sign: "quoted" <script>' in late
    marked = ann.mark("Send as orders", message).text
    assert "this was written for 1001-Q1" in marked
    assert "expand industry 3" in marked
    assert "this was written for 1001-Q1" in ann.press("Ready", sent).text
    assert "expand trade 9" in ann.press("Send them", checked).text

    form = ann.press("Change them", sent)
    assert form.form["title"] == "1001-Q2: Aurelia"
    tw("rewind g --to start --reason mistake")
    long = "action: " + "word " * 700
    undone = ann.fill(form, long)
    assert "rewound since" in undone.text
    assert undone.messages[-1].files == {"text.txt": long.encode()}


def test_a_form_holds_what_was_sent_and_does_not_overwrite_a_partners_orders(game):
    ann, cy = game.ann, game.cy
    assert "They share it with ann" in game.gm("gm seat", player=cy, power="Aurelia").text
    post = "The court meets.\n[orders]\nexpand trade 5\n[/orders]"
    ann.fill(ann("orders"), post)
    ann("order", text="expand industry 1")
    anns, cys = ann("orders"), cy("orders")
    assert typed_in(cys) == f"{post}\n\n[orders]\nexpand industry 1\n[/orders]"
    cy.fill(cys, "expand trade 6")
    assert "sent from elsewhere since you looked" in ann.fill(anns, "expand trade 7").text
    assert game.sent("Aurelia") == ["expand trade 6"]

    checked = ann.fill(ann("check"), "expand trade 8")
    assert "A check records nothing" in checked.text
    assert typed_in(ann.press("Change them", checked)) == "expand trade 8"
    ann.press("Send them", checked)
    assert game.sent("Aurelia") == ["expand trade 8"]


def test_files_and_marked_messages(game):
    ann, bob, gm = game.ann, game.bob, game.gm
    assert "photo.txt: the file is not text" in ann("orders", file=File("photo.txt", b"\x89PNG....")).text
    assert "larger than the limit" in ann("orders", file=File("big.txt", b"#" * (limits.FILE_BYTES + 1))).text
    game.discord.fail("GET /cdn", status=404, times=1)
    assert "send it again" in ann("orders", file=File("orders.txt", b"pass")).text

    long = f"# {'a note ' * 60}.\n" * 10 + "expand trade 5"
    sent = ann.mark("Send as orders", ann.say("here they are", File("message.txt", long.encode("utf-16"))))
    assert "Others may be able to read that message" in sent.text
    assert ann("orders").messages[0].files == {"text.txt": long.encode()}

    bobs = bob.say("expand trade 1")
    assert "only a message that you wrote yourself" in ann.mark("Send as orders", bobs).text
    gm.mark("Add to orders", bobs)
    assert (game.sent("Aurelia"), game.sent("Borealis")) == ([long], ["expand trade 1"])


def test_names_are_completed_from_what_the_asker_may_know(game):
    ann, bob = game.ann, game.bob
    assert ann.suggestions("order", text="buil") == ["buil", "build"]
    assert "build 2 Lancer" in ann.suggestions("order", text="build 2 lan")
    assert "build 2 Lancer" not in bob.suggestions("order", text="build 2 lan")
    assert ann.suggestions("letter", to="") == ["Borealis"]
    assert "stock.credits" in ann.suggestions("why", figure="credi")
    assert len(ann.suggestions("why", figure="")) == 25
    assert game.gm.suggestions("gm seat", power="lis") == ["Borealis"]
    assert game.dee.suggestions("nation", power="") == []


def test_a_letter_arrives_whole_and_can_be_answered(game):
    ann, bob = game.ann, game.bob
    form = ann("letter", to="borealis")
    assert form.form["components"][0]["description"].startswith("The GM can read every letter")
    ann.fill(form, "Friends,\n\n" + "peace and " * 380 + "farewell.")
    game.settle()
    assert "farewell." in game.channel("borealis").text
    bob.fill(bob.press("Reply", game.channel("borealis")), "Agreed.")
    game.settle()
    assert "A letter from Borealis to Aurelia\nAgreed." in game.channel("aurelia").text
    assert "Agreed." in game.gm("letters").text
    assert "there is no power" in ann("letter", to="Atlantis").text


def test_a_button_answers_an_offer_once_and_the_answer_can_be_changed(game, tw):
    bob = game.bob
    tw("submit g Aurelia -", "offer Borealis 100 credits for nothing")
    tw("run g")
    offers = bob("deals")
    bob.press("Accept", offers)
    assert "accept it already" in bob.press("Accept", offers).text
    assert "in place of your order to accept it" in bob.press("Decline", offers).text
    tw("run g")
    assert "no longer open" in bob.press("Accept", offers).text
    assert "was declined" in bob("report").text


def test_a_players_roll_is_public_committed_and_limited(game, tw, monkeypatch):
    monkeypatch.setattr(limits, "ROLLS", 1)
    rolled = game.ann("roll", dice="2d6", label="omens").text
    assert "Roll 1001-Q1/1, Aurelia, omens: 2d6 shows" in rolled
    assert "at most 1 roll" in game.ann("roll", dice="2d6", label="omens").text
    assert "only the GM rolls in secret" in game.bob("roll", dice="2d6", label="plots", secret=True).text
    game.gm("roll", dice="1d20", label="treachery", secret=True)
    game.settle()
    assert rolled in game.channel("g").text
    assert "treachery" not in game.channel("g").text
    tw("run g")
    tw("verify g")


def test_an_offer_in_a_letter_has_buttons(game):
    assert "The offer is in Aurelia's orders" in game.ann("offer", to="borealis", give="100 credits").text
    game.settle()
    assert "It is in Borealis's orders" in game.bob.press("Accept", game.channel("borealis")).text
    assert "already answer this offer" in game.bob.press("Decline", game.channel("borealis")).text


def test_a_sheet_is_checked_sent_back_and_approved(game):
    gm, cy, sheet = game.gm, game.cy, BOREALIS.replace("Borealis", "Cygnus")
    refused = cy.fill(cy("apply"), "name = Cygnus").text
    assert "the sheet, line 1" in refused
    assert "name = Cygnus" in refused
    assert "you have no seat" in cy("link").text

    cy("apply", file=File("cygnus.toml", sheet.encode()))
    first = gm("gm sheets")
    gm.fill(gm.press("Send back", first), "Too rich.")
    assert "Too rich." in game.world.direct[cy.user.id].text
    form = cy("apply")
    assert typed_in(form) == sheet
    cy.fill(form, sheet.replace("100", "90"))
    assert "has been changed or sent back" in gm.press("Approve", first).text
    gm.press("Approve", gm("gm sheets"))
    assert "Cygnus" in cy("nation").text


def test_the_gm_rules_extends_and_runs_only_what_they_saw(game, tw):
    gm = game.gm
    assert "Recorded." in gm.fill(gm("gm rule"), "because: a gift\nadjust Aurelia credits by 25").text
    assert tw.json("show g Aurelia")["stock"]["credits"] == 525
    assert "frobnicate" in gm.fill(gm("gm rule"), "frobnicate").text
    gm("gm schedule", when="Sunday 20:00", zone="UTC")
    gm("gm extend", by="1 day")
    assert "Monday 2027-01-11 20:00" in game.ann("deadline").text

    status = gm("gm run")
    assert "a preview of 1001-Q1" in gm.press("Preview", status).text
    gm.fill(gm.at("borealis")("orders"), "pass")
    assert "orders have come in since you looked" in gm.press("Run it", status).text
    status = gm("gm status")
    gm.press("Run it", status)
    assert "that turn is not open" in gm.press("Run it", status).text
    assert tw.json("show g")["turn"] == "1001-Q2"

    assert "you would no longer be the GM" in gm("gm seat", player=gm, power="Aurelia").text
    game.world.roles[game.world.id].permissions &= ~VIEW
    gm("gm appoint", member=game.dee)
    gm("gm unseat", member=game.bob)
    game.settle()
    assert game.readers("borealis") == game.readers("gm") == {"gwen", "dee"}
    assert game.readers("g") == {"gwen", "dee", "ann"}  # though the server now hides its channels


def test_a_battle_by_post(table, tw):
    gm, ann, bob, cy = table.gm, table.ann, table.bob, table.cy
    war.at_war(tw, war.AURELIA, war.BOREALIS, war.CYGNUS)
    table.set_up()
    for player, power in ((ann, "Aurelia"), (bob, "Borealis"), (cy, "Cygnus")):
        gm("gm seat", player=player, power=power)
    (place,) = gm.suggestions("gm engage", place="")
    gm("gm engage", place=place)
    table.settle()
    (battle,) = ann.suggestions("orders", battle="")
    assert cy.suggestions("orders", battle="") == []
    assert "there is no battle" in cy("map", battle=battle).text
    assert next(iter(ann("map", battle=battle).messages[0].files.values()))[:4] == b"\x89PNG"

    unit = ann.suggestions("order", battle=battle, text="Sma")[1]
    form = ann.press("Write orders", table.channel("aurelia"))
    assert "1 line sound" in ann.fill(form, f"{unit} move to 1,1").text
    asked = bob.mark("Send as orders", bob.at("borealis").say("pass"))
    bob.press(battle, asked)
    assert table.sent("Borealis") == []
    status = gm("gm status", battle=battle)
    assert "2 of 2 powers in" in status.text
    gm.press("Run it", status)
    table.settle()
    heard = [
        name for name in ("g", "gm", "aurelia", "borealis", "cygnus") if "has run" in table.channel(name).text
    ]
    assert heard == ["gm", "aurelia", "borealis"]

    tw(["gm", battle, "-"], "because: a test\nend in a draw")
    assert "The result stands" in gm.press("Make it stand", gm("gm settle", battle=battle)).text
