"""Several posts as one text, for a form that has one box."""

from collections.abc import Callable, Sequence

from turnwright.orders.post import Post

_KEPT = ("order", "private story", "public story")


def joined(texts: Sequence[str], read: Callable[[str], Post]) -> str:
    """A text that gives the same orders as the posts, and keeps the rest of them where it can.

    Merely to put one after another may not do: an orders block in one would make story of all the others.
    """
    if len(texts) < 2:
        return "".join(texts)
    posts = list(map(read, texts))
    blocks = [
        text if post.has_block else f"[orders]\n{text}\n[/orders]"
        for text, post in zip(texts, posts, strict=True)
    ]
    for whole in map("\n\n".join, (texts, blocks)):
        if _meaning(read(whole)) == _meaning(*posts):
            return whole
    return "\n".join(line.typed for post in posts for line in post.lines if line.role == "order")


def _meaning(*posts: Post) -> list[tuple[str, str]]:
    return [(line.role, line.text) for post in posts for line in post.lines if line.role in _KEPT]
