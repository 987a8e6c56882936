"""Things that wait for someone, each as a reply with the buttons that answer it.

Both the handlers and the bot's own posts show them. Each route here is declared in `handlers`.
"""

from turnwright.commands.desk.actions import WaitingAction, inbox
from turnwright.commands.letters.reading import LetterView, letter_blocks
from turnwright.commands.people import applications
from turnwright.commands.play import deals
from turnwright.common.wording import goods, listed
from turnwright.discord.callers import Seat, tag
from turnwright.discord.replies import Button, ButtonStyle, Reply, with_text
from turnwright.reports.model import Document, Paragraph, Section

_STYLES: dict[str, ButtonStyle] = {"accept": "success", "decline": "danger", "withdraw": "secondary"}


def turn_buttons(seat: Seat) -> list[Button]:
    """What someone is likely to do next in the open turn."""
    world = seat.overview.context.world
    has_left = seat.power and not world.roster[seat.power]
    if world.ended or has_left:
        return []
    if seat.power:
        return [Button("Write orders", seat.route("write"), "primary"), Button("Ready", seat.route("ready"))]
    if seat.is_gm:
        return [Button("Who is in", seat.route("status")), Button("Actions", seat.route("inbox"))]
    return []


def offers(seat: Seat) -> list[Reply]:
    """Those made to the power, and its own that it can still withdraw."""
    if seat.is_battle:
        return []
    found = deals.deals(seat.actor, seat.game, seat.own_power).data["deals"]
    return [_offer(seat, each) for each in found if each["status"] != "in force"]


def _offer(seat: Seat, deal: deals.DealView) -> Reply:
    buttons = [
        Button(reply.capitalize(), seat.route("deal", offer_tag(deal), reply), style)
        for reply, style in _STYLES.items()
        if reply in deal["orders"] and reply != deal["ordered"]
    ]
    ordered = Paragraph(f"Your orders {deal['ordered']} it." if deal["ordered"] else "", "quiet")
    return Reply.saying(Section(deal["title"], [Paragraph(deal["terms"]), ordered]), buttons=buttons)


def offer_tag(deal: deals.DealView) -> str:
    return tag(deal["id"], deal["terms"])


def actions(seat: Seat) -> list[Reply]:
    return [_action(seat, each) for each in inbox(seat.actor, seat.game).data["actions"]]


def _action(seat: Seat, action: WaitingAction) -> Reply:
    notes = ["Public." if action["public"] else "Secret."]
    if action["cost"]:
        notes.append(f"It {'cost' if action['paid'] else 'will cost'} {goods(action['cost'])}.")
    buttons = [
        Button("Approve", seat.route("judge", action_tag(action), "approve"), "success"),
        Button("Refuse", seat.route("judge", action_tag(action), "refuse"), "danger"),
    ]
    blocks = [Paragraph(action["text"]), Paragraph(" ".join(notes), "quiet")]
    return Reply.saying(Section(f"{action['power']}, action {action['id']}", blocks), buttons=buttons)


def action_tag(action: WaitingAction) -> str:
    return tag(action["power"], action["id"], action["version"])


def sheets(seat: Seat, person: int | None = None) -> list[Reply]:
    """Those that wait for the GM: everyone's, or one person's."""
    found = applications.listing(seat.actor, seat.game).data["sheets"]
    return [_sheet(seat, each) for each in found if each["note"] is None and person in (None, each["person"])]


def _sheet(seat: Seat, sheet: applications.SentSheet) -> Reply:
    which = str(sheet["person"]), sheet["version"]
    shown = with_text(sheet["text"], f"{sheet['name']} asks to join {seat.game} with this sheet:")
    buttons = [
        Button("Approve", seat.route("admit", *which), "success"),
        Button("Send back", seat.route("fault", *which), "danger"),
    ]
    return Reply(shown.document, buttons, shown.files)


def letter(seat: Seat, shown: LetterView) -> Reply:
    buttons = []
    if seat.power in (shown["from"], *shown["recipients"]):
        buttons.append(Button("Reply", seat.route("reply", shown["id"])))
    if seat.power and shown["offer"] and shown["offer"]["can_answer"]:
        buttons += [
            Button(reply.capitalize(), seat.route("bargain", shown["id"], reply), _STYLES[reply])
            for reply in ("accept", "decline")
        ]
    title = f"A letter from {shown['from']} to {listed(shown['recipients'])}"
    return Reply(Document("", [Section(title, list(letter_blocks(shown)))], footer=shown["turn"]), buttons)
