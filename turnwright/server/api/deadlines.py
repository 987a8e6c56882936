"""A game's clock, its ready marks, and the channels that hear of it."""

from fastapi import Response
from pydantic import Field

from turnwright.commands.clock import channels, deadlines
from turnwright.common import names
from turnwright.server.api.acting import Act
from turnwright.server.api.bodies import Body, Line, Placed, Version
from turnwright.server.api.replies import reply, routes
from turnwright.server.seats import GM, Onlooker, Owner, Reader, Seated

router = routes("deadlines and notices")


class Terms(Body):
    """What is left out stays as it is."""

    schedule: Line | None = Field(None, examples=["Sunday 20:00", "every 3 days at 8pm", "none"])
    reminders: Line | None = Field(None, examples=["2 days, 3 hours", "none"])
    zone: Line | None = Field(None, examples=["Europe/Berlin"])
    early: bool | None = Field(None, description="Whether a turn is due as soon as all are ready.")
    hold: bool | None = Field(None, description="Whether a turn that is due waits for the GM.")
    missing: Line | None = Field(
        None, description="With more missing, it waits.", examples=["2", "50%", "any"]
    )
    version: Version = None


class Deadline(Placed):
    at: Line = Field(examples=["2027-01-10 20:00", "2027-01-10T19:00:00Z", "in 5 seconds", "none"])
    version: Version = None


class Extension(Placed):
    by: Line = Field(examples=["2 days"])
    version: Version = None


class Pause(Body):
    paused: bool
    version: Version = None


class Mark(Placed):
    ready: bool = True
    version: Version = None


class NewChannel(Body):
    address: Line = Field(description="A Discord or Slack webhook, an Apprise URL, or a mail address.")
    hears: Line = Field(
        description="`public`, `gm`, or `power:` and a name.", pattern="^(public|gm|power:.+)$"
    )


@router.get("/clock")
def show_clock(seat: Onlooker) -> Response:
    """`ready` lists only the marks that the caller may know."""
    viewer = None if seat.is_gm else seat.access.power or ""
    return reply(seat.visit.request, deadlines.show(seat.store, seat.game, viewer))


@router.put("/clock")
def set_terms(body: Terms, seat: GM, act: Act) -> Response:
    wishes = deadlines.Wishes(**body.model_dump(exclude={"version"}))
    return act(lambda store: deadlines.set_terms(store, seat.game, wishes, body.version))


@router.put("/clock/deadline")
def set_deadline(body: Deadline, seat: GM, act: Act) -> Response:
    return act.at(
        seat.game, body, lambda store: deadlines.set_deadline(store, seat.game, body.at, body.version)
    )


@router.post("/clock/extensions")
def extend_deadline(body: Extension, seat: GM, act: Act) -> Response:
    return act.at(seat.game, body, lambda store: deadlines.extend(store, seat.game, body.by, body.version))


@router.put("/clock/paused")
def pause_clock(body: Pause, seat: GM, act: Act) -> Response:
    """A pause loses nothing, and so is taken whatever its `version`."""
    if body.paused:
        return act(lambda store: deadlines.pause(store, seat.game))
    return act(lambda store: deadlines.resume(store, seat.game, body.version))


@router.put("/powers/{power}/ready")
def mark_ready(body: Mark, seat: Owner, act: Act) -> Response:
    """Sending orders takes the mark away. `version` is that of the power's orders."""
    return act.at(
        seat.game,
        body,
        lambda store: deadlines.mark_ready(
            store, seat.game, seat.subject, body.ready, body.version, seat.ally
        ),
    )


@router.get("/channels")
def list_channels(seat: Reader) -> Response:
    """A player sees their own, and those that a GM added for their power. An address is never given back."""
    return reply(seat.visit.request, channels.listing(seat.store, seat.game, player(seat)))


@router.post("/channels")
def add_channel(body: NewChannel, seat: Reader, act: Act) -> Response:
    """One that a GM adds for a power is that power's. Any other that hears secrets ends with your seat."""
    power = body.hears.partition(":")[2] or None
    if seat.viewer and not names.same(power or "", [seat.viewer]):
        raise seat.refusal("a player's channel hears as their own power")
    person, is_own = seat.visit.someone.id, body.hears == "gm" or not seat.is_gm
    hearer = channels.Hearer(power, body.hears == "gm", person if is_own else None)
    return act(
        lambda store: channels.add(store, seat.game, body.address, hearer, trusted=False, added_by=person)
    )


@router.post("/channels/{channel}/trial")
def try_channel(channel: int, seat: Reader, act: Act) -> Response:
    """Sends what waits for it at once, or else a trial."""
    return act(lambda store: channels.try_out(store, seat.game, channel, player(seat)))


@router.delete("/channels/{channel}")
def remove_channel(channel: int, seat: Reader, act: Act) -> Response:
    return act(lambda store: channels.remove(store, seat.game, channel, player(seat)))


def player(seat: Seated) -> channels.Player | None:
    """Whose channels the caller may manage. The GM, None, may manage all."""
    return channels.Player(seat.visit.someone.id, seat.viewer) if seat.viewer else None
