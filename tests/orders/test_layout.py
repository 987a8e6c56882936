"""A line shares the fate of the line that it stands under, and quoted text never runs."""

import pytest

from tests.support import AURELIA, BOREALIS, Sandbox
from turnwright.campaign.actions.events import ActionAnswered, ActionFiled
from turnwright.commands.rules.editions import edition
from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.events.game import Announced, Noted, Told
from turnwright.events.rulings import RulingsGiven
from turnwright.orders.placing import gap_for
from turnwright.processors.posts import read_lines

WAR, GIFT, OWN = "declare war on Borealis", "send 90 credits to Borealis", "send 1 credits to Borealis"


def run(text, game=None):
    """The orders that ran, the texts of the actions, and whether anything was refused."""
    game = game or Sandbox()
    verdicts = game.run(text)
    ran = [v.understood for v in verdicts if v.status in ("done", "pending") and "action" not in v.understood]
    actions = [event.action.text for event in game.events if isinstance(event, ActionFiled)]
    return ran, actions, any(verdict.status == "refused" for verdict in verdicts)


@pytest.mark.parametrize(
    "text",
    [
        f"If Borealis crosses the river:\n  - {WAR}\n  - {GIFT}\n{OWN}",
        f"If Borealis attacks:\n{WAR}\n{GIFT}\n\n{OWN}",
        f"If Borealis attacks\n{WAR}\n\n{OWN}",
        f"Should they attack, then\n\n{WAR}\n\n{OWN}",
        f"**Only if attacked:**\n\n1. {WAR}\n\n2. {GIFT}\n\n{OWN}",
        f"1. In case of a raid:\n- {WAR}\n2. {OWN}",
        f"* When the truce ends\n** {WAR}\n* {OWN}",
        f"[list][*]Unless they pay:[list][*]{WAR}[/list][*]{OWN}[/list]",
        f"-[X] If attacked\n--[X] {WAR}\n-[X] {OWN}",
        f"If attacked: {GIFT}\n\t{WAR}\n{OWN}",
        f"If attacked:\n# at once\n- {WAR}\n{OWN}",
        f"{OWN}\nOtherwise:\n- {WAR}",
        f"{OWN}\nIdeas for next turn:\n- {WAR}",
        f"== If attacked ==\n{WAR}\n\n{GIFT}\n== Economy ==\n{OWN}",
        f"## If attacked\n- {WAR}\n## Economy\n- {OWN}",
        f"[orders]{OWN}[/orders]\nIf they attack:\n[orders]\n{WAR}\n[/orders]",
        f"{OWN}\n[spoiler=If attacked]\n{WAR}\n[/spoiler]",
        f"{OWN}\nSpoiler: If attacked\n{WAR}",
        f"acton: lay a trap\n- {WAR}\n{OWN}",
        f"if credits > 1:\n{WAR}\n{GIFT}\n\n{OWN}",
        f"bob_77:\n{GIFT}\n\n{OWN}",
    ],
)
def test_lines_under_a_condition_that_cannot_be_tested_are_refused(text):
    assert run(text) == ([OWN], [], True)


def test_a_condition_that_can_be_tested_covers_the_lines_under_it():
    ran, _, refused = run(f"if credits < 0:\n- {WAR}\n- {GIFT}\nif credits > 0:\n  {OWN}\n{OWN}")
    assert (ran, refused) == ([f"if credits > 0: {OWN}", OWN], False)


def test_a_condition_is_tested_once_for_all_its_lines():
    """Aurelia has 40 ether and a little income, so under 40 once 39 are sent."""
    lines = "if ether >= 40:\n- send 39 ether to Borealis\n- send 1 credits to Borealis\n"
    verdicts = Sandbox(AURELIA.replace("ether = 60", "ether = 0"), BOREALIS).run(
        f"{lines}if ether >= 40: {GIFT}"
    )
    assert [verdict.status == "skipped" for verdict in verdicts] == [False, False, True]


def test_lines_under_every_turn_all_stand():
    game = Sandbox()
    game.run(f"every turn:\n- {OWN}\n- {GIFT}\nexpand trade 1")
    assert game.show()["standing_orders"] == [OWN, GIFT]


