"""How a campaign is shown: its figures, and then what each of its mechanics adds."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from turnwright.campaign.display import AnyDisplay, ShowFields
from turnwright.campaign.reports import bulletin, figures, power, summary, template
from turnwright.projections.state import Power
from turnwright.projections.view import AnyView
from turnwright.reports.model import Block, Document, Paragraph, Section
from turnwright.reports.presenter import Page, Presenter, TurnRecord
from turnwright.reports.views import visible_powers


class CampaignPresenter(Presenter):
    def __init__(self, displays: Iterable[AnyDisplay]) -> None:
        self._displays = sorted(displays, key=attrgetter("position"))

    def power_view(self, power: Power, view: AnyView) -> dict[str, Any]:
        return _merged(
            figures.figure_fields(power, view), *(d.power_fields(power, view) for d in self._displays)
        )

    def compared_view(self, power: Power, view: AnyView) -> dict[str, Any]:
        own = {"effective": None, "modifiers": [modifier.tell() for modifier in power.modifiers]}
        others = (each.compared_fields(power, view) for each in self._displays)
        return _merged(self.power_view(power, view), own, *others)

    def power_page(self, power: Power, view: AnyView) -> Page:
        forecasts = (each.forecast_fields(power, view) for each in self._displays)
        blocks = [Section("Stock", [figures.stocks(power)]), *figures.standing(power, view, self._displays)]
        return _merged(self.power_view(power, view), *forecasts), blocks

    def rival_page(self, viewer: Power, rival: str) -> Page:
        fields = _merged(*(each.rival_fields(viewer, rival) for each in self._displays))
        return fields, [block for each in self._displays for block in each.rival_sections(viewer, rival)]

    def world_view(self, view: AnyView) -> dict[str, Any]:
        return _merged(*(each.world_fields(view) for each in self._displays))

    def compared_world(self, view: AnyView) -> dict[str, Any]:
        return _merged(*(each.compared_world_fields(view) for each in self._displays))

    def world_page(self, view: AnyView, viewer: str | None) -> Page:
        powers = visible_powers(view, viewer)
        unseen = sorted(view.world.roster.keys() - {each.name for each in powers})
        numbers = {each.name: {group: each.group(group) for group in ("stock", "ratings")} for each in powers}
        blocks: list[Block] = [
            *(figures.overview(powers, view) if powers else [Paragraph("No power has joined.")]),
            Section("Other powers", [Paragraph(", ".join(unseen))]),
        ]
        for each in self._displays:
            blocks += (each.gm_sections if viewer is None and each.gm_sections else each.world_sections)(view)
        fields: dict[str, Any] = {"powers": numbers}
        own = view.state.powers.get(viewer or "")
        if spied_on := [name for name in unseen if own and self.rival_page(own, name)[0]]:
            fields["spied_on"] = spied_on
        return fields, blocks

    def template(self, power: Power, view: AnyView) -> str:
        return template.template(power, view, self._displays)

    def forecast(self, name: str, record: TurnRecord) -> list[Block]:
        return power.forecast(name, record, self._displays)

    def report(self, name: str, record: TurnRecord) -> Document:
        return power.power_report(name, record, self._displays)

    def bulletin(self, record: TurnRecord) -> Document:
        return bulletin.bulletin(record, self._displays)

    def summary(self, record: TurnRecord) -> Document:
        return summary.summary(record, self._displays)


def _merged(*groups: ShowFields) -> dict[str, Any]:
    return {name: value for fields in groups for name, value in fields.items()}
