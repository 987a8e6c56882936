"""A playtest that its caller waits for."""

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.playtests.findings import Findings, findings
from turnwright.commands.playtests.plans import Plan, Terms
from turnwright.commands.playtests.report import document
from turnwright.commands.playtests.workers import played_here, played_in_workers
from turnwright.commands.results import Progress, Result, silently
from turnwright.commands.rules.editions import Settings, edition
from turnwright.common.cores import cores
from turnwright.game import reading


@query(Permission.STORE_OWNER)
def playtest(
    grant: Grant,
    rules: str | Source,
    terms: Terms,
    settings: Settings = (),
    workers: int | None = None,
    progress: Progress = silently,
) -> Result[Findings]:
    return _played(Plan.of_rulebook(edition(rules), settings, terms), workers or cores(), progress)


@query(Permission.STORE_OWNER)
def playtest_game(
    grant: Grant, name: str, terms: Terms, workers: int | None = None, progress: Progress = silently
) -> Result[Findings]:
    with reading(grant.store, name) as history:
        plan = Plan.of_game(history, terms)
    return _played(plan, workers or cores(), progress)


def _played(plan: Plan, workers: int, progress: Progress) -> Result[Findings]:
    games = plan.terms.games
    records = played_in_workers(plan, workers) if min(workers, games) > 1 else played_here(plan)
    found = findings(plan, list(progress(records, games, "Playing")))
    return Result(found, document(found))