@pytest.mark.parametrize(
    "label",
    [
        "Economy:",
        "**My orders:**",
        "Military",
        "Orders for Aurelia, 1001-Q1:",
        "Aurelia:",
        "@GM",
        "This turn:",
    ],
)
@pytest.mark.parametrize("bullet", ["", "- ", "  "])
def test_a_label_holds_nothing_back(label, bullet):
    assert run(f"{label}\n{bullet}{OWN}") == ([OWN], [], False)


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        (f"action: If attacked:\n- {WAR}\n- burn the bridges", f"If attacked:\n- {WAR}\n- burn the bridges"),
        (f"action: If attacked:\n{WAR}\n", f"If attacked:\n{WAR}"),
        (f"action:\n{WAR}\n", WAR),
        (f"action: a trap\n    {WAR}", f"a trap\n{WAR}"),
        ("action: a feast\n\nNo one must know.\nSend for the cooks at once.", None),
        ("action: a feast\n\nIf they come, we smile.\n\nBuild trust with all those who come to it.", None),
        (f"action: a feast\n\nIf they refuse:\n{WAR}\n", f"a feast\n\nIf they refuse:\n{WAR}"),
        (f"- action: a trap\n  - {WAR}\n- pass", f"a trap\n- {WAR}"),
        (
            f"[action]\n{WAR}\n\n# 2\n> hi\nBo said:\n>>> [orders]\n[/action]",
            f"{WAR}\n\n# 2\n> hi\nBo said:\n>>> [orders]",
        ),
        (f"secret action (5 credits): [action]a\n{WAR}[/action]", f"a\n{WAR}"),
        ("action: ask @Borealis", "ask @Borealis"),
        ("action: a speech\n\n> Never again.\n> Never!\n\nThe crowd goes wild.", None),
        (f"action: a speech\n  > {WAR}", f"a speech\n> {WAR}"),
        ("action: he will say:\n> Never again.\n", "he will say:\n> Never again."),
        (f"action: a feast\n\n> My old post\n> {WAR}", "a feast"),
        ("action: a feast\n\n[quote]\n> Your spy reports.\n[/quote]", "a feast"),
    ],
)
def test_free_text_goes_on_until_the_next_order(typed, text):
    ran, actions, refused = run(f"{typed}\n{OWN}")
    assert actions == [text or typed.removeprefix("action: ")]
    assert ([each for each in ran if each != "pass"], refused) == ([OWN], False)


@pytest.mark.parametrize(
    "slip", ["biuld 2 Lancer", "biuld Lancer", "build Lancr", "send 5 credits", "hire 5 Lancers", "2 Markets"]
)
def test_a_slip_after_an_action_is_refused_and_not_swallowed(slip):
    assert run(f"action: a feast\n\n{slip}") == ([], ["a feast"], True)


def test_a_quotation_after_the_text_is_left_out_with_a_warning():
    game = Sandbox()
    assert run("public action: a feast\n\n> Your spy is in place.", game) == ([], ["a feast"], False)
    assert any("left out of the text that line 1 begins" in each for each in game.warnings())


def test_the_echo_gives_the_text_and_warns_of_an_order_in_it():
    game = Sandbox()
    (verdict,) = game.run("[public action=5 credits]a feast\n\nwith wine[/action]")
    assert verdict.understood == "public action (5 credits): a feast\n\nwith wine"
    game.run(f"action: a trap\n- {WAR}")
    assert any("part of the text that line 1 begins" in each for each in game.warnings())


def test_an_action_block_runs_beside_an_orders_block_and_not_if_quoted_or_open():
    assert run(f"Story.\n[action]a[/action]\n[orders]{OWN}[/orders]") == ([OWN], ["a"], False)
    assert run(f"[quote][action]a[/action][/quote]\n{OWN}") == ([OWN], [], False)
    assert run(f"{OWN}\n[action]a\n{WAR}") == ([OWN], [], True)


def test_text_that_is_too_long_is_refused_with_all_its_lines():
    assert run(f"action: a\n  {'b' * limits.PROSE_LENGTH}\n  {WAR}") == ([], [], True)


