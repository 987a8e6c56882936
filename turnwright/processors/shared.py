"""The orders that every campaign has, for a game system to add its own to."""

from turnwright.processors import actions, deals, nicknames, orders, projects, rulings, standing, transfers

SHARED_ORDERS = (
    transfers.ORDERS,
    deals.ORDERS,
    actions.ORDERS,
    projects.ORDERS,
    standing.ORDERS,
    orders.ORDERS,
)
SHARED_RULINGS = (
    rulings.ANY_GAME_RULINGS,
    rulings.RULINGS,
    actions.RULINGS,
    deals.RULINGS,
    nicknames.RULINGS,
)
