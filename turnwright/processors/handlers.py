"""Registries of the functions that carry out orders and decide inputs."""

from collections.abc import Callable
from typing import TypeVar

from turnwright.common.registry import Registry
from turnwright.events.base import Event
from turnwright.orders.grammar import Order
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.order_book import Outcome

Context = TypeVar("Context", bound=AnyContext)
Given = TypeVar("Given", bound=Event)
Ordered = TypeVar("Ordered", bound=Order)


class Orders(Registry):
    def __init__(self) -> None:
        super().__init__("order")

    def on(self, handler: Callable[[Ordered, Context], Outcome]) -> Callable[[Ordered, Context], Outcome]:
        self.add(handler)
        return handler


class Inputs(Registry):
    def __init__(self) -> None:
        super().__init__("given")

    def on(self, processor: Callable[[Given, Context], Events]) -> Callable[[Given, Context], Events]:
        self.add(processor)
        return processor
