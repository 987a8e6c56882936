import re
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.formulas import Formula, Undefined, work_out
from turnwright.formulas.functions import FUNCTIONS


class Figures:
    """Every name is 7 unless given, and every die shows its highest face."""

    def __init__(self, **figures):
        self.figures, self.rolls = figures, []

    def value(self, reference):
        return Decimal(self.figures.get(reference.name.replace(" ", "_"), 7))

    def roll(self, number, pool):
        self.rolls.append(number)
        return pool.total([pool.sides] * pool.number + [1] * pool.number)


def value(text, **figures):
    return work_out(Formula(text), Figures(**figures)).value


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 + 3 * 4", "14"),
        ("=(2 + 3) × 4 ÷ 8 − 1", "1.5"),
        ("10 - 4 - 3", "3"),
        ("-2^2", "4"),
        ("2^3^2", "64"),
        ("2^-1", "0.5"),
        (".5 * 4", "2"),
        ("0.1 + 0.2 = 0.3", "1"),
        ("200 * 7.5%", "15"),
        ("x% * 100", "7"),
        ("1 / 3", "0.333333"),
        ("2 / 3", "0.666667"),
        ("FLOOR(1 / 3 * 3)", "1"),
        ("FLOOR(4.35 * 100)", "435"),
        ("ROUND(2.5)", "3"),
        ("ROUND(-2.5, 0)", "-3"),
        ("round(1.005, 2)", "1.01"),
        ("ROUND(1250, -2)", "1300"),
        ("ROUNDUP(-1.21, 1)", "-1.3"),
        ("ROUNDDOWN(-1.29, 1)", "-1.2"),
        ("TRUNC(-8.9)", "-8"),
        ("INT(-8.9)", "-9"),
        ("FLOOR(-2.5)", "-3"),
        ("FLOOR(-2.5, -2)", "-2"),
        ("FLOOR(17, 5)", "15"),
        ("CEILING(-2.5, 2)", "-2"),
        ("CEILING(0.234, 0.01)", "0.24"),
        ("MOD(-3, 2)", "1"),
        ("MOD(3, -2)", "-1"),
        ("MAX(0,100)", "100"),
        ("MIN(3, x, 5) + MEDIAN(0, 12, 10) + SUM(1, 2) + AVERAGE(1, 2)", "17.5"),
        ("ROUND(x * 1,5; 0)", "11"),
        ("IF(x > 7, 1)", "0"),
        ("IF(x <> 7, 1 / 0, 2)", "2"),
        ("IFS(x < 5, 1, x < 10, 2, TRUE, 3)", "2"),
        ("IFERROR(1 / 0, 9)", "9"),
        ("CHOOSE(2.9, 10, 20, 30)", "20"),
        ("AND(x >= 7, NOT(0)) + OR(FALSE, x == 8) + (x != 1)", "2"),
        ("FLOOR(SQRT(49)) + FLOOR(27^(1/3)) + FLOOR(LOG(1000)) + FLOOR(LOG(8, 2))", "16"),
        ("MIN(x * 1000, 1,500)", "1500"),
        ("MAX(1,500, x)", "1500"),
        ("MIN(x * 1E6, 1,250,000)", "1250000"),
        ("MIN(x*1000,1,000)", "1000"),
        ("IF(x * 300 > 1,500, 20, 0)", "20"),
        ("FLOOR(4000, 1,500)", "3000"),
        ("ROUND(x * 1,000)", "7000"),
        ("x * 1,500.5 + (2,000)", "12503.5"),
        ("IF(x>5,100,200) + IF(x > 9,100,200)", "300"),
        ("MIN(x*200,100) + MAX(100,200,300) + MIN(100,200)", "500"),
        ("MAX(0, MIN(x,100))", "7"),
        ("1E3 + 2.5e+2 + 5E-1", "1250.5"),
        ("0.3333333333 * 3", "1"),
        ("INT(SQRT(20) * SQRT(20)) + INT(SQRT(2) * SQRT(8)) + CEILING(SQRT(3)^2)", "27"),
        ("INT(EXP(LN(x))) + ROUNDUP(LN(EXP(3))) + INT((5^(1/3))^3) + INT(10^LOG10(x))", "22"),
        ("(SQRT(8) = 2 * SQRT(2)) + MOD(SQRT(18), SQRT(2)) + SIGN(SQRT(8) - 2 * SQRT(2))", "1"),
        ("ROUND(SQRT(2.5) * SQRT(2.5))", "3"),
        ("INT(SQRT(1E12 - 0.000001))", "999999"),
        ('7 + IFERROR(1 / 0,) + IF(x,,5) + SUM(1,,2) + ROUND(2.4,) + IFERROR(1 / 0, "")', "12"),
        ("MROUND(69, 5) + MROUND(1.3, 0.2) + MROUND(-10, -3) + MROUND(x, 0)", "62.4"),
        ("EXP(1)", "2.718282"),
        ("PI()", "3.141593"),
        ("TANH(0.5)", "0.462117"),
        ("SWITCH(x, 1, 1 / 0, 7, 20, 30) + SWITCH(x, 1, 10, 3)", "23"),
        ("EVEN(1.5) + EVEN(-1) + ODD(2) + ODD(0) + ODD(-1.5) + QUOTIENT(-10, 3)", "-2"),
        ("ISEVEN(2.5) + ISODD(-3) + XOR(1, 1, 1) + ISERROR(1 / 0) + TRUE() + FALSE()", "5"),
        ("PRODUCT(2, {3, 4}) + SUMSQ(3, 4) + INT(GEOMEAN(4, 9)) + FACT(5) + POW(2, 3)", "183"),
        ("FLOOR.MATH(-5.5, 2, -1) + _xlfn.CEILING.MATH(24.3, 5) + CEILING.MATH(-5.5, , 1)", "15"),
        ("LOOKUP(x, {0, 7, 50}, {1, 2, 1 / 0}) + LOOKUP(6.9, {0, 10; 7, 20; 50, 30})", "12"),
        ("LOOKUP(2000, {0,100,500}, {1,2,3})", "3"),
        ("LOOKUP(1200, {0, 1,000, 5,000}, {1, 2, 3})", "2"),
        ("VLOOKUP(x,{0,10%;5,25%;10,40%},2,TRUE) + HLOOKUP(5, {1, 5; 2, 3}, 2, FALSE)", "3.25"),
        ("VLOOKUP(x; {0\\1,5;5\\2,5}; 2) + VLOOKUP(x; {0;1|5;2}; 2)", "4.5"),
        ("XLOOKUP(x, {10, 5, 0}, {1, 2, 3}, , -1) + XLOOKUP(x, {10, 5}, {1, 2}, 0, 1)", "3"),
        ("XLOOKUP(x, {1, 2}, {1, 2}, 9) + IFNA(MATCH(x, {1, 2}, 0), 4)", "13"),
        (
            "INDEX({5, 6, 8}, MATCH(x, {0, 5, 10})) + INDEX({1, 2; 3, 4}, 2, 1) + MATCH(x, {9, 8, 2}, -1)",
            "11",
        ),
        ("LARGE({1, x, 3}, 2) + SMALL({4, x}, 1) + SUMPRODUCT({1, 2}, {x, 10})", "34"),
        ("{=+[@Gold] + Nations[@[War weariness]]}", "14"),
        ("4d6kh3 + 2d20kl1 + d% + 2d6! + 4dF + df + (d6!=6)", "163"),
        ("SQRT(2)", "1.414214"),
        ("POWER(1.0001, 10000)", "2.718146"),
        ("2d6 + D20 + RANDBETWEEN(-2, 3)", "35"),
        ("war weariness + [war weariness] + war_weariness", "21"),
        ('COUNT(Men-at-Arms) + count( "King\'s Road (old)" )', "14"),
    ],
)
def test_a_formula_comes_to_what_a_spreadsheet_gives(text, expected):
    assert value(text) == Decimal(expected)
    assert Formula(text).doubts == ()


