"""Names that can be said aloud, and that no slip in an order turns into one another."""

import re
from typing import NamedTuple

from numpy.random import RandomState

from turnwright.common.patterns import regex


class _Language(NamedTuple):
    onsets: str
    vowels: str
    links: str
    endings: str


_LANGUAGES = (
    _Language(
        "b br c cr d f g gl h l m n r s st t th w",
        "a e i o e a ea",
        "l ll n r rr s v d m",
        "ford wick mere dale ton by holt moor mark shaw combe ley stead",
    ),
    _Language(
        "b c d f fl g l m n p r s t tr v",
        "a e i o a e u",
        "l r n v s nt rc ss nd st",
        "ia ona ena ano ara ento ica ora ino essa etta urio",
    ),
    _Language(
        "b d dr f g gr h j k r s sk sv t v",
        "a e o u y a ei",
        "l r n ld nd rn sk v g",
        "heim vik gard dal mund berg holm stad fell mar rud",
    ),
    _Language(
        "b d h j k kh m n q r s sh t z",
        "a a i u a e",
        "r z sh m h l b d rz",
        "and ir un abad ara im ah ut esh iya ur akan",
    ),
    _Language(
        "b br d dr g k kr l m p r sl v z",
        "o e a i o u",
        "l r v d z sk tr n br",
        "ov ava in ica grad any ograd ek ova yn ensk polye",
    ),
    _Language(
        "h k l m n p r s t w y",
        "a o u i a e ai",
        "k l m n r h t w ng",
        "ana oa iri umi aka elo ui ato emba ani olu",
    ),
)
LANGUAGES = len(_LANGUAGES)
_WATERS = ("Sea", "Sea", "Sea", "Gulf", "Sound", "Deep", "Reach")
_UNFIT = regex(
    r"[^aeiouy]{4}|[aeiouy]{3}|(.)\1\1|(..)\2"  # hard to say
    r"|anal|anus|arse|ass|clit|cock|coon|cum|cun|dick|dik|dild|dyk|fag|fart|fuc|fuk|gook|homo|jap|jew|kik|kill"
    r"|kkk|kum|kun|moron|naz|neg|nig|paki|pedo|peni|piss|poo|porn|puss|put|rape|semen|sex|shat|shit|slut|spic"
    r"|tard|tit|turd|twat|vagin|wank|wog"
)
_TELLING = 6  # the letters that every name has, and that are enough to tell it from the rest


class Namer:
    """No name is within one slip of another, or begins another. None ends as a plural does."""

    def __init__(self, chance: RandomState) -> None:
        self._chance = chance
        self._slips: set[str] = set()  # each name, and each with one letter left out
        self._beginnings: set[str] = set()

    def land(self, language: int) -> str:
        attempts = 0
        while not self._take(word := self._coin(_LANGUAGES[language], syllables=1 + attempts // 8)):
            attempts += 1
        return word.capitalize()

    def sea(self, language: int) -> str:
        return f"{self.land(language)} {_WATERS[self._chance.randint(len(_WATERS))]}"

    def _coin(self, language: _Language, syllables: int) -> str:
        middle = (self._pick(language.vowels) + self._pick(language.links) for _ in range(syllables))
        stem, ending = self._pick(language.onsets) + "".join(middle), self._pick(language.endings)
        if re.search("[^aeiouy]{3}", stem[-2:] + ending[:2]):
            stem += "e"
        return stem + ending

    def _pick(self, choices: str) -> str:
        listed = choices.split()
        return listed[int(self._chance.random_sample() * len(listed))]

    def _take(self, word: str) -> bool:
        slips = {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}
        if (
            len(word) < _TELLING
            or _UNFIT.search(word)
            or slips & self._slips
            or word[:_TELLING] in self._beginnings
        ):
            return False
        self._slips |= slips
        self._beginnings.add(word[:_TELLING])
        return True
