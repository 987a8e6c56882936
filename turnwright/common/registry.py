"""Functions looked up by the type of what they handle."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)


class Registry(list[tuple[type, Function]]):
    """`@registry.on` files a function under the annotated type, or types, of one of its parameters."""

    def __init__(self, parameter: str) -> None:
        super().__init__()
        self._parameter = parameter

    def on(self, function: F) -> F:
        annotation = function.__annotations__[self._parameter]
        self.extend((kind, function) for kind in get_args(annotation) or [annotation])
        return function
