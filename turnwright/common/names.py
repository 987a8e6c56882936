"""Names are kept as typed, and match however they are typed again."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import islice

from turnwright.common import limits, unicode
from turnwright.common.memo import memoized
from turnwright.common.problems import Problem, Refusal

_MOST_COMPARED = 100  # names that are compared with a text word by word, which is slow
_JOINERS = "\u200c\u200d"  # invisible, but part of how Persian words and emoji are spelt
_PLAIN = str.maketrans(
    dict.fromkeys("‘’‚‛′´`", "'")
    | dict.fromkeys("“”„‟″«»", '"')
    | dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys(_JOINERS + "\u200b\u2060\ufeff\u00ad", "")
)


class UnknownName(Refusal):
    """A name matches nothing that exists."""

    code = "unknown_name"

    @property
    def correction(self) -> tuple[str, str] | None:
        """The text, and the name that it misspells."""
        return None


class LazyUnknownName(UnknownName):
    """Its message is worded only when it is read. The nearest spelling is slow to find, and few are read."""

    def __init__(self, wording: Callable[[], str], correct: Callable[[], tuple[str, str] | None]) -> None:
        self._wording, self._correct = wording, correct

    @property
    def correction(self) -> tuple[str, str] | None:
        return self._correct()

    @cached_property
    def problems(self) -> list[Problem]:  # type: ignore[override]
        return [Problem(self._wording(), code=self.code)]

    def __str__(self) -> str:
        return str(self.problems[0])

    def at(self, *, file: str | None = None, line: int | None = None) -> Refusal:
        return UnknownName(*self.problems).at(file=file, line=line)


def plain(text: str) -> str:
    """Text with the quotes and dashes of a word processor turned back into a keyboard's."""
    return text.replace("`", "'") if text.isascii() else text.translate(_PLAIN)


@lru_cache(maxsize=8192)
def key(name: str) -> str:
    """What two spellings of one name share, whatever their case, spacing and typography."""
    return " ".join(unicode.folded(plain(name)).split())


def checked(name: str, what: str) -> str:
    """The name as it will be kept, or a refusal that says why it cannot be one."""
    name = " ".join(name.split())
    if not key(name):
        raise Refusal(f"the {what} needs a name")
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(
            f"the {what}'s name is longer than the limit of {limits.NAME_LENGTH} characters",
            code="over_limit",
        )
    if found := re.search("[:#]", name):
        raise Refusal(f"a name cannot hold '{found[0]}', as the {what} {quoted(name)} does")
    if unprintable := [c for c in name if not unicode.is_printable(c) and c not in _JOINERS]:
        raise Refusal(f"the {what}'s name holds the unprintable character U+{ord(unprintable[0]):04X}")
    return name


def quoted(text: str) -> str:
    """Someone's text, cut to a length that suits a message."""
    longest = limits.NAME_LENGTH + 20
    return f"'{text}'" if len(text) <= longest else f"'{text[:longest]}…'"


def same(text: str, known: Iterable[str]) -> str | None:
    """The known name that is this very name."""
    return _by_key(tuple(known)[::-1]).get(key(text))  # backwards, so that the first of two namesakes wins


def find(text: str, known: Iterable[str]) -> str | None:
    """The known name that the text means, allowing for quotation marks, plurals, `the` and `my`."""
    by_key = _by_key(tuple(known))
    for form in readings(key(text)):
        if form in by_key:
            return by_key[form]
    return None


def within(text: str, known: Iterable[str]) -> list[str]:
    """The known names whose keys occur in the text, even as part of a word."""
    by_key = _by_key(tuple(known))
    return [by_key[found] for found in filter(text.__contains__, by_key)]


def choose(text: str, known: Iterable[str], what: str, hint: str = "") -> str:
    """The known name that the text means, or a refusal with the nearest spelling."""
    known = list(known)
    if (name := find(text, known)) is not None:
        return name
    raise unknown(text, known, what, hint)


def unknown(
    text: str, known: Sequence[str], what: str, hint: str = "", likely: Sequence[str] | None = None
) -> UnknownName:
    """`likely` has the names that may be suggested, if those are not just the known ones."""
    close = partial(misspelt, text, known if likely is None else likely)
    return LazyUnknownName(
        lambda: f"there is no {what} {quoted(text)}{_advice(close(), known, hint)}",
        lambda: (text, name) if (name := close()) else None,
    )


def suggestion(text: str, known: Iterable[str], hint: str = "") -> str:
    """The end of a message about an unknown name: the nearest spelling, or else the choices."""
    known = list(known)
    return _advice(misspelt(text, known), known, hint)


def misspelt(text: str, known: Iterable[str]) -> str | None:
    """The nearest name, unless the text says more than that name does, as `Linden and Harrow` would."""
    close = nearest(text, known)
    if close is None:
        return None
    typed = [word for word in key(text).split() if word not in ("the", "my", "our")]
    is_split = "".join(typed) == key(close).replace(" ", "")
    return close if is_split or len(typed) <= len(re.split("[ _-]", key(close))) else None


def is_plural(text: str, name: str) -> bool:
    """Whether a text that means this name has it in the plural."""
    return key(text).endswith(("s", "men")) and not key(text).endswith(key(name))


def _advice(close: str | None, known: Sequence[str], hint: str) -> str:
    if close:
        return f"; did you mean {quoted(close)}?"
    choices = (
        f" (there {'is' if len(known) == 1 else 'are'}: {', '.join(known)})" if 0 < len(known) <= 12 else ""
    )
    return choices + (f"; {hint}" if hint else "")


def nearest(text: str, known: Iterable[str]) -> str | None:
    """The known name that the text most likely misspells or shortens."""
    from rapidfuzz import fuzz, process
    from rapidfuzz.distance import OSA

    by_key, text = _by_key(tuple(known)), key(text[: 2 * limits.NAME_LENGTH])
    keys = list(by_key)
    slip = process.extractOne(text, keys, scorer=OSA.normalized_similarity, score_cutoff=0.6)
    words = set(text.split())
    sharing = islice((each for each in keys if not words.isdisjoint(each.split())), _MOST_COMPARED)
    part = slip or process.extractOne(text, list(sharing), scorer=fuzz.token_set_ratio, score_cutoff=90)
    return by_key[part[0]] if part else None


@lru_cache(maxsize=256)
def _by_key(known: tuple[str, ...]) -> dict[str, str]:
    return {key(name): name for name in known}


@memoized
def readings(wanted: str) -> tuple[str, ...]:
    """The keys that a key may stand for, the likeliest first."""
    found = [wanted, wanted := re.sub("^(?:the|my|our) ", "", wanted)]
    if len(wanted) > 2 and wanted[0] == wanted[-1] and wanted[0] in "\"'":
        found.append(wanted := wanted[1:-1].strip())
    for plural, singular in (("s", ""), ("es", ""), ("ies", "y"), ("men", "man"), ("ves", "f")):
        if wanted.endswith(plural):
            found.append(wanted.removesuffix(plural) + singular)
        if wanted.endswith(singular):
            found.append(wanted.removesuffix(singular) + plural)
    return tuple(found)
