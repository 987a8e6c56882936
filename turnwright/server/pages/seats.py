"""A request for one game's page, and the argument types by which a page says who may open it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated

from fastapi import params

from turnwright.commands.actors import Access, Actor
from turnwright.commands.permissions import Permission
from turnwright.commands.views import overview
from turnwright.commands.views.overview import Overview
from turnwright.common.urls import game_path
from turnwright.server.context import AnyRequest, RequestContext


@dataclass(frozen=True)
class GameRequest:
    context: RequestContext
    access: Access
    actor: Actor
    subject: str  # the power that the path names, if it names one

    @property
    def game(self) -> str:
        return self.access.game

    @property
    def is_gm(self) -> bool:
        return self.access.role == "gm"

    @property
    def sees_all(self) -> bool:
        return self.overview.access.sees_all

    @property
    def path(self) -> str:
        return game_path(self.game)

    @cached_property
    def overview(self) -> Overview:
        """The game as it stood when this request first asked."""
        return overview.of_game(self.actor, self.game)

    @contextmanager
    def at_one_moment(self) -> Iterator["GameRequest"]:
        """For a page of many queries: they then agree with each other, and load the game only once."""
        with self.actor.at_one_moment() as actor:
            yield replace(self, actor=actor)


def _game_page_for(permission: Permission, opens: bool = False) -> params.Depends:
    def admit(context: AnyRequest) -> GameRequest:
        game, power = context.game_and_power
        access = permission.check(context.actor, game, power, opens=opens).access
        return GameRequest(context, access, context.actor, power)

    return params.Depends(admit)


def _site_page_for(permission: Permission) -> params.Depends:
    def admit(context: AnyRequest) -> RequestContext:
        permission.check(context.actor)
        return context

    return params.Depends(admit)


SignedIn = Annotated[RequestContext, _site_page_for(Permission.SIGNED_IN)]
GameCreator = Annotated[RequestContext, _site_page_for(Permission.GAME_CREATOR)]
Onlooker = Annotated[GameRequest, _game_page_for(Permission.ONLOOKER)]
Member = Annotated[GameRequest, _game_page_for(Permission.MEMBER)]
PlayerOrGM = Annotated[GameRequest, _game_page_for(Permission.PLAYER_OR_GM)]
OwnPower = Annotated[GameRequest, _game_page_for(Permission.OWN_POWER)]
GM = Annotated[GameRequest, _game_page_for(Permission.GM)]

# These pages only read the game, so they are for all who may watch it once its secrets have been opened.
RulesReader = Annotated[GameRequest, _game_page_for(Permission.MEMBER, opens=True)]
GameReader = Annotated[GameRequest, _game_page_for(Permission.PLAYER_OR_GM, opens=True)]
PowerReader = Annotated[GameRequest, _game_page_for(Permission.OWN_POWER, opens=True)]
SecretsReader = Annotated[GameRequest, _game_page_for(Permission.GM, opens=True)]
