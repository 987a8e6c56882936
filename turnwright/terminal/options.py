"""The options that several subcommands take."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from turnwright.reports.formats import FORMATS

F = TypeVar("F", bound=Callable[..., Any])

format_option = click.option(
    "--format", "style", type=click.Choice(FORMATS, case_sensitive=False), default="text", show_default=True
)
at_option = click.option(
    "--at", metavar="POINT", help="Just after a turn ran, `start`, or an event's number."
)
as_option = click.option("--as", "viewer", metavar="POWER", help="Only what this power may know.")
turn_option = click.option("--turn", metavar="TURN", help="Otherwise the last turn that ran.")
seed_option = click.option(
    "--seed", metavar="TEXT", help="Make the dice repeatable. Whoever guesses the text can foresee them."
)


def _pairs(_: click.Context, option: click.Parameter, values: Sequence[str]) -> list[tuple[str, str]]:
    if odd := [value for value in values if "=" not in value]:
        raise click.BadParameter(f"{odd[0]!r} must be written as {option.metavar}")
    return [(key.strip(), value.strip()) for key, _, value in (value.partition("=") for value in values)]


def pairs_option(flag: str, name: str, metavar: str, help: str) -> Callable[[F], F]:
    return click.option(flag, name, metavar=metavar, multiple=True, callback=_pairs, help=help)


set_option = pairs_option(
    "--set", "settings", "KEY=VALUE", "Change a setting of the rulebook. May be repeated."
)
