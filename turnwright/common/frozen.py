"""The base of immutable records."""

from typing import dataclass_transform

import msgspec


@dataclass_transform(frozen_default=True, field_specifiers=(msgspec.field,))
class Frozen(msgspec.Struct, frozen=True):
    """msgspec passes `frozen` on to subclasses, and this tells type checkers so."""
