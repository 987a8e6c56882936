"""Games as a whole: starting one, and what all who sit at it may read."""

from fastapi import Request, Response
from pydantic import Field

from turnwright.commands.actors import Actor
from turnwright.commands.editor import entries
from turnwright.commands.games import setup, shelves
from turnwright.commands.games.health import check_health
from turnwright.commands.inputs import Source
from turnwright.commands.results import AnyResult, encode
from turnwright.commands.rules import installed, rulebooks
from turnwright.commands.views import overview, reports, state
from turnwright.server.api.bodies import Body, GameName, Line, Settings, Text, source
from turnwright.server.api.replies import FORMAT, WithMap
from turnwright.server.api.routing import Routes

routes = Routes("games", "")


class NewGame(Body):
    name: Line
    rules: Line | None = Field(None, description="The name of an installed rulebook.")
    rulebook: str | None = Field(None, description="The text of a rulebook, in place of `rules`.")
    start: Line | None = Field(None, description="A year or a turn.")
    settings: Settings
    public: bool = Field(False, description="Anyone may read its bulletins.")

    @property
    def chosen(self) -> str | Source:
        return source("the rulebook", self.rulebook) if self.rulebook else self.rules or ""


@routes.router.get("/health", dependencies=[FORMAT])
def health(request: Request) -> Response:
    """200 while the store can be read. It needs no key, and is not counted against any limit."""
    result = check_health(Actor.of(request.app.state.site.store, None))
    return Response(encode(result), media_type="application/json")


routes.replies["health"] = check_health


@routes.get("/api/games", shelves.games)
def list_games(actor: Actor) -> AnyResult:
    """The games that you have a seat at, and those that are public."""
    return shelves.games(actor)


@routes.get("/api/rulebooks", installed.rulebooks)
def list_rulebooks(actor: Actor) -> AnyResult:
    return installed.rulebooks(actor)


@routes.post("/api/games", setup.new)
def new_game(actor: Actor, body: NewGame) -> AnyResult:
    return setup.new(
        actor, body.name, body.chosen, body.start, settings=list(body.settings.items()), public=body.public
    )


@routes.get("/api/games/{game}", overview.game_info)
def game(actor: Actor, game: GameName) -> AnyResult:
    """Your role, the powers, and the `turn` and `line` that orders must carry."""
    return overview.game_info(actor, game)


@routes.get("/api/games/{game}/bulletin", reports.bulletin)
def bulletin(actor: Actor, game: GameName, with_map: WithMap, turn: str | None = None) -> AnyResult:
    return reports.bulletin(actor, game, turn, with_map)


@routes.get("/api/games/{game}/rules", rulebooks.rules_in_force)
def rules(actor: Actor, game: GameName) -> AnyResult:
    return rulebooks.rules_in_force(actor, game)


@routes.get("/api/games/{game}/world", state.show_game)
def show_world(actor: Actor, game: GameName, at: str | None = None) -> AnyResult:
    return state.show_game(actor, game, at)


@routes.post("/api/entries", entries.entries_of)
def file_entries(actor: Actor, body: Text) -> AnyResult:
    """A sheet or a rulebook, sound or not, as a `table` for a form. Each table is its `entries`, in order."""
    return entries.entries_of(actor, source("the file", body.text))


class Form(Body):
    table: dict[str, object] = Field(
        description="As `/api/entries` gives it. A table that is `headed` gets a heading of its own."
    )


@routes.post("/api/entries/file", entries.file_of)
def entries_file(actor: Actor, body: Form) -> AnyResult:
    """A form's `table` as the `content` of a TOML file. It is not judged.

    For each line, `positions` leads to its value: the index of an entry or of a list's item, at each level.
    """
    return entries.file_of(actor, body.table)
