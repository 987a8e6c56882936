"""Text as chat services measure it. In UTF-16 it is never shorter than any of them counts it."""


def length(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def start(text: str, most: int) -> str:
    """As much of the text as has that length, with no half of a character."""
    return text.encode("utf-16-le")[: 2 * most].decode("utf-16-le", "ignore")
