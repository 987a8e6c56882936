"""How a use case is declared, and the checks that every call of one goes through.

    @command(Permission.GM, for_turn=True)
    def run(grant: Grant, game: str) -> Result[TurnsRun]: ...

    run(actor, "demo")

A caller passes an `Actor`, and the body gets a `Grant`. Only a permission's check makes one from the other.
"""

import inspect
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property, partial, update_wrapper
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

from turnwright.commands.actors import Actor, Grant, Seen
from turnwright.commands.permissions import Permission
from turnwright.commands.results import AnyResult
from turnwright.common.problems import Stale
from turnwright.events.base import PUBLIC
from turnwright.history import History

if TYPE_CHECKING:
    from turnwright.store import Store

P = ParamSpec("P")
T = TypeVar("T")
R = TypeVar("R", bound=AnyResult)


class UseCase(Generic[P, T]):
    """A query or a command. Make one with `@query` or `@command`."""

    def __init__(
        self,
        body: Callable[Concatenate[Grant, P], T],
        permission: Permission,
        *,
        writes: bool = False,
        needs_key: bool = False,
        for_turn: bool = False,
        atomic: bool = False,
        denial: str = "",
        opens: bool = False,
    ) -> None:
        update_wrapper(self, body)
        self.body, self.permission, self._denial, self.opens = body, permission, denial, opens
        self.writes, self.needs_key, self.for_turn, self._atomic = writes, needs_key, for_turn, atomic
        parameters = body.__code__.co_varnames[: body.__code__.co_argcount]
        needed = {*permission.arguments, "game"} if for_turn else set(permission.arguments)
        if missing := needed.difference(parameters):
            raise TypeError(f"{body.__name__} needs an argument called {missing.pop()}")

    def __call__(self, actor: Actor, /, *args: P.args, **kwargs: P.kwargs) -> T:
        call = self._signature.bind(None, *args, **kwargs)
        grant = self.authorize(actor, *(call.arguments[name] for name in self.permission.arguments))
        self._check_is_complete(actor)
        if grant.game_access:
            call.arguments["game"] = grant.access.game  # as the store spells it

        def work(grant: Grant) -> Any:
            if self.for_turn and actor.seen:
                _check_place(grant.store, call.arguments["game"], actor.seen, self.writes)
            return self.body(grant, *call.args[1:], **call.kwargs)

        if self.needs_key and actor.person and actor.idempotency:
            from turnwright.commands.idempotency import once  # slow to import

            done: T = once(grant.store, actor.person, actor.idempotency, partial(_in_unit, work, grant))
            return done
        return self._run(work, grant)

    def using(self, grant: Grant, /, *args: P.args, **kwargs: P.kwargs) -> T:
        """Run as a step of another command, whose own checks stand for this one's."""
        return self._run(lambda grant: self.body(grant, *args, **kwargs), grant)

    def authorize(self, actor: Actor, game: str = "", power: str = "") -> Grant:
        """Every call does this. A front end may also do it first, to refuse before it reads a request."""
        return self.permission.check(actor, game, power, self._denial, self.opens)

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.signature(self.body)

    def _check_is_complete(self, actor: Actor) -> None:
        """Fail if a front end left out `idempotency` or `seen`.

        Only the owner needs neither, since a command at the store itself cannot arrive late or twice.
        """
        if self.needs_key and not (actor.idempotency or actor.is_owner):
            raise TypeError(f"{self.body.__name__} needs the actor's `idempotency`")
        if self.for_turn and not (actor.seen or actor.is_owner):
            raise TypeError(f"{self.body.__name__} needs what the actor has `seen`")

    def _run(self, work: Callable[[Grant], T], grant: Grant) -> T:
        return grant.store.transact(partial(_in_unit, work, grant)) if self._atomic else work(grant)


class _Query(Protocol):
    def __call__(self, body: Callable[Concatenate[Grant, P], T], /) -> UseCase[P, T]: ...


class _Command(Protocol):
    def __call__(self, body: Callable[Concatenate[Grant, P], R], /) -> UseCase[P, R]: ...


def query(permission: Permission, *, for_turn: bool = False, denial: str = "", opens: bool = False) -> _Query:
    """Declare a use case that writes nothing. `for_turn` is as for `command`.

    `denial` is what a GM who acts as one power is told on asking for another's `OWN_POWER` query.
    It may name `{power}` and `{viewer}`.

    A query that `opens` is for everyone who may watch a game, once its GM has opened its secrets, and shows
    them what it shows the GM. It must read only the log, and nothing about people, links or channels.
    """
    return partial(UseCase, permission=permission, for_turn=for_turn, denial=denial, opens=opens)


def command(
    permission: Permission, *, for_turn: bool = False, repeatable: bool = False, atomic: bool = True
) -> _Command:
    """Declare a use case that writes.

    A person's request needs an idempotency key, unless the command is `repeatable` with no harm.
    With `for_turn` it also needs the turn and line that they saw, and is refused if the game has moved on.
    The body is one unit of work, which may be run again after a conflict (see `Store.transact`). One that is
    not `atomic` opens its own transactions, though a request with a key is still kept whole or not at all.
    """
    return partial(
        UseCase,
        permission=permission,
        writes=True,
        needs_key=not repeatable,
        for_turn=for_turn,
        atomic=atomic,
    )


def _in_unit(work: Callable[[Grant], T], grant: Grant, unit: "Store") -> T:
    return work(replace(grant, open_store=lambda: unit))


def _check_place(store: "Store", game: str, seen: Seen, writes: bool) -> None:
    # Turns open and rewinds happen in public, so a write conflicts here with no power's private events.
    with store.write(game, [PUBLIC]) if writes else store.read(game) as log:
        if writes:
            log.check_not_held(**seen.typed)
        place, meant = History(log).place, seen.place
    if place != meant:
        why = "the game has been rewound since" if meant.line != place.line else "that turn is not open"
        raise Stale(
            f"this was written for {meant.turn}, but {why}; {place.turn} is open, and nothing was done",
            **{**seen.typed, **place._asdict()},
        )
