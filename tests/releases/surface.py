"""What programs may rely on, one thing a line: commands and their options, routes and their fields."""

import click

from turnwright.cli import turnwright
from turnwright.server.app import create_app
from turnwright.server.site import Site


def surface():
    return {*_commands(turnwright, "turnwright"), *_routes()}


def _commands(command, path):
    yield path
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            yield from (f"{path} {flag}" for flag in (*parameter.opts, *parameter.secondary_opts))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _commands(command.get_command(context, name), f"{path} {name}")


def _routes():
    schema = create_app(Site(None)).openapi()
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            route = f"{method.upper()} {path}"
            yield route
            yield from (
                f"{route} ?{each['name']}"
                for each in operation.get("parameters", ())
                if each["in"] == "query"
            )
            if body := operation.get("requestBody"):
                model = body["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
                yield from (
                    f"{route} .{field}" for field in schema["components"]["schemas"][model]["properties"]
                )
