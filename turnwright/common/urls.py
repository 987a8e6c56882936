"""Names in URLs."""

from urllib.parse import quote


def segment(name: str) -> str:
    """A name as one part of a path. No name holds `:` or `#`, so those stand in for what a path cannot."""
    is_all_dots = not name.strip(".")
    return quote(f"{name}#" if is_all_dots else name.replace("/", ":"), safe=":")


def named_by(part: str) -> str:
    return part.replace(":", "/").removesuffix("#")


def game_path(game: str, power: str | None = None) -> str:
    """The page of a game, or of one of its powers. Their routes in the API are the same, under `/api`."""
    return f"/games/{segment(game)}" + (f"/powers/{segment(power)}" if power else "")
