"""The starting points that a sheet has, and what it spends them on."""

from collections.abc import Iterator
from decimal import Decimal

from msgspec.structs import asdict

from turnwright.common import limits
from turnwright.common.frozen import Frozen
from turnwright.common.numbers import ZERO, Number, exact, figure, percent, round_half_up, total
from turnwright.common.wording import counted, listed
from turnwright.systems.lords_of_ether.processors.features import catalogue_of, ceiling, held, is_inept
from turnwright.systems.lords_of_ether.rulebook import (
    CATEGORIES,
    LEVEL,
    MAGIC,
    PEOPLES,
    TECHNOLOGY,
    Refund,
    Rules,
)
from turnwright.systems.lords_of_ether.sheet import Sheet
from turnwright.systems.lords_of_ether.state import LordsView, Realm


class PricedChoice(Frozen):
    section: str
    item: str
    points: Decimal
    working: str = ""


class Bill(Frozen):
    gains: list[PricedChoice]
    costs: list[PricedChoice]

    @property
    def available(self) -> Decimal:
        return total(entry.points for entry in self.gains)

    @property
    def spent(self) -> Decimal:
        return total(entry.points for entry in self.costs)


def bill(sheet: Sheet, realm: Realm, view: LordsView) -> Bill:
    """The realm has its features, advancement and fusions. The rest is priced as the sheet has it."""
    rules = view.rules
    features = list(_features(realm, rules))
    late = view.calendar.year(view.turn) - view.calendar.year(view.world.began)
    gains = [PricedChoice("start", "Starting points", rules.start.points)]
    if late:
        gains.append(PricedChoice("start", f"{counted(late, 'year')} late", late * rules.start.per_year_late))
    costs = [*_advancement(realm, rules), *_fusions(realm, rules), *_purchases(sheet, realm, rules)]
    return Bill(
        [*gains, *(entry for entry in features if entry.section == "disadvantages")],
        [*(entry for entry in features if entry.section != "disadvantages"), *costs],
    )


def starting_value(category: str, realm: Realm, rules: Rules) -> tuple[int, int]:
    """What a category has for nothing, and where its price is counted from if it is raised."""
    usual, most = rules.advancement.start, ceiling(realm, rules, category)[0]
    if is_inept(realm, rules, category):
        return 0, 0
    gifts = [f.gift.technology for _, f in held(realm, rules) if f.gift and category in TECHNOLOGY]
    return min(max([usual, *gifts]), most), min(usual, most)


def advancement_cost(category: str, realm: Realm, rules: Rules) -> Decimal:
    (free, paid_from), points = starting_value(category, realm, rules), realm[f"advancement.{category}"]
    return _in_points(points - paid_from, rules.advancement.per_starting_point) if points > free else ZERO


def refund_fault(refund: Refund, realm: Realm) -> str:
    """What a power lacks to take a prohibition."""
    if refund.dearest_from and not _refunded(refund, realm):
        return f"needs {refund.dearest_from} points of {listed(refund.of, 'or')}"
    fused = {fusion.technology for fusion in realm.fusions.values()}
    count, points = refund.barred_by or (len(TECHNOLOGY) + 1, 0)
    if sum(realm[f"advancement.{name}"] > points for name in TECHNOLOGY if name not in fused) >= count:
        return f"cannot go with {count} or more unfused technologies above {points}"
    return ""


def _refunded(refund: Refund, realm: Realm) -> list[str]:
    return [name for name in refund.of if realm[f"advancement.{name}"] >= (refund.dearest_from or 0)]


def _refund(refund: Refund, realm: Realm, rules: Rules) -> tuple[Decimal, str]:
    costs = [advancement_cost(name, realm, rules) for name in _refunded(refund, realm)]
    spent = total(costs) if refund.dearest_from is None else max(costs, default=ZERO)
    times = 1
    if refund.times_magic_from is not None:
        times = sum(realm[f"advancement.{name}"] >= refund.times_magic_from for name in MAGIC)
    working = f"{percent(refund.share)} of {figure(spent)}" + (f", × {times}" if times != 1 else "")
    return spent * refund.share * times, working


def _features(realm: Realm, rules: Rules) -> Iterator[PricedChoice]:
    having = {each.name for each in realm.features}
    for each, feature in held(realm, rules):
        dearer = ((price, f"with {name}") for name, price in feature.price_with.items() if name in having)
        price, why = (
            _refund(feature.refund, realm, rules) if feature.refund else next(dearer, (feature.price, ""))
        )
        yield PricedChoice(catalogue_of(each.name, rules), str(each), exact(price), why)


def _advancement(realm: Realm, rules: Rules) -> Iterator[PricedChoice]:
    for category in CATEGORIES:
        if cost := advancement_cost(category, realm, rules):
            item = f"{category.capitalize()} {figure(realm[f'advancement.{category}'])}"
            yield PricedChoice("advancement", item, cost, f"from {starting_value(category, realm, rules)[1]}")


def _fusions(realm: Realm, rules: Rules) -> Iterator[PricedChoice]:
    each, further = rules.advancement.per_starting_point, rules.of(realm.kind).further_fusions
    spent = ZERO
    for index, fusion in enumerate(sorted(realm.fusions.values(), key=lambda fusion: -fusion.level)):
        share = further if index else Decimal(1)
        spent += (cost := _in_points(fusion.level * LEVEL * share, each))
        working = f"level {fusion.level}" + (f", at {percent(share)}" if share != 1 else "")
        yield PricedChoice("fusions", f"Fusion of {fusion}", cost, working)
    for name, feature in held(realm, rules):
        if free := min(_in_points(feature.fusion_points, each), spent):
            spent -= free
            yield PricedChoice("fusions", str(name), -free, "toward fusions")


def _purchases(sheet: Sheet, realm: Realm, rules: Rules) -> Iterator[PricedChoice]:
    prices = {str(name): price for name, price in rules.of(realm.kind).prices.items()}
    for _, feature in held(realm, rules):
        prices |= {str(name): price for name, price in feature.starting_prices.items()}
    people = {str(name): getattr(sheet, name) for name in PEOPLES[realm.kind]}
    if realm.kind == "transtellar":
        people["associates"] = sum(sheet.associates.values())
    for section, counts in (("people", people), ("production", asdict(sheet.production))):
        for name, count in counts.items():
            if count:
                item, price = f"{name.capitalize()} {count:,}", prices[name]
                yield PricedChoice(section, item, exact(count * price), f"at {figure(price)}")
    if realm.kind == "transtellar" and (areas := len(sheet.areas)) > 1:
        yield PricedChoice(
            "areas", counted(areas, "area"), exact((areas - 1) * prices["area"]), "the first is free"
        )
    if sheet.military:
        each = rules.start.pp_per_point
        yield PricedChoice(
            "military",
            f"Military {sheet.military:,} PP",
            _in_points(sheet.military, each),
            f"{each} to a point",
        )


def _in_points(amount: Number, per_point: int) -> Decimal:
    return round_half_up(Decimal(amount) / per_point, limits.DECIMALS)