def test_a_remark_after_an_offer_is_not_sent_to_the_other_power():
    verdicts = Sandbox().run("offer Borealis 5 credits: no raids\n- no spies\n\nI mean to betray them.")
    assert [verdict.status for verdict in verdicts] == ["pending", "refused"]
    assert verdicts[0].understood.endswith("no raids\n- no spies")


def test_the_gm_s_words_have_paragraphs():
    game = Sandbox()
    game.run("action: a feast")
    text = "Done.\n\n> Hurrah!\n\nThe king said:\nLet there be more.\n\n- give Aurelia 5 credits: a wish"
    heads = ["approve Aurelia", "announce", "tell Aurelia", "note"]
    events = game.game.play(RulingsGiven("\n".join(f"{head}: {text}" for head in heads)))
    said = [event.text for event in events if isinstance(event, Announced | Told | Noted)]
    assert said + [event.reply for event in events if isinstance(event, ActionAnswered)] == [text] * 4


def test_the_gm_s_orders_run_under_a_reason_and_not_under_a_condition():
    game = Sandbox()
    game.gm(
        "because: a storm\n- take Aurelia 5 credits\n- take Aurelia 5 credits\n>>> no\ntake Aurelia 9 credits"
    )
    with pytest.raises(Refusal, match="belongs to line 1"):
        game.gm("If they lose:\n- take Aurelia 100 credits: a fine")
    assert game.show()["stock"]["credits"] == 490


@pytest.mark.parametrize(
    "header",
    [
        "-----Original Message-----",
        "-----Ursprüngliche Nachricht-----",
        "---------- Forwarded message ---------",
        "________________________________\nFrom: Bo\nSent: Monday 4 May 18:02\nTo: The GM\nSubject: my turn",
        "**From:** Bo <bo@example.org>\n**Sent:** 4 May 2026",
        "De : Bo <bo@example.org>\nEnvoyé : lundi 4 mai 2026 18:02\nÀ : MJ\nObjet : ordres",
        "Saatja: Bo <bo@example.org>\nSaadetud: 4. mai 2026 18:02\nTeema: käsud",
        "On Mon, May 4, 2026 at 6:02 PM Bo <bo@example.org> wrote:",
        "On Mon, May 4, 2026 at 6:02\u202fPM Bo Bolt <\nbo@example.org> wrote:",
        "On 4 May 2026, at 18:02, Bo wrote:",
        "Am 04.05.2026 um 18:02 schrieb Bo <bo@example.org>:",
        "пн, 4 мая 2026 г. в 18:02, Bo <bo@example.org>:",
        "Begin forwarded message:",
        ">>> Borealis asks for this",
    ],
)
@pytest.mark.parametrize("old", [f"{GIFT}\n\n{WAR}", f"[orders]\n{GIFT}\n[/orders]\n[action]a[/action]"])
def test_all_under_a_reply_is_quoted(header, old):
    assert run(f"{OWN}\n\n{header}\n\n{old}") == ([OWN], [], False)


@pytest.mark.parametrize(
    "quote",
    [
        f"On Mon, May 4, 2026 at 6:02 PM Bo <bo@example.org> wrote:\n> {GIFT}\n>> a\n>>> b\n",
        f"Bo said:\n{GIFT}\n\n{WAR}\nClick to expand...",
        f"Bo said: ↑\nAl said:\n{GIFT}\nClick to expand...\n{WAR}\nClick to expand...",
        f"{GIFT}\nClick to expand...",
        f"<!-- not now:\n* {GIFT}\n-->",
        f"{{{{Quote|\n{GIFT}\n}}}}",
        f"- [ ] {GIFT}\n☐ {WAR}\n[] {GIFT}\n",
        f"[ ] Plan B\n  - {WAR}",
        f"~~If they attack:~~\n- {WAR}",
        "From: Al <al@example.org>\nDate: 4 May 2026 18:02\nSubject: orders\n",
    ],
)
def test_the_orders_after_a_quote_run(quote):
    assert run(f"{quote}\n{OWN}") == ([OWN], [], False)


