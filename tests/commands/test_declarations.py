"""What keeps a front end from going round the commands' checks, and a result from being untyped."""

import ast
import inspect
import pkgutil
from importlib import import_module
from typing import get_args, get_origin, is_typeddict

from tests.commands.support import DEFINITIONS, USE_CASES
from turnwright import server, terminal
from turnwright.commands.results import Result

# These tell a front end who is asking, so there is no actor yet.
AUTHENTICATION = {"people.keys.holder", "people.keys.sign_in", "people.keys.new_session"}


def used_by(package):
    """Every object that a package's modules import from the commands, or take from one of their modules."""
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        nodes = list(ast.walk(ast.parse(inspect.getsource(import_module(found.name)))))
        imported = {
            alias.asname or alias.name: f"{node.module}.{alias.name}"
            for node in nodes
            if isinstance(node, ast.ImportFrom) and node.module.startswith("turnwright.commands")
            for alias in node.names
        }
        yield from imported.values()
        for node in nodes:
            if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in imported:
                yield f"{imported[node.value.id]}.{node.attr}"


def takes_a_store(function):
    annotations = getattr(function, "__annotations__", {}).values()
    return any(getattr(each, "__name__", each) in ("Store", "Grant") for each in annotations)


def test_a_front_end_uses_nothing_that_reaches_the_store_unchecked():
    used = {
        name.removeprefix("turnwright.commands.") for each in (server, terminal) for name in used_by(each)
    }
    unchecked = {
        name for name, each in DEFINITIONS.items() if inspect.isfunction(each) and takes_a_store(each)
    }
    assert used & unchecked == AUTHENTICATION
    assert "actors.Grant" not in used


def test_every_result_has_typed_data():
    returned = {name: inspect.signature(each.body).return_annotation for name, each in USE_CASES.items()}
    results = {name: get_args(kind) for name, kind in returned.items() if Result in (kind, get_origin(kind))}
    assert "play.orders.submit" in results
    assert [name for name, data in results.items() if not (data and is_typeddict(data[0]))] == []
