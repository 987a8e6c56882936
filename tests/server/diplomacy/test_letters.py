"""Letters between powers."""

import json
import re
import socket

import pytest

from tests.support import AURELIA, BOREALIS
from turnwright.commands.actors import Actor
from turnwright.commands.clock import channels
from turnwright.commands.history import slips
from turnwright.common import limits
from turnwright.game import reading
from turnwright.scheduling.clock import read_clock

G = "/api/games/g"
CEDAR = 'name = "Cedar"\nratings = { population = 10, economy = 100 }\n'
WORDS = 'Meet us at the Kettle: "noon".\n\n# 3 squadron <script>alert(1)</script>'


@pytest.fixture
def table(web):
    web.start(AURELIA, BOREALIS, CEDAR)
    return web


def write(who, power, *to, text=WORDS, status=200, **more):
    return who.post(f"{G}/powers/{power}/letters", status, to=list(to), text=text, **more)


def mail(who, game="g"):
    return who.get(f"/api/games/{game}/letters")["letters"]


def unread(who):
    return who.get(f"{G}/letters/unread")["unread"]


def rewind(table, to):
    table.gm.post(f"{G}/rewind", to=str(to), reason="a slip", **table.gm.place())


def head(table):
    return table.gm.get(f"{G}/log")["events"][-1]["seq"]


def credits(table, power):
    return table.gm.get(f"{G}/powers/{power}")["stock"]["credits"]


def test_a_letter_is_for_its_parties_and_the_gm_alone(table):
    cy = table.gm.invite("Cy", power="Cedar")
    write(table.ann, "Aurelia", "borealis")
    for reader in (table.ann, table.bo, table.gm):
        assert [(each["from"], each["to"], each["text"]) for each in mail(reader)] == [
            ("Aurelia", "Borealis", WORDS)
        ]
        assert "Kettle" in reader.page(f"{G}/export")
    conversation = mail(table.ann)[0]["conversation"]
    for path in (f"{G}/letters", f"{G}/export", f"{G}/log", "/games/g/letters"):
        assert "Kettle" not in cy.page(path)
    cy.page("/games/g/letters", 422, conversation=conversation)
    page = table.bo.page("/games/g/letters", conversation=conversation)
    assert "&lt;script&gt;alert(1)" in page
    assert "<script>alert" not in page
    assert "The GM can read every letter" in page


def test_a_mark_is_cleared_only_by_its_own_power_and_the_gm_has_those_of_empty_seats(table):
    letter = write(table.ann, "Aurelia", "Borealis, Cedar")["letter"]["id"]
    assert [unread(each) for each in (table.ann, table.bo, table.gm)] == [0, 1, 1]
    table.gm.request("PUT", f"{G}/letters/read", {"letters": [letter]})
    assert [unread(each) for each in (table.bo, table.gm)] == [1, 0]
    write(table.ann, "Aurelia", "Borealis")
    table.bo.request("PUT", f"{G}/letters/read", {"letters": [letter]})
    assert [each["unread"] for each in mail(table.bo)] == [False, True]


def test_only_a_recipient_gets_a_notice(table):
    listen(
        table, channels.Subscriber("Aurelia"), channels.Subscriber("Borealis"), channels.Subscriber(gm=True)
    )
    before = waiting(table)
    write(table.ann, "Aurelia", "Borealis")
    assert [now - then for now, then in zip(waiting(table), before, strict=True)] == [0, 1, 0]


def listen(table, *subscribers):
    with socket.create_server(("127.0.0.1", 0)) as own:  # nothing is sent to it
        for each in subscribers:
            channels.add(Actor.owner(table.store), "g", f"json://127.0.0.1:{own.getsockname()[1]}/", each)


def waiting(table):
    with table.store.read("g") as log:
        return [channel.waiting for channel in log.outbox.channels()]


def test_letters_outlive_a_rewind_a_mend_and_a_fork_once_each(table):
    table.ann.submit("Aurelia", "send 5 credits to Borealis")
    write(table.ann, "Aurelia", "Borealis", text="one")
    table.gm.run()
    write(table.bo, "Borealis", "Aurelia", text="two")
    mend = {"power": "Aurelia", "orders_of": "1001-Q1", "text": "pass", "reason": "a slip", "remedy": "adopt"}
    table.gm.post(f"{G}/mend", **mend, **table.gm.place())
    rewind(table, "start")
    table.gm.post(f"{G}/forks", name="copy", at="now")
    assert [each["text"] for each in mail(table.ann)] == ["one", "two"]
    assert [each["text"] for each in mail(table.gm, "copy")] == ["one", "two"]
    logged = table.ann.get(f"{G}/log")["events"]
    assert [each["undone"] for each in logged if each["kind"].startswith("letter")] == [False, False]
    assert not table.gm.get(f"{G}/verify")["problems"]