@pytest.mark.parametrize(
    "header",
    [
        "Bo wrote: ↑Mon May 04, 2026 6:02 pm",
        "Quote Originally Posted by Bo View Post",
        "Quote:",
        "2 hours ago, Bo said:",
        "Bo said:",
    ],
)
def test_a_quote_with_no_clear_end_lasts_until_an_orders_block(header):
    assert run(f"{OWN}\n{header}\n{GIFT}\n\n{WAR}") == ([OWN], [], True)
    assert run(f"{header}\n[orders]\n{GIFT}\n[/orders]\nNo.\n[orders]\n{OWN}\n[/orders]") == (
        [OWN],
        [],
        False,
    )


def test_a_comment_that_is_never_closed_hides_the_rest():
    assert run(f"{OWN}\n<!-- later\n{WAR}") == ([OWN], [], True)


@pytest.mark.parametrize(
    "text",
    [
        f"Al — Today at 6:02 PM\n{OWN} (edited)\n[6:03 PM]\n{OWN}",
        f"Al — 05/04/2026 18:02\n{OWN}\nGM — Yesterday at 18:05\nThanks!\nAl — 6:07 PM\n{OWN}",
        f"Al\n — \n6:02 PM\n{OWN}\n6:03 PM\n{OWN}",
        f"[04/05/2026, 18:02:11] Al: {OWN}\n04/05/2026, 18:03 - Al: {OWN}",
        f"Al, [04.05.2026 18:02]\n{OWN}\n[18:03] <Al> {OWN}",
        f"Al  6:02 PM\n@GM {OWN}\n{OWN}\n\nSent from my iPhone",
        f"||{OWN}\n{OWN}||",
        f"||\n{OWN}\n{OWN}\n||",
        f"**{OWN}\n{OWN}**",
        f">!{OWN}\n{OWN}!<",
        f"{OWN} 🙂\n{OWN}, thanks! 👍",
        f"[hider=Turn one]\n{OWN}\n{OWN}\n[/hider]",
        "send 1 credits to [USER=88]@Borealis[/USER]\nsend 1 credits to [@Borealis]",
    ],
)
def test_what_surrounds_an_order_is_passed_over(text):
    assert run(text) == ([OWN, OWN], [], False)


def test_another_author_s_orders_do_not_run():
    assert run(f"Aurelia — 6:02 PM\n{OWN}\nBo — 6:03 PM\n{GIFT}") == ([OWN], [], True)
    assert run(f"Al — 6:02 PM\n{OWN}\nBo — 6:03 PM\n{GIFT}") == ([], [], True)
    with pytest.raises(Refusal, match="by 'Borealis', not Aurelia"):
        run(f"Borealis — 6:02 PM\n{GIFT}")


def test_a_title_may_give_a_short_name():
    game = Sandbox(
        AURELIA.replace('"Aurelia"', '"Valdor Empire"'), BOREALIS.replace("Borealis", "Free Kestrel")
    )
    assert [v.status for v in game.run("Orders for Valdor, 1001-Q1\npass", "Valdor Empire")] == ["done"]
    with pytest.raises(Refusal, match="not Valdor Empire"):
        game.submit("Orders for Kestrel, 1001-Q2\npass", "Valdor Empire")


@pytest.mark.parametrize("text", ["If attacked:\nexpand trade 1", "action:", f"pass\n>>> old\n{GIFT}"])
def test_a_button_s_line_goes_where_it_will_run(text):
    book = Sandbox().game.context.engine.orders
    gap = gap_for(OWN, text, lambda post: read_lines(post, book, ()))
    assert OWN in run(gap.holding(OWN))[0]


def test_a_battle_s_lines_are_held_back_alike():
    book = edition("mobs").in_memory(()).context.engine.orders
    post = read_lines(
        "A: hold\nIf they charge:\n- B: hold\nC: hold\nBo said:\nD: hold\nClick to expand...", book, ()
    )
    assert [line.number for line in post.lines if line.role == "order"] == [1, 2, 4]
    assert [problem.line for problem in post.problems] == [3]
