"""What a side can see, and that it learns nothing more."""

from tests.mobs.field import blue, field, hulk, red


def test_a_side_shares_its_vision_at_the_strategic_scale():
    units = {"A": red("Mobile Artillery", 1), "H": hulk(15), "scale": "strategic"}
    field(**units).round("A: attack H", refused=["no enemy in sight"])
    assert field(R=red("Recon VTOL", 1), **units).round("A: attack H", A=[1])["H"].power == 48


def test_an_unseen_enemy_is_refused_like_one_that_does_not_exist():
    unseen = field(T=red("Tank", 9), Ghost=hulk(9), scale="strategic")
    absent = field(T=red("Tank", 9), Other=hulk(9), scale="strategic")
    assert len({each.round("T: attack Ghost", refused=[""]).refusals[0] for each in (unseen, absent)}) == 1


def test_a_blast_tells_its_maker_nothing_of_what_it_cannot_see():
    def barrage(y):
        battle = field(A=red("Mobile Artillery", 9), H=hulk(15, y), scale="strategic")
        return battle.round("A: Barrage 15,0").round()

    hit, missed = barrage(0), barrage(9)
    assert hit["H"].power < missed["H"].power
    assert hit.told("red") == missed.told("red")


def test_an_unseen_attacker_is_never_named_to_its_victim():
    for order in ("attack T", "Pinning Bombardment T"):
        battle = field(
            Ghost=red("Mobile Artillery", 15),
            Eye=red("Recon VTOL", 1),
            T=blue("Infantry", 9, 15),
            scale="strategic",
        )
        told = battle.round(f"Ghost: {order}").told("blue")
        assert "T" in told
        assert "Ghost" not in told


def test_a_hidden_submarine_hinders_nothing():
    battle = field(S=red("Submarine", 9), D=blue("Destroyer", 9, 1))
    assert battle.round("S: Hide!", "D: move 1,1", "D: rest").costs == ["1 CP"] * 3


def test_an_enemy_is_not_shown_officers_leadership_or_loadouts():
    battle = field(I=red("Infantry", 25, shock=9, loadout="Anti-Armor", origin="Guards"), T=blue("Tank", 15))
    battle.round("T: attack I", I=[1])
    assert "Leadership 20" in battle.told("red")
    assert [
        secret for secret in ("Leadership", "'Red'", "Anti-Armor", "Guards") if secret in battle.told("blue")
    ] == []


def test_open_books_show_everything():
    battle = field([("books.open", "true")], T=red("Tank", 9), S=blue("Submarine", 9, 99), scale="strategic")
    assert battle.sees("red", "S")
