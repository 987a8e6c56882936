"""Buttons and forms: the server writes their lines, and puts them where they run."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from tests.battles.test_examples import BY_SYSTEM
from tests.server.support import Web
from turnwright.store import Store

AURELIA = "/api/games/g/powers/Aurelia"
SCRAPS = [
    *"[]<>*_`'#=\\|&:\"“ .",
    "~~",
    "```",
    "[quote]",
    "[/orders]",
    "[orders]",
    "[b]",
    "&amp;",
    "a",
    " # ",
]


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Store.open(str(tmp_path_factory.mktemp("lines") / "game.db"), create=True) as store:
        yield Web(store).start()


def usage(caller, path, start):
    return next(
        each["usage"] for each in caller.get(f"{path}/phrases")["phrases"] if each["usage"].startswith(start)
    )


def add(table, start, post="", status=200, /, **fields):
    body = {"usage": usage(table.ann, AURELIA, start), "fields": fields, "text": post}
    return table.ann.post(f"{AURELIA}/lines", status, **body)


def understood(table, post):
    checked = table.ann.post(f"{AURELIA}/check", text=post)
    assert checked["problems"] == []
    return [order["understood"] for order in checked["orders"]]


@settings(derandomize=True, deadline=None, database=None, max_examples=25)
@given(st.lists(st.sampled_from([*SCRAPS, "http://x.org/", "(5 credits)"]), max_size=12).map("".join))
def test_any_text_from_a_form_is_read_back_whole(table, scraps):
    text = " ".join(f"{scraps}x{scraps}".split())
    phrase = usage(table.ann, AURELIA, "[secret] action")
    body = {"usage": phrase, "fields": {"text": text}, "text": "[orders]\n[/orders]"}
    assert understood(table, table.ann.post(f"{AURELIA}/lines", **body)["post"]) == [f"secret action: {text}"]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "pass\n"),
        ("# notes", "# notes\npass\n"),
        ("Story.\n[orders]\nform A\n[/orders]\nEnd.", "Story.\n[orders]\nform A\npass\n[/orders]\nEnd."),
        ("[ORDERS]form A[/ORDERS]", "[ORDERS]form A\npass\n[/ORDERS]"),
        ("```orders\n```\n```\nart\n```", "```orders\npass\n```\n```\nart\n```"),
        (
            "[orders]\n[/orders]\n[quote][/orders][/quote]",
            "[orders]\npass\n[/orders]\n[quote][/orders][/quote]",
        ),
        ("[orders]\nform A", "[orders]\nform A\npass\n"),
    ],
)
def test_a_line_goes_where_it_will_run(table, before, after):
    added = add(table, "pass", before)
    assert added["post"] == after
    assert after.split("\n")[added["number"] - 1] == "pass"


def test_a_line_is_not_put_in_an_open_quote(table):
    assert "close any quote" in add(table, "pass", "[quote]\nsaid Bo", 422)["problems"][0]["message"]


@pytest.mark.parametrize("name", ["Guard at Dawn", "Second Fleet.", "*Star* [b]", "Picket (5 credits)"])
def test_a_name_is_kept_as_it_was_typed_and_can_be_used_below(table, name):
    post = add(table, "form", name=name)["post"]
    post = add(table, "build", post, count="1", design="Lancer", force=name)["post"]
    assert understood(table, post) == [f"form {name}", f"build 1 batch of Lancer into {name}"]


@pytest.mark.parametrize(
    ("start", "fields", "reason"),
    [
        ("form", {"name": "A # B"}, "cannot hold '#'"),
        ("form", {"name": "A: B"}, "holds a colon"),
        ("form", {"name": "A", "colour": "red"}, "no field 'colour'"),
        ("form", {"place": "Aurelia"}, "fill in the name"),
        ("build", {"count": "1", "design": "Lancer into Home Fleet"}, "no design"),
        ("send AMOUNT", {"amount": "many", "stock": "credits", "recipient": "Borealis"}, "as the amount"),
        ("offer OTHER GIVES", {"other": "Borealis", "gives": "5 credits", "secret": "maybe"}, "yes or no"),
        ("[secret] action", {"text": "a " * 1999}, "longer than the limit"),
    ],
)
def test_a_field_that_makes_no_such_order_is_refused(table, start, fields, reason):
    assert reason in add(table, start, "", 422, **fields)["problems"][0]["message"]


@pytest.mark.parametrize(
    ("fields", "ending"),
    [
        ({"name": "Loan", "secret": "yes"}, "as Loan in secret"),
        ({"name": "Loan", "secret": True}, "as Loan in secret"),
        ({"name": "Loan", "secret": False}, "as Loan"),
        ({"name": "Loan in secret", "secret": "No"}, 'as "Loan in secret"'),
        ({"clauses": "neither arms in secret"}, "in public: neither arms in secret"),
    ],
)
def test_only_the_tick_box_makes_a_deal_secret(table, fields, ending):
    added = add(table, "offer OTHER GIVES", other="Borealis", gives="5 credits", **fields)
    assert added["line"] == f"offer Borealis 5 credits {ending}"


def test_the_offer_form_keeps_its_terms_name_and_clauses(table):
    offer = {
        "partner": "Borealis",
        "gives": [{"amount": "1,000", "stock": "credits"}],
        "gets": [{"amount": "9", "stock": "ether", "when": "last"}],
        "term": "3",
        "name": 'The "Long" Loan',
        "secret": True,
    }
    line = 'offer Borealis 1,000 credits now for 9 ether after 3 turns as The "Long" Loan in secret'
    assert understood(table, table.ann.post(f"{AURELIA}/lines/offer", **offer)["post"]) == [line]
    pact = table.ann.post(f"{AURELIA}/lines/offer", partner="Borealis", clauses="# 1: **no** raids")
    assert understood(table, pact["post"]) == ["offer Borealis a pact: # 1: **no** raids"]
    table.ann.post(f"{AURELIA}/lines/offer", 422, **offer | {"term": ""})
    table.ann.post(f"{AURELIA}/lines/offer", 422, **offer | {"term": "3 turns in secret"})


def test_the_form_for_an_offer_writes_a_treaty(table):
    table.gm.rule("relation Aurelia to Borealis is war: a feud")
    for grants, line in [
        ("peace", "offer peace to Borealis for 2 batches of Lancer"),
        ("", "offer Borealis nothing for 2 batches of Lancer"),
    ]:
        offer = {"partner": "Borealis", "grants": grants, "asks": "2 batches of Lancer"}
        assert understood(table, table.ann.post(f"{AURELIA}/lines/offer", **offer)["post"]) == [line]


def test_the_designer_keeps_its_name(table):
    added = table.ann.post(f"{AURELIA}/lines/design", name="*Pike*", design="Small Warship, +Armor")
    assert understood(table, added["post"])[0].startswith("design *Pike*: Small Warship")


def test_the_gm_s_buttons_keep_clauses_and_reasons(web):
    gm, path = web.start().gm, "/api/games/g/rulings"
    clauses, reason = 'gate # 4 is "shut: always"', "see *rule* # 2 [quote]"
    bind = {"power": "Borealis", "other": "Aurelia", "gives": "1 credits a turn", "secret": True}
    post = "track Aurelia XP at 0: new"
    for start, fields in [
        ("bind", bind | {"clauses": clauses, "reason": "agreed"}),
        ("give POWER AMOUNT", {"power": "Aurelia", "amount": "2", "field": "XP", "reason": reason}),
    ]:
        post = gm.post(f"{path}/lines", usage=usage(gm, path, start), fields=fields, text=post)["post"]
    assert gm.rule(post)["orders"][-1]["understood"] == f"give Aurelia 2 XP: {reason}"
    [deal] = web.ann.get(f"{AURELIA}/deals")["deals"]
    assert deal["secret"]
    assert clauses in deal["terms"]


def test_a_battle_s_button_writes_the_order_of_one_unit(web):
    web.host.post("/api/battles", name="b", text=BY_SYSTEM["attack-types"].read_text(encoding="utf-8"))
    path = "/api/games/b/powers/Expedition"
    attack = next(each for each in web.host.get(f"{path}/phrases")["phrases"] if each["verb"] == "attack")
    unit, target = (blank["choices"][0] for blank in attack["blanks"][:2])
    body = {"usage": attack["usage"], "fields": {"unit": unit.upper(), attack["blanks"][1]["name"]: target}}
    added = web.host.post(f"{path}/lines", text="[orders][/orders]", **body)
    assert added["post"] == f"[orders]\n{unit}: attack {target}\n[/orders]"
    web.host.post(f"{path}/lines", 422, **body | {"fields": body["fields"] | {"unit": target}})


def test_the_offer_button_writes_a_secret_deal_inside_the_block(web, served, browse):
    ann = browse(f"{served['url']}/k/{web.start().ann.key}")
    ann.goto(f"{served['url']}/games/g/powers/Aurelia/orders")
    editor = ann.get_by_label("Orders, or a whole post")
    editor.fill("[orders]\n[/orders]\nThe end.")
    ann.get_by_role("button", name="more…").click()
    ann.get_by_role("button", name="offer", exact=True).click()
    form = ann.get_by_role("group", name=re.compile("^offer OTHER GIVES"))
    for label, text in {"Other": "Borealia", "Gives": "5 credits", "Name": "Loan"}.items():
        form.get_by_label(label).fill(text)
    form.get_by_label("Secret").check()
    form.get_by_role("button", name="Add the line").click()
    expect(form.get_by_role("alert")).to_contain_text("did you mean 'Borealis'")
    form.get_by_label("Other").fill("Borealis")
    form.get_by_role("button", name="Add the line").click()
    expect(editor).to_have_value("[orders]\noffer Borealis 5 credits as Loan in secret\n[/orders]\nThe end.")
