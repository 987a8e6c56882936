"""What holds for every format."""

import msgspec
import pytest

from turnwright.reports.formats import FORMATS, SUFFIXES, printable, render
from turnwright.reports.model import Bullets, Code, Document, Facts, Item, Paragraph, Section, Table

every_format = pytest.mark.parametrize("format", FORMATS)

CONTROLS = "\x00\x07\x1b\r\x7f\x85\x9b\u2028\u202e\u2066\ud800"


def everywhere(text: str) -> Document:
    """A document with this text in every position but code."""
    tones = ("plain", "warning", "quiet")
    blocks = [
        *(Paragraph(text, tone) for tone in tones),
        Facts([(text, text)] * 2),
        Bullets([Item(text, text, tone) for tone in tones]),
        Table([text] * 3, [[text] * 3] * 2, numeric={1}, bold={1}),
        Paragraph(f"{text}\n{text}\n\n{text}"),
        Paragraph(f"{text}\n{text}", "warning"),
        Facts([("", text), (text, f"{text}\n{text}")]),
        Table([text, text], [[f"{text}\n{text}", ""]] * 2, bold={0}),
        Bullets([Item(f"{text}\n{text}")]),
    ]
    return Document(text, [Section(text, [Section(text, [Section(text, blocks)])])], text, text)


def test_each_format_has_a_suffix_of_its_own():
    assert len({SUFFIXES[format] for format in FORMATS}) == len(FORMATS)


def test_a_document_survives_json():
    document = Document("Title", [Section("A", [Table(["n"], [["1"]], numeric=range(1)), Code("x")])])
    assert msgspec.json.decode(msgspec.json.encode(document), type=Document) == document


def test_printable_replaces_controls_and_keeps_writing():
    writing = "Zoë 東京 می\u200cخواهم 👩\u200d🚀\n"
    assert printable(writing) == writing
    assert printable(CONTROLS) == "\ufffd" * len(CONTROLS)
    assert printable("a\tb\r\nc") == "a b\nc"


@every_format
def test_controls_never_reach_the_output(format):
    for document in (everywhere(CONTROLS), Document("", [Code(CONTROLS)])):
        assert not set(CONTROLS) & set(render(document, format))


@every_format
@pytest.mark.parametrize("document", [everywhere("x"), Document("", [Paragraph("x\n\n")]), Document("", [])])
def test_the_output_ends_with_one_newline(format, document):
    output = render(document, format)
    assert output == output.rstrip() + "\n"


@every_format
def test_empty_blocks_leave_no_trace(format):
    empty = [Table(["Name"], []), Bullets([]), Facts([]), Paragraph(" \n"), Code("")]
    padded = [Section("Outer", [Section("Inner", empty)]), Paragraph("Peace"), *empty]
    assert render(Document("T", padded), format) == render(Document("T", [Paragraph("Peace")]), format)


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "html"])
def test_a_document_with_no_title_has_no_heading(format):
    assert render(Document("", [Paragraph("Done.")]), format) == "Done.\n"


@every_format
@pytest.mark.parametrize(
    "text",
    ["St. Ives", "1001-Q3", "+2 Armor, -Mobility", "50%", "(50 credits)", "Côte d'Azur", 'the "Iron" Duke'],
)
def test_ordinary_text_is_literal_in_the_source(format, text):
    plain = "Z" * len(text)  # as wide, since a layout may depend on that
    control = render(everywhere(plain), format)  # a page's styles may hold the text too
    assert render(everywhere(text), format).count(text) == control.count(plain) + control.count(text)


@pytest.mark.parametrize("format", [format for format in FORMATS if format != "html"])
@pytest.mark.parametrize("text", ["Smith & Sons", "R&D", "3 < 4", "3 * 4", "iron_ore", "the Kings'"])
def test_what_only_resembles_markup_is_literal_too(format, text):
    assert text in render(Document("", [Paragraph(text)]), format)
