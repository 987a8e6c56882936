"""A game's clock, its ready marks, and the channels that hear of it."""

from pydantic import Field

from turnwright.commands.actors import Actor
from turnwright.commands.clock import channels, deadlines, terms
from turnwright.commands.results import AnyResult
from turnwright.events.base import power_of
from turnwright.server.api.bodies import Body, GameName, Line, Placed, PowerName, Version
from turnwright.server.api.routing import Routes

routes = Routes("deadlines and notices")


class Terms(Body):
    """What is left out stays as it is."""

    schedule: Line | None = Field(None, examples=["Sunday 20:00", "every 3 days at 8pm", "none"])
    reminders: Line | None = Field(None, examples=["2 days, 3 hours", "none"])
    zone: Line | None = Field(None, examples=["Europe/Berlin"])
    early: bool | None = Field(None, description="Whether a turn is due as soon as all are ready.")
    hold: bool | None = Field(None, description="Whether a turn that is due waits for the GM.")
    hold_results: bool | None = Field(None, description="Whether a turn's results wait for its update.")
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


@routes.get("/clock", deadlines.show)
def show_clock(actor: Actor, game: GameName) -> AnyResult:
    """`ready` lists only the marks that the caller may know."""
    return deadlines.show(actor, game)


@routes.put("/clock", deadlines.set_terms)
def set_terms(actor: Actor, game: GameName, body: Terms) -> AnyResult:
    return deadlines.set_terms(
        actor, game, terms.TermChanges(**body.model_dump(exclude={"version"})), body.version
    )


@routes.put("/clock/deadline", deadlines.set_deadline)
def set_deadline(actor: Actor, game: GameName, body: Deadline) -> AnyResult:
    return deadlines.set_deadline(actor, game, body.at, body.version)


@routes.post("/clock/extensions", deadlines.extend)
def extend_deadline(actor: Actor, game: GameName, body: Extension) -> AnyResult:
    return deadlines.extend(actor, game, body.by, body.version)


@routes.put("/clock/paused", deadlines.pause)
def pause_clock(actor: Actor, game: GameName, body: Pause) -> AnyResult:
    """A pause loses nothing, and so is taken whatever its `version`."""
    return deadlines.pause(actor, game) if body.paused else deadlines.resume(actor, game, body.version)


@routes.put("/powers/{power}/ready", deadlines.mark_ready)
def mark_ready(actor: Actor, game: GameName, power: PowerName, body: Mark) -> AnyResult:
    """Sending orders takes the mark away. `version` is that of the power's orders."""
    return deadlines.mark_ready(actor, game, power, body.ready, body.version)


@routes.get("/channels", channels.listing)
def list_channels(actor: Actor, game: GameName) -> AnyResult:
    """A player sees their own, and those that a GM added for their power. An address is never given back."""
    return channels.listing(actor, game)


@routes.post("/channels", channels.add)
def add_channel(actor: Actor, game: GameName, body: NewChannel) -> AnyResult:
    """One that a GM adds for a power is that power's. Any other that hears secrets ends with your seat."""
    subscriber = channels.Subscriber(power_of(body.hears) or None, gm=body.hears == "gm")
    return channels.add(actor, game, body.address, subscriber)


@routes.post("/channels/{channel}/trial", channels.try_out)
def try_channel(actor: Actor, game: GameName, channel: int) -> AnyResult:
    """Sends what waits for it at once, or else a trial."""
    return channels.try_out(actor, game, channel)


@routes.delete("/channels/{channel}", channels.remove)
def remove_channel(actor: Actor, game: GameName, channel: int) -> AnyResult:
    return channels.remove(actor, game, channel)
