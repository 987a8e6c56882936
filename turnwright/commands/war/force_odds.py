"""The odds of two of a campaign's forces against each other."""

from dataclasses import replace

from turnwright.campaign.war.state import Sightings
from turnwright.campaign.war.warfare import Contingent
from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.permissions import Permission
from turnwright.commands.powers import power_named, viewer_named
from turnwright.commands.results import Progress, Result, silently
from turnwright.commands.war.battles import battle_in_memory
from turnwright.commands.war.campaign import Campaign, Named, file_for
from turnwright.commands.war.formula_odds import formula_odds
from turnwright.commands.war.odds import Odds, Trials, odds
from turnwright.common import names
from turnwright.common.problems import Problem, Refusal


@query(Permission.PLAYER_OR_GM)
def force_odds(
    grant: Grant,
    game: str,
    one: Named,
    other: Named,
    trials: Trials,
    progress: Progress = silently,
) -> Result[Odds]:
    """As a power, the odds are worked out from what it may know. The forces need not meet, or be at war.

    Formulas that ask about the place take it that the first force attacks the second where that stands.
    """
    campaign = truth = Campaign.read(grant.store, game)
    if viewer := viewer_named(grant.viewer, campaign.context):
        campaign = _as_known_to(viewer, campaign)
    pair = [_contingent(named, campaign, viewer) for named in (one, other)]
    if pair[0].side == pair[1].side:
        raise Refusal("the two forces must belong to different powers")
    place = pair[1].presence.place or pair[0].presence.place or "no place"
    pair.sort(key=lambda each: names.key(each.side))  # as a battle would have them
    title, context = " against ".join(each.presence.force for each in pair), campaign.context
    sighted = [each.presence for each in pair if each.sighted]
    if formulas := campaign.warfare.formulas_in(context):
        for name in (each.power for each in sighted):
            context.state.powers[name] = formulas.suppose(context[viewer or ""], truth.context[name], context)
        result = formula_odds(formulas, place, pair, context, title, trials)
        guess = "with your own figures in place of any that are not public"
    else:
        file = file_for(campaign.warfare.muster(pair, context))
        result = odds(battle_in_memory(file), title, None, trials, progress=progress)
        guess = "undamaged, of plain designs, and attacking"
    guesses = [Problem(f"{each.force} is taken as last sighted: {guess}") for each in sighted]
    return replace(result, warnings=[*result.warnings, *guesses])


def _as_known_to(viewer: str, campaign: Campaign) -> Campaign:
    known = campaign.context.copy(seen_by=viewer)
    if known.rules.books.open:
        others = (power for power in campaign.context.state.powers.values() if power.name != viewer)
        known.state.powers |= {power.name: power.published() for power in others}
    return replace(campaign, context=known)


def _contingent(named: Named, campaign: Campaign, viewer: str | None) -> Contingent:
    power = power_named(named[0], campaign.context)
    if viewer is None or power in campaign.context.state.powers:
        return Contingent(power, campaign.force(named))
    sightings = Sightings.of(campaign.context[viewer]).last.get(power, {})
    force = names.choose(named[1], sightings, f"force of {power}'s that {viewer} has sighted called")
    return Contingent(power, sightings[force].seen, sighted=True)
