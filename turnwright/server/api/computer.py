"""Computer nations: added to a game, or set to play a rulebook many times."""

from fastapi import Request
from pydantic import Field

from turnwright.commands.actors import Actor
from turnwright.commands.founding import newcomers
from turnwright.commands.playtests import background
from turnwright.commands.playtests.background import Playtests, PlaytestStatus
from turnwright.commands.playtests.plans import Terms
from turnwright.commands.results import AnyResult, Result
from turnwright.common.problems import Refusal
from turnwright.server.api.bodies import Body, GameName, Line, Settings, source
from turnwright.server.api.replies import wants_fragment
from turnwright.server.api.routing import Routes
from turnwright.server.context import HEAVY_WORK, RequestContext
from turnwright.server.pages.computer import charts_of

routes = Routes("computer nations", "/api")

_TEMPERAMENT = Field(newcomers.MIXED, description=f"One of {', '.join(newcomers.TEMPERAMENT_CHOICES)}.")


class NewNations(Body):
    count: int
    temperament: Line = _TEMPERAMENT
    yours: Line | None = Field(None, description="The name of one more nation, for a person to play.")


class PlaytestTerms(Body):
    games: int
    nations: int = Terms.nations
    turns: int | None = Field(None, description="Needed if the rules have no last turn.")
    seed: Line = Field(Terms.seed, description="The same seed plays the same games.")
    temperament: Line = _TEMPERAMENT

    @property
    def terms(self) -> Terms:
        return Terms(self.games, self.nations, self.turns, self.seed, self.temperament)


class NewPlaytest(PlaytestTerms):
    rules: Line | None = Field(None, description="The name of an installed rulebook.")
    rulebook: str | None = Field(None, description="The text of a rulebook, in place of `rules`.")
    settings: Settings


def _playtests(request: Request) -> Playtests:
    playtests: Playtests = request.app.state.site.playtests
    return playtests


def _charted(context: RequestContext, result: Result[PlaytestStatus]) -> AnyResult:
    found = result.data["findings"]
    if not (found and wants_fragment(context.request)):
        return result
    return Result({**result.data, "charts": charts_of(context, found)}, result.document, (), result.warnings)


@routes.post("/games/{game}/computer-nations", newcomers.add_computer_nations)
def add_computer_nations(actor: Actor, game: GameName, body: NewNations) -> AnyResult:
    """Makes up their sheets, and hands them to the computer."""
    return newcomers.add_computer_nations(actor, game, body.count, body.temperament, body.yours)


@routes.post("/playtest", background.start, HEAVY_WORK)
def start_playtest(actor: Actor, request: Request, body: NewPlaytest) -> AnyResult:
    """Answers at once. `GET /api/playtest` follows it."""
    rules = source("the rulebook", body.rulebook) if body.rulebook else body.rules
    if rules is None:
        raise Refusal("give `rules` or `rulebook`")
    return background.start(actor, _playtests(request), rules, body.terms, list(body.settings.items()))


@routes.post("/games/{game}/playtest", background.start_for_game, HEAVY_WORK)
def start_playtest_of_game(actor: Actor, request: Request, game: GameName, body: PlaytestTerms) -> AnyResult:
    """New games under this game's rules, on its map. The game itself is untouched."""
    return background.start_for_game(actor, game, _playtests(request), body.terms)


@routes.get("/playtest", background.status, present=_charted)
def playtest_status(actor: Actor, request: Request) -> AnyResult:
    """Your last playtest, with its findings once it is over."""
    return background.status(actor, _playtests(request))


@routes.delete("/playtest", background.stop, present=_charted)
def stop_playtest(actor: Actor, request: Request) -> AnyResult:
    """The findings are those of the games that were finished."""
    return background.stop(actor, _playtests(request))
