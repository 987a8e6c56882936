"""Functions looked up by the type of what they handle."""

from collections.abc import Callable, Iterable
from typing import Any, get_args, get_type_hints

Function = Callable[..., Any]


class Registry(list[tuple[type, Function]]):
    """Files each function under the annotated type, or types, of one of its parameters.

    Each subclass has a decorator, `on`, whose signature says what its functions take.
    """

    def __init__(self, parameter: str, functions: Iterable[Function] = ()) -> None:
        super().__init__()
        self._parameter = parameter
        for function in functions:
            self.add(function)

    def add(self, function: Function) -> None:
        annotation = function.__annotations__[self._parameter]
        if isinstance(annotation, str):  # its module postpones annotations
            annotation = get_type_hints(function)[self._parameter]
        self.extend((kind, function) for kind in get_args(annotation) or [annotation])
