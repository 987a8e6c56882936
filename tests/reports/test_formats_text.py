"""Plain text: width, wrapping and alignment."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.reports.test_formats import everywhere
from turnwright.reports.formats import render
from turnwright.reports.model import Bullets, Code, Document, Item, Paragraph, Table


def lines_of(*blocks, footer=""):
    return render(Document("", blocks, footer=footer), "text").splitlines()


@settings(derandomize=True, deadline=None, database=None, max_examples=50)
@given(
    st.lists(st.sampled_from(["a", "1001-Q3", "well-nigh", "https://a.example/b-c"]), min_size=1, max_size=60)
)
def test_lines_fit_and_no_word_is_broken_or_lost(words):
    output = render(everywhere(" ".join(words)), "text")
    assert all(len(line) <= 100 and line == line.rstrip() for line in output.splitlines())
    copies = render(everywhere("ZZZ"), "text").count("ZZZ")
    found = [word.removesuffix(":") for word in output.split() if word[0].isalnum()]
    assert sorted(found) == sorted(words * copies)


def test_a_word_wider_than_the_page_stays_whole():
    word = "x" * 150
    assert word in lines_of(Paragraph(f"before {word} after"))
    assert lines_of(Table(["a", "b"], [[word, "c"]]))[-1].split() == [word, "c"]


def test_the_footers_hash_stays_on_one_line():
    head = "0123456789abcdef" * 4
    assert head in lines_of(footer=f"The head of the log, after two hundred events, was {head}")


def test_only_the_widest_column_wraps():
    lines = lines_of(Table(["Force", "Note"], [["The Third Home Fleet", "word " * 40]]))
    assert lines[2].startswith("The Third Home Fleet  word")
    assert lines[3].index("word") == lines[0].index("Note")


def test_columns_line_up_by_cells_not_characters():
    names = ["abcd", "東京", "Zoe\u0308s"]  # each four cells wide
    rows = lines_of(Table(["Name", "N"], [[name, "1"] for name in names]))[2:]
    assert len({row.removeprefix(name) for row, name in zip(rows, names, strict=True)}) == 1


def test_numbers_end_together_and_a_total_is_ruled_off():
    table = Table(["Entry", "Credits"], [["Taxes", "5"], ["Balance", "1,005"]], numeric={1}, bold={1})
    head, rule, taxes, second_rule, balance = lines_of(table)
    assert len(head) == len(taxes) == len(balance)
    assert second_rule == rule


def test_a_warning_stands_out_and_a_detail_is_indented():
    plain, warning, detail = lines_of(Bullets([Item("a"), Item("a", "why", "warning")]))
    assert plain != warning
    assert detail.index("why") > warning.index("a")


def test_code_is_neither_wrapped_nor_indented():
    template = ["power: Avalon", "", "  # " + "long  " * 30 + "line"]
    assert lines_of(Code("\n".join(template))) == template
