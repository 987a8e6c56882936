"""The orders that every campaign has, for a game system to add its own to."""

from turnwright.processors import actions, orders, projects, rulings, transfers

SHARED_ORDERS = (transfers.ORDERS, actions.ORDERS, projects.ORDERS, orders.ORDERS)
SHARED_RULINGS = (rulings.RULINGS, actions.RULINGS)