def test_a_namesake_gets_none_of_an_undone_powers_letters(web):
    web.start()
    before = head(web)
    web.gm.post(f"{G}/powers", text=CEDAR)
    seen = write(web.ann, "Aurelia", "Cedar")["letter"]["conversation"]
    rewind(web, before)
    web.gm.post(f"{G}/powers", text=CEDAR)
    newcomer = web.gm.invite("Cy", power="Cedar")
    assert (mail(newcomer), unread(newcomer)) == ([], 0)
    assert "Kettle" not in newcomer.page(f"{G}/export")
    assert mail(web.ann)[0]["to"] == "Cedar (undone)"
    assert "this conversation is over" in web.ann.page("/games/g/letters", conversation=seen)
    assert write(web.ann, "Aurelia", "Cedar", conversation=seen, status=409)["text"] == WORDS


def test_letters_follow_a_power_through_a_rename_and_its_undoing(table):
    before = head(table)
    table.gm.rule("rename Borealis to Norland")
    write(table.ann, "Aurelia", "Norland")
    assert mail(table.bo)[0]["to"] == "Norland"
    rewind(table, before)
    assert (mail(table.bo)[0]["to"], unread(table.bo)) == ("Borealis", 1)
    assert "Kettle" in table.bo.page(f"{G}/export")


def test_letters_flow_while_results_are_held_and_give_nothing_away(table):
    listen(table, channels.Subscriber("Borealis"))
    table.gm.post(f"{G}/run", hold=True, **table.gm.place())
    table.gm.rule("rename Borealis to Norland")
    (before,) = waiting(table)
    write(table.ann, "Aurelia", "Borealis")
    assert waiting(table) == [before + 1]
    write(table.ann, "Aurelia", "Borealis", gives="7 credits", status=409)
    assert [(each["turn"], each["to"]) for each in mail(table.bo)] == [("1001-Q1", "Borealis")]
    assert table.ann.place()["turn"] == "1001-Q1"
    assert [each["to"] for each in mail(table.gm)] == ["Norland"]


@pytest.mark.parametrize("turns_before_the_answer", [0, 1])
def test_an_offer_that_is_accepted_from_its_letter_is_struck(table, turns_before_the_answer):
    table.gm.post(f"{G}/forks", name="idle", at="now")
    letter = write(table.ann, "Aurelia", "Borealis", gives="7 credits")["letter"]
    assert letter["offer"]["terms"] == "Aurelia pays 7 credits at once."
    for _ in range(turns_before_the_answer):
        table.gm.run()
        table.gm.run("idle")
    answer = {"letter": letter["id"], "answer": "accept"}
    table.ann.post(f"{G}/powers/Aurelia/letters/answer", 422, **answer)
    table.bo.post(f"{G}/powers/Borealis/letters/answer", **answer)
    table.bo.post(f"{G}/powers/Borealis/letters/answer", 422, **answer)
    table.gm.run()
    table.gm.run("idle")
    idle = table.gm.get("/api/games/idle/powers/Borealis")["stock"]["credits"]
    assert credits(table, "Borealis") == idle + 7
    offer, reply = mail(table.ann)
    assert (offer["offer"]["status"], reply["answer"]) == ("struck", "accept")


def test_an_offer_or_its_answer_is_not_the_turns_orders(table):
    table.gm.rule("control Cedar by computer: no player")
    letter = write(table.ann, "Aurelia", "Cedar", gives="1 credits", gets="50 credits")["letter"]
    table.gm.post(f"{G}/powers/Cedar/letters/answer", letter=letter["id"], answer="accept")
    with reading(table.store, "g") as history:
        clock = read_clock(history, history.context())
    assert clock.missing == ["Aurelia", "Borealis"]
    table.gm.run()
    assert mail(table.ann)[0]["offer"]["status"] == "struck"
    posts = [each["event"] for each in table.gm.get(f"{G}/log", kind="orders_submitted")["events"]]
    assert [post["power"] for post in posts if post.get("by_computer")] == ["Cedar"]


