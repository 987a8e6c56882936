"""The nations of a sheet join together, or not at all."""

from tests.campaigns import CAMPAIGNS, in_every_campaign
from tests.importers.spreadsheets.support import CSV, Mover


@in_every_campaign
def test_a_preview_changes_nothing_and_then_twelve_nations_join_and_play(tw, system):
    campaign, move = CAMPAIGNS[system], Mover(tw, system)
    text = "\n".join(
        [f"Nation,{campaign.headings}", *(f"Realm {n},{campaign.cells(n)}" for n in range(1, 13))]
    )
    assert (move(text)["warnings"], tw.json("show g")["roster"]) == ([], {})
    assert move(text, "--adopt")["joined"]
    assert len(tw.json("show g")["roster"]) == 12
    assert tw.json(["explain", "g", "Realm 7", campaign.counted])["value"] == 17
    tw("run g")
    assert tw.json("replay g")["identical"]


def test_every_fault_is_laid_at_its_cell_and_nobody_joins(move, tw):
    faulty = (
        CSV + "Dara,5,-1,0,\nEsk,many,1,0,\naurelia,1,1,1,\n,9,9,9,\nF: G,1,1,1,\nHy,1,1,1,Grene Fields\n"
    )
    problems = move.problems(faulty, "--adopt")
    assert [(line, message.partition(":")[0]) for line, message in problems] == [
        (4, "cell C4"),
        (5, "cell B5"),
        (6, "cell A6"),
        (7, "cell A7"),
        (8, "cell A8"),
        (9, "cell E9"),
    ]
    assert "also the name in cell A2" in problems[2][1]
    assert "did you mean 'Green Fields'" in problems[5][1]
    assert tw.json("show g")["roster"] == {}


def test_a_file_adopted_twice_adds_nobody_twice(move):
    move(CSV, "--adopt")
    assert [message for _, message in move.problems(CSV + "Dara,1,1,1,\n", "--adopt")] == [
        "cell A2: Aurelia has already joined",
        "cell A3: Côte d'Or has already joined",
    ]


def test_a_sheet_that_moved_in_can_be_mended(move, tw):
    sheet = move(CSV, "--adopt")["powers"][0]["sheet"].replace("2500", "2600")
    tw(f"mend g Aurelia --sheet {tw.write('aurelia.toml', sheet)} --reason typo --adopt")
    assert tw.json("show g Aurelia")["stock"]["credits"] == 2600


def test_a_power_may_name_one_that_stands_below_it(tw):
    text = (
        "Name,Kind,Population,Members,Industry,Traits,Associates,Areas\n"
        'Guild,transtellar,,20,20,Networked,Veyra 10,"name: Hub, risk: safe"\n'
        "Veyra,nation,60,,80,,,\n"
    )
    Mover(tw, "lords-of-ether")(text, "--adopt")
    assert list(tw.json("show g")["roster"]) == ["Guild", "Veyra"]
