"""Carrying a file's comments over to the same TOML, written afresh."""

from bisect import bisect_left
from collections import defaultdict

from turnwright.common import toml_source
from turnwright.common.structs import Path, field_key


def with_comments(text: str, source: str, old_key: str, new_key: str) -> str:
    """`text` with each comment of `source` above or beside its key. One key has been renamed between them."""

    def matched(path: Path) -> Path:
        parts = (field_key(part) if isinstance(part, str) else part for part in path)
        return tuple(field_key(new_key) if part == field_key(old_key) else part for part in parts)

    source, lines = toml_source.mended(source), text.split("\n")
    subjects = _subjects(source)
    keyed = list(subjects)
    line_of = {matched(path): line for path, line in reversed(list(toml_source.key_lines(text)))}
    above, beside = defaultdict[int, list[str]](list), defaultdict[int, list[str]](list)
    for comment, line in toml_source.comments(source):
        index = bisect_left(keyed, line)
        if index == len(keyed):
            above[len(lines)].append(comment)
            continue
        path = matched(subjects[keyed[index]])
        known = (line_of[path[:length]] for length in range(len(path), 0, -1) if path[:length] in line_of)
        target = 1 if line < keyed[0] else next(known, len(lines))
        is_beside = line in subjects and target < len(lines) and not lines[target - 1].endswith('"""')
        (beside if is_beside else above)[target].append(comment)
    return "\n".join(
        each
        for number, line in enumerate(lines, 1)
        for each in (*above[number], "  ".join([line, *beside[number]]))
    )


def _subjects(text: str) -> dict[int, Path]:
    """For each line that has a key, the whole path of its first."""
    subjects: dict[int, Path] = {}
    for path, line in toml_source.key_lines(text):
        if path[:-1] == subjects.setdefault(line, path):
            subjects[line] = path
    return subjects
