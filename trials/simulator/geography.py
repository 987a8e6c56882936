"""A GM gives the game a map, or another one, and changes it while the game is under way."""

from decimal import Decimal

from trials.simulator.players import PLACES
from trials.simulator.session import Session
from turnwright.commands.maps import adopting, editing, viewing
from turnwright.maps import editing as edits


def generate(session: Session) -> None:
    """It is given the places that the players' sheets name."""
    rng = session.rng
    recipe = adopting.MapRecipe(
        str(rng.random()), 30, style=rng.choice(["provinces", "stars"]), wraps=rng.random() < 0.3
    )
    if not (adopted := session.attempt(adopting.adopt, recipe)):
        return
    session.tally.counts["maps"] += 1
    land = [name for name, place in adopted.data["places"].items() if not place["sea"]]
    named = [*PLACES, *list(getattr(session.context.rules, "places", ()))[:3]]
    session.attempt(editing.edit, list(map(edits.RenamePlace, land, named)))


def edit(session: Session) -> None:
    rng = session.rng
    if len(places := session.must(viewing.show).data["places"]) < 2:
        return
    held = [name for name, place in places.items() if place["owner"]]
    one = rng.choice(held or list(places))
    other, new = rng.choice(places[one]["borders"] or list(places)), f"Vale of [b]{len(session.transcript)}"
    change = rng.choice(
        [
            edits.AddPlace(new),
            edits.RemovePlace(one),
            edits.RenamePlace(one, new),
            edits.MergePlace(one, other),
            edits.SetTerrain(one, rng.choice(["mountains", "sea"])),
            edits.SetFigure(one, "people", Decimal(rng.choice([0, 12]))),
            edits.AddBorder(one, rng.choice(list(places)), "strait"),
            edits.RemoveBorder(one, other),
        ]
    )
    owners = {other: rng.choice([None, *session.context.world.roster])}
    if session.attempt(editing.edit, [change], owners, "a survey"):
        session.tally.counts["edits of a map"] += 1
