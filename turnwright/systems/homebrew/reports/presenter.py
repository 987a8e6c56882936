"""A campaign's reports, and for the GM alone the ratings that are kept from the players."""

from decimal import Decimal
from typing import cast

from msgspec.structs import replace

from turnwright.events.economy import SecretChanged
from turnwright.projections.board import AnyBoard
from turnwright.projections.state import Power
from turnwright.reports.campaign import CampaignPresenter
from turnwright.reports.extras import Extras
from turnwright.reports.model import Bullets, Document, Item, Section
from turnwright.reports.presenter import Chronicle, Page
from turnwright.systems.homebrew.processors.building import forecast
from turnwright.systems.homebrew.reports import sections
from turnwright.systems.homebrew.state import HomeBoard, held, secret_modifiers


class _Presenter(CampaignPresenter):
    def world_page(self, board: AnyBoard, viewer: str | None) -> Page:
        data, blocks = super().world_page(board, viewer)
        home = cast(HomeBoard, board)
        secrets = sections.figures_of(home.rules.group("secret"), home) if viewer is None else {}
        for name, figures in data["powers"].items():
            figures["derived"] = board[name].group("derived")
            if secrets.get(name):
                figures["secret"] = secrets[name]
        return data, [*blocks, *[_secrets(home)] * (viewer is None)]

    def secrets(self, power: Power, board: AnyBoard) -> dict[str, Decimal]:
        home = cast(HomeBoard, board)
        return {path: held(home[power.name], path, home) for path in home.rules.group("secret")}

    def summary(self, chronicle: Chronicle) -> Document:
        document = super().summary(chronicle)
        changes = [
            Item(event.tell(), "\n".join(step.text for step in event.working))
            for event in chronicle.events
            if isinstance(event, SecretChanged)
        ]
        return replace(
            document, blocks=[*document.blocks, _secrets(cast(HomeBoard, chronicle.after), changes)]
        )


def _secrets(board: HomeBoard, changes: list[Item] | None = None) -> Section:
    table = sections.figures_table(board.rules.group("secret"), board)
    modifiers = [
        Item(f"{realm.name}: {modifier}, {modifier.term}.")
        for realm in board.state.in_play()
        for modifier in secret_modifiers(realm, board)
    ]
    return Section("Known only to you", [table, Bullets([*modifiers, *(changes or [])])])


PRESENTER = _Presenter(
    Extras(
        details=sections.realm_details,
        sections=sections.realm_sections,
        world_details=sections.country_details,
        world_sections=sections.country_sections,
        forecast=forecast,
        hints=sections.hints,
    )
)
