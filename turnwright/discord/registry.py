"""Declaring handlers. Each is a plain function, which runs in a thread and returns an `Answer`.

@HANDLERS.slash("why", figure=suggest.figures)
def why(caller: Caller, figure: str) -> Answer:
    '''What Discord shows of the command.

    Args:
        figure: What it shows of this option.
    '''
"""

from collections.abc import Callable, Coroutine, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial, wraps
from typing import Any, NamedTuple, TypeVar

import discord
from discord import app_commands

from turnwright.discord import widgets
from turnwright.discord.answering import REMEMBERED, Answerer
from turnwright.discord.callers import Caller
from turnwright.discord.replies import Answer, Reply

Handler = Callable[..., Answer]
H = TypeVar("H", bound=Handler)
E = TypeVar("E")
Suggester = Callable[[Caller, str, Mapping[str, Any]], Sequence[str]]  # given the text, and the other options

_GROUPS = {"gm": "For the game master"}


class _Slash(NamedTuple):
    handler: Handler
    opens_form: bool
    suggesters: Mapping[str, Suggester]


class _Route(NamedTuple):
    handler: Handler
    opens_form: bool
    is_seated: bool


_UNKNOWN = _Route(
    lambda *_: Reply.saying("That is from another version of the bot: begin again."), False, False
)


@dataclass
class Handlers:
    _slashes: dict[str, _Slash] = field(default_factory=dict)
    _menus: dict[str, Handler] = field(default_factory=dict)
    _routes: dict[str, _Route] = field(default_factory=dict)

    def slash(self, name: str, *, opens_form: bool = False, **suggesters: Suggester) -> Callable[[H], H]:
        """One that `opens_form` writes nothing, unless it is given a file."""
        return _entering(self._slashes, name, lambda handler: _Slash(handler, opens_form, suggesters))

    def menu(self, name: str) -> Callable[[H], H]:
        """An entry in a message's menu. It is given the caller and the message."""
        return _entering(self._menus, name, lambda handler: handler)

    def route(self, name: str, *, opens_form: bool = False, is_seated: bool = True) -> Callable[[H], H]:
        """A button or a form. It is given the caller, its route's seat and arguments, and a form's text.

        One that is not `is_seated` is for anyone, and its route has no seat.
        """
        return _entering(self._routes, name, lambda handler: _Route(handler, opens_form, is_seated))

    def commands(
        self, answerer: Answerer
    ) -> Iterator[app_commands.Command[Any, ..., None] | app_commands.Group | app_commands.ContextMenu]:
        groups = {name: app_commands.Group(name=name, description=text) for name, text in _GROUPS.items()}
        for path, slash in self._slashes.items():
            group, _, name = path.rpartition(" ")
            command = _command(answerer, name, slash)
            if group:
                groups[group].add_command(command)
            else:
                yield command
        yield from groups.values()
        yield from (_menu(answerer, name, handler) for name, handler in self._menus.items())

    async def dispatch(self, answerer: Answerer, interaction: discord.Interaction) -> None:
        """Answer a button or a form."""
        route = str(dict(interaction.data or {})["custom_id"])
        name, *parts = route.split(":")
        if name == REMEMBERED:
            kept = answerer.recall(route)
            await answerer.answer(interaction, kept.action, opens_form=kept.opens_form, typed=kept.typed)
            return
        is_form = interaction.type is discord.InteractionType.modal_submit
        typed = [widgets.typed_in(interaction.data)] if is_form else []
        handler, opens_form, is_seated = self._routes.get(name, _UNKNOWN)

        def action(caller: Caller) -> Answer:
            arguments = [caller.return_to(*parts[:4]), *parts[4:]] if is_seated else parts
            return handler(caller, *arguments, *typed)

        await answerer.answer(interaction, action, opens_form=opens_form, typed="".join(typed))


def _entering(table: dict[str, E], name: str, entry: Callable[[Handler], E]) -> Callable[[H], H]:
    def enter(handler: H) -> H:
        assert name not in table, f"there are two handlers called {name}"
        table[name] = entry(handler)
        return handler

    return enter


def _command(answerer: Answerer, name: str, slash: _Slash) -> app_commands.Command[Any, ..., None]:
    @wraps(slash.handler)  # the library reads the options from its signature and its docstring
    async def callback(interaction: discord.Interaction, **options: object) -> None:
        has_file = any(isinstance(value, discord.Attachment) for value in options.values())
        action, typed = partial(slash.handler, **options), str(options.get("text", ""))
        await answerer.answer(interaction, action, opens_form=slash.opens_form and not has_file, typed=typed)

    command: app_commands.Command[Any, ..., None] = app_commands.command(name=name)(callback)
    for option, suggester in slash.suggesters.items():
        command.autocomplete(option)(_completer(answerer, suggester))
    return command


def _completer(
    answerer: Answerer, suggester: Suggester
) -> Callable[[discord.Interaction, str], Coroutine[Any, Any, list[app_commands.Choice[str]]]]:
    async def complete(interaction: discord.Interaction, text: str) -> list[app_commands.Choice[str]]:
        options = vars(interaction.namespace)
        return await answerer.suggest(interaction, lambda caller: suggester(caller, text, options))

    return complete


def _menu(answerer: Answerer, name: str, handler: Handler) -> app_commands.ContextMenu:
    async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
        await answerer.answer(interaction, lambda caller: handler(caller, message), typed=message.content)

    return app_commands.ContextMenu(name=name, callback=callback)


HANDLERS = Handlers()
