"""The argument types of the orders that offer and answer deals."""

import re
from dataclasses import replace
from typing import Any

from turnwright.campaign.deals import terms
from turnwright.campaign.deals.pledges import pledge_named
from turnwright.campaign.deals.state import deals_of
from turnwright.campaign.map.chart import chart_of
from turnwright.common import names
from turnwright.common.problems import Refusal
from turnwright.orders import secrecy
from turnwright.orders.arguments import NAME, ArgumentType
from turnwright.orders.forms import QUOTED
from turnwright.processors.arguments import PROSE, Found, new_name, one_of, other_power, read_stock
from turnwright.processors.context import AnyContext

_PARTY = other_power("deal", first=True)
_NEW_NAME = new_name("deal")
_QUOTATION = rf'(?!""$){QUOTED}(?>(?:[^:"“]*+{QUOTED})*)'
_SECRECY = {"yes": "secret", "secret": "secret", "no": "public", "public": "public"}


def _side(text: str, context: AnyContext, found: Found) -> terms.Side:
    return terms.read_side(
        text,
        lambda word: read_stock(word, context),
        lambda words: pledge_named(words, context, found),
        context.calendar,
        chart_of(context).layout.places,
    )


def _party(text: str, context: AnyContext, found: Found) -> object:
    if re.search(r" alliance (?:for|and)\b", text, re.IGNORECASE) and not context.power_names().matching(
        text
    ):
        raise Refusal(
            "an alliance is no part of a deal: write `offer alliance to POWER` on a line of its own"
        )
    return _PARTY.read(text, context, found)


def _name(text: str, context: AnyContext, found: Found) -> str:
    name = str(_NEW_NAME.read(text, context, found))
    is_quoted = name != text
    if "secret" not in found and not is_quoted and secrecy.in_name(name):
        raise _doubt_about_secrecy(name)
    return name


def _clauses(text: str, _: AnyContext, found: Found) -> str:
    if "secret" not in found and secrecy.beside_clauses(text):
        raise _doubt_about_secrecy(text)
    return text


def _doubt_about_secrecy(text: str) -> Refusal:
    return Refusal(
        f"{names.quoted(text)} does not make the deal secret: "
        "write `in secret` or `in public` after its terms and name, and before any clauses"
    )


def _quotation(text: str, context: AnyContext, found: Found) -> str:
    return _clauses(text[1:-1].replace('""', '"'), context, found)


def _in_quotes(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))


def _secrecy_ticked(answer: str) -> str:
    if (word := _SECRECY.get(names.key(answer))) is None:
        raise Refusal(f"a deal is secret or it is not, so answer yes or no, and not {names.quoted(answer)}")
    return word


ARGUMENTS: dict[str, ArgumentType[Any]] = {
    "party": replace(_PARTY, read=_party, shape=rf"(?!.* in (?:secret|public)\b){NAME}"),
    "side": ArgumentType(_side, terms.SIDE, show=terms.show_side),
    # Peace with nothing asked for it is an offer of diplomacy, and no deal.
    "offered": ArgumentType(_side, f"(?!peace$)(?:{terms.SIDE})", show=terms.show_side),
    "span": ArgumentType(
        lambda text, context, _: terms.read_span(text, context.calendar), terms.SPAN, show=terms.show_span
    ),
    "deal_name": replace(_NEW_NAME, read=_name),
    "secret": ArgumentType(
        lambda text, *_: names.key(text) == "secret",
        "secret|public",
        first=True,
        show=lambda secret: "secret" if secret else "public",
        flag=True,
        from_field=_secrecy_ticked,
    ),
    "clauses": replace(PROSE, read=_clauses),
    "quotation": ArgumentType(_quotation, _QUOTATION, open=True, show=_in_quotes, from_field=_in_quotes),
    "deal": one_of(
        "deal",
        lambda power, _: dict.fromkeys(
            text for each in deals_of(power).values() for text in each.references()
        ),
    ),
}
