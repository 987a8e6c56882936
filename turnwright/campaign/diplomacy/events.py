"""The events of relations."""

from typing import Literal

from turnwright.events.base import PowerEvent, PublicEvent

Relation = Literal["war", "peace", "alliance"]


RELATIONS: tuple[Relation, ...] = ("war", "peace", "alliance")  # from the worst to the best


class RelationChanged(PublicEvent, tag="relation_changed"):
    powers: tuple[str, str]
    relation: Relation
    one_sided: bool = False  # the first of the `powers` did it without the other's consent

    def tell(self) -> str:
        one, other = self.powers
        if self.one_sided:
            return (
                f"{one} {'declared war on' if self.relation == 'war' else 'ended its alliance with'} {other}."
            )
        return (
            f"{one} and {other} are now {'allies' if self.relation == 'alliance' else f'at {self.relation}'}."
        )


class RelationSought(PowerEvent, tag="relation_sought"):
    other: str
    relation: Relation | None = None

    def tell(self) -> str:
        if self.relation is None:
            return f"The offer to {self.other} was withdrawn."
        return f"Sought {self.relation} with {self.other}."


class OfferHeard(PowerEvent, tag="offer_heard"):
    other: str
    relation: Relation | None = None

    def tell(self) -> str:
        if self.relation is None:
            return f"{self.other} withdrew its offer."
        return (
            f"{self.other} offers {self.relation}. To agree, write `offer {self.relation} to {self.other}`."
        )


class TalksEnded(PowerEvent, tag="talks_ended"):
    routine = True
    other: str

    def tell(self) -> str:
        return f"No offer now stands to or from {self.other}."
