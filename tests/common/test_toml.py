from contextlib import suppress
from decimal import Decimal
from typing import Annotated, Literal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import Meta, Struct

from turnwright.common.problems import Problem, Refusal
from turnwright.common.structs import convert
from turnwright.common.toml import Document, parse_key, parse_value


class Area(Struct, frozen=True):
    low: int = 0
    high: int = 9

    def __post_init__(self):
        if self.low > self.high:
            raise ValueError("low is above high")


class Named(Struct, kw_only=True):
    name: Annotated[str, Meta(min_length=1, max_length=8)]


class Sheet(Named, kw_only=True):
    ratings: dict[str, Decimal] | None = None
    tax_rate: Annotated[Decimal, Meta(extra={"gt": 0, "le": 1})] | None = None
    level: Annotated[int, Meta(ge=0, le=5)] = 0
    kind: Literal["nation", "guild"] = "nation"
    open: bool = False
    at: tuple[int, int] = (0, 0)
    traits: frozenset[str] = frozenset()
    areas: tuple[Area, ...] = ()
    notes: Annotated[list[str], Meta(max_length=1)] | None = None


def problems(call, *arguments):
    with pytest.raises(Refusal) as refusal:
        call(*arguments)
    return refusal.value.problems


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("a = 0.1", {"a": Decimal("0.1")}),
        ("a\xa0=\xa01", {"a": 1}),
        ("a = “King’s Own” # it's “so”", {"a": "King’s Own"}),
        ("a = [‘O’Neil’, „B“]", {"a": ["O’Neil", "B"]}),
        ('a = "Half”', {"a": "Half"}),
        ('a = "The “Best”, Fleet"\n[b.“C D”]', {"a": "The “Best”, Fleet", "b": {"C D": {}}}),
        ("[code]\na = 1\n[/code]", {"a": 1}),
        ("[CODE]a = 1[/CODE]", {"a": 1}),
        ("```toml\na = 1\n```\n", {"a": 1}),
        ("[code]\na = 1", {"code": {"a": 1}}),
    ],
)
def test_what_editors_and_forums_do_is_forgiven(text, data):
    assert Document(text).data == data


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("b = 1,500", "write '1,500' without commas"),
        ("b = { c = 1,500 }", "write '1,500' without commas"),
        ("b = 1,5", "with a point"),
        ("b = 5%", "'5%' is no plain number"),
        ("b = Home Fleet", "text needs quotation marks around it: 'Home Fleet'"),
        ("b = [Green Fields]", "quotation marks"),
        ("b = True", "small letters"),
        ("b =", "a value is missing"),
        ('b = "Home', "never closed"),
        ("b = 'Home", "never closed"),
        ('b = """Home', "never closed"),
        ('b = "C:\\games"', "backslash"),
        ("Home Fleet = 1", "quotation marks around it: 'Home Fleet'"),
        ("[forces.Home Fleet]", "quotation marks around it: 'Home Fleet'"),
        ("b = { Small Warship = 1 }", "quotation marks around it: 'Small Warship'"),
        ("Épée = 1", "quotation marks around it: 'Épée'"),
        ("a = 2", "the key 'a' is given twice"),
        ("b = { c = 1, c = 2 }", "given twice"),
        ("[b", "closing ']'"),
        ("b: 1", "key = value"),
        pytest.param("b = " + "9" * 5000, "too large", id="digits"),
        pytest.param("b = 0x" + "f" * 5000, "too large", id="hexadecimal"),
        ("b = 1e99999999999999999999", "too large"),
        pytest.param("b." * 5000 + "b = 1", "nested", id="dotted"),
    ],
)
def test_a_syntax_error_has_its_line_and_cause(line, says):
    [problem] = problems(Document, f"a = “x”\n{line}\nz = 1\n")
    assert problem.line == 2
    assert says in problem.message


@pytest.mark.parametrize("depth", [30, 5000])
def test_deep_nesting_is_refused(depth):
    assert "nested" in problems(Document, "a = " + "[" * depth + "]" * depth)[0].message


PLACES = '''\
story = """
[forces]
name = 1"""  # name = 2
name = "A"
[forces."Home Fleet"]
batches = { Lancer = 4, 'a.b' = 1 }
pay . tax_rate = [
  1,  # ]
  { x = 2 },
]
[[areas]]
[[areas]]
risk = 1979-05-27 07:32:00
[areas.hub]
'''


@pytest.mark.parametrize(
    ("path", "line"),
    [
        (("name",), 4),
        (("forces",), 5),
        (("FORCES", "home  fleet", "batches", "a.b"), 6),
        (("forces", "Home Fleet", "pay", "Tax Rate"), 7),
        (("forces", "Home Fleet", "pay", "tax_rate", 1, "x"), 9),
        (("forces", "Home Fleet", "absent", 3), 5),
        (("areas", 0, "risk"), 11),
        (("areas", 1, "risk"), 13),
        (("areas", 1, "hub"), 14),
        (("absent",), None),
        ((), None),
    ],
)
def test_the_line_of_a_path(path, line):
    assert Document(PLACES).problem("why", *path) == Problem("why", line)


