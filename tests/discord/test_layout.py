"""Documents, laid out for a phone and cut into messages."""

import io
import re
from itertools import islice

from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from turnwright.discord import messages
from turnwright.discord.messages import messages_of
from turnwright.discord.replies import Button, Reply
from turnwright.reports.model import Code, Document, Paragraph, Picture, Section, Table


def texts(*blocks):
    return [each.text for each in messages_of(Reply.saying(*blocks))]


def png(side):
    with io.BytesIO() as file:
        Image.effect_noise((side, side), 99).save(file, "PNG")
        return file.getvalue()


def test_a_narrow_table_keeps_its_columns():
    table = Table(["Stock", "Held"], [["credits", "1,200"], ["ether", "5"]], numeric=[1])
    assert texts(table) == ["```\nStock     Held\ncredits  1,200\nether        5\n```"]


def test_a_wide_table_is_listed_row_by_row():
    rows = [["Home Fleet", "Aurelia Prime", "", "4 Lancer"], ["*Raiders*", "The Rift", "2", "1 Scout"]]
    assert texts(Table(["Force", "At", "Losses", "Units"], rows)) == [
        "**Home Fleet:** At Aurelia Prime · Units 4 Lancer\n"
        "**\\*Raiders\\*:** At The Rift · Losses 2 · Units 1 Scout"
    ]


def test_text_in_a_code_block_cannot_end_it():
    (text,) = texts(Code("a\n```\n@everyone `````"))
    assert text.count("```") == 2
    assert "@everyone" not in text


@given(
    st.lists(
        st.tuples(
            st.sampled_from([Paragraph, Code]),
            st.sampled_from(["a ", "😀", "b\n", "*", "c"]),
            st.integers(1, 1300),
        ),
        min_size=1,
        max_size=4,
    )
)
def test_every_message_fits_closes_its_code_and_nothing_is_lost(pieces):
    blocks = [Section("Title", [kind(unit * times)]) for kind, unit, times in pieces]
    written = texts(*blocks)
    for text in written:
        assert len(text.encode("utf-16-le")) <= 4_000
        assert text.count("```") % 2 == 0
        assert not text.endswith("\\")
    wanted = "".join("Title" + unit * times for _, unit, times in pieces)
    assert re.sub(r"[\s\\`#\u200b]", "", "".join(written)) == re.sub(r"\s", "", wanted)


def test_a_long_run_of_backslashes_is_cut_between_its_escapes():
    assert len(list(islice(messages._pieces("\\" * 8_000), 100))) == 5  # so that a fault cannot hang the test
    for lead in ("", "+"):
        counts = [each.count("\\") for each in texts(Paragraph(lead + "\\" * 3_999))]
        assert sum(counts) == 2 * 3_999
        assert [count % 2 for count in counts] == [0] * 5


def test_a_picture_follows_its_text_and_the_buttons_come_last():
    one, two, button = png(4), png(5), Button("Ready", "ready")
    reply = Reply.saying(
        "Before", Picture("One", one), Section("Part", [Picture("Two", two)]), "After", buttons=[button]
    )
    assert [
        (each.text.strip(), [file.data for file in each.files], list(each.buttons))
        for each in messages_of(reply)
    ] == [
        ("Before\n\n-# Picture: One", [one], []),
        ("### Part\n-# Picture: Two", [two], []),
        ("After", [], [button]),
    ]


def test_a_picture_that_is_too_large_is_made_smaller(monkeypatch):
    monkeypatch.setattr(messages, "FILE_BYTES", 3_000)
    ((file,),) = (each.files for each in messages_of(Reply.saying(Picture("Map", png(100)))))
    assert len(file.data) <= 3_000
    assert Image.open(io.BytesIO(file.data)).width in (50, 25)


def test_a_very_long_report_is_cut_short_and_attached_whole():
    report = Document("Report", [Paragraph(f"Line {number} " + "word " * 100) for number in range(100)])
    sent = messages_of(Reply(report))
    assert len(sent) == messages.MOST_MESSAGES
    assert b"Line 99" in sent[-1].files[0].data
