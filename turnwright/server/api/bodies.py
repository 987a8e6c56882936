"""What many requests have in common."""

from typing import Annotated

from fastapi import Path
from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from turnwright.commands.actors import Seen
from turnwright.commands.inputs import Source
from turnwright.common import limits
from turnwright.common.problems import blaming
from turnwright.common.text import checked
from turnwright.common.urls import named_by
from turnwright.history import Moment

GameName = Annotated[
    str, Path(description="A name, in any letter case, with `:` for any `/` in it."), AfterValidator(named_by)
]
PowerName = GameName
Line = Annotated[str, Field(max_length=limits.LINE_LENGTH)]
Version = Annotated[
    Line | None,
    Field(description="The `version` of what you saw. If that has changed since, the answer is 409."),
]
Settings = Annotated[
    dict[Line, Line],
    Field(default_factory=dict, description="House rules: each value is TOML, or a bare word."),
]


class Body(BaseModel):
    # With a limit on them, strings are also checked for lone surrogates, which nothing can store.
    model_config = ConfigDict(extra="forbid", str_max_length=limits.REQUEST_BYTES)


class Text(Body):
    text: str


class Placed(Body):
    """Written for one moment of a game, and refused at any other. `GET /api/games/{game}` gives both."""

    turn: Line = Field(description="The open turn.")
    line: int = Field(description="The line of history, which each rewind or restore changes.")

    def seen(self) -> Seen:
        return Seen(Moment(self.turn, self.line), self.model_dump(include={"text", "reply", "reason"}))


def source(name: str, text: str) -> Source:
    with blaming(name):
        return Source(name, checked(text))
