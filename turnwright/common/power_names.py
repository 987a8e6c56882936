"""What people call a power: its name, a part of its name, or a nickname, with or without an `@`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from turnwright.common import names
from turnwright.common.patterns import regex
from turnwright.common.problems import Refusal
from turnwright.common.wording import listed

Meanings = Mapping[str, tuple[str, ...]]  # by the key of each spelling, the powers that it may mean

_LONGEST_SHORT_NAME = 4  # in words
_MOST_LISTED = 6
_LINKS = regex(r"an?|and|at|by|de|del|der|du|for|from|in|la|le|of|on|the|to|van|von|with|\W+")
# Words such as `empire` or `north`, which are too general to be a power's short name on their own.
_STYLES = regex(
    r"(?:alliance|army|barony|caliphate|city|cities|clan|coalition|collective|colony|colonies|combine"
    r"|commonwealth|company|confederacy|confederation|corporation|council|county|crown|directorate|domain"
    r"|dominion|duchy|dynasty|emirate|empire|federation|fleet|guild|hegemony|horde|house|imperium|island|isle"
    r"|khanate|kingdom|land|league|nation|order|pact|people|principality|protectorate|province|realm|republic"
    r"|state|sultanate|syndicate|system|tribe|union|world)(?:'?s)?"
    r"|(?:north|south|east|west)(?:ern)?|central|upper|lower|inner|outer|new|old|great|greater|grand|high"
    r"|holy|free|united|royal|imperial|federal|democratic|socialist|first|second|third"
    r"|all|everyone|home|me|my|no|none|not|our|them|us|war|peace|you|.|[\d,.]+"
)


class AmbiguousName(Refusal):
    """A short name fits several powers."""

    code = "ambiguous"

    text = ""
    powers: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class PowerNames:
    """Every name for each power. `kept` pins spellings to what they meant when waiting orders were sent."""

    powers: tuple[str, ...] = field(hash=False)  # there may be thousands
    nicknames: tuple[tuple[str, str], ...] = ()  # each with its power
    kept: Meanings = field(default_factory=dict, hash=False)
    former: tuple[tuple[str, str], ...] = ()  # each name that a power has given up, with that power

    @property
    def spellings(self) -> Meanings:
        """Every spelling. A power's full name means that power alone."""
        spellings = _spellings(self.powers, self.nicknames + self.former)
        return {**spellings, **self.kept} if self.kept else spellings

    def matching(self, text: str) -> tuple[str, ...]:
        """The powers that the text may mean. In double quotes it must be a full name."""
        typed = names.key(text)
        handle = typed.removeprefix("@")
        forms = [typed, handle, handle.replace("_", " ")]
        if '"' in typed:
            forms = [names.key(name) for name, _ in self.former if names.key(name) == typed.strip('"')]
        readings = [each for form in forms for each in names.readings(form)]
        if kept := next((self.kept[each] for each in readings if each in self.kept), None):
            return kept
        if name := names.find(text, self.powers):
            return (name,)
        spellings = _spellings(self.powers, self.nicknames + self.former)
        return next((spellings[each] for each in readings if each in spellings), ())

    def formerly(self, text: str) -> str | None:
        """The power that used to have this name, unless another has it now, or several have had it."""
        had_it = {power for name, power in self.former if names.key(name) == names.key(text)}
        return had_it.pop() if len(had_it) == 1 and not names.same(text, self.powers) else None

    def find(self, text: str) -> str | None:
        """The power that the text means, if any. A text that fits several is refused, naming them."""
        matching = self.matching(text)
        if len(matching) > 1:
            more = ["another"] if len(matching) > _MOST_LISTED else []
            choices = listed([*matching[:_MOST_LISTED], *more], "or")
            fault = AmbiguousName(f"{names.quoted(text)} may mean {choices}: write the one that you mean")
            fault.text, fault.powers = text, matching
            raise fault
        return matching[0] if matching else None

    def choose(self, text: str, other_than: str | None = None) -> str:
        """The power that the text means, or a refusal with the nearest spelling but for `other_than`."""
        if name := self.find(text):
            return name
        likely = [power for power in self.powers if power != other_than]
        raise names.unknown(text, self.powers, "power", likely=likely)

    def shortened_in(self, text: str) -> list[str]:
        """The short names and nicknames that occur in the text, other than as part of a full name."""
        text = names.key(text)
        for name in sorted(names.within(text, self.powers), key=len, reverse=True):
            text = re.sub(rf"(?<!\w){re.escape(names.key(name))}(?!\w)", "\n", text)
        text += "\n" + text.replace("_", " ")
        occurring = (each for each in self.spellings if each.removesuffix("s") in text)
        return [each for each in occurring if re.search(_as_a_word(each), text)]


def _as_a_word(spelling: str) -> str:
    return rf"(?<!\w){re.escape(spelling.removesuffix('s'))}(?:e?s)?(?!\w)"


@lru_cache(maxsize=16)
def _spellings(powers: tuple[str, ...], nicknames: tuple[tuple[str, str], ...]) -> Meanings:
    short = [(each, power) for power in powers for each in _short_names(names.key(power))]
    meanings: dict[str, set[str]] = {}
    for spelling, power in [*short, *nicknames]:
        meanings.setdefault(names.key(spelling), set()).add(power)
    spellings = {spelling: tuple(sorted(meant, key=names.key)) for spelling, meant in meanings.items()}
    return spellings | {names.key(power): (power,) for power in powers}


def _short_names(name: str) -> Iterator[str]:
    """For `free republic of kestrel`: `kestrel`, `free republic`, `kestrel free republic` and others."""
    words = [word.strip(",()") for word in name.split()]
    for start, first in enumerate(words):
        for end in range(start + 1, min(len(words), start + _LONGEST_SHORT_NAME) + 1):
            is_style = end == start + 1 and _STYLES.fullmatch(first)
            if first and not (is_style or _LINKS.fullmatch(first) or _LINKS.fullmatch(words[end - 1])):
                yield " ".join(words[start:end])
    if found := re.fullmatch(r"(?:the )?(.+?) of (?:the )?(.+)", name):
        yield f"{found[2]} {found[1]}"
    if len(words) > 1:
        yield "".join(words)  # as a chat's handle has it
