"""The standings of a GM's own game, and what its manual says of winning."""

from collections.abc import Iterator

from msgspec.structs import replace

from turnwright.campaign.display import Display, Position
from turnwright.campaign.ending.display import Standing, standings, standings_section
from turnwright.campaign.ending.state import unless_open
from turnwright.campaign.mechanic import Mechanic
from turnwright.reports.model import Block, Bullets, Item, Paragraph, Section
from turnwright.systems.homebrew.processors.victory import (
    is_score_public,
    score_formula,
    scores_in,
    worked_score,
)
from turnwright.systems.homebrew.state import HomeView, Realm


def standings_for(viewer: str | None, view: HomeView) -> list[Standing]:
    """Of a private score, players learn only the final order."""
    with_scores = _sees_scores(viewer, view)
    return standings(scores_in(view), view.world, with_scores) if with_scores or view.world.ended else []


def rankings(viewer: str | None, view: HomeView) -> Section:
    return standings_section(standings_for(viewer, view), view.world)


def _own_rankings(realm: Realm, view: HomeView) -> Section:
    """A score is worked out afresh and has no history to explain, so its working stands under the table."""
    section = rankings(realm.name, view)
    if _sees_scores(realm.name, view) and (worked := worked_score(realm, view)):
        return replace(section, blocks=[*section.blocks, Paragraph(f"Your score is {worked}.", "quiet")])
    return section


def _sees_scores(viewer: str | None, view: HomeView) -> bool:
    return unless_open(viewer, view.world) is None or is_score_public(view.rules)


def victory_rules(view: HomeView) -> Iterator[Block]:
    victory, noun = view.rules.victory, view.calendar.noun
    seen = "Everyone sees the rankings." if is_score_public(view.rules) else "Only the GM sees the rankings."
    best = "the highest score among them wins" if victory.score else "they share the victory"
    outcome = "and the highest score wins" if victory.score else "with no winner"
    rules = [
        (victory.score, f"Your score is {score_formula(view.rules)}. {seen}"),
        (victory.when, f"You win if {victory.when} as a {noun} ends. If several do at once, {best}."),
        (
            victory.eliminated,
            f"You are out if {victory.eliminated} as a {noun} ends. The last one left wins.",
        ),
        (victory.last_turn, f"The game ends after {victory.last_in(view.calendar)}, {outcome}."),
    ]
    yield Bullets([Item(text) for applies, text in rules if applies])


RANKINGS = Mechanic[Realm, HomeView](
    displays=[
        Display(
            position=Position.PROJECTS,
            world_sections=lambda view: [rankings("", view)],
            report_sections=lambda realm, view: [_own_rankings(realm, view)],
            gm_sections=lambda view: [rankings(None, view)],
        )
    ]
)
