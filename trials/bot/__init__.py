"""People use the Discord bot at random, while Discord repeats itself, stalls, fails and disconnects.

The bot is the real one, and Discord is the tests' stand-in on loopback. A seed gives the same moves every
time, but the bot's threads may interleave differently.
"""

import logging
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import BufferingHandler
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from tests.discord.loopback import confined, pointed_at
from tests.discord.standin.server import Discord
from tests.discord.table import Table
from tests.scheduling.conftest import Time
from tests.support import Terminal
from trials import ensure_equal
from trials.bot import checks, moves, outages
from trials.bot.guild import Guild
from turnwright.scheduling import wall

STEPS = 100
_STEPS_BETWEEN_SWEEPS = 25


def simulate(seed: int, steps: int = STEPS) -> Counter[str]:
    """Gives a count of what happened. A failure says how to play it again."""
    with _table() as table:
        guild = Guild(table, Random(seed))
        try:
            moves.begin(guild)
            for step in range(1, steps + 1):
                outages.perhaps_begin(guild)
                moves.step(guild)
                checks.check_step(guild)
                if step % _STEPS_BETWEEN_SWEEPS == 0 or step == steps:
                    outages.end(guild)
                    checks.sweep(guild)
        except Exception as failure:
            failure.add_note("\n".join(["The last moves:", *guild.transcript[-12:]]))
            failure.add_note(f"Again: python -m trials bot --first {seed} --count 1 --steps {steps}")
            raise
    return guild.tally


@contextmanager
def _table() -> Iterator[Table]:
    with TemporaryDirectory() as folder, confined() as (ports, _), _no_logged_faults():
        terminal = Terminal(Path(folder, "game.db"))
        time = Time(terminal.location)
        with patch.object(wall, "now", lambda: time.now), Discord(lambda: time.now) as discord:
            ports.add(discord.port)
            with pointed_at(discord), Table(terminal, discord, time) as table:
                yield table
        ensure_equal(discord.crashes, [], "the stand-in failed")


@contextmanager
def _no_logged_faults() -> Iterator[None]:
    kept = BufferingHandler(capacity=1_000_000)
    logging.getLogger().addHandler(kept)
    try:
        yield
    finally:
        logging.getLogger().removeHandler(kept)
    faults = [each for each in kept.buffer if each.exc_info and each.levelno >= logging.WARNING]
    ensure_equal([(each.getMessage(), each.exc_info) for each in faults], [], "the bot logged a fault")
