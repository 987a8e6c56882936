"""A nation's values, and the sheet that they come to."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from turnwright.common.problems import Problem
from turnwright.common.structs import Path
from turnwright.common.toml_writing import as_entry
from turnwright.importers.spreadsheets.fields import COLOUR
from turnwright.importers.tables.grid import Cell

# For a field of the sheet, its figure if only the GM may know it.
Secret = Callable[[Sequence[str]], str | None]


@dataclass
class Nation:
    name: Cell
    values: dict[Path, Any] = field(default_factory=dict)
    cells: dict[Path, Cell] = field(default_factory=dict)
    secret: Secret = lambda keys: None

    @property
    def sheet(self) -> str:
        """Its sheet as TOML, a line for each cell or list. Its player can read it, so it holds no secret."""
        return "".join(f"{as_entry(keys, value)}\n" for keys, value, _ in self._open_entries())

    @property
    def secrets(self) -> list[tuple[str, Any, Cell]]:
        """Each figure that only the GM may know, with its path and its cell."""
        return [(path, value, cell) for keys, value, cell in self._entries() if (path := self.secret(keys))]

    def blamed(self, problem: Problem) -> Problem:
        """A fault of the sheet, laid at the cell that it came from."""
        cell = [cell for *_, cell in self._open_entries()][problem.line - 1] if problem.line else self.name
        return cell.problem(problem.message)

    def _open_entries(self) -> list[tuple[Sequence[str], Any, Cell]]:
        return [entry for entry in self._entries() if not self.secret(entry[0])]

    def _entries(self) -> Iterator[tuple[Sequence[str], Any, Cell]]:
        lists: dict[tuple[str, ...], tuple[dict[int, dict[str, Any]], Cell]] = {}
        for path, value in self.values.items():
            if path == COLOUR:
                continue
            keys, cell = [str(part) for part in path], self.cells[path]
            if (at := next((at for at, part in enumerate(path) if isinstance(part, int)), None)) is not None:
                items, _ = lists.setdefault(tuple(keys[:at]), ({}, cell))
                for key in reversed(keys[at + 1 :]):
                    value = {key: value}
                items.setdefault(int(keys[at]), {}).update(value)
            elif isinstance(value, dict):  # other columns may add to the same table
                yield from (([*keys, key], item, cell) for key, item in value.items())
            else:
                yield keys, value, cell
        for table, (items, cell) in lists.items():
            yield table, [items[index] for index in sorted(items)], cell
