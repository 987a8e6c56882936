"""Keys and values, written as TOML."""

from collections.abc import Sequence


def as_key(path: Sequence[str]) -> str:
    bare = (part.isascii() and part.replace("-", "_").isidentifier() for part in path)
    return ".".join(part if plain else as_toml(part) for part, plain in zip(path, bare, strict=True))


def as_toml(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case str():
            return '"' + value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'
        case list():
            return f"[{', '.join(map(as_toml, value))}]"
        case dict():
            entries = (f"{as_key([name])} = {as_toml(item)}" for name, item in value.items())
            return "{ " + ", ".join(entries) + " }"
    return str(value)
