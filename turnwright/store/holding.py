"""While a turn's results are held back, a game's log ends, for all but its GM, where the hold began.

Everything that is shown is drawn from the log, so nothing that reads it can give the results away.
"""

from turnwright.common.problems import Stale
from turnwright.events.record import Record
from turnwright.store.log import Log


class HeldLog(Log):
    """A log that ends with the event that began its hold. The tables beside it can still be written."""

    is_cut_short = True

    def __init__(self, whole: Log, hold: Record) -> None:
        vars(self).update(vars(whole))
        self._hold = hold

    @property
    def opened_at(self) -> tuple[int, int]:
        return self._hold.seq, self._hold.seq

    def check_not_held(self, **handed_back: object) -> None:
        why = f"{self._hold.turn} has run, and its results wait for the GM's update"
        raise Stale(f"{why}; nothing was done, and the next turn opens when that is out", **handed_back)

    @property
    def _pending(self) -> None:
        return None

    def _check_writable(self) -> None:
        self.check_not_held()

    def _end(self, upto: int | None) -> int:
        return min(super()._end(upto), self._hold.seq)
