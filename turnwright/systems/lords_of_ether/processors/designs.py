"""Designs, and what a power needs in order to make each."""

from collections import Counter
from collections.abc import Generator, Iterator, Mapping
from decimal import Decimal

from msgspec.structs import replace

from turnwright.campaign.forces import unit_transfers
from turnwright.campaign.forces.state import UnitTransfer, uses_design
from turnwright.campaign.forces.unit_transfers import SendBatches
from turnwright.campaign.projects.state import projects_of
from turnwright.common import limits, names
from turnwright.common.numbers import ZERO, divide_up, exact, figure, percent
from turnwright.common.problems import Refusal
from turnwright.common.wording import counted, listed
from turnwright.events.base import Event, Step
from turnwright.events.orders import Warned
from turnwright.processors.handlers import Orders
from turnwright.processors.order_book import Outcome, Receipt
from turnwright.systems.lords_of_ether import events
from turnwright.systems.lords_of_ether.events import Design
from turnwright.systems.lords_of_ether.orders import gm, player
from turnwright.systems.lords_of_ether.processors.diplomacy import known_for
from turnwright.systems.lords_of_ether.processors.features import factors, granting, held, in_words, scaled
from turnwright.systems.lords_of_ether.rulebook import Arm, Category, Rules
from turnwright.systems.lords_of_ether.state import LordsContext, Realm

ORDERS = Orders()
RULINGS = Orders()


def arm_of(design: Design, rules: Rules) -> Arm:
    return rules.units[design.type].arm


def elite_quota(arm: Arm, realm: Realm, rules: Rules) -> int | None:
    """The elite batches of an arm that a power may add in a year, if it may have any."""
    quotas = [feature.elite[arm] for _, feature in held(realm, rules) if arm in feature.elite]
    return sum(quotas) if quotas else None


def as_elite(design: Design) -> Design:
    return design if "elite" in design.marks else replace(design, marks=("elite", *design.marks))


def elite_form(name: str, realm: Realm, rules: Rules) -> Generator[Event, None, str]:
    """The name of a design's elite twin, which is recorded if it is new."""
    elite = as_elite(realm.military.designs[name])
    if elite == realm.military.designs[name]:
        return name
    return (
        yield from record(
            realm, unit_transfers.name_for(f"Elite {name}", elite, realm.military.designs), elite, rules
        )
    )


def starting_form(name: str, realm: Realm, rules: Rules) -> Generator[Event, None, str]:
    """All of an elite arm starts elite."""
    if elite_quota(arm_of(realm.military.designs[name], rules), realm, rules) is None:
        return name
    return (yield from elite_form(name, realm, rules))


def check_legal(design: Design, realm: Realm, rules: Rules) -> None:
    if faults := list(_faults(design, realm, rules)):
        raise Refusal(*faults)


def _faults(design: Design, realm: Realm, rules: Rules) -> Iterator[str]:
    arm, marks = arm_of(design, rules), design.marks
    if "elite" in marks and elite_quota(arm, realm, rules) is None:
        sources = listed((name for name, feature in rules.features.items() if arm in feature.elite), "or")
        yield f"elite {design.type} need {sources}" if sources else f"{design.type} cannot be elite"
    if "automated" in marks and (flaw := granting(realm, rules, "no_automation")):
        yield f"{flaw} forbids automated units"
    if arm == "wmd" and (flaw := granting(realm, rules, "no_wmd")):
        yield f"{flaw} forbids {design.type}"
    bars = [granting(realm, rules, "no_spells"), granting(realm, rules, "no_enchanting")]
    if arm == "mages" and all(bars):
        yield f"there are no mages with {listed(dict.fromkeys(filter(None, bars)))}"
    yield from _draft_faults(design, realm, rules)
    if "propaganda" in marks and arm != "security":
        yield "only security can have propaganda"
    if "mercenary" in marks and not granting(realm, rules, "mercenaries"):
        yield "only a power with Mercenaries can hire them"
    if "mercenary" in marks and arm == "mages":
        yield "mercenaries are never mages"
    if "creature" in marks:
        yield from _creature_faults(design, realm, rules)


def _draft_faults(design: Design, realm: Realm, rules: Rules) -> Iterator[str]:
    needs = rules.building.clones
    if "clones" in design.marks and _lacks(realm, needs):
        yield f"clones need {listed(f'{points} points of {name}' for name, points in needs.items())}"
    if 0 < design.draft < (least := rules.building.least_for(design.units)):
        size = counted(design.units, "unit")
        yield f"a batch of {size} drafts at least {least:,} people, not {design.draft:,}"


def has_flawed_clones(design: Design, realm: Realm, rules: Rules) -> bool:
    return "clones" in design.marks and _lacks(realm, rules.building.sound_clones)


def _lacks(realm: Realm, needs: Mapping[Category, int]) -> bool:
    return any(realm[f"advancement.{name}"] < points for name, points in needs.items())


