from tests.after_ether.support import done, refused, rule, stock
from tests.lords_of_ether.support import game, nation, transtellar

AREAS = [{"name": "Hub"}, {"name": "Rim"}]


def nomads(*advantages, start="1000", **keys):
    return game(transtellar(traits=["Nomads"], advantages=list(advantages), areas=AREAS, **keys), start=start)


def test_scroungers_choose_what_the_core_members_yield():
    box = nomads("Scroungers", indentured=10)
    assert "only 0" in refused(box, "scrounge 15 ether\nscrounge 5 upkeep\nscrounge 1 ether")
    assert [stock(box, name) for name in ("wealth", "ether", "iuu")] == [250 + 55, 60 + 45, 5]
    assert "not PP" in refused(box, "scrounge 20 ether\nscrounge 1 PP")
    assert "Scroungers" in refused(nomads(), "scrounge 1 ether")


def test_pillage_is_limited_by_the_members_in_the_area():
    box = nomads("Swarm of Locusts", members=6)
    orders = "pillage 2 industry at Rim for wealth\npillage 1 ether at Rim for IUU\n"
    orders += "pillage 1 ether at Rim for ether"
    assert "only 0 more points" in refused(box, orders)
    assert [stock(box, name) for name in ("wealth", "iuu")] == [250 + 53 + 20, 10]
    assert box.show()["monthly"] == {"industry": 38, "wealth": 53, "ether": 29}
    assert "only industry and ether" in refused(
        box, "pillage 3 ether at Rim for ether\npillage 1 wealth for ether"
    )


def test_nomads_move_as_the_year_turns_and_one_that_stays_yields_half():
    box = nomads()
    assert "already an area at Rim" in refused(box, "relocate Hub to Rim")
    assert "already bound for Far" in refused(box, "relocate Hub to Far\nrelocate Rim to far")
    assert "Rim must move on: `relocate` it within 1 month." in box.warnings()
    box.run()
    assert "first 3 months" in refused(box, "relocate Rim to Deep")
    box.run(turns=8)
    shown = box.show()
    assert (shown["home"], list(shown["areas"]), shown["monthly"]["industry"]) == ("Far", ["Far", "Rim"], 30)
    box.run(turns=11)
    done(box, "relocate Rim to Deep")
    assert [area["overstayed"] for area in box.show()["areas"].values()] == [True, False]


def test_nomads_who_join_late_have_their_year():
    box = nomads(start="1000-10")
    box.run(turns=3)
    assert box.show()["monthly"]["industry"] == 40


def test_a_shadow_area_is_hidden_up_to_a_quarter_of_its_host():
    box = game(transtellar(traits=["Low Profile"]))
    done(box, "found a shadow branch at Den in Borealis")
    rule(box, "area Aurelia Den holds 10 industry")
    box.run()
    assert box.show("Borealis")["guests"] == {}
    rule(box, "adjust Borealis industry by -1")
    box.run()
    assert box.show("Borealis")["guests"] == {"Aurelia": ["Den"]}
    assert any("Borealis has found the area at Den" in warning for warning in box.warnings())


def test_open_books_and_reputations_keep_a_shadow_area_secret(tw):
    den = {"name": "Den", "host": "Borealis", "shadow": True}
    tw("new g --rules lords-of-ether --set books.open=true")
    tw(
        "join g -",
        nation("Borealis", production=dict.fromkeys(("industry", "wealth", "research", "ether"), 100)),
    )
    tw(
        "join g -",
        transtellar(traits=["Low Profile"], advantages=["Diplomatic"], areas=[{"name": "Hub"}, den]),
    )
    tw("run g")
    for command in ("show g Aurelia --as Borealis", "report g Borealis", "bulletin g", "log g --as Borealis"):
        assert "Den" not in tw(f"{command} --json").out
    assert "Den" in tw("report g Aurelia").out


def test_associates_stay_within_their_host_s_quarter():
    box = game(transtellar(traits=["Networked"], associates={"Borealis": 17}))
    assert "did you mean Borealis" in refused(
        box, "recruit 5 associates in Borealis\nrecruit 1 associates in Boraelis"
    )
    box.run(turns=5)
    assert box.show()["associates"] == {"Borealis": 20}
    assert stock(box, "wealth") == 250 + 6 * 78 - 3 * 60
    rule(box, "adjust Borealis population to 43")
    box.run()
    assert (box.show()["associates"], box.show()["monthly"]["wealth"]) == ({"Borealis": 10}, 75)
