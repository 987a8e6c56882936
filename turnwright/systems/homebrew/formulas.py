"""The formula type, under the name by which the rules of victory import it."""

from turnwright.formulas import Formula

__all__ = ["Formula"]