@pytest.mark.parametrize(
    ("text", "says", "meanwhile"),
    [
        ("MIN(x*1000,1,500)", "write 1500 for one number, or '1, 500'", "1500"),
        ("IF(x > 1,500, 20)", "the comma in 1,500", "500"),
        ("IF(x > 5, 100,200)", "the comma in 100,200", "100"),
        ("SUM(x,100,200)", "the comma in 100,200", "307"),
        ("AVERAGE(x, 1,501)", "the comma in 1,501", "169.666667"),
        ("ROUND(3000/1,500)", "the comma in 1,500", "2"),
        ("MIN(x, 2,5)", "write 2.5 for one number", "2"),
        ("MAX(x, 1,05)", "write 1.05 for one number", "7"),
        ("MIN(x; 1,500)", "write 1500 or 1,5", "1.5"),
        ("MIN(x; 2.000)", "write 2000 or 2", "2"),
    ],
)
def test_a_comma_with_two_readings_is_in_doubt(text, says, meanwhile):
    assert says in Formula(text).doubts[0]
    assert value(text) == Decimal(meanwhile)


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("", "empty"),
        ("people *", "missing after 'people *'"),
        ("(1 + 2", "never closed"),
        ("1 + 2)", "never opened"),
        ("2 people", "to multiply, write *"),
        ("FLOR(2)", "did you mean 'FLOOR'"),
        ("IF(1)", "IF(test, then, otherwise)"),
        ("IFS(1, 2, 3)", "IFS is given 3"),
        ("0 < x < 5", "AND(0 < x, x < 5)"),
        ("x > 1 AND y > 2", "write AND(test, test, ...)"),
        ("IF(x>1,500,100,0)", "the comma in 1,500"),
        ("SUM(A1:A5)", "A1:A5 points into a spreadsheet"),
        ("$B$2 * 2", "$B$2 points into a spreadsheet"),
        ('IF(x = "Winter", 1, 0)', "has no text"),
        ("LOOKUP(x, bands, 2)", "written out in braces"),
        ("VLOOKUP(x; {0,1;10,2}; 2)", "only one column"),
        ("VLOOKUP(x, {0, 1; 10}, 2)", "differ in length"),
        ("ABS({1, 2})", "is for a look-up"),
        ("1E999", "exponent past the limit"),
        ("d6!>4", "do not agree"),
        ("1,5 * x", "write 1500, or 1.5"),
        ("7 % 2", "MOD(a, b)"),
        ("YEAR(3)", "write YEAR()"),
        ("gold.__class__", "'.' has no meaning"),
        ("__import__('os')", "there is no function"),
        ("101d6", "1 to 100 dice"),
        (f"{limits.AMOUNT + 1}", f"'{limits.AMOUNT + 1}' is past the limit"),
        ("+".join(["d6"] * 11), "at most 10 rolls"),
        ("(" * 31 + "1" + ")" * 31, "at most 30 deep"),
        ("1+" * 500 + "1", "at most 1,000 characters"),
    ],
)
def test_a_slip_is_named(text, says):
    with pytest.raises(Refusal, match=re.escape(says)):
        Formula(text)


