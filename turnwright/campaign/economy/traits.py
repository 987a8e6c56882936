"""The GM's orders for traits. Each game that has traits carries them out in its own way."""

from turnwright.orders.gm import REASON, PowerRuling


class GrantTrait(PowerRuling):
    forms = ("grant {power} {trait}" + REASON,)
    trait: str


class RevokeTrait(PowerRuling):
    forms = ("revoke {power} {trait}" + REASON,)
    trait: str
