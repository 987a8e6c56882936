SHEET = 'name = "{}"\nratings = {{ population = 10 }}\n'


def test_a_guessed_code_page_is_named(tw):
    tw.start()
    [warning] = tw.json("join g -", SHEET.format("Москва").encode("cp1251"))["warnings"]
    assert "Windows-1251 ('Москва')" in warning["message"]
    assert "Москва" in tw("show g").out


def test_a_code_page_that_is_named_is_used_without_a_warning(tw):
    tw.start()
    assert (
        tw.json("join g - --encoding windows-1250", SHEET.format("Łódź").encode("cp1250"))["warnings"] == []
    )
    assert "Łódź" in tw("show g").out
