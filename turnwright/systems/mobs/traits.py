"""The traits that change a blow. Those about who may attack, move or see are read where that is decided."""

from turnwright.systems.mobs.fight import Fight
from turnwright.systems.mobs.hooks import DEFENDING, Blow


@DEFENDING.of("Swarm")
def swarm(fight: Fight, blow: Blow) -> None:
    blow.halved = True


@DEFENDING.of("Tough")
def tough(fight: Fight, blow: Blow) -> None:
    blow.rolled_twice = True


@DEFENDING.of("Vulnerable")
def vulnerable(fight: Fight, blow: Blow) -> None:
    if blow.point_blank:
        blow.damage["Vulnerable"] = fight.rules.traits["Vulnerable"].amount


@DEFENDING.of("Infantry")
def infantry(fight: Fight, blow: Blow) -> None:
    if fight.ground.terrain(blow.target.at) == "cover":
        blow.armor["cover"] = fight.rules.traits["Infantry"].amount
