"""Orders as people type them. A point of trade costs 10 credits, and Aurelia has 1,000 after income."""

import pytest


@pytest.mark.parametrize(
    "line",
    [
        "EXPAND Trade BY 5.",
        "- **expand trade** +5!",
        "expand trade 5 # for the war",
        *(
            f"expand trade 5{price}"
            for price in [
                " (50 credits).",
                ". (50 Credits)",
                " (50c)",
                " (50 cr.)",
                " [$50]",
                " = 50",
                " → 50 credits",
                " – 50 credits",
                "—50 credits",
                " (−50 wealth)",
                " (5 x 10 = 50 credits)",
                " (cost: 50)",
                ". Cost: 50 credits",
                ", costing 50 credits",
                " for 50 credits",
            ]
        ),
    ],
)
def test_one_order_has_many_spellings(sandbox, line):
    [verdict] = sandbox.run(line)
    assert (verdict.status, verdict.understood) == ("done", "expand trade by 5")
    assert verdict.price == {"credits": 50}
    assert not [warning for warning in sandbox.warnings() if "50" in warning]


@pytest.mark.parametrize("price", ["(40 credits)", "(40c)", "= 40", "(5 x 8 = 40)", "(50 ether)"])
def test_a_wrong_sum_is_a_warning_with_the_true_price(sandbox, price):
    [verdict] = sandbox.run(f"expand trade 5 {price}")
    assert verdict.price == {"credits": 50}
    assert any("costs 50 credits" in warning for warning in sandbox.warnings())


@pytest.mark.parametrize(
    ("line", "understood"),
    [
        ("send 1,000 credit to “borealis”.", "send 1,000 credits to Borealis"),
        ("build 3x lancers into the home fleet", "build 3 batches of Lancer into Home Fleet"),
        ("tempo Home Fleet: battle 5", "tempo Home Fleet battle 5"),
        ("form Second Fleet.", "form Second Fleet"),
        ("form Second Fleet (0 credits)", "form Second Fleet"),
        ("form Acme Inc.", "form Acme Inc."),
        ("form Squadron (2)", "form Squadron (2)"),
        ("form “Guard at Dawn”.", "form Guard at Dawn"),
        ("form A, B and C", "form A, B and C"),
        ("action: learn C#: see post #12. # why not", "secret action: learn C#: see post #12. # why not"),
        ("action: plead in #general", "secret action: plead in #general"),
        ("design Pike: Small Warship #cheap", "design Pike: Small Warship"),
        ("action (5 credits): " + "a (b): c " * 400, "secret action (5 credits): " + "a (b): c " * 400),
    ],
    ids=lambda text: text[:40],
)
def test_a_line_is_echoed_as_understood(sandbox, line, understood):
    [verdict] = sandbox.run(line)
    assert verdict.status != "refused"
    assert verdict.understood == understood.strip()


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("biuld 1 Lancer", "did you mean 'build'"),
        ("biuld Lancer", "did you mean 'build'"),
        ("build 1 Lancr into Home Fleet.", "did you mean 'Lancer'"),
        ("build 1 Lancer into Hom Fleet (50 IP)", "did you mean 'Home Fleet'"),
        ("build 8x Lancer", "units or batches"),
        ("send 50 credits to Boralis", "did you mean 'Borealis'"),
        ("send 1.000 credits to Borealis", "whole number"),
        ("send 0 credits to Borealis", "above 0"),
        ("send 1,001 credits to Borealis", "only 1,000 credits"),
        ("send 20 credits and 5 ether to Borealis", "one stock to a line"),
        ("send 5 credits to Aurelia", "itself"),
        ("send 5 credits to Borealis for 3 turns", "'3 turns' is neither a price"),
        ("build 1 Lancer, 3 Dogfighters", "'3 Dogfighters' is neither a price"),
        ("expand trade 5; expand ether 2", "more than one order"),
        ("move Home Fleet to Vega, then tempo Home Fleet patrol", "more than one order"),
        ("expand trade 5 (to feed the war)", "a remark begins with #"),
        ("form Guard at Dawn", "put the name in double quotes"),
        ("evry turn: pass", "`every turn:`"),
        ("if credits > 5 then pass", "colon"),
        ("if credts > 5: pass", "did you mean 'credits'"),
        ("if credits > 5000: biuld 1 Lancer", "did you mean 'build'"),
        ("We send our regards.", "[orders]"),
    ],
)
def test_a_faulty_line_is_refused_once_with_its_true_reason_and_costs_nothing(sandbox, line, reason):
    verdicts = sandbox.run(f"pass\n{line}")
    assert [verdict.status for verdict in verdicts] == ["done", "refused"]
    assert reason in verdicts[1].message
    assert sandbox.show()["stock"]["credits"] == 1000
    assert sandbox.show()["projects"] == []


