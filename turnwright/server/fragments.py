"""Documents as parts of a page, in which each recorded figure is a link to its explanation."""

from collections.abc import Callable
from dataclasses import dataclass
from html import escape

from markupsafe import Markup

from turnwright.commands.results import AnyResult
from turnwright.common.problems import in_line_order
from turnwright.reports.formats import html
from turnwright.reports.formats.walk import write
from turnwright.reports.model import Block, Bullets, Document, Facts, Figure, Item, Picture, Table

Explainer = Callable[[Figure], str | None]  # gives the address that explains a figure, if the reader may ask

_SHORT = 12


@dataclass
class _Writer:
    explainer: Explainer | None
    SUFFIX: str = html.SUFFIX

    paragraph = staticmethod(html.paragraph)
    bullets = staticmethod(html.bullets)
    code = staticmethod(html.code)
    footer = staticmethod(html.footer)
    battle_map = staticmethod(html.battle_map)
    listing = staticmethod(html.listing)
    quote = staticmethod(html.quote)
    divider = staticmethod(html.divider)

    def heading(self, title: str, level: int) -> str:
        return html.heading(title, max(level, 2))

    def facts(self, block: Facts) -> str:
        return html.facts(block, self._cell)

    def table(self, block: Table) -> str:
        return html.table(block, self._cell)

    def picture(self, block: Picture) -> str:
        return html.image(block.address, block.text) if block.address else ""

    def page(self, title: str, body: str) -> str:
        return f'<div class="document">{body}</div>'

    def _cell(self, text: str) -> str:
        address = self.explainer(text) if self.explainer and text and isinstance(text, Figure) else None
        shown = html.as_text(text).replace("· ", "·&nbsp;")  # a row's mark stays with its name
        if "-" in text and len(text) <= _SHORT:  # a turn reads badly when it is broken at its hyphen
            shown = f'<span class="whole">{shown}</span>'
        return f'<a class="why" href="{escape(address)}" title="Why?">{shown}</a>' if address else shown


def as_html(document: Document, explainer: Explainer | None = None) -> Markup:
    """Without its title, which is the page's to give."""
    return Markup(write(Document("", document.blocks, footer=document.footer), _Writer(explainer)))


def fragment(result: AnyResult) -> str:
    """What a form shows of its result."""
    notes = () if result.self_explanatory else in_line_order([*result.problems, *result.warnings])
    blocks: list[Block] = [Bullets([Item(str(note), tone="warning") for note in notes])]
    return str(as_html(Document("", [*result.document.blocks, *blocks], footer=result.document.footer)))
