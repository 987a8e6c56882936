"""What an editor opens on: the text that its page fills in, and the drafts that its user has left."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from turnwright.commands.people import drafts
from turnwright.commands.people.drafts import Draft, OrdersSubject
from turnwright.commands.play.orders import template_for
from turnwright.orders.title import title_for
from turnwright.server.pages.seats import GameRequest


@dataclass(frozen=True)
class Editor:
    subject: str
    filled: Draft  # what it holds when there is no draft
    drafts: Sequence[Draft]
    sent: Sequence[str] = ()  # the posts or rulings of the open turn
    left: Sequence[dict[str, Any]] = ()  # drafts for other turns, which are offered but never opened

    @property
    def opened(self) -> Draft:
        return self.drafts[0] if self.drafts else self.filled

    @property
    def has_unsent(self) -> bool:
        return any(draft != self.filled for draft in self.drafts)

    def view(self) -> dict[str, Any]:
        """For `static/editor/editor.js`."""
        return {
            "subject": self.subject,
            "filled": self.filled.view(),
            "drafts": [draft.view() for draft in self.drafts],
            "sent": self.sent,
            "left": self.left,
        }


def editor_of(seat: GameRequest, subject: str, filled: str = "", sent: Sequence[str] = ()) -> Editor:
    kept = drafts.drafts_of(seat.actor, seat.game)
    return Editor(subject, Draft(filled), kept.get(subject, []), sent)


def blank_orders(seat: GameRequest, power: str) -> tuple[str, str]:
    """The text to start from, and hints to show beside it. A campaign's hints would fill a phone's editor."""
    game = seat.overview
    template = template_for(game.commander(power), game.context, game.system)
    if game.system.combat:
        return template, ""
    title, *comments = template.splitlines()
    return f"{title}\n\n", "\n".join(line.removeprefix("#").strip() for line in comments).strip()


def orders_editor(seat: GameRequest, power: str) -> Editor:
    """It is filled with the post that was sent. Several cannot be edited as one, so they are added to."""
    game = seat.overview
    who = game.commander(power)
    sent = [post.text for post in who.posts(game.context)]
    template, _ = blank_orders(seat, power)
    filled = Draft(sent[0]) if len(sent) == 1 else Draft(template, add=bool(sent))
    wanted = drafts.orders_subject(seat.actor, seat.game, power, game.place.turn)
    kept = drafts.drafts_of(seat.actor, seat.game)
    left = [
        {**_left(meant, draft, wanted, power), "subject": subject}
        for subject, each in kept.items()
        if (meant := OrdersSubject.parse(subject)) and meant != wanted and _is_offered(meant, wanted, seat)
        for draft in each
    ]
    return Editor(str(wanted), filled, kept.get(str(wanted), []), sent, left)


def _is_offered(meant: OrdersSubject, wanted: OrdersSubject, seat: GameRequest) -> bool:
    """A GM writes for every power, and finds a draft on its own power's page, if that is still there."""
    world = seat.overview.context.world
    return (
        not seat.is_gm
        or meant.power == wanted.power
        or meant.power not in map(world.first_name, world.roster)
    )


def _left(meant: OrdersSubject, draft: Draft, wanted: OrdersSubject, power: str) -> dict[str, Any]:
    """A subject has the name under which its power joined, and `power` is its name today."""
    if (meant.power, meant.power_id) != (wanted.power, wanted.power_id):
        whose = f"another power called {meant.power}" if meant.power == wanted.power else meant.power
        return {**draft.view(), "title": f"Your draft for {whose}, {meant.turn}, was never sent"}
    old_title = title_for(".+", re.escape(meant.turn))
    return {
        **draft.view(),
        "title": f"A draft for {meant.turn} was never sent",
        "text": re.sub(old_title, lambda _: title_for(power, wanted.turn), draft.text, count=1),
        "use": f"Use it for {wanted.turn}",
    }