def test_a_letter_that_the_gm_writes_while_results_are_held_gives_nothing_away(table):
    listen(table, channels.Subscriber("Borealis"))
    table.gm.post(f"{G}/run", hold=True, **table.gm.place())
    table.gm.rule("because: a coup\nrename Borealis as Norland\nsplit Rebels from Aurelia")
    assert "must wait" in str(write(table.gm, "Rebels", "Norland", status=422))
    [before] = waiting(table)
    write(table.gm, "Cedar", "Norland")
    assert waiting(table) == [before + 1]
    assert [each["to"] for each in mail(table.bo)] == ["Borealis"]


def test_a_mend_starts_from_the_story_as_well_as_the_orders_of_several_posts(table):
    story = "[public story]\nWe rode.\n\nFar.\n[/public story]"
    table.ann.submit("Aurelia", f"{story}\nexpand trade 5")
    write(table.ann, "Aurelia", "Borealis", gives="7 credits")
    table.gm.run()
    recorded = slips.as_recorded(Actor.owner(table.store), "g", "Aurelia", "1001-Q1").data["recorded"]
    assert recorded.startswith(f"{story}\nexpand trade 5\noffer Borealis")


def test_a_sender_is_told_when_their_orders_no_longer_make_the_offer(table):
    letter = write(table.ann, "Aurelia", "Borealis", gives="7 credits", gets="1 ether")["letter"]
    assert letter["offer"]["ordered"]
    assert "offer Borealis 7 credits for 1 ether" in str(table.ann.submit("Aurelia", "pass")["warnings"])
    assert "no longer make this offer" in table.ann.page("/games/g/letters", to="Borealis")
    table.gm.run()
    assert mail(table.bo)[0]["offer"]["status"] == "closed"


@pytest.mark.parametrize(
    ("to", "more", "why"),
    [
        (["Aurelia"], {}, "cannot write to itself"),
        (["Borelis"], {}, "Borealis"),
        ([], {}, "say whom"),
        (["Borealis"], {"text": " \n"}, "empty"),
        (["Borealis"], {"text": "a" * (limits.PROSE_LENGTH + 1)}, "at most"),
        (["Borealis"], {"gives": "7 unicorns"}, "unicorns"),
        (["Borealis", "Cedar"], {"gives": "7 credits"}, "one power"),
    ],
)
def test_a_refused_letter_leaves_nothing_behind(table, to, more, why):
    before = head(table)
    assert why in write(table.ann, "Aurelia", *to, status=422, **more)["problems"][0]["message"]
    assert head(table) == before


def test_a_power_may_send_only_so_many_letters_in_a_turn(table, monkeypatch):
    monkeypatch.setattr(limits, "LETTERS", 1)
    write(table.ann, "Aurelia", "Borealis")
    assert write(table.ann, "Aurelia", "Cedar", status=None)["problems"][0]["code"] == "over_limit"
    write(table.bo, "Borealis", "Aurelia")
    table.gm.run()
    write(table.ann, "Aurelia", "Cedar")


def test_with_the_secrets_open_a_player_still_has_only_their_own_marks(table):
    letter = write(table.ann, "Aurelia", "Cedar")["letter"]["id"]
    table.gm.rule("end game: we are done\nopen secrets")
    table.bo.request("PUT", f"{G}/letters/read", {"letters": [letter]})
    assert ([each["unread"] for each in mail(table.bo)], unread(table.gm)) == ([False], 1)
    table.bo.page("/games/g/letters")


def letter_editor(who, **query):
    """Whom the reply is from, and what its editor opens on."""
    page = who.page("/games/g/letters", **query)
    return re.search(r"<label>From (\w+) to", page)[1], json.loads(re.search("data-editor='(.*?)'", page)[1])


def test_a_draft_stays_with_the_power_that_it_was_begun_for(table):
    conversation = write(table.ann, "Aurelia", "Borealis")["letter"]["conversation"]
    assert letter_editor(table.gm, conversation=conversation)[0] == "Borealis"
    for who in (table.gm, table.ann):
        _, editor = letter_editor(who, sender="Aurelia", to="Borealis")
        who.request("PUT", f"{G}/drafts", {"subject": editor["subject"], "text": "We surrender."})
    table.gm.rule("rename Aurelia to Goldland")
    writer, editor = letter_editor(table.gm, conversation=conversation)
    assert (writer, editor["drafts"][0]["text"], editor["left"]) == ("Goldland", "We surrender.", [])

    table.gm.post(f"{G}/seats", person=table.ann.person, power="Borealis")
    for who in (table.gm, table.ann):
        writer, editor = letter_editor(who, sender="Borealis", to="Goldland")
        assert (writer, editor["drafts"]) == ("Borealis", [])
        assert [each["title"] for each in editor["left"]] == ["You began this letter for Goldland to send"]
