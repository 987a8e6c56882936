SHEET = 'name = "{}"\nratings = {{ population = 10 }}\n'


def test_a_guessed_code_page_is_named(tw):
    tw.start()
    [warning] = tw.json("join g -", SHEET.format("Москва").encode("cp1251"))["warnings"]
    assert "Windows-1251 ('Москва')" in warning["message"]
    assert "Москва" in tw("show g").out


def test_a_file_in_doubt_is_refused_until_its_code_page_is_named(tw):
    tw.start()
    sheet = SHEET.format("Москва").encode("koi8-r")
    assert "--encoding" in tw("join g -", sheet, status=1).err
    assert tw.json("join g - --encoding koi8-r", sheet)["warnings"] == []
    assert "Москва" in tw("show g").out