@pytest.mark.parametrize(
    "text",
    [
        "1 / (x - 7)",
        "MOD(1, 0)",
        "0^-1",
        "SQRT(-1)",
        "LN(0)",
        "LOG(5, 1)",
        "9^9^9^9",
        f"{limits.AMOUNT} * 2",
        "CHOOSE(0, 1)",
        "IFS(FALSE, 1)",
        "FLOOR(2, -1)",
        "RANDBETWEEN(2, 1)",
        "SWITCH(x, 1, 2)",
        "EXP(1000)",
        "FACT(1E9)",
        "IFNA(1 / 0, 2)",
        "LOOKUP(x, {10, 20}, {1, 2})",
        "LOOKUP(x, {0, 20, 5}, {1, 2, 3})",
        "LOOKUP(x, {0, 20}, {1, 2, 3})",
        "VLOOKUP(x, {0, 1; 5, 2}, 2, FALSE)",
        "VLOOKUP(x, {0, 1; 5, 2}, 3)",
        "XLOOKUP(x, {0, 5}, {1, 2}, , 0)",
    ],
)
def test_some_formulas_have_no_value(text):
    with pytest.raises(Undefined):
        value(text)


def test_the_longest_and_the_deepest_formulas_are_worked_out():
    assert value("1+" * 499 + "1") == 500
    assert value("-" * 999 + "1") == -1
    assert value("ABS(1=1+1*1^-" * 30 + "1" + ")" * 30) == 0


