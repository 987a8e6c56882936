"""How templates are loaded, for the server's pages and for a saved chronicle."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from turnwright.common import numbers, wording


def environment() -> Environment:
    templates = Environment(
        loader=PackageLoader("turnwright.server"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {
        "figure": numbers.figure,
        "signed": numbers.signed,
        "counted": wording.counted,
        "goods": wording.goods,
        "listed": wording.listed,
    }
    return templates
