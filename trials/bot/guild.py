"""A guild under play: what its people have been told, and the ways in which their commands reach the bot."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from tests.discord.standin.people import Person
from tests.discord.standin.rest import Interaction
from tests.discord.table import Table, until
from trials import ensure

POWERS = ("Aurelia", "Borealis")
PUBLIC = "g"  # the game's name, and so its public channel's
WORD = re.compile(r"qz[0-9]+")

_CONNECTION_LOST = 4000  # a code that closes the gateway, after which a session may be resumed


@dataclass
class Guild:
    table: Table
    rng: Random
    seats: dict[str, str] = field(default_factory=dict)  # each player's power, by the player's name
    turn: int = 0
    is_held: bool = False
    posts: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # by power, for this turn
    owners: dict[str, set[str]] = field(default_factory=dict)  # the powers that may be shown each word
    owed: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))  # words, by channel
    held_words: dict[str, str] = field(default_factory=dict)  # each with the power that will be told it
    left_open: list[Callable[[], None]] = field(default_factory=list)  # each sends a form or presses a button
    tally: Counter[str] = field(default_factory=Counter)
    transcript: list[str] = field(default_factory=list)

    @property
    def people(self) -> list[Person]:
        """All but the GM."""
        return [self.table.ann, self.table.bob, self.table.cy, self.table.dee]

    def power_of(self, person: Person) -> str | None:
        return self.seats.get(person.user.name)

    def word(self, *owners: str) -> str:
        word = f"qz{len(self.owners):05}"
        self.owners[word] = set(owners)
        return word

    def deliver(self, interaction: Interaction) -> Interaction:
        """Once, twice, with the reply to its acknowledgement lost, or while the connection is down."""
        table, discord = self.table, self.table.discord
        [way] = self.rng.choices(["commands", "repeated", "replies lost", "disconnections"], [30, 6, 1, 1])
        if way == "disconnections":
            resumes = discord.gateway.resumes
            discord.run(discord.gateway.drop(_CONNECTION_LOST, ("INTERACTION_CREATE", interaction.payload)))
            until(lambda: discord.gateway.resumes > resumes)
        else:
            if way == "replies lost":
                discord.fail(f"POST .*/{interaction.payload['token']}/callback", times=1, is_done_first=True)
            for _ in range(2 if way == "repeated" else 1):
                table.send(interaction)
        table.answered(interaction)
        self.tally.update({"commands", way})
        self._check_answer(interaction)
        return interaction

    def _check_answer(self, interaction: Interaction) -> None:
        """A person may be handed back what they typed themselves."""
        who, asked = interaction.payload["member"]["user"]["username"], str(interaction.payload["data"])
        self.transcript.append(f"{who}: {asked[:200]} -> {interaction.text[:200]!r}")
        ensure(interaction.form or interaction.messages, "a command got no answer")
        if who == self.table.gm.user.name:
            return
        files = [data for message in interaction.messages for data in message.files.values()]
        for word in WORD.findall(f"{interaction.text} {interaction.form} {files}"):
            ensure(word in asked or self.seats.get(who) in self.owners[word], f"{who} was shown {word}")
