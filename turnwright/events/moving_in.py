"""What a GM's spreadsheet brings to a game, besides sheets."""

from decimal import Decimal

from turnwright.common.wording import counted
from turnwright.events.base import GmEvent


class SecretsMovedIn(GmEvent, tag="secrets_moved_in"):
    """The figures that a power may not know. They are kept out of its sheet, which it can read."""

    is_input = True
    name: str
    figures: dict[str, Decimal]  # by path

    def tell(self) -> str:
        return f"{self.name} moved in with {counted(len(self.figures), 'secret figure')}."
