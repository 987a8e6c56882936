"""Checks, made when a game is imported, that its mechanics fit each other and its turn."""

from collections.abc import Iterable, Sequence
from functools import partial
from inspect import ismethod

from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.phases import AnyPhase
from turnwright.common.registry import Function, Registry
from turnwright.processors.arguments import PLAYER_ARGUMENTS, RULING_ARGUMENTS
from turnwright.processors.rulings import RULINGS


def check_mechanics(mechanics: Sequence[AnyMechanic], turn: Sequence[AnyPhase]) -> None:
    _check_replacements(mechanics)
    _check_phases(mechanics, turn)


def _check_replacements(mechanics: Sequence[AnyMechanic]) -> None:
    taken: set[tuple[str, object]] = {
        *(("ruling", kind) for kind in _kinds([RULINGS])),
        *(("argument type", name) for name in PLAYER_ARGUMENTS),
        *(("GM's argument type", name) for name in RULING_ARGUMENTS),
    }
    for mechanic in mechanics:
        for key in mechanic.replaces:
            if not any(key == earlier for _, earlier in taken):
                raise TypeError(f"`{_name(key)}` is listed in `replaces`, but no earlier mechanic has it")
        for role, keys in _brought_by(mechanic).items():
            for brought in keys:
                if (role, brought) in taken and brought not in mechanic.replaces:
                    raise TypeError(
                        f"the {role} `{_name(brought)}` is defined twice: "
                        "list it in `replaces` of the mechanic that takes it over"
                    )
                taken.add((role, brought))


def _check_phases(mechanics: Sequence[AnyMechanic], turn: Sequence[AnyPhase]) -> None:
    run = {_unbound(phase.run) for phase in turn}
    replaced = {key for mechanic in mechanics for key in mechanic.replaces}
    for mechanic in mechanics:
        for function in mechanic.phases:
            if function not in run and function not in replaced:
                raise TypeError(f"no phase of the turn runs `{_name(function)}`, which a mechanic needs")


def _brought_by(mechanic: AnyMechanic) -> dict[str, Iterable[object]]:
    return {
        "order": _kinds(mechanic.orders),
        "ruling": _kinds(mechanic.rulings),
        "input": _kinds(mechanic.inputs),
        "argument type": mechanic.arguments,
        "GM's argument type": {**mechanic.arguments, **mechanic.gm_arguments},
        "phase": mechanic.phases,
    }


def _kinds(registries: Iterable[Registry]) -> list[type]:
    return [kind for registry in registries for kind, _ in registry]


def _unbound(function: Function) -> Function:
    """The plain function behind a `partial` or a bound method."""
    if isinstance(function, partial):
        return _unbound(function.func)
    return function.__func__ if ismethod(function) else function


def _name(key: object) -> str:
    return getattr(key, "__qualname__", str(key))
