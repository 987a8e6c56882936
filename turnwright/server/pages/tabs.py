"""Which pages each person is offered: a row of about five tabs, and under it the pages of the open tab."""

from collections.abc import Sequence
from urllib.parse import unquote

from turnwright.commands.letters.reading import count_unread
from turnwright.common.frozen import Frozen
from turnwright.common.urls import game_path
from turnwright.server.pages.seats import GameRequest


class Page(Frozen):
    label: str
    path: str
    is_offered: bool = True
    unread: int = 0  # shown as a mark on the page's link, and on its tab


class Tab(Frozen):
    label: str
    pages: Sequence[Page]

    @property
    def path(self) -> str:
        return self.pages[0].path

    @property
    def unread(self) -> int:
        return sum(page.unread for page in self.pages)


class Navigation(Frozen):
    tabs: Sequence[Tab]
    open_tab: Tab | None  # when a GM looks at a power's pages, it is that power's, and not among `tabs`
    open_page: Page | None


def navigation(seat: GameRequest, power: str | None) -> Navigation:
    """A page with no link of its own, such as /map/new, counts as the nearest one above it."""
    tabs = game_tabs(seat)
    visited = [_tab(power, *_nation_pages(seat, power), *_order_pages(seat, power))] if power else []
    here = seat.context.request.scope["path"].lower() + "/"
    above = [
        (tab, page)
        for tab in (*tabs, *visited)
        for page in tab.pages
        if here.startswith(unquote(page.path).lower() + "/")
    ]
    open_tab, open_page = max(above, key=lambda found: len(found[1].path), default=(None, None))
    return Navigation(tabs, open_tab, open_page)


def game_tabs(seat: GameRequest) -> list[Tab]:
    game, path, gm = seat.overview, seat.path, seat.is_gm
    role, power, is_battle = game.access.role, game.power, game.system.combat is not None
    plays, opened = gm or power is not None, game.access.is_opened
    reader = plays or opened

    news = [
        Page("Bulletin", f"{path}/bulletin"),
        Page("Chronicle", f"{path}/chronicle", not is_battle),
        Page("Stories", f"{path}/chronicle/stories", reader and not is_battle),
        Page("Secrets", f"{path}/summary", opened),
    ]
    world = [
        Page("Field", f"{path}/field", seat.sees_all and is_battle),
        Page("World", f"{path}/world", reader and not is_battle),
        Page("Map", f"{path}/map", gm and not is_battle),
        Page("Battles", f"{path}/battles", reader and game.system.tools.warfare is not None),
    ]
    settings = [
        Page("People", f"{path}/people", gm),
        Page("Computer nations", f"{path}/computer", gm and not is_battle),
        Page("Deadlines", f"{path}/deadlines", plays),
        Page("Discord", f"{path}/discord", gm),
        Page("Rules", f"{path}/rules", role != "onlooker" or opened),
        Page("Try the rules", f"{path}/playtest", gm and not is_battle),
        Page("History", f"{path}/history", reader),
        Page("Manage", f"{path}/manage", gm),
    ]

    has_letters = reader and not is_battle
    unread = count_unread(seat.actor, seat.game).data["unread"] if has_letters and not opened else 0
    letters = _tab("Letters", Page("Letters", f"{path}/letters", has_letters, unread))

    if gm:
        tabs = [
            _tab(
                "Desk",
                Page("This round" if is_battle else "This turn", f"{path}/desk"),
                Page("Rulings", f"{path}/rulings"),
            ),
            _tab("Reports", Page("Summary", f"{path}/summary"), *news),
            letters,
            _tab("Field" if is_battle else "World", *world),
            _tab("Game", *settings),
        ]
    elif power:
        tabs = [
            _tab("Field" if is_battle else "Nation", *_nation_pages(seat, power)),
            _tab("Orders", *_order_pages(seat, power)),
            letters,
            _tab("Bulletin" if is_battle else "World", *world, *news),
            _tab("Game", *settings),
        ]
    else:
        sheet = Page("Your sheet", f"{path}/sheet", role == "player" and not is_battle)
        tabs = [_tab(page.label, page) for page in (sheet, *news, *letters.pages, *world, *settings)]
    return [tab for tab in tabs if tab.pages]


def _nation_pages(seat: GameRequest, power: str) -> list[Page]:
    path = game_path(seat.game, power)
    return [
        Page("Field" if seat.overview.system.combat else "Nation", path),
        Page("Report", f"{path}/report"),
    ]


def _order_pages(seat: GameRequest, power: str) -> list[Page]:
    if not (seat.is_gm or power == seat.access.power):
        return []
    path, system = game_path(seat.game, power), seat.overview.system
    return [
        Page("Orders", f"{path}/orders"),
        Page("Deals", f"{path}/deals", system.combat is None),
        Page("Designer", f"{path}/designer", system.tools.designer is not None),
    ]


def _tab(label: str, *pages: Page) -> Tab:
    return Tab(label, [page for page in pages if page.is_offered])