def test_things_are_made_and_used_in_one_file(sandbox):
    verdicts = sandbox.run("design Pike: Small Warship\nform Vanguard.\nbuild 2 pikes into Vanguard.")
    assert [verdict.status for verdict in verdicts] == ["done"] * 3
    assert [(p["design"], p["into"]) for p in sandbox.show()["projects"]] == [("Pike", "Vanguard")] * 2


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_any_encoding_and_line_end(game, encoding, line_end):
    text = line_end.join(["Aurelia – Q1 1001", "", "• expand\xa0trade 5", "action: the Queen’s fête"])
    answer = game.json("check g Aurelia -", text.encode(encoding))
    assert [(order["line"], order["understood"]) for order in answer["orders"]] == [
        (3, "expand trade by 5"),
        (4, "secret action: the Queen’s fête"),
    ]


def test_only_the_block_of_a_post_runs(game):
    post = """[quote=GM]send 9 credits to Borealis[/quote]
        The council sat until dawn.
        expand ether 1
        [orders]
        [s]expand trade 15[/s]
        expand trade 5
        [/orders]"""
    answer = game.json("submit g Aurelia -", post)
    assert [(order["line"], order["status"]) for order in answer["orders"]] == [
        (1, "ignored"),
        (5, "ignored"),
        (6, "done"),
    ]
    assert [warning["line"] for warning in answer["warnings"] if warning["line"]] == [3]
    assert answer["stock"]["credits"] == 1000 - 50


def test_a_submission_replaces_or_adds_and_says_so(game):
    game("submit g Aurelia -", "expand trade 5")
    assert "replace" in game("submit g Aurelia -", "expand trade 2").text
    added = game.json("submit g Aurelia - --add", "biuld\nexpand trade 1", status=1)
    assert [problem["line"] for problem in added["problems"]] == [1]
    game("run g")
    assert game.json("show g Aurelia")["stock"]["credits"] == 1000 - 30


def test_an_empty_file_does_not_replace_earlier_orders(game):
    assert "no orders" in game("submit g Aurelia -", "").text
    game("submit g Aurelia -", "expand trade 5")
    assert "send `pass`" in game("submit g Aurelia -", " \n", status=1).text
    game("run g")
    assert game.json("show g Aurelia")["stock"]["credits"] == 1000 - 50


def test_home_is_the_home_system(sandbox):
    sandbox.run("move Home Fleet to Vega")
    sandbox.run("move Home Fleet to home")
    assert sandbox.show()["forces"]["Home Fleet"]["location"] == "Aurelia Prime"


@pytest.mark.parametrize(
    ("place", "warning"),
    [
        ("borealis", "may not be that power's home"),
        ("Aurelia Prme", "mean Aurelia Prime?"),
    ],
)
def test_a_doubtful_destination_is_a_warning(sandbox, place, warning):
    sandbox.run(f"move Home Fleet to {place}")
    assert any(warning in each for each in sandbox.warnings())


def test_the_gm_s_words_may_name_a_channel(game):
    said = game.json(
        "gm g -", "announce: Post in #orders by Friday # remind them\ngive Aurelia 1 cr: why #not"
    )
    assert [order["understood"] for order in said["orders"]] == [
        "announce: Post in #orders by Friday # remind them",
        "give Aurelia 1 credits: why #not",
    ]
