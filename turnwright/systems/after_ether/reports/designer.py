"""The menus from which a design is put together."""

from collections.abc import Iterator

from turnwright.common.numbers import figure, signed
from turnwright.reports.designer import Designer, Menu
from turnwright.systems.after_ether.orders.player import Draft
from turnwright.systems.after_ether.reports.quote import quote_for
from turnwright.systems.after_ether.state import EtherView

_MOST_OFFERED = 3


def _menus(view: EtherView) -> Iterator[Menu]:
    rules = view.rules
    yield Menu("Unit type", {name: f"{name} ({figure(unit.batch)})" for name, unit in rules.units.items()})
    yield Menu("Elite", {"": "no", "Elite": "yes"})
    for name, upgrade in rules.upgrades.items():
        levels = range(_MOST_OFFERED * upgrade.up, -_MOST_OFFERED * upgrade.down - 1, -1)
        yield Menu(name, {_wording(name, n): signed(n) if n else "–" for n in levels}, upgrade.text)


def _wording(upgrade: str, level: int) -> str:
    return {0: "", 1: f"+{upgrade}", -1: f"-{upgrade}"}.get(level, f"{level:+} {upgrade}")


DESIGNER = Designer(_menus, quote_for, Draft)
