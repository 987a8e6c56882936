"""Markdown in each format, read back by that format's own parser where there is one."""

import re

import bbcode
import mwparserfromhell
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.reports.formats import FORMATS, render
from turnwright.reports.model import Document, Picture
from turnwright.reports.prose import from_markdown, pictures_named

STORY = """\
## The *thaw*

War came **early, and *hard***, to [the Kettle](https://example.org/a_(b)).
It ~~ended~~ goes on: `send 5`.

### Losses

1. Ash
   - its fleet
2. Birch

> We shall
> return.

| Power | Ships |
| --- | --: |
| **Ash** | 4 |

***

![Our flag](flag.png)
"""
FLAG = Picture("", b"\x89PNG\r\n\x1a\n", "/api/flag", "flag.png")


def written(text, format, site=""):
    return render(Document("", from_markdown(text, {"flag.png": FLAG}.get)), format, site)


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        (
            "text",
            [
                "The thaw\n--------",
                "War came early, and hard, to the Kettle (https://example.org/a_%28b%29).\nIt ended",
                "1. Ash\n   - its fleet\n2. Birch",
                "> We shall\n> return.",
                "Ash        4",
                "[Picture: Our flag] https://site/api/flag",
            ],
        ),
        (
            "bbcode",
            [
                "[b]The [i]thaw[/i][/b]",
                "[b]early, and [i]hard[/i][/b], to [url=https://example.org/a_%28b%29]the Kettle[/url].",
                "[list=1]\n[*]Ash\n[list]\n[*]its fleet\n[/list]\n[*]Birch\n[/list]",
                "[quote]We shall\nreturn.[/quote]",
                "[td][b]Ash[/b][/td][td][right]4[/right][/td]",
                "[img]https://site/api/flag[/img]",
            ],
        ),
        (
            "wiki",
            [
                "== The ''thaw'' ==",
                "=== Losses ===",
                "[https://example.org/a_%28b%29 the Kettle].<br />It <s>ended</s>",
                "# Ash\n#* its fleet\n# Birch",
                "<blockquote>\nWe shall<br />return.\n</blockquote>",
                "[[File:flag.png|",
            ],
        ),
        (
            "html",
            [
                "<h2>The <em>thaw</em></h2>",
                "<strong>early, and <em>hard</em></strong>",
                '<a href="https://example.org/a_%28b%29"',
                "<code>send 5</code>",
                '<ol start="1">',
                "<blockquote>",
                '<img src="data:image/png;base64,iVBORw0KGgo=" alt="Our flag">',
            ],
        ),
    ],
)
def test_each_format_has_its_own_markup(format, expected):
    text = written(STORY, format, "https://site")
    assert [each for each in expected if each not in text] == []


def test_markdown_comes_out_meaning_what_it_meant():
    parser = MarkdownIt("commonmark", {"breaks": True}).enable(["table", "strikethrough"])
    assert parser.render(written(STORY, "markdown")) == parser.render(STORY.replace("(b)", "%28b%29"))


def test_a_heading_with_nothing_under_it_and_a_table_with_no_rows_are_kept():
    assert "Fin" in written("# Fin", "text")
    assert "Ships" in written("| Ships |\n| --- |", "text")


@pytest.mark.parametrize(
    "address", ["javascript:alert(1)", "data:text/html,x", "ftp://x", "//x", "/k/1", "x"]
)
def test_only_a_safe_link_is_a_link(address):
    text = f"[a]({address}) ![b]({address}) <{address}>"
    assert "href" not in written(text, "html")
    assert "[url" not in written(text, "bbcode")


def test_a_bare_address_is_a_link_and_a_picture_elsewhere_is_only_linked():
    page = written("See https://example.org/x. ![a map](https://example.org/m.png)", "html")
    assert re.findall(r'href="(.*?)"', page) == ["https://example.org/x", "https://example.org/m.png"]
    assert "<img" not in page


PIECES = [
    "<script>",
    "[url=x]",
    "[",
    "]",
    "b]",
    "`",
    "*",
    "**",
    "{{a}}",
    "{",
    "\n",
    "\n\n",
    "> ",
    "- ",
    "# ",
    " ",
]
PIECES += ["[x](y)", "[x](http://a/]'\"<)", "!", "&#27;", "&lt;script>", "@everyone", "|", "a"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_whatever_is_written_brings_in_no_markup_of_its_own(text):
    out = {format: written(text, format) for format in FORMATS}
    assert "\x1b" not in "".join(out.values())
    assert "<script" not in out["html"] + MarkdownIt().render(out["markdown"])
    assert "@everyone" not in out["markdown"]
    assert not mwparserfromhell.parse(re.sub(r"(?s)<pre>.*?</pre>", "", out["wiki"])).filter_templates()
    links = [token[2] for token in bbcode.Parser().tokenize(out["bbcode"]) if token[:2] == (1, "url")]
    assert all(link["url"].startswith("http://a/") for link in links)


def test_text_is_never_dropped_for_being_nested_deep():
    assert "deep" in written("- " * limits.MARKDOWN_DEPTH + "deep", "text")
    assert "deep" in written("*" * 5_000 + "deep" + "*" * 5_000, "text")
    with pytest.raises(Refusal, match=r"line 3.*nested at most"):
        from_markdown("a\n\n" + "> " * 500 + "deep")


@pytest.mark.parametrize(
    "text",
    [
        ("|a" * 100 + "\n" + "|-" * 100 + "\n" + "a\n" * 100 + "\n") * 150,
        f"{'[a] ' * 30}\n\n[a]: https://example.org/{'a' * 40_000}",
        f"{'![a] ' * 30}\n\n[a]: https://example.org/{'a' * 40_000}",
        "[" + "a\n" * 30 + f"](https://example.org/{'a' * 40_000})",
    ],
    ids=["short rows", "references", "pictures", "a link of many lines"],
)
def test_a_short_text_cannot_make_a_vast_document(text):
    with pytest.raises(Refusal, match=r"line \d.*at most"):
        from_markdown(text)


def test_pictures_are_listed_with_their_lines():
    named = pictures_named("a\n\n![](<my flag.png>) ![](https://x/y.png)\n\n`![](no.png)`")
    assert [(each.address, each.line) for each in named] == [("my flag.png", 3)]
