"""The tactics, each a small piece on the hooks. Importing a module registers its pieces."""

from turnwright.systems.mobs.tactics import air, e_scale, ground, naval, reactions, support

__all__ = ["air", "e_scale", "ground", "naval", "reactions", "support"]