def _creature_faults(design: Design, realm: Realm, rules: Rules) -> Iterator[str]:
    sizes = [feature.smallest_creature_batch for _, feature in held(realm, rules) if feature.creatures]
    if not sizes:
        yield "only an advantage such as Magical Wildlife or Weak Magical Allies brings creatures"
    elif design.units < min(sizes):
        yield f"these creatures come at least {min(sizes)} to a batch"
    elif "super weapon" in design.marks and not granting(realm, rules, "great_creatures"):
        yield "no creature so great as a super weapon will come"


def draft_pool(realm: Realm, rules: Rules) -> tuple[Decimal, list[Step]]:
    own, by, people = rules.of(realm.kind), factors(realm, rules, "unit_size"), realm.willing
    shares = (feature.draft_share for _, feature in held(realm, rules) if feature.draft_share is not None)
    share = max(shares, default=own.draft_share)
    text = f"{percent(share)} of {figure(realm[people])} {people} × {own.unit_size:,}{in_words(by)}"
    pool = int(scaled(realm[people] * own.unit_size * share, by))
    return exact(pool), [Step("draft", text, {people: realm[people]})]


def drafted(realm: Realm, rules: Rules) -> tuple[Decimal, list[Step]]:
    """Those who serve or are in training. The fallen are struck off."""
    people = Counter[str]()
    for batch in realm.military.batches():
        design = realm.military.designs[batch.design]
        people[batch.design] += divide_up(
            _draft_of(design, rules) * realm.military.units([batch]), design.units
        )
    for project in projects_of(realm).values():
        people[project.plan.design] += _draft_of(realm.military.designs[project.plan.design], rules)
    return exact(people.total()), [Step("draft", f"{n:,} for {name}") for name, n in people.items() if n]


def _draft_of(design: Design, rules: Rules) -> int:
    """A design that states too few, as one from before that was refused may, still drafts the least."""
    return max(design.draft, rules.building.least_for(design.units)) if design.draft else 0


def check_draft(design: Design, batches: int, realm: Realm, rules: Rules) -> None:
    left = max(draft_pool(realm, rules)[0] - drafted(realm, rules)[0], ZERO)
    if (needed := design.draft * batches) > left:
        raise Refusal(f"this needs {needed:,} people, and the draft pool has {figure(left)} left")


def record(realm: Realm, name: str, design: Design, rules: Rules) -> Generator[Event, None, str]:
    unit_transfers.check_not_a_stock(name, rules)
    name = names.same(name, realm.military.designs) or name
    if name not in realm.military.designs and len(realm.military.designs) >= limits.DESIGNS:
        raise Refusal(f"a power may have at most {limits.DESIGNS:,} designs", code="over_limit")
    if realm.military.designs.get(name) != design:
        yield events.Designed(realm.name, name, design)
    return name


@ORDERS.on
def draft(order: player.Draft, context: LordsContext) -> Outcome:
    realm = context[order.power]
    check_legal(order.design, realm, context.rules)
    name = names.same(order.name, realm.military.designs) or order.name
    if is_new := realm.military.designs.get(name) != order.design:
        if uses_design(realm, name):
            raise Refusal(
                f"{name} is in use as {realm.military.designs[name]}; give the new design another name"
            )
        yield from record(realm, name, order.design, context.rules)
        yield Warned(realm.name, f"The GM is shown the new design {name}: {order.design}.", for_gm=True)
    return Receipt("" if is_new else "as it was", worth={"pp": order.design.cost})


@RULINGS.on
def draft_for(order: gm.DraftFor, context: LordsContext) -> Outcome:
    """The GM's design need not be legal, and may replace one in use. Only a legal one can be built."""
    realm = context[order.power]
    name = names.same(order.name, realm.military.designs) or order.name
    if any(b.lost >= order.design.units for b in realm.military.batches() if b.design == name):
        raise Refusal(f"a batch of {name} has lost more units than that; `repair` it first")
    yield from record(realm, name, order.design, context.rules)
    return Receipt("projects under way keep their price")


@ORDERS.on
def send_batches(order: SendBatches, context: LordsContext) -> Outcome:
    if flaw := granting(context[order.power], context.rules, "keeps_units"):
        raise Refusal(f"with {flaw}, no units go to another power")
    if flaws := known_for(order.recipient, "refuses_units", context):
        raise Refusal(f"{order.recipient} has {flaws[0]}, and takes no units from others")
    return unit_transfers.send_batches(order, context)


def adopt(transfer: UnitTransfer[Design], realm: Realm, context: LordsContext) -> Generator[Event, None, str]:
    name = unit_transfers.name_for(transfer.name, transfer.design, realm.military.designs)
    if name not in realm.military.designs:
        yield events.Designed(realm.name, name, transfer.design)
    return name
