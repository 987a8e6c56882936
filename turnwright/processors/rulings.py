"""The GM's orders. They apply at once, and each records its reason."""

import re

from turnwright.common import limits, names
from turnwright.common.numbers import Number, exact, figure
from turnwright.common.problems import Refusal
from turnwright.common.registry import Registry
from turnwright.common.toml import parse_value
from turnwright.common.toml_writing import as_toml
from turnwright.common.wording import label
from turnwright.events import game
from turnwright.events.economy import Changed, Modifier, ModifierAdded, ModifierEnded
from turnwright.orders import gm
from turnwright.processors.reading import read_order
from turnwright.processors.table import AnyTable, Events, Outcome, Receipt
from turnwright.projections.rulebook import check_no_new_doubts, load_rules
from turnwright.projections.settings import full_key
from turnwright.projections.state import Power

ANY_GAME_RULINGS = Registry("order")
RULINGS = Registry("order")  # those of campaigns


def track_field(name: str, power: Power, table: AnyTable) -> str:
    if names.find(name, map(label, table.rules.stocks)):
        raise Refusal(f"{name} is a stock; give the track another name")
    return f"tracks.{names.same(name, power.group('tracks')) or name}"


def house_rule(key: str, value: str, table: AnyTable) -> Events:
    """Change a setting, if the rulebook is sound with it and the change can take effect."""
    world, earlier = table.world, table.rules
    setting = game.SettingChanged(
        full_key(table.rulebook, world.rulebook, world.house_rules, key), as_toml(parse_value(value))
    )
    others = {key: value for key, value in world.house_rules.items() if key != setting.key}
    rules = load_rules(table.rulebook, world.rulebook, others | {setting.key: setting.value})
    check_no_new_doubts(rules, earlier)
    rules.check_follows(earlier, bool(world.roster))
    table.engine.check_rules(rules, table)
    yield setting
    yield from table.engine.follow_rules(earlier, table)


def _changed(order: gm.PowerRuling, field: str, by: Number, table: AnyTable) -> Outcome:
    before = table[order.power][field]
    after = before + by
    table.rules.check_figure(field, before, after)
    yield Changed(order.power, field, exact(by), f"GM: {order.reason}")
    return Receipt(f"{field} {figure(before)} → {figure(after)}")


def _name_from(reason: str) -> str:
    """The first stretch of a reason that could be a name, which holds no colon and no `#`."""
    stretches = (each.strip()[: limits.NAME_LENGTH].strip() for each in re.split("[:#]", reason))
    return names.checked(next(filter(None, stretches), ""), "modifier")


@ANY_GAME_RULINGS.on
def give_reason(order: gm.Because, table: AnyTable) -> Outcome:
    yield from ()
    return Receipt("the reason for each line below that gives none")


@RULINGS.on
def give(order: gm.Give, table: AnyTable) -> Outcome:
    return _changed(order, order.field, order.amount, table)


@RULINGS.on
def take(order: gm.Take, table: AnyTable) -> Outcome:
    if (held := table[order.power][order.field]) < order.amount:
        raise Refusal(
            f"{order.power} has only {figure(held)} {label(order.field)}; `adjust` can put it in debt"
        )
    return _changed(order, order.field, -order.amount, table)


@RULINGS.on
def adjust(order: gm.Adjust, table: AnyTable) -> Outcome:
    by = order.by if order.to is None else order.to - table[order.power][order.field]
    return _changed(order, order.field, by, table)


@RULINGS.on
def track(order: gm.Track, table: AnyTable) -> Outcome:
    power = table[order.power]
    field = track_field(order.name, power, table)
    return _changed(order, field, order.start - power[field], table)


def modifier_of(order: gm.Modify, table: AnyTable) -> Modifier:
    if order.turns and order.turns > limits.TURNS:
        raise Refusal(f"a modifier lasts at most {limits.TURNS:,} turns; without `for` it lasts until lifted")
    until = table.calendar.add(table.turn, order.turns - 1) if order.turns else None
    name = order.name or _name_from(order.reason)
    return Modifier(name, order.rating, *order.change, until)


@RULINGS.on
def modify(order: gm.Modify, table: AnyTable) -> Outcome:
    modifier = modifier_of(order, table)
    yield ModifierAdded(order.power, modifier)
    return Receipt(
        f"{order.rating} counts as {figure(table[order.power].rating(order.rating))} {modifier.term}"
    )


@RULINGS.on
def lift(order: gm.Lift, table: AnyTable) -> Outcome:
    for modifier in [each for each in table[order.power].modifiers if each.name == order.modifier]:
        yield ModifierEnded(order.power, modifier)
    return Receipt()


@ANY_GAME_RULINGS.on
def change_setting(order: gm.Set, table: AnyTable) -> Outcome:
    yield from house_rule(order.key, order.value, table)
    return Receipt("a house rule from now on")


@RULINGS.on
def retire(order: gm.Retire, table: AnyTable) -> Outcome:
    if not table.world.roster[order.power]:
        raise Refusal(f"{order.power} is already retired")
    yield game.PowerRetired(order.power)
    return Receipt("it takes no more turns, and its orders do not run")


@RULINGS.on
def restore(order: gm.Restore, table: AnyTable) -> Outcome:
    if table.world.roster[order.power]:
        raise Refusal(f"{order.power} is not retired")
    yield game.PowerRestored(order.power)
    return Receipt("it takes turns again")


@RULINGS.on
def order_for(order: gm.OrderFor, table: AnyTable) -> Outcome:
    reading, _ = read_order(order.order, table.engine.orders, table, power=order.power)
    if not getattr(reading.order, "clerical", False):
        raise Refusal("that order belongs to a turn: add it to the power's own orders")
    return table.engine.orders.carry_out(reading.order, table)


@ANY_GAME_RULINGS.on
def announce(order: gm.Announce, table: AnyTable) -> Outcome:
    yield game.Announced(order.text)
    return Receipt("goes in the bulletin and in every report")


@ANY_GAME_RULINGS.on
def tell(order: gm.Tell, table: AnyTable) -> Outcome:
    yield game.Told(order.power, order.text)
    return Receipt(f"goes in {order.power}'s report")


@ANY_GAME_RULINGS.on
def note(order: gm.Note, table: AnyTable) -> Outcome:
    yield game.Noted(order.text, order.about)
    return Receipt("for your eyes only")
