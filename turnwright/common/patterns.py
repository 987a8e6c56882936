"""Regular expressions that are compiled when they are first used. Most commands use few of them."""

import re
from typing import cast


class _Lazy:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    def __getattr__(self, name: str) -> object:
        value = getattr(re.compile(self.pattern, self._flags), name)
        setattr(self, name, value)
        return value


def regex(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Use it through its own methods. The functions of `re` do not take it."""
    return cast(re.Pattern[str], _Lazy(pattern, flags))
