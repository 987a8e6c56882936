import pytest


def test_a_stock_goes_back_through_each_step_to_its_order_line(played):
    answer = played.json("explain g Aurelia stock.credits --at 1001-Q1")
    assert answer["value"] == 600
    assert [step["after"] for step in answer["steps"]] == [500, 1000, 600]
    sheet, income, expansion = answer["steps"]
    assert sheet["cause"]["kind"] == "sheet"
    assert income["working"][0]["uses"] == {"effective.economy": 400, "effective.trade": 100}
    assert (expansion["cause"]["text"], expansion["cause"]["line"]) == ("expand industry 20", 3)


def test_each_step_says_whether_its_rule_was_source_ruling_or_house_rule_at_the_time(played):
    played("gm g -", 'set expansion.pricing = "marginal": agreed')
    played("submit g Aurelia -", "expand trade 10")
    played("run g")
    working = [line for step in played.json("explain g Aurelia credits")["steps"] for line in step["working"]]
    assert {line["origin"] for line in working if line["rule"] == "income"} == {"ruling"}
    thresholds = [(line["origin"], line["changed"]) for line in working if line["rule"] == "thresholds"]
    assert thresholds == [("source", []), ("house rule", ["expansion.pricing"])]


def test_a_rating_goes_back_to_the_order_that_bought_it(played):
    played("run g")
    answer = played.json("explain g Aurelia ratings.industry")
    assert [step["after"] for step in answer["steps"]] == [200, 220]
    assert answer["behind"]["expansion.industry.points"][0]["cause"]["text"] == "expand industry 20"


def test_a_load_goes_back_to_the_designs_and_to_the_order_that_built_each_batch(played):
    played("run g")  # Nightjar costs 20 IP, so it takes four quarters
    answer = played.json("explain g Aurelia load")
    assert answer["value"] == 4 * 25 + 20
    assert "build 1 Nightjar" in answer["behind"]["batches.Nightjar"][0]["origins"][0]["text"]
    assert "design Nightjar" in answer["behind"]["designs.Nightjar.load"][0]["cause"]["text"]


def test_a_price_shows_its_working_and_what_changed_it(played):
    played("gm g -", "adjust Aurelia aptitudes.armor to 2: a breakthrough")
    answer = played.json("explain g Aurelia designs.lancer.cost")
    assert [step["after"] for step in answer["steps"]] == [(15 + 10) * 2, (15 + 10 + 2) * 2]
    assert answer["steps"][1]["cause"]["reason"] == "a breakthrough"
    assert [step["after"] for step in answer["behind"]["aptitudes.armor"]] == [0, 2]


def test_a_project_is_followed_by_its_id_when_the_queue_shifts(played):
    played("submit g Aurelia -", "build 1 Lancer")
    played("run g")  # the Nightjar ahead of it is delivered
    assert [step["after"] for step in played.json("explain g Aurelia projects.0.paid")["steps"]] == [0, 10]
    assert played.json("explain g Aurelia projects.0.due")["value"] == "1002-Q4"


def test_a_ruling_that_cites_a_roll_leads_to_it_for_those_who_may_see_the_roll(played):
    played("roll g 2d6 --for 'the depth of the storm' --secret")
    played("gm g -", "take Aurelia 70 credits: a storm, roll 1001-Q4/1")
    assert "the depth of the storm" in played("explain g Aurelia credits").text
    own = played("explain g Aurelia credits --as Aurelia").text
    assert "a storm" in own
    assert "the depth" not in own


def test_a_figure_that_is_gone_can_still_be_explained(played):
    played("gm g -", "lose Aurelia 4 batches of Lancer: the ambush at Vega")
    answer = played.json("explain g Aurelia batches.Lancer")
    assert [step["after"] for step in answer["steps"]] == [4, None]
    assert answer["steps"][1]["cause"]["reason"] == "the ambush at Vega"


def test_a_name_with_dots_in_it_is_a_field_like_any_other(played):
    played("gm g -", "track Aurelia St. Elmo's favour at 3: a vow")
    assert played.json(["explain", "g", "Aurelia", "tracks.st. elmo's favour"])["value"] == 3


def test_undone_steps_are_no_part_of_the_reasons(played):
    played("rewind g --to 1001-Q1 --reason again")
    assert [step["after"] for step in played.json("explain g Aurelia credits")["steps"]] == [500, 1000, 600]


def test_a_long_story_is_cut_for_people_and_whole_for_programs(tw):
    tw.start()
    tw("gm g -", "because: tolls\n" + "give Aurelia 1 credit\n" * 45)
    assert "6 earlier steps brought it to 505" in tw("explain g Aurelia credits").text
    assert "earlier step" not in tw("explain g Aurelia credits --all").text
    assert len(tw.json("explain g Aurelia credits")["steps"]) == 46


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("Aurelia stock.credts", "stock.credits"),
        ("Aurelia credits --as Borealis", "cannot see"),
        ("Aurelai load", "Aurelia"),
    ],
)
def test_what_cannot_be_explained_is_refused(played, arguments, message):
    assert message in played(f"explain g {arguments}", status=1).text


def test_an_item_of_a_list_and_a_track_with_spaces_are_fields(played):
    played("gm g -", "modify Aurelia trade -30%: blockade\ntrack Aurelia Arcane XP at 4: study")
    assert played.json("explain g Aurelia modifiers.0.by")["value"] == -30
    assert played.json("explain g Aurelia 'arcane xp'")["value"] == 4
