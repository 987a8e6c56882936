"""A ruling that would take more than there is."""

from turnwright.common.problems import Problem, Refusal
from turnwright.orders.gm import Ruling


class Excess(Refusal):
    """A ruling takes more than there is. A replay may give `fitted` instead, which takes all there is."""

    code = "cannot_pay"

    def __init__(self, *problems: Problem | str, fitted: Ruling | None = None) -> None:
        super().__init__(*problems)
        self.fitted = fitted
