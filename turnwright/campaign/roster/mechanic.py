"""The roster, as a mechanic."""

from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.roster import rulings
from turnwright.processors import nicknames

ROSTER = AnyMechanic(rulings=[rulings.RULINGS, nicknames.RULINGS], gm_arguments=nicknames.ARGUMENTS)
