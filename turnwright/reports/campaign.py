"""How a campaign is shown."""

from dataclasses import dataclass
from typing import Any

from turnwright.projections.board import AnyBoard
from turnwright.projections.state import Power
from turnwright.reports import bulletin, deals, power, template, views
from turnwright.reports.extras import Extras
from turnwright.reports.model import Block, Document, Paragraph, Section
from turnwright.reports.presenter import Chronicle, Page, Presenter
from turnwright.reports.standing import overview, standing, stocks


@dataclass(frozen=True)
class CampaignPresenter(Presenter):
    extras: Extras

    def power_view(self, power: Power, board: AnyBoard) -> dict[str, Any]:
        return views.power_view(power, board, self.extras)

    def power_page(self, power: Power, board: AnyBoard) -> Page:
        due = self.extras.forecast(power, board)
        view = views.power_view(power, board, self.extras, due)
        return view, [Section("Stock", [stocks(power)]), *standing(power, board, self.extras, due)]

    def world_view(self, board: AnyBoard) -> dict[str, Any]:
        return {**deals.world_details(board.world), **self.extras.world_details(board)}

    def world_page(self, board: AnyBoard, viewer: str | None) -> Page:
        powers = views.visible_powers(board, viewer)
        unseen = sorted(board.world.roster.keys() - {each.name for each in powers})
        figures = {each.name: {group: each.group(group) for group in ("stock", "ratings")} for each in powers}
        return {"powers": figures}, [
            *(overview(powers, board) if powers else [Paragraph("No power has joined.")]),
            Section("Other powers", [Paragraph(", ".join(unseen))]),
            *self.extras.world_sections(board),
            *deals.world_sections(board, secrets=viewer is None),
        ]

    def template(self, power: Power, board: AnyBoard) -> str:
        return template.template(power, board, self.extras)

    def forecast(self, name: str, chronicle: Chronicle) -> list[Block]:
        return power.forecast(name, chronicle, self.extras)

    def report(self, name: str, chronicle: Chronicle) -> Document:
        return power.power_report(name, chronicle, self.extras)

    def bulletin(self, chronicle: Chronicle) -> Document:
        return bulletin.bulletin(chronicle, self.extras)

    def summary(self, chronicle: Chronicle) -> Document:
        return bulletin.summary(chronicle)