def test_the_working_has_the_values_filled_in():
    worked = work_out(Formula("IF(food < 0, people - food, farms)"), Figures(food=-2, people=20))
    assert str(worked) == "IF(food < 0, people - food, farms) = IF(-2 < 0, 20 - (-2), farms) = 22"
    assert str(work_out(Formula("people"), Figures(people=2000))) == "people = 2,000"
    assert str(work_out(Formula("5"), Figures())) == "5"


def test_a_roll_that_is_skipped_shifts_no_other():
    scope = Figures()
    work_out(Formula("IF(FALSE, d6, 0) + d8"), scope)
    assert scope.rolls == [2]


WORDS = [
    *"()+-*/^%,;<>=[]{}|!. ",
    "MIN(",
    "500",
    "000",
    "E3",
    "<=",
    "x",
    "d6",
    "0",
    "1",
    "2.5",
    "999999999999",
    "COUNT(",
    "YEAR(",
]
NUMBERS = st.sampled_from(["0", "1", "-1", "0.5", "-2.5", "0.000001", "999999999999", "1/3", "x", "3d6"])
SOUND = st.recursive(
    NUMBERS,
    lambda inner: st.one_of(
        st.tuples(inner, st.sampled_from("+-*/^<="), inner).map(lambda t: f"({t[0]}){t[1]}({t[2]})"),
        st.sampled_from(sorted(FUNCTIONS)).flatmap(
            lambda name: st.lists(
                inner | st.sampled_from(["", "{1, 2}", "{0, 1; 5, 2}"]),
                min_size=FUNCTIONS[name].counts.start,
                max_size=FUNCTIONS[name].counts.start + 2,
            ).map(lambda parts: f"{name}({', '.join(parts)})")
        ),
    ),
    max_leaves=8,
)


@settings(max_examples=400)
@given(st.text(max_size=30) | st.lists(st.sampled_from(WORDS), max_size=14).map("".join) | SOUND)
def test_any_text_is_refused_or_undefined_or_within_the_limits(text):
    try:
        result = value(text)
    except (Refusal, Undefined):
        return
    assert abs(result) <= limits.AMOUNT
    assert result == round(result, limits.DECIMALS)


SUMS = st.recursive(
    st.integers(-99, 99).map(lambda n: (f"{n / 10}", Fraction(n, 10), 3)),
    lambda inner: st.tuples(inner, st.sampled_from("+-*"), inner).map(lambda t: _joined(*t)),
    max_leaves=6,
)


def _joined(left, sign, right):
    """Written with only the brackets that it needs."""
    rank = 2 if sign == "*" else 1
    text = f"{left[0] if left[2] >= rank else f'({left[0]})'} {sign} "
    text += right[0] if right[2] > rank else f"({right[0]})"
    return text, {"+": left[1] + right[1], "-": left[1] - right[1], "*": left[1] * right[1]}[sign], rank


@given(SUMS)
def test_arithmetic_is_exact_and_in_the_usual_order(case):
    assert Fraction(value(case[0])) == case[1]
