"""Forces of a campaign, fought against each other by doctrine as `odds` would fight them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from turnwright.battles.odds import Tally, trials
from turnwright.campaign.war.warfare import Contingent
from turnwright.commands.rules.editions import edition
from turnwright.commands.war.battles import as_battle, battle_in_memory, combat_of
from turnwright.commands.war.campaign import Campaign, file_for
from turnwright.common.toml_writing import as_toml
from turnwright.events.game import SheetSubmitted

Force = Mapping[str, int]  # batches, by design


@dataclass(frozen=True)
class League:
    """A game's designs, and what each is to be matched with."""

    rules: str
    currency: str
    designs: Sequence[str]
    cost: Callable[[str], int]
    sheet: Callable[[Force], str]  # of a power with that force, less its name and home
    variants: Callable[[str], Mapping[str, str]]  # by what is changed, designs that should be a match for one
    counters: Callable[[str], Sequence[str]]  # what is tried against a design, in order
    mix: Force
    edges: Sequence[tuple[str, str]] = ()  # the source gives the first of each pair a reason to win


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
    def __init__(self, league: League, one: Force, other: Force) -> None:
        game = edition(league.rules).in_memory(())
        for name, force in (("One", one), ("Other", other)):
            game.play(SheetSubmitted(name, f'name = "{name}"\nhome = "Arena"\n{league.sheet(force)}'))
        campaign = Campaign.of("arena", game)
        sides = [Contingent(name, campaign.force((name, "Host"))) for name in ("One", "Other")]
        self._battle = battle_in_memory(file_for(campaign.warfare.muster(sides, campaign.context)))
        self._seed, self._tally = f"{dict(one)} against {dict(other)}", Tally()

    def fought(self, battles: int) -> Score:
        """The score once so many battles have been fought in all."""
        tally, start = self._tally, as_battle(self._battle.context)
        combat = combat_of(self._battle.system, "arena")
        tally.add(trials(combat, start, None, self._seed, range(tally.trials, battles)))
        return Score(
            tally.trials, tally.winners["One"], tally.winners[None], tally.rounds[start.rules.battle.rounds]
        )


def armed_with(force: Force) -> str:
    """The lines of a sheet that give a power this force."""
    designs = {f"Design {n}": design for n, design in enumerate(force)}
    batches = {called: force[design] for called, design in designs.items()}
    return f"designs = {as_toml(designs)}\nforces.Host.batches = {as_toml(batches)}\n"
