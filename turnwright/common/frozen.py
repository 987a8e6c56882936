"""The base of immutable records."""

from typing import dataclass_transform

import msgspec


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Frozen(msgspec.Struct, frozen=True):
    """msgspec passes `frozen` on to subclasses, and this tells type checkers so.

    It is many times quicker to define than a dataclass, which every command would pay for as it starts.
    Copy one with `msgspec.structs.replace`: `dataclasses.replace` passes the type check, but fails.
    """
