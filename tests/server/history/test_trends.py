"""A chart begins with the figure that its power began with."""

G = "/api/games/g"


def test_the_opening_figure_is_the_sheets(web):
    web.start().gm.rule("give Aurelia 7 credits: luck")
    web.gm.run()
    found = web.ann.get(f"{G}/powers/Aurelia/trends")
    assert found["opening"]["stock.credits"] == 500
    assert found["series"]["stock.credits"] == [1007, 1007]


def test_a_late_joiner_opens_with_its_own_sheet(web):
    web.start().gm.run()
    web.gm.post(f"{G}/powers", text='name = "Cygnus"\nratings = { economy = 10 }\nstock = { credits = 3 }')
    web.gm.run()
    found = web.gm.get(f"{G}/powers/Cygnus/trends")
    assert (found["turns"], found["opening"]["stock.credits"]) == (["1001-Q2", "1001-Q3"], 3)
