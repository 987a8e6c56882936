"""What people write before an order's verb, and is no part of the order: `please`, `I want to`."""

import re
from collections.abc import Container

from turnwright.common.names import plain
from turnwright.common.patterns import regex

# "Then", "I might" and "I would" are left out, since what follows them may hang on something else.
_OPENING = regex(
    r"(?:(?:please|pls|plz|kindly|also|first|firstly|secondly|finally|lastly|now|just|ok|okay|hereby"
    r"|(?:for )?this (?:turn|quarter|month|season)|go ahead and|let'?s|let us|(?:can|could) you"
    r"|(?:i|we)(?:(?:'d| would)(?: also)? like to|(?: also)? (?:want|wish|need|choose) to| wanna"
    r"|(?:'m|'re| am| are)(?: also)?(?: going to| gonna)?|'ll| will| shall)?"
    r"|i'?d like to|im(?: going to| gonna)?),? ){1,5}",
    re.IGNORECASE,
)
_AFTER_SUBJECT = regex(r"(?:will|shall|wants to|wishes to|would like to|is going to|is|hereby) ", re.I)
_LONGEST_OPENING = 120
_AFTER_VERB = regex(r"[\s:(]")


def verb_of(line: str) -> str:
    return _AFTER_VERB.split(line, maxsplit=1)[0].casefold()


def from_the_verb(line: str, verbs: Container[str]) -> str:
    """The line from its verb on, with `building` as `build`. A line with none of the verbs is unchanged."""
    if verb_of(line) in verbs:
        return line
    start = line[:_LONGEST_OPENING].replace("’", "'")
    rest = line[opening.end() :] if (opening := _OPENING.match(start)) else line
    if verb_of(rest).rstrip(".,;!") in verbs:
        return rest
    word, _, after = rest.partition(" ")
    stem = word.casefold().removesuffix("ing")
    stems = (stem, f"{stem}e", stem[:-1]) if stem != word.casefold() and after else ()
    return next((f"{each} {after}" for each in stems if each in verbs), line)


def after_a_subject(rest: str, verbs: Container[str]) -> str | None:
    """The order in what follows a power's name: `builds 2 Mills` or `will build 2 Mills`."""
    if found := _AFTER_SUBJECT.match(plain(rest)):
        rest = rest[found.end() :]
    word, space, after = from_the_verb(rest, verbs).partition(" ")
    stems = (word.casefold().removesuffix(ending) for ending in ("", "s", "es"))
    return next((f"{stem}{space}{after}" for stem in stems if stem in verbs), None)
