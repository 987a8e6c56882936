"""A mechanic: one feature of a campaign, with everything that it brings to a game."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from turnwright.campaign.display import Display, V_contra
from turnwright.campaign.phases import P_contra
from turnwright.common.registry import Function
from turnwright.events.base import Event
from turnwright.orders.arguments import ArgumentType
from turnwright.orders.grammar import Order
from turnwright.processors.handlers import Inputs, Orders
from turnwright.projections.fold import Folds
from turnwright.projections.parts import Part
from turnwright.projections.rulebook import Rulebook
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView


@dataclass(frozen=True, kw_only=True)
class Mechanic(Generic[P_contra, V_contra]):
    """The events, state, orders, phases and report sections of one feature.

    Each part of a power must say what of it is public. A mend settles every part with no further code.
    """

    events: Sequence[type[Event]] = ()
    parts: Sequence[type[Part]] = ()
    folds: Sequence[Folds] = ()
    inputs: Sequence[Inputs] = ()
    # The functions that the game's turn must run as phases. A phase may bind their first arguments.
    phases: Sequence[Function] = ()

    orders: Sequence[Orders] = ()
    # Given a rulebook: the orders that it defines, which must be the same objects for the same words.
    defined_orders: Callable[[Rulebook], Iterable[tuple[type[Order], Function]]] = lambda rules: ()
    rulings: Sequence[Orders] = ()  # the GM's orders
    withdrawn: Sequence[type[Order]] = ()  # orders of other mechanics that make no sense beside this one
    arguments: Mapping[str, ArgumentType[Any]] = field(default_factory=dict)
    gm_arguments: Mapping[str, ArgumentType[Any]] = field(default_factory=dict)  # where the GM's differ
    # What it takes over from earlier mechanics: orders, inputs, argument types by name, and phases.
    replaces: Sequence[type | str | Function] = ()

    displays: Sequence[Display[P_contra, V_contra]] = ()
    # Given the game today and as a mend would have it: why the difference cannot be made up by a settlement.
    obstacles: Callable[[V_contra, V_contra], Iterable[str]] = lambda today, wanted: ()


AnyMechanic = Mechanic[Power, AnyView]
