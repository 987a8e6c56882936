"""What people write for each other to read, and the pictures that they upload. None of it may become code."""

import io
import re
from dataclasses import replace
from functools import partial
from html.parser import HTMLParser

from PIL import Image

from tests.maps.importing.test_pictures import COLOURS, island, saved
from trials import Fault, ensure, ensure_equal
from trials.fuzz import mutations, paint
from trials.fuzz.bench import Bench, Case, source
from trials.simulator.session import printed
from turnwright.campaign.letters.events import Proposal
from turnwright.commands.chronicle import chapters, nations
from turnwright.commands.chronicle.stories import stories as stories_of
from turnwright.commands.inputs import Source
from turnwright.commands.letters import reading, sending
from turnwright.commands.play import orders, turns
from turnwright.commands.results import AnyResult
from turnwright.commands.story import pictures, updates
from turnwright.commands.views import reports
from turnwright.common import limits
from turnwright.common.problems import Refusal
from turnwright.common.text import decode
from turnwright.reports.formats import render

_UPDATE = """\
# The *long* winter

Ash is **starving**, ~~says~~ `Birch`.
See [the rolls](https://example.org/a?b=1&c="2" "title") and [more][ref].
<script>alert(1)</script> [click](javascript:alert(1)) <https://example.org> https://example.org/bare

> A quotation
> 1. with a list
>    - and another ![the map](picture:map)

| Power | Gold |
|---|--:|
| Ash \\| Sons | 1,200 |

```orders
pass
```

---
[ref]: https://example.org/ref
"""
_LETTER = 'Friends,\n\n# We offer: "peace" <script>alert(1)</script> [b]now[/b].\npass\n\n@everyone, *Ash*'
_PRIVATE = "qzprivate"
_POST = f"[public story]\n{_LETTER}\n[/public story]\n[orders]\npass\n[/orders]\n"
_SAFE_ADDRESS = re.compile(r"https?://|mailto:|/api/|data:image/|#", re.IGNORECASE)


class _Inert(HTMLParser):
    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        ensure(tag not in ("script", "iframe", "object", "embed", "form"), f"the page has a <{tag}>")
        for name, value in attrs:
            ensure(not name.startswith("on"), f"the page has a handler, {name}")
            ensure(name not in ("href", "src") or _SAFE_ADDRESS.match(value or ""), f"it links to {value}")


def _shown(answer: AnyResult) -> str:
    _Inert().feed(render(answer.document, "html"))
    return printed(answer)


def uploads(bench: Bench) -> Case:
    def feed(data: bytes) -> None:
        digest = pictures.upload(bench.gm, bench.stored, data).data["picture"]
        with Image.open(io.BytesIO(pictures.picture(bench.gm, bench.stored, digest)[1])) as kept:
            kept.load()
            ensure(not kept.getexif(), "the picture kept its metadata")

    return Case(saved(island(fills=COLOURS).resize((120, 90))), feed, paint.as_picture)


def markdown(bench: Bench) -> Case:
    def feed(data: bytes) -> None:
        updates.publish(bench.gm, bench.stored, source(data))
        try:
            _shown(reports.bulletin(bench.gm, bench.stored))
        except Refusal as refusal:
            raise Fault(f"the update was taken, and cannot be shown: {refusal}") from refusal

    return Case(_UPDATE.encode(), feed)


def letters(bench: Bench) -> Case:
    """Its words, or a side of the offer in it."""
    game = bench.new_game()

    def write(data: bytes) -> None:
        sending.send(bench.gm, game, "Ash", ["Birch"], source(data))
        _shown(mail := reading.letters(bench.gm, game))
        ensure_equal(mail.data["letters"][0]["text"].split(), decode(data).split(), "the letter's words")
        _shown(nations.describe(bench.gm, game, "Ash", decode(data)))
        _shown(nations.nation(bench.gm, game, "Ash"))

    def offer(data: bytes) -> None:
        terms = Proposal(gives=decode(data), gets="1 grain", clauses=decode(data))
        sent = sending.send(bench.gm, game, "Ash", ["Birch"], Source("letter", "Take it."), terms)
        sending.answer(bench.gm, game, "Birch", sent.data["letter"]["id"], "accept")
        printed(turns.run(bench.gm, game))
        _shown(reading.letters(bench.gm, game))

    if bench.rng.random() < 0.3:
        return Case(b"2 gold now and 1 gold a turn", offer)
    return Case(_LETTER.encode(), write)


def stories(bench: Bench) -> Case:
    """However the public story is damaged, the private one before it stays private."""
    game = bench.new_game()

    def feed(data: bytes) -> None:
        post = Source("orders", f"[story]\n{_PRIVATE}\n[/story]\n{decode(data)}")
        _shown(orders.submit(bench.gm, game, "Ash", post))
        [turn] = turns.run(bench.gm, game).data["ran"]
        _shown(stories_of(bench.gm, game))
        ensure(_PRIVATE not in _shown(chapters.chapter(bench.gm, game, turn)), "a private story came out")

    return Case(_POST.encode(), feed)


def floods(bench: Bench) -> Case:
    target = bench.rng.choice([markdown, markdown, markdown, letters, stories])
    most = limits.UPDATE_LENGTH if target is markdown else limits.PROSE_LENGTH
    return replace(target(bench), damage=partial(mutations.as_flood, most=most))
