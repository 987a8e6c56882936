"""A campaign's map. `GET /map` itself is a battle's field."""

import csv
import io
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any, Literal

import msgspec
from fastapi import Query, Response
from pydantic import Base64Bytes, Field

from turnwright.commands.actors import Actor
from turnwright.commands.history.explain_place import explain_place
from turnwright.commands.maps import adopting, editing, pictures, viewing
from turnwright.commands.permissions import Permission
from turnwright.commands.results import AnyResult
from turnwright.common import limits
from turnwright.common.problems import Refusal, require
from turnwright.importers.maps.options import MapOptions
from turnwright.maps.editing import Edit
from turnwright.server.api.bodies import Body, GameName, Line, Placed, PowerName, Version, source
from turnwright.server.api.routing import Routes
from turnwright.server.api.uploads import upload_route
from turnwright.server.context import HEAVY_WORK
from turnwright.server.guards import EMBEDDABLE

routes, uploads = Routes("maps"), Routes("maps")
uploads.router.route_class = upload_route(Permission.GM)

Edits = Annotated[
    list[dict[str, Any]],
    Field(
        default_factory=list,
        max_length=2 * limits.PLACES,
        description="In order. Each has `edit`, such as `rename_place`, and the fields in docs/api.md.",
    ),
]


class Pin(Body):
    name: Line
    x: int
    y: int
    terrain: Line = ""


class Upload(Body):
    file: Base64Bytes = Field(
        max_length=limits.MAP_REQUEST_BYTES,
        description="A picture, GeoJSON or Azgaar's JSON, perhaps gzipped, in Base64.",
    )
    name: Line = Field("the map", description="What messages call the file.")
    names: Base64Bytes | None = Field(None, description="For a picture: a table of name, x and y, in Base64.")
    pins: list[Pin] = Field(default_factory=list, max_length=2 * limits.PLACES, description="Or its rows.")
    name_by: Line | None = None
    owner_by: Line | None = None
    terrain_by: Line | None = None
    figures: list[Line] = Field(default_factory=list, max_length=limits.FIGURES)
    plain_coordinates: bool = False
    wrap: bool | None = None
    sea_zones: bool = False
    keep_owners: bool = True
    encoding: Line | None = None
    edits: Edits
    found_powers: bool = Field(False, description="On adoption, the owners join the game as powers.")
    sheet: str | None = Field(None, description="The sheet of each such power, without its name.")

    def map_file(self) -> adopting.MapFile:
        require(not (self.names and self.pins), "give `names` or `pins`, and not both", "malformed")
        options = MapOptions(
            wraps=self.wrap,
            sea_zones=self.sea_zones,
            encoding=self.encoding,
            names=_as_table(self.pins) if self.pins else self.names,
            name_by=self.name_by,
            owner_by=self.owner_by,
            terrain_by=self.terrain_by,
            figures=tuple(self.figures),
            plain_coordinates=self.plain_coordinates,
        )
        return adopting.MapFile(self.name, self.file, options, _edits(self.edits), self.keep_owners)


class Recipe(Body):
    seed: Line
    places: int = 60
    powers: int | None = Field(None, description="How many fair starts. Otherwise one for each power.")
    style: Literal["provinces", "stars"] = "provinces"
    wrap: bool = False

    def recipe(self) -> adopting.MapRecipe:
        return adopting.MapRecipe(self.seed, self.places, self.powers, self.style, self.wrap)


class AdoptedUpload(Upload, Placed):
    version: Version = None


class AdoptedRecipe(Recipe, Placed):
    version: Version = None


class Changes(Placed):
    edits: Edits
    owners: dict[Line, Line | None] = Field(
        default_factory=dict,
        max_length=limits.PLACES,
        description="By place, as it is named after the edits.",
    )
    reason: Line = ""
    version: Version = None


@routes.get("/map/explain", explain_place)
def explain(actor: Actor, game: GameName, place: str, at: str | None = None) -> AnyResult:
    """Why a place has its owner."""
    return explain_place(actor, game, place, at)


@routes.get("/map/places", viewing.show)
def show_map(actor: Actor, game: GameName, at: str | None = None) -> AnyResult:
    """The places, and the forces that you can see."""
    return viewing.show(actor, game, at)


