"""A playtest that runs while a server goes on with its other work. Each person has at most one."""

import logging
import threading
import time
from typing import Literal, TypedDict

from turnwright.commands.actors import Grant
from turnwright.commands.declaring import query
from turnwright.commands.inputs import Source
from turnwright.commands.permissions import Permission
from turnwright.commands.playtests.findings import Findings, findings
from turnwright.commands.playtests.plans import Plan, Terms
from turnwright.commands.playtests.playing import GameRecord
from turnwright.commands.playtests.report import document
from turnwright.commands.playtests.workers import played_in_workers
from turnwright.commands.results import Result, untitled
from turnwright.commands.rules.editions import Settings, edition
from turnwright.common.cores import cores
from turnwright.common.problems import Problem, Refusal
from turnwright.game import reading

State = Literal["none", "running", "done", "stopped", "failed"]

_MOST_MINUTES = 30  # after which it stops, and reports the games that it has played
_MOST_KEPT = 20  # people's last playtests
_FAILED = "a game could not be played, and the server's log says why"


class PlaytestStatus(TypedDict):
    state: State
    played: int
    games: int
    findings: Findings | None  # once it is over, from the games that were played


class _Job(threading.Thread):
    def __init__(self, plan: Plan) -> None:
        super().__init__(name="playtest", daemon=True)
        self.plan, self.records, self.fault = plan, list[GameRecord](), ""
        self.stop_at = time.monotonic() + _MOST_MINUTES * 60

    def run(self) -> None:
        try:
            for record in played_in_workers(self.plan, cores(), lambda: time.monotonic() > self.stop_at):
                self.records.append(record)
        except Refusal as refusal:
            self.fault = str(refusal)
        except Exception:
            logging.getLogger(__name__).exception("A playtest failed")
            self.fault = _FAILED

    @property
    def state(self) -> State:
        if self.is_alive():
            return "running"
        if self.fault:
            return "failed"
        return "done" if len(self.records) == self.plan.terms.games else "stopped"


class Playtests:
    """A server's playtests, kept only in memory. One runs at a time, since it takes every core."""

    def __init__(self) -> None:
        self._jobs: dict[object, _Job] = {}
        self._lock = threading.Lock()

    def of(self, grant: Grant) -> _Job | None:
        return self._jobs.get(_owner(grant))

    def start(self, grant: Grant, plan: Plan) -> _Job:
        with self._lock:
            if running := next((job for job in self._jobs.values() if job.is_alive()), None):
                whose = "your last playtest" if running is self.of(grant) else "someone else's playtest"
                done = f"{len(running.records)} of {running.plan.terms.games} games"
                raise Refusal(f"{whose} has played {done}, and the server runs one at a time")
            self._jobs.pop(_owner(grant), None)
            if len(self._jobs) >= _MOST_KEPT:
                del self._jobs[next(iter(self._jobs))]
            job = self._jobs[_owner(grant)] = _Job(plan)
            job.start()
        return job


def _owner(grant: Grant) -> object:
    return grant.person and grant.person.id


@query(Permission.GAME_CREATOR)
def start(
    grant: Grant, playtests: Playtests, rules: str | Source, terms: Terms, settings: Settings = ()
) -> Result[PlaytestStatus]:
    return _status(playtests.start(grant, Plan.of_rulebook(edition(rules), settings, terms)))


@query(Permission.GM)
def start_for_game(grant: Grant, game: str, playtests: Playtests, terms: Terms) -> Result[PlaytestStatus]:
    with reading(grant.store, game) as history:
        plan = Plan.of_game(history, terms)
    return _status(playtests.start(grant, plan))


@query(Permission.GAME_CREATOR)
def status(grant: Grant, playtests: Playtests) -> Result[PlaytestStatus]:
    return _status(playtests.of(grant))


@query(Permission.GAME_CREATOR)
def stop(grant: Grant, playtests: Playtests) -> Result[PlaytestStatus]:
    if job := playtests.of(grant):
        job.stop_at = 0
        job.join()
    return _status(job)


def _status(job: _Job | None) -> Result[PlaytestStatus]:
    if job is None:
        return Result({"state": "none", "played": 0, "games": 0, "findings": None}, untitled())
    state, played, games = job.state, len(job.records), job.plan.terms.games
    found = findings(job.plan, job.records) if played and state != "running" else None
    return Result(
        {"state": state, "played": played, "games": games, "findings": found},
        document(found, with_charts=False) if found else untitled(f"Played {played} of {games}."),
        warnings=[Problem(job.fault)] if job.fault else [],
    )
