"""How a transtellar's sheet shares its members and production among its areas."""

from collections.abc import Iterator, Sequence

from turnwright.common.numbers import figure, total
from turnwright.common.wording import listed
from turnwright.systems.lords_of_ether.events import Area
from turnwright.systems.lords_of_ether.rulebook import Rules
from turnwright.systems.lords_of_ether.sheet import AreaEntry

Shares = dict[str, int]


def split(totals: Shares, entries: Sequence[AreaEntry]) -> list[Shares]:
    """Areas that state no share divide the rest evenly, and each odd point goes where there is least."""
    shares = [{what: getattr(entry, what) or 0 for what in totals} for entry in entries]
    rest = [share for share, entry in zip(shares, entries, strict=True) if not _states(entry, totals)]
    if rest:
        for what, whole in totals.items():
            each, odd = divmod(max(whole - sum(share[what] for share in shares), 0), len(rest))
            for index, share in enumerate(sorted(rest, key=lambda share: sum(share.values()))):
                share[what] = each + (index < odd)
    return shares


def faults(totals: Shares, areas: Sequence[Area], rules: Rules) -> Iterator[str]:
    for what, whole in totals.items():
        if (placed := total(area.holds[what] for area in areas)) != whole:
            yield f"the areas hold {figure(placed)} {what}, and the sheet has {whole:,}"
    if empty := [area.name for area in areas if not area.holds["members"]]:
        yield f"each area needs a unit of members, and there is none at {listed(empty)}"
    sizes = {area.name: total(area.holds.values()) for area in areas}
    smallest = min(sizes, key=sizes.__getitem__)
    for area in areas:
        most = int(max(sizes[smallest] * rules.risks[area.risk].holds, sizes[smallest] + 1))
        if sizes[area.name] > most:
            yield (
                f"the split is not even: {area.name} holds {figure(sizes[area.name])} in all, and beside "
                f"{smallest}'s {figure(sizes[smallest])} a {area.risk} area may hold {most:,}"
            )


def _states(entry: AreaEntry, totals: Shares) -> bool:
    return any(getattr(entry, what) is not None for what in totals)
