from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import Sandbox
from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.orders.clauses import without_comment
from turnwright.orders.post import Line, read_post


def outline(post):
    return "; ".join(f"{line.number} {line.role} {line.text}" for line in post.lines)


@pytest.mark.parametrize(
    "text",
    [
        "[B][color=#f00]expand[/color][/B] [size=3]trade[/size] 5",
        '<p class="x"><b>expand</b>&nbsp;trade &#53;</p>',
        "**expand** _trade_ `5`",
        "***expand** trade* 5",
        "'''expand''' [[Trade rules|trade]] <nowiki>5</nowiki>",
        "||expand trade 5||",
        "```expand trade 5```",
        "[table][tr][td]expand[/td][td]trade 5[/td][/tr][/table]",
        "\ufeff ex\u00adpand\xa0\u2003tra\u200bde\t5 ",
        *(
            f"{bullet} expand trade 5"
            for bullet in ["-", "*", "**", "+", "•", "–", "1.", "12)", "- [x]", "::"]
        ),
        "*expand trade 5",
        "* *expand* trade 5",
        "[b]1.[/b] expand trade 5",
    ],
)
def test_markup_is_removed(text):
    assert read_post(text).lines == [Line(1, "expand trade 5", "order")]


@pytest.mark.parametrize(
    "text",
    [
        "design X: Small Warship, +2 Armor, -Mobility",
        "set production.per_level = [2, 2, 2]: why",
        "set grid = [[1, 2]]",
        'set a.b_c_d = "x"',
        "if credits >= 300: if ether < 5: x",
        "2 * 3 * 4 and 2*3*4 and (a)*(b)*(c)",
        "1.5 times",
        "see https://x.org/_a_/~b~~c~~?d&copy=1#top",
        "[50 credits] for [Guard] on the [left flank]",
        "the King's and the Queens' “men” — R&D; &bogus;",
        "می\u200cخواهم 👩\u200d🚀",
        "expand trade 5 # why not",
        "farewell~~",
    ],
)
def test_plain_text_is_untouched(text):
    assert read_post(text).lines == [Line(1, text, "order")]


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("[url=http://x.org/_a_][b]map[/b][/url]", "map http://x.org/_a_"),
        ('[URL="http://x.org"]http://x.org[/URL]', "http://x.org"),
        ("[url]http://x.org[/url]", "http://x.org"),
        ("[map](http://x.org/a_(b))", "map http://x.org/a_(b)"),
        ('<a href="http://x.org?a&amp;b">map</a>', "map http://x.org?a&b"),
        ("**<http://x.org>** *http://y.org*", "http://x.org http://y.org"),
        (r"\*a\* \[s\] &lt;s&gt; <nowiki>''b'' &amp;</nowiki>", "*a* [s] <s> ''b'' &"),
    ],
)
def test_links_and_escapes(text, plain):
    assert read_post(text).lines == [Line(1, plain, "order")]


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("[list]\n----\n* * *\n====\n```text\n\n~~~\n[/list]", ""),
        ("[list][*]a[*]b[/list]c<br/>d", "1 order a; 1 order b; 1 order c; 1 order d"),
        ("x [ORDERS]a[/orders] y\n<orders>\nb\n</orders>", "1 story x; 1 order a; 1 story y; 3 order b"),
        ("x\n```orders\na\n~~~\nb```\ny", "1 story x; 3 order a; 5 order b; 6 story y"),
        ("~~~ Orders\na\n~~~\ny", "2 order a; 4 story y"),
        ("x\n[spoiler][code][orders]a[/orders][/code][/spoiler]", "1 story x; 2 order a"),
        ("x\n```\n**[orders]**\na\n[/orders]\n```", "1 story x; 4 order a"),
        ("[quote][orders]a[/orders][/quote]\nb", "1 quoted a; 2 order b"),
        ("> [orders]\n> > a\nb", "1 quoted [orders]; 2 quoted a; 3 order b"),
        ('[quote="[GM] Jo"]a\n[quote]b[/quote]\nc[/quote]d', "1 quoted a; 2 quoted b; 3 quoted c; 3 order d"),
        ("<blockquote>a [s]b</blockquote>c", "1 quoted a b; 1 order c"),
        ("[quote]\n# a[/quote]\nb", "2 quoted a; 3 order b"),
        ("[quote]\n# [quote]a[/quote]\nb[/quote]", "2 quoted [quote]a[/quote]; 3 quoted b"),
        ("a [s]15[/s] 5 ~~6~~", "1 order a 5; 1 struck 15; 1 struck 6"),
        ("- <del>a\n# b\nc</del> d", "1 struck a; 2 struck # b; 3 order d; 3 struck c"),
        ("~~a\nb~~\nc", "1 struck a; 2 struck b; 3 order c"),
        ("x\n[s][orders]a[/orders][/s]", "1 story x; 2 struck a"),
        ("== A ==\n[h2]B[/h2]c", "1 heading A; 2 heading B; 2 order c"),
        ("## A\n- [b]# b[/b]\n#\n# c<br>d", "1 comment A; 2 comment b; 4 comment c; 4 order d"),
        ("# use [orders], [quote] or ~~\na", "1 comment use [orders], [quote] or ~~; 2 order a"),
    ],
)
def test_roles(text, lines):
    post = read_post(text)
    assert outline(post) == lines
    assert post.has_block == ("story" in lines)
    assert post.warnings == post.problems == []


