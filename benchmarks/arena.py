"""Forces of After Ether, fought against each other by doctrine as `odds` would fight them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

from turnwright.battles.odds import Tally, trials
from turnwright.campaign.war.warfare import Contingent
from turnwright.commands.editions import edition
from turnwright.commands.war.battles import as_battle, combat_of, rehearse_battle
from turnwright.commands.war.campaign import Campaign, file_for
from turnwright.common.toml_writing import as_toml
from turnwright.events.game import SheetSubmitted

Force = Mapping[str, int]  # batches, by design as `quote` takes it

_RULES = "after-ether"


@cache
def cost(design: str) -> int:
    game = edition(_RULES).rehearsal(())
    assert game.system.tools.quote
    return int(game.system.tools.quote(design, {}, (), game.context)[0]["cost"])


@dataclass(frozen=True)
class Score:
    """How the first of two forces fared."""

    battles: int
    wins: int
    draws: int
    at_the_limit: int  # battles that ran all their rounds

    @property
    def share(self) -> float:
        return self.wins / self.battles


class Match:
    def __init__(self, one: Force, other: Force) -> None:
        game = edition(_RULES).rehearsal(())
        for name, force in (("One", one), ("Other", other)):
            game.play(SheetSubmitted(name, _sheet(name, force)))
        campaign = Campaign.of("arena", game)
        sides = [Contingent(name, campaign.force((name, "Host"))) for name in ("One", "Other")]
        self._battle = rehearse_battle(file_for(campaign.warfare.muster(sides, campaign.context)))
        self._seed, self._tally = f"{dict(one)} against {dict(other)}", Tally()

    def fought(self, battles: int) -> Score:
        """The score once so many battles have been fought in all."""
        tally, start = self._tally, as_battle(self._battle.context)
        combat = combat_of(self._battle.system, "arena")
        tally.add(trials(combat, start, None, self._seed, range(tally.trials, battles)))
        return Score(
            tally.trials, tally.winners["One"], tally.winners[None], tally.rounds[start.rules.battle.rounds]
        )


def _sheet(name: str, force: Force) -> str:
    designs = {f"Design {n}": design for n, design in enumerate(force)}
    batches = {called: force[design] for called, design in designs.items()}
    return (
        f'name = "{name}"\nhome = "Arena"\nratings = {{ population = 1 }}\n'
        f"designs = {as_toml(designs)}\nforces.Host.batches = {as_toml(batches)}\n"
    )
