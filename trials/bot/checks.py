"""The store and the guild's channels are held against what people were told."""

import re
from collections import Counter

from trials import ensure, ensure_equal
from trials.bot.guild import POWERS, PUBLIC, WORD, Guild
from trials.crowd.gms import turn_name


def check_step(guild: Guild) -> None:
    table = guild.table
    for power in POWERS:
        ensure_equal(table.sent(power), guild.posts[power], f"the posts of {power}")
        for word in WORD.findall(table.channel(power.lower()).text):
            ensure(power in guild.owners[word], f"{word} was posted to {power}")
    for word in WORD.findall(table.channel(PUBLIC).text):
        ensure(word in guild.owed[PUBLIC], f"{word} was posted in public")


def sweep(guild: Guild) -> None:
    table = guild.table
    ensure_equal([fault for fault in table.waiting().values() if fault], [], "why posts still wait")
    for channel, owed in guild.owed.items():
        posted = Counter(WORD.findall(table.channel(channel).text))
        ensure_equal([word for word in owed if not posted[word]], [], f"what never reached #{channel}")
    for channel in table.world.channels.values():
        said = Counter(
            each.content for each in channel.messages if "has run" in each.content or "qz" in each.content
        )
        ensure_equal([text for text in said if said[text] > 1], [], f"what #{channel.name} was told twice")
        ensure(not any("everyone" in each.pinged for each in channel.messages), "a player pinged everyone")
    announced = re.findall(r"(\S+) has run", table.channel(PUBLIC).text)
    ensure_equal(
        list(dict.fromkeys(announced)),
        list(map(turn_name, range(guild.turn))),
        "the turns that were announced",
    )
    for power in POWERS:
        players = {who for who, its in guild.seats.items() if its == power}
        ensure_equal(
            table.readers(power.lower()), {table.gm.user.name, *players}, f"who reads {power}'s channel"
        )
    table.tw("verify g")
    ensure(table.tw.json("replay g")["identical"], "the replay differs")
