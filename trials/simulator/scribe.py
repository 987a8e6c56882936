"""Random orders for any system, written from its own grammar. Most are sound, and some are wild."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from random import Random
from typing import Any

from trials.simulator.players import PLACES, Player
from turnwright.battles.combat import Combat, Round
from turnwright.battles.state import battlefield_of
from turnwright.campaign.actions.state import actions_of
from turnwright.campaign.standing_orders.state import standing_orders_of
from turnwright.commands.war.battles import as_battle
from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.common.toml_writing import as_toml
from turnwright.common.wording import label
from turnwright.events.game import OrdersSubmitted
from turnwright.events.orders import OrderJudged, OrdersRead
from turnwright.orders.forms import Argument, expand
from turnwright.orders.grammar import Order
from turnwright.orders.line_reader import parse_order
from turnwright.processors.context import AnyContext
from turnwright.processors.order_book import OrderBook
from turnwright.processors.turn import rehearse
from turnwright.projections.settings import settings_in, with_house_rules
from turnwright.systems import System

_TRIES = 4  # at a line of one kind that will not be refused
_NAMES = ("Hawk", "Second Fleet", "Fleet to Guard", "Ærø", "<i>Nine</i>", "=A1", "Renown", *PLACES)
_PROSE = ("a feast", "see https://example.org/post/12", "<script>'\"&", "a | b {{c}} [/b] `d`", "50 credits")
_WILD = ("0", "-1", "0.000001", "1.5", f"{limits.AMOUNT}", "1,000", "all", "٣", "nobody", "+999%", "-100%")


class Scribe:
    """`kinds` has the kind of order that each line was meant to be."""

    def __init__(self, rng: Random, system: System, player: Player, context: AnyContext) -> None:
        self.rng, self.system, self.player, self.context = rng, system, player, context
        self.kinds: dict[str, type[Order]] = {}

    def orders(self, power: str, count: int) -> list[str]:
        """From what that power may know, as it will stand when its orders are read."""
        view = self.context.copy(seen_by=power)
        if not view.world.roster[power]:
            return ["pass"]
        if self.system.combat:
            return self._battle_orders(power, count, view, self.system.combat)
        for event in view.apply(view.engine.rehearsal(view)):
            if isinstance(event, OrdersRead):
                break
        lines = (self._likely_line(view.orders, view, {"power": power}) for _ in range(count))
        return [self._dressed(line, view[power].group("stock")) for line in lines]

    def ruling(self) -> str:
        return self._likely_line(self.system.engine.rulings, self.context, {})

    def setting(self) -> tuple[str, str]:
        """A house rule, often at the edge of what a setting can be."""
        world, rng = self.context.world, self.rng
        tables: dict[str, list[tuple[str, Any]]] = {}
        for key, value in settings_in(with_house_rules(world.rulebook, world.house_rules)):
            tables.setdefault(key.partition(".")[0], []).append((key, value))
        key, value = rng.choice(rng.choice(list(tables.values())))
        return key, as_toml(self._changed(value))

    def _changed(self, value: Any) -> Any:
        rng = self.rng
        match value:
            case bool():
                return not value
            case int() | Decimal():
                return rng.choice([0, 0, 1, -1, value * 2, value + 1, Decimal("0.5"), 1000, limits.AMOUNT])
            case [*items] if items:
                at = rng.randrange(len(items))
                return rng.choice([[], items[1:], [*items[:at], self._changed(items[at]), *items[at + 1 :]]])
            case str():
                return rng.choice(["", "0", "1d6", f"-({value})", f"1 / ({value})", f"({value}) * 1000000"])
        return value

    def _dressed(self, line: str, stocks: Mapping[str, Decimal]) -> str:
        rng, dressed = self.rng, line
        if rng.random() < 0.1 and stocks:
            dressed = f"if {label(rng.choice(list(stocks)))} {rng.choice(['>=', '<'])} 100: {dressed}"
        if rng.random() < 0.06:
            dressed = f"every turn: {dressed}"
        self.kinds[dressed] = self.kinds[line]
        return dressed

    def _battle_orders(self, side: str, count: int, view: AnyContext, combat: Combat[Any]) -> list[str]:
        """Few orders suit any one unit, so many are written, and those that a rehearsal takes are kept."""
        rng, field, kinds = self.rng, as_battle(view.copy()), list(combat.commands.handlers)
        units = battlefield_of(field).units = dict(field[side].units)
        own, round = [unit for unit in units.values() if unit.side == side], combat.round(field, blind=True)
        lines = []
        for unit in rng.choices(own, k=4 * count):
            hints = combat.hints(unit, field).casefold()
            verbs = [expand(kind.forms[0])[0].verbs[0] for kind in kinds]
            weights = [1 if verb == "retreat" or verb not in hints else 12 for verb in verbs]
            [kind] = rng.choices(kinds, weights)
            lines.append(self._line(kind, combat.commands, round, {"unit": unit.name}))
        view[side].posts = [OrdersSubmitted(side, view.turn, "\n".join(lines))]
        judged = (each for each in rehearse(side, view) if isinstance(each, OrderJudged))
        sound = {each.cause.text for each in judged if each.cause and each.verdict.status != "refused"}
        stance = [f"stance {rng.choice(['attack', 'hold'])}"] if rng.random() < 0.1 else []
        return [line for line in lines if line in sound or rng.random() < 0.03] + stance or ["pass"]

    def _likely_line(self, book: OrderBook, context: AnyContext, given: dict[str, Any]) -> str:
        """Of a few kinds of order, the first that can be carried out."""
        for kind in self.rng.choices(list(book.handlers), k=2):
            for _ in range(_TRIES):
                line = self._line(kind, book, context, given)
                if self.rng.random() < 0.05 or _is_sound(line, book, context, given):
                    return line
        return line

    def _line(self, kind: type[Order], book: OrderBook, context: Any, given: dict[str, Any]) -> str:
        form = self.rng.choice(expand(self.rng.choice(kind.forms)))
        found, texts = dict(given), {}
        for argument in sorted(
            form.arguments, key=lambda argument: not book.argument_types[argument.type].first
        ):
            texts[argument.field] = self._fill(argument, book, context, found)
        if "key" in texts:
            texts["key"], texts["value"] = self.setting()
        line = f"{given['unit']}: {form.fill(texts)}" if "unit" in given else form.fill(texts)
        self.kinds[line] = kind
        return line

    def _fill(self, argument: Argument, book: OrderBook, context: Any, found: dict[str, Any]) -> str:
        """The first word that the argument type takes."""
        argument_type = book.argument_types[argument.type]
        for text in self._words(argument, book, context, found):
            if re.fullmatch(argument_type.shape, text, re.IGNORECASE):
                with suppress(Refusal):
                    found[argument.field] = argument_type.read(text, context, found)
                    return text
        return self.rng.choice(_WILD)

    def _words(
        self, argument: Argument, book: OrderBook, context: Any, found: dict[str, Any]
    ) -> Iterator[str]:
        rng, argument_type = self.rng, book.argument_types[argument.type]
        if rng.random() < 0.04:
            yield rng.choice(_WILD)
        if argument_type.shape == ".+":
            standing = (
                standing_orders_of(self.context[found["power"]]) if argument.field == "standing" else ()
            )
            yield rng.choice(standing or _PROSE)
        if argument.field == "measure" and self.system.combat:
            units = list(battlefield_of(as_battle(self.context)).units.values())
            yield rng.choice(list(self.system.combat.measures(rng.choice(units))))
        if argument.field in ("place", "here", "there"):
            yield rng.choice(PLACES)
        if argument_type.open:
            yield rng.choice(_NAMES)
        own = self.player.words(rng, self.context.rules)
        own += argument_type.choices(context, found) if rng.random() < 0.8 or not own else ()
        for words in (own, self._usual(context, found)):
            yield from rng.sample(words, len(words))

    def _usual(self, context: Any, found: dict[str, Any]) -> list[str]:
        rng, game_context = self.rng, self.context
        number = rng.choice([1, 1, 1, 2, 2, 3, 5, 10, 40])
        words = [f"{number}", f"{number} batches of", f"x{number}", f"+{number}0%", f"-{number}"]
        if self.system.combat:
            units = (
                context.units if isinstance(context, Round) else battlefield_of(as_battle(game_context)).units
            )
            x, y = units[rng.choice([found.get("unit"), None]) or rng.choice(list(units))].at
            return [*words, *units, f"{x + rng.randint(-2, 2)},{y + rng.randint(-2, 2)}", f"{number} 1 6"]
        goods = f"{number} {label(rng.choice(game_context.rules.transfers.sendable or ['nothing']))}"
        timing = rng.choice(["", "", " now", " a turn", " a turn", " a year", " after 2 turns"])
        words += [goods + timing, goods, "secret", '"no war"', f"{rng.choice([1, 2, 4])} turns"]
        if power := game_context.state.powers.get(found.get("power", "")):
            words += [*actions_of(power), *rng.sample(list(power.figures), 1)]
        return words


def _is_sound(line: str, book: OrderBook, context: Any, given: dict[str, Any]) -> bool:
    """An order is refused before its first event or not at all, and that event is not applied."""
    try:
        next(book.carry_out(parse_order(line, book.grammar, context, **given).order, context), None)
    except Refusal:
        return False
    return True
