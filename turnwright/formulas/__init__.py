"""Formulas as a spreadsheet reads them. One can reach nothing but what its scope hands it."""

from turnwright.formulas.evaluation import Scope, Undefined, Worked, work_out
from turnwright.formulas.syntax import Formula, Reference

__all__ = ["Formula", "Reference", "Scope", "Undefined", "Worked", "work_out"]
