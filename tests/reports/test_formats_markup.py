"""Users' text stays text: a real parser finds the same structure around it as around a harmless word."""

import re
from base64 import b64encode
from hashlib import sha256
from html import unescape
from html.parser import HTMLParser

import bbcode
import mwparserfromhell
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mwparserfromhell.nodes import Heading, HTMLEntity, Tag, Text

from tests.reports.test_formats import everywhere
from turnwright.reports.formats import printable, render
from turnwright.reports.model import Bullets, Code, Document, Facts, Item, Paragraph, Section, Table

HARMLESS = "ZZZ"
AWKWARD = [
    *["*a*", "**a**", "_a_", "a__b__c", "`a`", "```", "~~~~", "~a~", "||a||", "a|b", "a\\|b", "a\\", "\\*"],
    *["# a", "a #", "> a", "- a", "+ a", "* a", "1. a", "2)", "---", "----", "===", ":-:", "- - -", "-50"],
    *["[a](b)", "![a](b)", "[a]: b", "<http://a.example>", "http://a.example", "mailto:a@b.example"],
    *["<b>a</b>", "<script>a</script>", "<!-- a", "</pre>", "</title>", "<nowiki>", "&amp;", "&#65;", "&lt"],
    *["[b]a[/b]", "[/code]", "[ /B ]", "[*]", "[url=a]b[/url]", "[/td][/tr]", "[", "@everyone", "<@123>"],
    *["[[a]]", "{{a}}", "{|", "|}", "|-", "a!!b", "''a''", "'a'", "'", "== a ==", "; a : b", "__NOTOC__"],
    *["O'Neill & Søn, Ltd.", "東京", "{}", "{title}"],
]


class Reading(HTMLParser):
    """The tags that a parser found, and the text with a NUL where each of them stood."""

    def __init__(self, html=""):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attrs=()):
        self.tags.append((tag, dict(attrs)))
        self.text += "\0"

    def handle_endtag(self, tag):
        self.handle_starttag(f"/{tag}")

    def handle_data(self, data):
        self.text += data

    handle_comment = handle_pi = handle_starttag

    def names(self):
        return [tag for tag, _ in self.tags]


def read_markdown(source):
    return Reading(MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source))


def read_bbcode(source):
    parser, reading = bbcode.Parser(), Reading()
    for tag in ("table", "tr", "td", "right", "img", "size"):
        parser.add_simple_formatter(tag, "")
    for kind, name, _, text in parser.tokenize(source):
        if kind == parser.TOKEN_TAG_START:
            reading.handle_starttag(name)
        elif kind == parser.TOKEN_TAG_END:
            reading.handle_endtag(name)
        else:
            reading.handle_data(text)
    return reading


def read_wiki(source):
    reading = Reading()

    def visit(code):
        for node in code.nodes:
            if isinstance(node, Text | HTMLEntity):
                reading.handle_data(str(node) if isinstance(node, Text) else node.normalize())
            elif isinstance(node, Heading):
                reading.handle_starttag(f"h{node.level}")
                visit(node.title)
            elif isinstance(node, Tag) and node.tag == "pre":  # MediaWiki decodes references here too
                reading.handle_starttag("pre")
                reading.handle_data(re.sub(r"&#?\w+;", lambda found: unescape(found[0]), str(node.contents)))
            elif isinstance(node, Tag):
                reading.handle_starttag(str(node.tag), [(str(a.name), str(a.value)) for a in node.attributes])
                visit(node.contents)
            else:
                reading.handle_starttag(type(node).__name__)

    visit(mwparserfromhell.parse(source))
    return reading


READERS = {"markdown": read_markdown, "bbcode": read_bbcode, "wiki": read_wiki, "html": Reading}
every_markup = pytest.mark.parametrize("format", READERS)


def read(document, format):
    return READERS[format](render(document, format))