@routes.get("/map/scene", pictures.scene)
def map_scene(
    actor: Actor, game: GameName, at: str | None = None, colour_by: str = "owner", geometry: bool = False
) -> AnyResult:
    """The same, with an SVG that can be zoomed, its legend, and with `geometry` each place's outline."""
    return pictures.scene(actor, game, at, colour_by, geometry)


@routes.get("/map/painting", pictures.painting, download="image/png image/jpeg")
def map_painting(actor: Actor, game: GameName, at: str | None = None) -> Response:
    """The picture that the GM painted, as PNG or JPEG."""
    media_type, data = pictures.painting(actor, game, at)
    return Response(data, media_type=media_type)


@routes.get("/map/picture", pictures.draw, HEAVY_WORK, download=" ".join(pictures.MEDIA_TYPES.values()))
def map_picture(
    actor: Actor,
    game: GameName,
    kind: pictures.Kind = "png",
    at: Annotated[str | None, Query(description="A turn gives the map of that turn's reports.")] = None,
    public: Annotated[bool, Query(description="Only what everyone knows, as in a bulletin.")] = False,
    power: Annotated[str | None, Query(description="For a GM: only what this power knows.")] = None,
    colour_by: str = "owner",
    size: int | None = None,
    names: bool = True,
) -> Response:
    """The map with its title and legend, or as a GIF every turn of it."""
    chunks: list[bytes] = []
    picture = pictures.Picture(kind, chunks.extend, colour_by, size, names)
    pictures.draw(replace(actor, acting_as=power, sees_held=True), game, picture, at, public)
    return Response(b"".join(chunks), headers=EMBEDDABLE, media_type=pictures.MEDIA_TYPES[kind])


@routes.get("/powers/{power}/route", viewing.preview_route)
def preview_route(actor: Actor, game: GameName, power: PowerName, force: str, to: str) -> AnyResult:
    """The way that a force would take, when it would arrive, and the order that sends it."""
    return viewing.preview_route(actor, game, power, force, to)


@uploads.post("/map/import/preview", adopting.preview, HEAVY_WORK)
def preview_map_import(actor: Actor, game: GameName, body: Upload) -> AnyResult:
    """How the file is read. Records nothing."""
    return adopting.preview(actor, game, body.map_file(), svg=True)


@uploads.post("/map/import", adopting.adopt, HEAVY_WORK)
def import_map(actor: Actor, game: GameName, body: AdoptedUpload) -> AnyResult:
    sheet = source("the sheet", body.sheet) if body.sheet else None
    return adopting.adopt(actor, game, body.map_file(), body.version, body.found_powers, sheet)


@routes.post("/map/generate/preview", adopting.preview, HEAVY_WORK)
def preview_generated_map(actor: Actor, game: GameName, body: Recipe) -> AnyResult:
    """The map that a seed gives. Records nothing."""
    return adopting.preview(actor, game, body.recipe(), svg=True)


@routes.post("/map/generate", adopting.adopt, HEAVY_WORK)
def generate_map(actor: Actor, game: GameName, body: AdoptedRecipe) -> AnyResult:
    """The game's powers take its starts, in the order of their names."""
    return adopting.adopt(actor, game, body.recipe(), body.version)


@routes.post("/map/edits", editing.edit)
def edit_map(actor: Actor, game: GameName, body: Changes) -> AnyResult:
    """All the changes are made, or none."""
    return editing.edit(actor, game, _edits(body.edits), body.owners, body.reason, body.version)


def _edits(objects: list[dict[str, Any]]) -> list[Edit]:
    try:
        return msgspec.json.decode(msgspec.json.encode(objects), type=list[Edit])
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise Refusal(f"an edit cannot be read: {error}", code="malformed") from None


def _as_table(pins: Iterable[Pin]) -> bytes:
    table = io.StringIO()
    rows = ((pin.name, pin.x, pin.y, pin.terrain) for pin in pins)
    csv.writer(table).writerows([("name", "x", "y", "terrain"), *rows])
    return table.getvalue().encode("utf-8-sig")
