"""What becomes of a game's channels when someone loses a seat there, or takes another."""

from collections.abc import Iterator

from turnwright.commands.actors import Access
from turnwright.commands.clock.channels import described
from turnwright.commands.people.access import access_to, battles_of
from turnwright.common.wording import listed
from turnwright.events.base import GM, audience_of
from turnwright.game import reading, revising
from turnwright.history import History
from turnwright.notifications.notices import is_dormant
from turnwright.store import Store
from turnwright.store.outbox import BOT, Channel, Delivery
from turnwright.store.people import Person


def seat_vacated(store: Store, person: Person | None, old: Access, power_id: str) -> list[str]:
    """End the channels by which someone would go on hearing the secrets of a seat, here and in its battles.

    Call it after the seat has changed, in the same transaction. It gives the sentences to tell the GM.
    There is no person when a power is handed over whose old player never had a seat.
    """
    with reading(store, old.game) as history:
        was_undone = old.power is not None and history.power_id(old.power) != power_id
    news = _vacate(store, person, old, power_id)
    if not was_undone:
        for battle in list(battles_of(store, old)):
            news += [f"{battle.game}: {sentence}" for sentence in _vacate(store, person, battle, "")]
    return news


def is_entitled(store: Store, delivery: Delivery) -> bool:
    """Whether a channel's owner may still hear it. A rewind can remove them from a battle unannounced."""
    if delivery.person is None:
        return True
    access = access_to(store, delivery.game, delivery.person)
    if access and access.role == "player" and access.power is None:
        with reading(store, delivery.game) as history:  # kept if it is dormant, since its power may return
            channels = history.log.outbox.channels()
            return any(each.id == delivery.channel and is_dormant(history, each) for each in channels)
    return _may_hear(access, delivery.audience)


def _may_hear(access: Access | None, audience: str) -> bool:
    return access is not None and (access.role == "gm" or audience == audience_of(access.power or ""))


def _vacate(store: Store, person: Person | None, old: Access, power_id: str) -> list[str]:
    new = person and access_to(store, old.game, person)
    news: list[str] = []
    with revising(store, old.game) as history:
        if person:
            news += _end_own(history, person, new)
        if old.power and new != old:
            news += _end_powers(history, old.power, power_id, person.name if person else "its old player")
        if person and old.role == "gm" and not _may_hear(new, GM):
            news += _left_by_a_gm(history, person)
    return news


def _end_own(history: History, person: Person, new: Access | None) -> Iterator[str]:
    outbox, ended = history.log.outbox, []
    for channel in (each for each in outbox.channels() if each.person == person.id):
        if not _may_hear(new, channel.audience):
            outbox.remove(channel.id)
            ended.append(channel)
        elif new and new.power:  # a rewind undid their power, and their sheet has been approved again
            outbox.attach(channel.id, history.power_id(new.power) or "")
    if ended:
        yield f"Removed {person.name}'s {_listed(ended)}, with any notices that waited."


def _end_powers(history: History, power: str, power_id: str, player: str) -> Iterator[str]:
    """Remove the channels that a GM added for a power, since any of them may reach its old player."""
    outbox, wanted = history.log.outbox, (audience_of(power), power_id, None)
    ended = [each for each in _addresses(history) if (each.audience, each.power_id, each.person) == wanted]
    for channel in ended:
        outbox.remove(channel.id)
    if ended:
        yield (
            f"Removed {_listed(ended)}, with any notices that waited, so that {player} hears no more. "
            "Add an address again if it is still right."
        )


def _left_by_a_gm(history: History, person: Person) -> Iterator[str]:
    unowned = [each for each in _addresses(history) if each.person is None]
    if added := [each for each in unowned if each.added_by == person.id]:
        yield f"Kept {_listed(added)}, which {person.name} added. Remove any that reaches them."
    if for_gms := [each for each in unowned if each.audience == GM]:
        yield f"Kept {_listed(for_gms)}, from the command line. Remove any that reaches {person.name}."


def _addresses(history: History) -> list[Channel]:
    """Every channel but the Discord bot's, whose readers the bot changes with the seats."""
    return [each for each in history.log.outbox.channels() if each.service != BOT]


def _listed(channels: list[Channel]) -> str:
    return listed(map(described, channels))
