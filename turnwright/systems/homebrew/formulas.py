"""The types of formulas, under the name by which the rules of victory import them."""

from turnwright.formulas import Formula, Reference

__all__ = ["Formula", "Reference"]
