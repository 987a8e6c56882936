"""The map that a rulebook has generated as its game begins."""

from functools import lru_cache

from turnwright.campaign.map.events import MapAdopted
from turnwright.campaign.map.rules import MapRulebook
from turnwright.commands.maps.artwork import as_attachment
from turnwright.events.record import Attachment
from turnwright.game import InMemoryGame


def lay_first_map(game: InMemoryGame) -> Attachment | None:
    """Adopt the map, if the rules ask for one. Its artwork is returned, for a stored game to keep."""
    rules = game.context.rules
    if not isinstance(rules, MapRulebook) or not (recipe := rules.generated_map):
        return None
    adopted, artwork = _generated(recipe.seed, recipe.places, recipe.starts)
    game.play(adopted)
    return artwork


@lru_cache(maxsize=4)
def _generated(seed: str, places: int, starts: int) -> tuple[MapAdopted, Attachment]:
    """Generating is slow, and a preview asks for the same map at each change to the rules."""
    from turnwright.maps.generating import generate_map

    draft = generate_map(seed, places, starts)
    artwork = as_attachment(draft.artwork)
    return MapAdopted(draft.layout, (artwork.digest,), starts=tuple(draft.starts)), artwork
