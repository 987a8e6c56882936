"""The subcommands of the web server. Its libraries are slow to import, so each imports them itself."""

import signal
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

import click

from turnwright.commands.actors import Actor
from turnwright.commands.results import AnyResult, as_json, untitled
from turnwright.common.problems import Refusal
from turnwright.reports.formats import render
from turnwright.reports.model import Block
from turnwright.terminal.shell import Commands, owner, store, wants_json

COMMANDS = Commands()

_USUAL_PORT = 8000
_USUAL_URL = f"http://127.0.0.1:{_USUAL_PORT}"

url_option = click.option(
    "--url", metavar="URL", envvar="TURNWRIGHT_URL", help="Where people reach the server, for their links."
)


@COMMANDS.add("serve")
@click.option("--port", type=click.IntRange(0, 65535), default=_USUAL_PORT, show_default=True, metavar="N")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@url_option
@click.option("--no-link", is_flag=True, help="Print no link, as suits a service whose output is kept.")
def serve(port: int, host: str, url: str | None, no_link: bool) -> AnyResult:
    """Host every game in the store on the web, and print the GM's link."""
    from turnwright.commands.history import backups
    from turnwright.commands.people import keys
    from turnwright.discord.service import BotService
    from turnwright.scheduling.service.scheduler import running_scheduler
    from turnwright.server import running
    from turnwright.server.queueing import LOCK_WAIT_SECONDS
    from turnwright.server.site import Site

    url = url and running.checked_url(url)
    with _until_stopped(), running.listen(host, port) as listener, ExitStack() as beside:
        listening = running.address_of(listener)
        site, address = Site(store(create=True, lock_wait=LOCK_WAIT_SECONDS), url), url or listening
        backups.renew_restored_dice(Actor.owner(site.store))
        server = running.server_for(site)
        bot = beside.enter_context(BotService(site.store, address))
        beside.enter_context(
            running_scheduler(site.store, address, lambda: min(site.queue.caught_up_to(), bot.caught_up_to()))
        )
        link, lines = None, list[str | Block]([f"Listening at {listening}. Ctrl-C stops it."])
        if not no_link:
            made = keys.host_link(Actor.owner(site.store), address)
            link = made.data["link"]
            lines += made.document.blocks
        data = {"url": address, "listening": listening, "link": link}
        click.echo(as_json(data).decode() if wants_json() else render(untitled(*lines), "text"))
        server.run([listener])
    raise click.exceptions.Exit


@COMMANDS.add("worker")
def worker() -> AnyResult:
    """Help the servers on a PostgreSQL store to run turns, until stopped."""
    shared = store()
    if shared.conninfo is None:
        raise Refusal("a worker needs a store on PostgreSQL; on SQLite, `serve` does everything")
    from turnwright.scheduling.service import jobs

    with _until_stopped(), jobs.working(shared):
        while True:
            time.sleep(3600)
    raise click.exceptions.Exit


@contextmanager
def _until_stopped() -> Iterator[None]:
    """Run as a service: log in JSON, and take SIGTERM as Ctrl-C, which ends it in good order."""
    from turnwright.server import logs

    logs.configure()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        yield


@COMMANDS.add("link")
@url_option
def link(url: str | None) -> AnyResult:
    """Make a new link for the host, and end the old one."""
    from turnwright.commands.people import keys
    from turnwright.server.running import checked_url

    address = checked_url(url or _USUAL_URL)
    return keys.host_link(owner(create=True), address, anew=True)


@COMMANDS.add("invite")
@click.argument("game")
@click.argument("name")
@click.option("--power", help="The power that they play. Otherwise they are asked for a sheet.")
@click.option("--gm", is_flag=True, help="Make them a GM of the game.")
@url_option
def invite(game: str, name: str, power: str | None, gm: bool, url: str | None) -> AnyResult:
    """Give a new person a seat at a game, and print their link."""
    from turnwright.commands.people import seating
    from turnwright.server.running import checked_url

    return seating.invite(
        owner(), game, name, "gm" if gm else "player", power, checked_url(url or _USUAL_URL)
    )
