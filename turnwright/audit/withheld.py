"""Checks that an export withholds a public event only if it was undone while results were held back."""

from bisect import bisect_right

from turnwright.audit.links import Broken


class WithheldChecker:
    def __init__(self) -> None:
        self._is_held = False
        # From each of these events on, the first withheld event that stands, or 0 if none does.
        self._standing = [(0, 0)]

    def withhold(self, seq: int) -> None:
        if not self._is_held:
            raise Broken(seq, "is public and has been withheld, though no results were held back")
        if not self._standing[-1][1]:
            self._standing.append((seq, seq))

    def check(self, seq: int, kind: str, to: int) -> None:
        """Follow a public event. `to` is where a rewind goes."""
        if kind in ("results_held", "results_released"):
            self._is_held = kind == "results_held"
        elif kind == "rewound":
            then = bisect_right(self._standing, to, key=lambda each: each[0]) - 1
            self._standing.append((seq, self._standing[then][1]))
        if not self._is_held:
            self.finish()

    def finish(self) -> None:
        if first := self._standing[-1][1]:
            raise Broken(first, "is public and has been withheld, though it was not undone")
