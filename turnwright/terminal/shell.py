"""What all subcommands share: the store, JSON, exit codes and progress."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn, TypeVar

import click

from turnwright.commands import results
from turnwright.commands.actors import Actor
from turnwright.commands.results import AnyResult
from turnwright.common.problems import Problem, Refusal, in_line_order
from turnwright.events.envelope import COMMAND_LINE
from turnwright.reports.formats import printable, render

if TYPE_CHECKING:
    from turnwright.store import Store

T = TypeVar("T")


def _remember(context: click.Context, option: click.Parameter, value: str | None) -> None:
    if value is not None:
        context.meta[option.name or ""] = value


# These may stand before the subcommand or after it, so they are kept in the context.
json_option = click.option("--json", is_flag=True, expose_value=False, help="Print one JSON object.")
database_option = click.option(
    "--db",
    "database",
    metavar="PATH_OR_URL",
    expose_value=False,
    callback=_remember,
    help="The store. Otherwise $TURNWRIGHT_DB, or turnwright.db in this folder.",
)
encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    expose_value=False,
    callback=_remember,
    help="The code page of any file that is read, such as windows-1251. Otherwise it is detected.",
)


class Commands(list[click.Command]):
    """`@commands.add` makes a subcommand of a function that returns a `Result`."""

    def add(self, name: str) -> Callable[[Callable[..., AnyResult]], click.Command]:
        def register(function: Callable[..., AnyResult]) -> click.Command:
            @click.command(name)
            @json_option
            @database_option
            @encoding_option
            @wraps(function)
            def command(**arguments: Any) -> None:
                as_json = wants_json()
                try:
                    _check_text(arguments.values())
                    result = function(**arguments)
                except Refusal as refusal:
                    _refuse(refusal.problems, as_json, 1, file_warnings())
                _print(result, arguments.get("style"), as_json)
                sys.exit(1 if result.problems else 0)

            self.append(command)
            return command

        return register


class Section(NamedTuple):
    """A module of this package. Its commands are named here, so that one can run without the rest."""

    title: str
    module: str
    names: str  # with spaces between them

    def load(self) -> Commands:
        commands: Commands = import_module(f"{__package__}.{self.module}").COMMANDS
        assert [each.name for each in commands] == self.names.split(), f"{self.module} has other commands"
        return commands


class Turnwright(click.Group):
    """Lists its commands by section, and answers wrong usage in JSON when JSON was asked for."""

    def __init__(self, sections: Sequence[Section], **options: Any) -> None:
        super().__init__(**options)
        self._sections = sections

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """An unknown name loads every section, so that Click can suggest the nearest."""
        for section in [each for each in self._sections if cmd_name in each.names.split()] or self._sections:
            for command in section.load():
                self.add_command(command)
        return self.commands.get(cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(name for section in self._sections for name in section.names.split())

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for section in self._sections:
            with formatter.section(section.title):
                formatter.write_dl(
                    [(command.name or "", command.get_short_help_str(66)) for command in section.load()]
                )

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if "--json" in args:
            ctx.meta["json"] = True
        with _usage_errors_as_asked(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with _usage_errors_as_asked(ctx):
            return super().invoke(ctx)


@contextmanager
def _usage_errors_as_asked(context: click.Context) -> Iterator[None]:
    try:
        yield
    except click.UsageError as error:
        if "json" not in context.meta:
            raise
        _refuse([Problem(printable(error.format_message()), code="malformed")], as_json=True, status=2)


def wants_json() -> bool:
    return "json" in click.get_current_context().meta


def file_warnings() -> list[Problem]:
    """What there is to say of the files that the command has read. Whoever reads one adds to it."""
    warnings: list[Problem] = click.get_current_context().meta.setdefault("file_warnings", [])
    return warnings


def owner(acting_as: str | None = None, create: bool = False) -> Actor:
    """Whom the command line acts as: the store's owner, or with `--as` one power."""
    return Actor.owner(store(create), acting_as)


def store(create: bool = False, **options: float) -> "Store":
    """The store, open until the command ends. It is imported here, since SQLAlchemy is slow to load."""
    from turnwright.store import Store

    context = click.get_current_context()
    return context.with_resource(Store.open(store_location(), create=create, **options)).signed(COMMAND_LINE)


def store_location() -> str:
    chosen = click.get_current_context().meta.get("database")
    return chosen or os.environ.get("TURNWRIGHT_DB") or "turnwright.db"


def progress(items: Iterable[T], total: int | None, task: str) -> Iterable[T]:
    if total in (0, 1) or not sys.stderr.isatty():
        return items
    from rich.console import Console
    from rich.progress import track

    return track(items, task, total, transient=True, console=Console(stderr=True))


def _check_text(arguments: Iterable[object]) -> None:
    """An argument in a wrong encoding reaches Python with lone surrogates in it, which nothing can store."""
    for argument in arguments:
        if isinstance(argument, list | tuple):
            _check_text(argument)
        elif isinstance(argument, str) and any("\ud800" <= character <= "\udfff" for character in argument):
            raise Refusal(
                f"the argument '{printable(argument)}' is not valid text in this terminal's encoding"
            )


def _print(result: AnyResult, style: str | None, as_json: bool) -> None:
    if as_json:
        text = {"text": render(result.document, style)} if style else {}
        _print_json({**result.data, **text}, result.problems, [*file_warnings(), *result.warnings])
        return
    click.echo(render(result.document, style or "text"), nl=False)
    if result.advice:
        click.echo(f"\n{printable(result.advice)}")
    _print_notes("Warning", file_warnings())
    if not result.self_explanatory:
        _print_notes("Warning", result.warnings)
        _print_notes("Problem", result.problems)


def _refuse(
    problems: Sequence[Problem], as_json: bool, status: int, warnings: Sequence[Problem] = ()
) -> NoReturn:
    if as_json:
        _print_json({}, problems, warnings)
    else:
        _print_notes("Warning", warnings)
        _print_notes("Refused", problems)
    sys.exit(status)


def _print_json(data: dict[str, Any], problems: Sequence[Problem], warnings: Sequence[Problem]) -> None:
    click.echo(results.as_json(data, problems, warnings).decode())


def _print_notes(kind: str, notes: Sequence[Problem]) -> None:
    for note in in_line_order(notes):
        click.echo(printable(f"{kind}: {note}"), err=True)