def assert_stays_text(text, format):
    for build in (everywhere, lambda text: Document("", [Code(f"{text}\n  {text}")])):
        found, control = read(build(text), format), read(build(HARMLESS), format)
        assert found.tags == control.tags
        assert found.text.replace("\u200b", "") == control.text.replace(HARMLESS, text)


@every_markup
@pytest.mark.parametrize("text", AWKWARD)
def test_awkward_text_stays_text_in_every_position(format, text):
    assert_stays_text(text, format)


@every_markup
@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(
    st.lists(st.sampled_from(AWKWARD) | st.sampled_from("\\`*_~[]()<>&#!|{}'=-+:;.@ a1é\t\x1b"), max_size=6)
)
def test_any_mixture_of_markup_stays_text(format, pieces):
    if text := printable("".join(pieces)).strip():
        assert_stays_text(text, format)


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("markdown", {"h1": 1, "h2": 1, "h3": 1, "li": 2, "tr": 3, "strong": 3, "pre": 1}),
        ("bbcode", {"list": 1, "*": 2, "tr": 3, "td": 6, "right": 3, "code": 1}),
        ("wiki", {"h1": 1, "h2": 1, "h3": 1, "li": 2, "table": 2, "th": 3, "td": 5, "b": 2, "pre": 1}),
        ("html", {"h1": 1, "h2": 1, "h3": 1, "li": 2, "tr": 3, "dt": 1, "dd": 1, "pre": 1}),
    ],
)
def test_blocks_become_the_formats_own_structures(format, expected):
    blocks = [
        Facts([("Treasury", "40")]),
        Bullets([Item("build", "started"), Item("move")]),
        Table(["Entry", "Credits"], [["Taxes", "40"], ["Balance", "40"]], numeric={1}, bold={1}),
        Code("turn: 1001-Q4"),
    ]
    names = read(Document("Avalon", [Section("Home", [Section("Accounts", blocks)])]), format).names()
    assert {tag: names.count(tag) for tag in expected} == expected


@every_markup
def test_indented_lines_do_not_become_code(format):
    indented, flush = (Document("", [Paragraph(f"{space}a\n\n{space}b")]) for space in ("     ", ""))
    assert read(indented, format).tags == read(flush, format).tags
    assert format != "wiki" or not re.search("^ ", render(indented, format), re.MULTILINE)


@pytest.mark.parametrize("mention", ["@everyone", "@here", "<@123>", "<@&123>"])
def test_markdown_mentions_nobody(mention):
    for document in (everywhere(mention), Document("", [Code(f"``` {mention}")])):
        assert mention not in render(document, "markdown")


@pytest.mark.parametrize(
    ("format", "markup"),
    [
        *(("markdown", markup) for markup in ["||a||", "~a~", "https://a.example", "www.a.example"]),
        *(("wiki", markup) for markup in ["~~~", "__NOTOC__", "ISBN 0306406152", "RFC 2045", "-{a}-"]),
    ],
)
def test_markup_that_these_parsers_do_not_know_is_broken_up_too(format, markup):
    assert markup not in render(everywhere(markup), format)


def test_the_page_allows_nothing_but_its_own_style():
    page = render(everywhere("x"), "html")
    reading = Reading(page)
    [policy] = [attrs["content"] for _, attrs in reading.tags if "http-equiv" in attrs]
    [style] = re.findall("<style>(.*)</style>", page, re.DOTALL)
    assert "default-src 'none'" in policy
    assert f"style-src 'sha256-{b64encode(sha256(style.encode()).digest()).decode()}'" in policy
    assert not any({"src", "href", "style"} & attrs.keys() for _, attrs in reading.tags)


def test_the_pages_header_cells_say_what_they_head():
    reading = read(Document("", [Table(["Entry", "Credits"], [["Taxes", "40"]])]), "html")
    assert [attrs["scope"] for tag, attrs in reading.tags if tag == "th"] == ["col", "col", "row"]
