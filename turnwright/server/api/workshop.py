"""A GM's own rules: checked, tried out, and amended in play. Only the last records anything."""

from pydantic import Base64Bytes, Field

from turnwright.commands.actors import Actor
from turnwright.commands.editor import entries
from turnwright.commands.inputs import Source
from turnwright.commands.results import AnyResult, Result
from turnwright.commands.rules import rulebooks
from turnwright.commands.workshop import amend, forms, preview, rename
from turnwright.server.api.bodies import Body, GameName, Line, Placed, source
from turnwright.server.api.replies import wants_fragment
from turnwright.server.api.routing import Routes
from turnwright.server.context import RequestContext
from turnwright.server.pages.workshop import charts_of

routes = Routes("a GM's own rules", "/api")


class Rulebook(Body):
    rulebook: str = Field(description="The text of a rulebook.")

    @property
    def file(self) -> Source:
        return source("the rulebook", self.rulebook)


class Upload(Body):
    file: Base64Bytes = Field(description="A text file in any encoding, in Base64.")


class NewName(Rulebook):
    old: Line = Field(description="A stock, a rating or a derived figure.")
    new: Line


class Trial(Rulebook):
    seed: Line = Field("preview", description="Another word throws other dice.")


class TrialInGame(Trial):
    power: Line


class Amendment(Rulebook, Placed):
    reason: Line
    replaces: Line | None = Field(None, description="The `version` of the rules that it was written from.")


def _charted(context: RequestContext, result: Result[preview.Outlook]) -> AnyResult:
    if not wants_fragment(context.request):
        return result
    data = {**result.data, "charts": charts_of(context, result.data["turns"])}
    return Result(data, result.document)


@routes.post("/workshop/file", entries.text_of)
def read_file(actor: Actor, body: Upload) -> AnyResult:
    """The `content` of a file. A warning names its code page, if that was not Unicode."""
    return entries.text_of(actor, body.file)


@routes.post("/workshop/check", forms.check_rulebook)
def check_rulebook(actor: Actor, body: Rulebook) -> AnyResult:
    """A rulebook with faults is refused, with all of them."""
    return forms.check_rulebook(actor, body.file)


@routes.post("/workshop/preview", preview.preview, present=_charted)
def preview_rulebook(actor: Actor, body: Trial) -> AnyResult:
    """The sample nation's next ten turns."""
    return preview.preview(actor, body.file, seed=body.seed)


@routes.post("/workshop/rename", rename.rename_figure)
def rename_figure(actor: Actor, body: NewName) -> AnyResult:
    """The `rulebook`, with a figure renamed in all its uses."""
    return rename.rename_figure(actor, body.file, body.old, body.new)


@routes.post("/games/{game}/amendments/rename", rename.rename_for_game)
def rename_figure_in_play(actor: Actor, game: GameName, body: NewName) -> AnyResult:
    """The same, with the old name under the figure's `was`, so that the game can be amended with it."""
    return rename.rename_for_game(actor, game, body.file, body.old, body.new)


@routes.post("/workshop/manual", rulebooks.rules_of)
def manual_of_rulebook(actor: Actor, body: Rulebook) -> AnyResult:
    return rulebooks.rules_of(actor, body.file)


@routes.post("/games/{game}/amendments/preview", preview.preview_in_game, present=_charted)
def preview_amendment(actor: Actor, game: GameName, body: TrialInGame) -> AnyResult:
    """A power's next ten turns under these rules, on dice that are thrown away."""
    return preview.preview_in_game(actor, game, body.power, body.file, seed=body.seed)


@routes.post("/games/{game}/amendments/check", amend.check)
def check_amendment(actor: Actor, game: GameName, body: Rulebook) -> AnyResult:
    """What would change."""
    return amend.check(actor, game, body.file)


@routes.post("/games/{game}/amendments", amend.amend)
def amend_rules(actor: Actor, game: GameName, body: Amendment) -> AnyResult:
    return amend.amend(actor, game, body.file, body.reason, body.replaces)