@pytest.mark.parametrize(
    ("text", "lines", "warnings", "problems"),
    [
        ("x\n[orders]\na", "1 story x; 3 order a", [2], []),
        ("```orders\na", "2 order a", [1], []),
        ("a\n[/orders]", "1 order a", [], [2]),
        ("a\n[quote]b\nc", "1 order a; 2 quoted b; 3 quoted c", [], [2]),
        ("a\n[s]b\nc", "1 order a; 2 struck b; 3 struck c", [], [2]),
        ("~~a\nb", "1 struck a; 2 struck b", [], [1]),
        ("a[/quote]", "1 order a", [1], []),
    ],
)
def test_unmatched_marks(text, lines, warnings, problems):
    post = read_post(text)
    assert outline(post) == lines
    assert [warning.line for warning in post.warnings] == warnings
    assert [problem.line for problem in post.problems] == problems


NAMES = ["*Star* Guard", "[b]old", "A__B__C", "~~Ghost~~", "<s>", "R&amp;D", "''Ace''", "[quote]", "1. Korps"]


@pytest.mark.parametrize("name", [*NAMES, "_Straße_", "> Ace", "[b]x[/b]"])
@pytest.mark.parametrize("typed", [str, str.upper, lambda name: name.replace("[", "[\u200b")])
def test_a_name_that_looks_like_markup_survives(name, typed):
    post = read_post(f"- {typed(name)} builds **2 {typed(name)}**", [*NAMES, name])
    seen = typed(name).replace("\u200b", "")
    assert outline(post) == f"1 order {seen} builds 2 {seen}"
    assert post.problems == []


@pytest.mark.parametrize(
    ("name", "text", "lines"),
    [
        ("*", "* build 1 *", "1 order build 1 *"),
        ("-", "- build 1 -", "1 order build 1 -"),
        ("[*]", "[*]build 1 [*]", "1 order build 1 [*]"),
        ("[b]old", "[b]older[/b] [b]olds", "1 order older [b]olds"),
        ("[quote]", "build 1 [quote]\n[quote]a[/quote]", "1 order build 1 [quote]; 2 quoted a"),
        ("s]", "[s]a[/s]", "1 struck a"),
    ],
)
def test_a_name_does_not_disable_markup(name, text, lines):
    assert outline(read_post(text, [name])) == lines


def test_only_an_order_can_be_too_long():
    longest = "a" * limits.LINE_LENGTH
    post = read_post(f"{longest}a\n[orders]\n{longest}a\n{longest}\n[/orders]")
    assert [(line.number, line.role) for line in post.lines] == [(1, "story"), (4, "order")]
    assert [problem.line for problem in post.problems] == [3]


def test_too_many_orders_are_refused():
    most = "a\n" * limits.ORDER_LINES
    assert len(read_post(f"x[orders]{most}[/orders]").lines) == limits.ORDER_LINES + 1
    with pytest.raises(Refusal, match="1,000"):
        read_post(most + "a")


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("a # b # c", "a"),
        ("see post #12", "see post"),
        ("see A: B #why", "see A: B"),
        ("tell A: see #news # 4", "tell A: see #news # 4"),
        ("tell A # why: see", "tell A"),
        ('set motto = "we are # 1" # why', 'set motto = "we are # 1"'),
        ("see http://x.org/a#top # b", "see http://x.org/a#top"),
    ],
)
def test_where_a_comment_begins(text, kept):
    assert without_comment(text, Sandbox().game.context.engine.rulings.grammar) == kept


SCRAPS = [*"[]<>*_`'#>=\\-|&; \n\u200bİa", "~~", "```", "orders", "quote", "[s]", "[/", "&#55296;", "http://"]
posts = st.lists(st.sampled_from(SCRAPS)).map("".join)


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(posts | st.text(), st.lists(posts, max_size=3))
def test_any_post_is_read_into_clean_lines_or_refused(text, names):
    with suppress(Refusal):
        for line in read_post(text, names).lines:
            assert line.text.encode()
            assert line.text == " ".join(line.text.split())
