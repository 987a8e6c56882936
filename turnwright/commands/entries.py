"""What a TOML file says, as JSON from which a form can be filled."""

from decimal import Decimal

from turnwright.commands.answer import Answer, Source, said
from turnwright.common.toml import Document as Toml


def entries_of(file: Source) -> Answer:
    with file.blamed():
        return Answer({"table": as_entries(Toml(file.text).data)}, said())


def as_entries(value: object) -> object:
    """JSON does not keep a table's order, and has no dates and no infinity."""
    if isinstance(value, dict):
        return {"entries": [[key, as_entries(each)] for key, each in value.items()]}
    if isinstance(value, list):
        return [as_entries(each) for each in value]
    if isinstance(value, bool):
        return value
    return _as_number(Decimal(value)) if isinstance(value, int | Decimal) else str(value)


def _as_number(number: Decimal) -> Decimal | str:
    """A browser reads JSON's numbers as floats, so one that a float would change goes as text."""
    return number if number.is_finite() and Decimal(repr(float(number))) == number else str(number)
