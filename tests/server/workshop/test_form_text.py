"""The server writes a form's file, and says which value each line is part of."""

import tomllib

import pytest

URL = "/api/entries/file"


def table(*entries, **more):
    return {"entries": entries, **more}


def test_each_value_has_a_line_that_leads_back_to_it(web):
    canal = table(["cost", table(["gold", 0.000001], ["gold", 2])], headed=True)
    form = table(
        ["items", table(["Big Canal", canal])],
        ["about", 'one\n"two"'],
        ["areas", [table(["open", True]), table(["tags", ["a", "b"]])]],
    )
    answer = web.host.post(URL, table=form)
    assert list(zip(answer["content"].splitlines(), answer["positions"], strict=True)) == [
        ('about = """', [1]),
        ("one", [1]),
        ('\\"two\\""""', [1]),
        ("areas = [", [2]),
        ("    { open = true },", [2, 0]),
        ('    { tags = ["a", "b"] },', [2, 1]),
        ("]", [2]),
        ("", [0, 0]),
        ('[items."Big Canal"]', [0, 0]),
        ("cost.gold = 0.000001", [0, 0, 0, 0]),
        ("cost.gold = 2", [0, 0, 0, 1]),
    ]


def test_any_character_is_read_back_as_it_was_given(web):
    characters = "".join(map(chr, range(0x100))) + "😀"
    line = characters.replace("\n", "")
    answer = web.host.post(URL, table=table([characters, characters], ["", [line]]))
    assert tomllib.loads(answer["content"]) == {characters: characters, "": [line]}


def nested(depth):
    return [nested(depth - 1)] if depth else []


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({}, "a list of `entries`"),
        (table(headed=1), "a list of `entries`"),
        (table(["a"]), "a list of two"),
        (table(["a", None]), "a value is"),
        (table(["a", nested(50)]), "too deep"),
        (table(["a", table(["k" * 500_000, table(*[["b", 1]] * 20_000)])]), "larger than the limit"),
    ],
    ids=range(6),
)
def test_what_is_no_file_is_refused(web, form, cause):
    assert cause in web.host.post(URL, 422, table=form)["problems"][0]["message"]
