"""Reading what a treaty holds besides payments, and refusing what its parties could not pledge."""

import re

from turnwright.campaign.deals.model import PASSAGE, PEACE, Deal, Pledge, Terms
from turnwright.campaign.diplomacy.state import relation_between
from turnwright.campaign.forces.state import military_of
from turnwright.campaign.map.chart import chart_of
from turnwright.campaign.map.rules import map_rules_of
from turnwright.campaign.map.state import owners_of
from turnwright.common import limits, names
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.orders.amounts import FIGURE, read_whole
from turnwright.orders.counts import Count
from turnwright.processors.arguments import Found, stock_words
from turnwright.processors.context import AnyContext

_UNITS = regex(rf"(?P<count>{FIGURE}) (?P<batches>batch(?:es)? of )?(?P<design>.+)", re.IGNORECASE)
_WORDS = {
    **dict.fromkeys(["peace", "truce", "a truce", "ceasefire", "a ceasefire"], PEACE),
    **dict.fromkeys(["passage", "right of passage"], PASSAGE),
}


def pledge_named(text: str, context: AnyContext, found: Found) -> Pledge | None:
    """None for words that can only be a payment."""
    if pledge := _WORDS.get(names.key(text)):
        return pledge
    units = _UNITS.fullmatch(text)
    if units and names.find(units["design"], stock_words(context)):
        return None
    if place := chart_of(context).match(text):
        return Pledge("place", place)
    return _units(units, context, found) if units else None


def _units(words: re.Match[str], context: AnyContext, found: Found) -> Pledge | None:
    """Another power's designs are private, so any name will do after `batches of`."""
    text = words["design"]
    own = military_of(context[found["power"]]).designs if "power" in found else {}
    if item := names.find(text, context.rules.item_names):
        pledge = Pledge("units", item, read_whole(words["count"]))
    elif design := names.find(text, own):
        count = Count(read_whole(words["count"]), bare=not words["batches"])
        pledge = Pledge("units", design, count.batches(own[design].units, design), in_batches=True)
    elif words["batches"] and not context.rules.item_names and not re.search(r" and |, | ?[+&]", text):
        pledge = Pledge("units", names.checked(text, "design"), read_whole(words["count"]), in_batches=True)
    else:
        return None
    if pledge.count > limits.BATCHES_PER_LINE:
        raise Refusal(f"a deal may hold at most {limits.BATCHES_PER_LINE:,} of a design", code="over_limit")
    return pledge


def check_pledges(deal: Deal, terms: Terms, context: AnyContext) -> None:
    """By what everyone knows. Whether a party has the units is seen only when the deal is struck."""
    if PEACE in terms.pledges and relation_between(context.world, *deal.parties) != "war":
        raise Refusal(f"{deal.proposer} and {deal.partner} are not at war, so the deal cannot make peace")
    if PASSAGE in terms.pledges and not map_rules_of(context).land.closed_borders:
        raise Refusal("forces may cross anyone's land in this game, so there is no passage to grant")
    for party in deal.parties:
        for each in deal.pledges(party, terms):
            place = chart_of(context).known(each.name) or each.name
            if each.kind == "place" and owners_of(context.world).get(place) != party:
                raise Refusal(f"{party} does not hold {place}")
