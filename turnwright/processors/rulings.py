"""The GM's orders in every game. They apply at once, and each records its reason."""

from collections.abc import Sequence

from msgspec.structs import replace

from turnwright.common.toml import parse_value
from turnwright.common.toml_writing import as_toml
from turnwright.events import game
from turnwright.orders.gm import REASON, PowerRuling, Ruling
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.projections.rulebook import check_no_new_doubts, load_rules
from turnwright.projections.settings import full_key

RULINGS = Orders()


def house_rule(key: str, value: str, context: AnyContext) -> Events:
    """Change a setting, if the rulebook is sound with it and the change can take effect."""
    world, earlier = context.world, context.rules
    setting = game.SettingChanged(
        full_key(context.rulebook, world.rulebook, world.house_rules, key), as_toml(parse_value(value))
    )
    others = {key: value for key, value in world.house_rules.items() if key != setting.key}
    rules = load_rules(context.rulebook, world.rulebook, others | {setting.key: setting.value})
    check_no_new_doubts(rules, earlier)
    rules.check_follows(earlier, bool(world.roster))
    context.engine.hooks.check_rules(rules, context)
    yield replace(setting, changes=rules.changes_from(earlier))
    yield from context.engine.hooks.follow_rules(earlier, context)


class Because(Ruling):
    forms = ("because : {reason:text}",)


@RULINGS.on
def give_reason(order: Because, context: AnyContext) -> Outcome:
    yield from ()
    return Receipt("the reason for each line below that gives none")


class Set(Ruling):
    forms = ("set {key} = {value}" + REASON,)
    key: str
    value: str

    def affects(self, everyone: Sequence[str]) -> Sequence[str]:
        return everyone


@RULINGS.on
def change_setting(order: Set, context: AnyContext) -> Outcome:
    yield from house_rule(order.key, order.value, context)
    return Receipt("a house rule from now on")


class Announce(Ruling):
    forms = ("announce : {text}",)
    needs_reason = False
    text: str


@RULINGS.on
def announce(order: Announce, context: AnyContext) -> Outcome:
    yield game.Announced(order.text)
    return Receipt("goes in the bulletin and in every report")


class Tell(PowerRuling):
    forms = ("tell {power} : {text}",)
    needs_reason = False
    text: str

    def affects(self, everyone: Sequence[str]) -> Sequence[str]:
        return ()


@RULINGS.on
def tell(order: Tell, context: AnyContext) -> Outcome:
    yield game.Told(order.power, order.text)
    return Receipt(f"goes in {order.power}'s report")


class Note(Ruling):
    forms = ("note [{about:power}] : {text}",)
    needs_reason = False
    text: str
    about: str | None = None


@RULINGS.on
def note(order: Note, context: AnyContext) -> Outcome:
    yield game.Noted(order.text, order.about)
    return Receipt("for your eyes only")
