"""A campaign's reports, and for the GM alone the ratings that are kept from the players."""

from decimal import Decimal
from typing import cast

from msgspec.structs import replace

from turnwright.campaign.reports.presenter import CampaignPresenter
from turnwright.events.figures import SecretChanged
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import Bullets, Document, Item, Section
from turnwright.reports.presenter import Page, TurnRecord
from turnwright.systems.homebrew.reports import sections
from turnwright.systems.homebrew.reports.victory import rankings, standings_for
from turnwright.systems.homebrew.state import HomeView, held, secret_modifiers


class HomebrewPresenter(CampaignPresenter):
    def world_page(self, view: AnyView, viewer: str | None) -> Page:
        data, blocks = super().world_page(view, viewer)
        home = cast(HomeView, view)
        secrets = sections.figures_of(home.rules.group("secret"), home) if viewer is None else {}
        for name, figures in data["powers"].items():
            figures["derived"] = view[name].group("derived")
            if secrets.get(name):
                figures["secret"] = secrets[name]
        if standings := standings_for(viewer, home):
            data["standings"] = standings
        return data, [*blocks, _secrets(home)] if viewer is None else blocks

    def secrets(self, power: Power, view: AnyView) -> dict[str, Decimal]:
        home = cast(HomeView, view)
        return {path: held(home[power.name], path, home) for path in home.rules.group("secret")}

    def summary(self, record: TurnRecord) -> Document:
        document = super().summary(record)
        changes = [
            Item(event.tell(), "\n".join(step.text for step in event.working))
            for event in record.events
            if isinstance(event, SecretChanged)
        ]
        home = cast(HomeView, record.after)
        return replace(document, blocks=[*document.blocks, rankings(None, home), _secrets(home, changes)])


def _secrets(view: HomeView, changes: list[Item] | None = None) -> Section:
    table = sections.figures_table(view.rules.group("secret"), view)
    modifiers = [
        Item(f"{realm.name}: {modifier}, {modifier.term}.")
        for realm in view.state.in_play()
        for modifier in secret_modifiers(realm, view)
    ]
    return Section("Known only to you", [table, Bullets([*modifiers, *(changes or [])])])
