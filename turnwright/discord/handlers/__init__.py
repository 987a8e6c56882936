"""What people can do in Discord. Importing a module here declares its commands, buttons and forms."""

from turnwright.discord.handlers import battles, diplomacy, judging, looking, orders, seating, setup, turns
from turnwright.discord.registry import HANDLERS

__all__ = ["HANDLERS", "battles", "diplomacy", "judging", "looking", "orders", "seating", "setup", "turns"]
