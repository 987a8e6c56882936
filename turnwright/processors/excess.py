"""A ruling that would take more than there is."""

from turnwright.common.problems import Problem, Refusal
from turnwright.orders.gm import Ruling


class Excess(Refusal):
    """When a mend has left less to take than the ruling first took, `fitted` takes all that there is."""

    code = "cannot_pay"

    def __init__(self, *problems: Problem | str, fitted: Ruling | None = None) -> None:
        super().__init__(*problems)
        self.fitted = fitted
