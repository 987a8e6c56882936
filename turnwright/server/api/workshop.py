"""A GM's own rules: checked, tried out, and amended in play. Only the last records anything."""

from dataclasses import replace

from fastapi import Response
from pydantic import Base64Bytes, Field

from turnwright.commands import rulebooks
from turnwright.commands.answer import Answer, Source, said
from turnwright.commands.workshop import amend, forms, preview
from turnwright.common import text
from turnwright.server.api.acting import Act
from turnwright.server.api.bodies import Body, Line, Placed, source
from turnwright.server.api.replies import reply, routes
from turnwright.server.pages.workshop import charts_of
from turnwright.server.seats import GM, Founder
from turnwright.server.visits import Visit

router = routes("a GM's own rules", "/api")


class Rulebook(Body):
    rulebook: str = Field(description="The text of a rulebook.")

    @property
    def file(self) -> Source:
        return source("the rulebook", self.rulebook)


class Upload(Body):
    file: Base64Bytes = Field(description="A text file in any encoding, in Base64.")


class Trial(Rulebook):
    seed: Line = Field("preview", description="Another word throws other dice.")


class TrialInGame(Trial):
    power: Line


class Amendment(Rulebook, Placed):
    reason: Line
    replaces: Line | None = Field(None, description="The `version` of the rules that it was written from.")


def _charted(visit: Visit, answer: Answer) -> Response:
    if visit.request.query_params.get("format") == "fragment":
        answer = replace(answer, data=answer.data | {"charts": charts_of(visit, answer.data["turns"])})
    return reply(visit.request, answer)


@router.post("/workshop/file")
def read_file(body: Upload, visit: Founder) -> Response:
    """The `content` of a file. A warning names its code page, if that was not Unicode."""
    content, warnings = text.read(body.file)
    return reply(visit.request, Answer({"content": content}, said(), warnings=warnings))


@router.post("/workshop/check")
def check_rulebook(body: Rulebook, visit: Founder) -> Response:
    """A rulebook with faults is refused, with all of them."""
    return reply(visit.request, forms.check_rulebook(body.file))


@router.post("/workshop/preview")
def preview_rulebook(body: Trial, visit: Founder) -> Response:
    """The sample nation's next ten turns."""
    return _charted(visit, preview.preview(body.file, seed=body.seed))


@router.post("/workshop/manual")
def manual_of_rulebook(body: Rulebook, visit: Founder) -> Response:
    return reply(visit.request, rulebooks.rules_of(body.file))


@router.post("/games/{game}/amendments/preview")
def preview_amendment(body: TrialInGame, seat: GM) -> Response:
    """A power's next ten turns under these rules, on dice that are thrown away."""
    answer = preview.preview_in_game(seat.store, seat.game, body.power, body.file, seed=body.seed)
    return _charted(seat.visit, answer)


@router.post("/games/{game}/amendments/check")
def check_amendment(body: Rulebook, seat: GM) -> Response:
    """What would change."""
    return reply(seat.visit.request, amend.amend(seat.store, seat.game, body.file, "", dry_run=True))


@router.post("/games/{game}/amendments")
def amend_rules(body: Amendment, seat: GM, act: Act) -> Response:
    return act.at(
        seat.game,
        body,
        lambda store: amend.amend(store, seat.game, body.file, body.reason, replaces=body.replaces),
    )
