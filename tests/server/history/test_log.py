"""The log on the History page."""


def test_a_figure_that_opens_at_0_is_listed_only_for_those_who_look_for_it(web):
    web.start()
    page = web.ann.page("/games/g/history")
    assert "+500 credits: Opening figure" in page
    assert "+0 " not in page
    assert "+0 " in web.ann.page("/games/g/history", text="opening")
    assert any(each["text"].startswith("+0 ") for each in web.ann.get("/api/games/g/log")["events"])