def test_a_sheet_is_read_however_its_keys_and_numbers_are_written():
    sheet = Document("""
        Name = "Aurelia"
        "Tax Rate" = 0.25
        level = 5.0
        kind = "Guild"
        at = [1, "-2"]
        traits = ["Green"]
        areas = [{ low = 2 }]
        ratings = { Trade = "500", ether = 1e3, odd = 0.50000000 }
    """).read(Sheet)
    assert sheet == Sheet(
        name="Aurelia",
        tax_rate=Decimal("0.25"),
        level=5,
        kind="guild",
        at=(1, -2),
        traits=frozenset({"Green"}),
        areas=(Area(low=2),),
        ratings={"Trade": 500, "ether": 1000, "odd": Decimal("0.5")},
    )
    assert type(sheet.level) is int
    assert str(sheet.ratings["ether"]) == "1000"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('ratings.trade = "lots"', "ratings.trade must be a number, not 'lots'"),
        ('ratings."a b" = true', 'ratings."a b" must be a number, not true'),
        ("ratings.a = nan", "ratings.a must be a number, not NaN"),
        ("ratings.a = -1e19", "ratings.a must be within ±1,000,000,000,000,000,000, not -1E+19"),
        ("ratings.a = 0.1234567", "ratings.a must have at most 6 decimals, not 0.1234567"),
        ("ratings = [1]", "ratings must be a table of keys and values, not a list"),
        ("tax-rate = 0", "tax-rate must be above 0, not 0"),
        ("level = 6", "level must be at most 5, not 6"),
        ("level = 1.5", "level must be a whole number, not 1.5"),
        ("levle = 1", "levle is not a known key; did you mean 'level'?"),
        ('NAME = "B"', "NAME is given twice, in two spellings"),
        ('kind = "cult"', "kind must be 'guild' or 'nation', not 'cult'"),
        ("open = 1", "open must be true or false, not 1"),
        ("at = [1]", "at must have 2 items, not 1"),
        ('traits = "Green"', "traits must be a list in square brackets, not 'Green'"),
        ("traits = [2001-01-01]", "traits[1] must be text in quotation marks, not a date or time"),
        ('notes = ["a", "b"]', "notes must have at most 1 item, not 2"),
        ("areas = [{}, { low = 10 }]", "areas[2]: low is above high"),
    ],
)
def test_a_fault_has_its_path_line_and_cause(line, message):
    assert problems(Document(f'name = "A"\n{line}').read, Sheet) == [Problem(message, 2)]


def test_all_faults_come_at_once():
    assert problems(Document("level = -1\n[[areas]]\nlow = []").read, Sheet) == [
        Problem("level must be at least 0, not -1", 1),
        Problem("areas[1].low must be a whole number, not a list", 3),
        Problem("name is missing"),
    ]


def test_data_from_json_needs_no_document():
    data = {"name": "A", "tax_rate": 0.1, "ratings": None}
    assert convert(data, Sheet) == Sheet(name="A", tax_rate=Decimal("0.1"))


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" 0.5 ", Decimal("0.5")),
        ("true", True),
        ("[2, 2]", [2, 2]),
        ("{ a = “b” }", {"a": "b"}),
        ("King's Own", "King's Own"),
        ("1001-Q3", "1001-Q3"),
    ],
)
def test_values(text, value):
    assert parse_value(text) == value


@pytest.mark.parametrize("text", ["", "[2, 2", "{ a }", '"open', "“open", '"a"\nb = 1'])
def test_malformed_values_blame_no_line(text):
    assert [problem.line for problem in problems(parse_value, text)] == [None]


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ('units."Small Warship".batch', ("units", "Small Warship", "batch")),
        (" units . Small Warship . batch ", ("units", "Small Warship", "batch")),
        ("units.“Mk. 2”", ("units", "Mk. 2")),
        ("units.King's Own.batch", ("units", "King's Own", "batch")),
        ("units.King’s Own.batch", ("units", "King’s Own", "batch")),
    ],
)
def test_keys(text, parts):
    assert parse_key(text) == parts


@pytest.mark.parametrize("text", ["", "a.", ".a", "a..b", 'a."b', "a.“b", 'a."b"c', "a=b", 'a.""'])
def test_malformed_keys(text):
    assert "is not a key" in problems(parse_key, text)[0].message


SCRAPS = [*"[]{},=.#\"'“”‘’\\\n \xa0a1", '"""', "name", "level = ", "areas", " = 1\n", "1e400", "[[a]]\n"]


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(st.lists(st.sampled_from(SCRAPS)).map("".join) | st.text())
def test_any_text_is_read_or_refused(text):
    for read in (lambda text: Document(text).read(Sheet), parse_value, parse_key):
        with suppress(Refusal):
            read(text)


def test_a_rules_fault_is_led_by_the_same_path_as_a_fault_of_type():
    document = Document('[[forces."Home Fleet".units]]\n[[forces."Home Fleet".units]]')
    (problem,) = document.problems(Refusal("it is too large"), "forces", "Home Fleet", "units", 1)
    assert str(problem) == 'line 2: forces."Home Fleet".units[2]: it is too large'
