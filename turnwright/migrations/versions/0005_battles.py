"""The one campaign that each battle belongs to.

Before this, a fork, an import or a replay shared its battles with the campaign that it came from. The oldest
campaign that names a battle keeps it, and each later one is given a copy.
"""

import json
from collections import defaultdict
from itertools import count

from alembic import op
from sqlalchemy import Column, Connection, ForeignKey, Integer, LargeBinary, Text, text

from turnwright.common import names

revision = "0005"
down_revision = "0004"

_LONGEST_NAME = 75  # with room for a number after it


def upgrade() -> None:
    battles = op.create_table(
        "battles",
        Column("game", Integer, ForeignKey("games.id"), primary_key=True, autoincrement=False),
        Column("campaign", Integer, ForeignKey("games.id"), nullable=False),
        Column("name", Text, nullable=False),
    )
    op.create_index("battles_by_campaign", "battles", ["campaign"])
    connection, owned = op.get_bind(), set()
    for campaign, campaign_name in connection.execute(text("SELECT id, name FROM games ORDER BY id")).all():
        for name, heads in _recorded_heads(connection, campaign).items():
            game = _game_id(connection, name)
            if game is None or (last_head := _last_head(connection, game, heads)) is None:
                continue  # the battle is lost, and any game of its name is another
            if game in owned:
                game = _copy(connection, game, f"{campaign_name}-{name}", last_head)
            owned.add(game)
            connection.execute(battles.insert().values(game=game, campaign=campaign, name=name))
    # A channel that a campaign's GM added for a side is the side's, and no longer ends with that GM's seat.
    op.execute(
        "UPDATE channels SET person = NULL WHERE audience LIKE 'power:%' AND person IN ("
        "SELECT person FROM seats JOIN battles ON battles.campaign = seats.game "
        "WHERE battles.game = channels.game AND role = 'gm')"
    )


def _recorded_heads(connection: Connection, campaign: int) -> dict[str, set[str]]:
    """The hashes of each battle's log that a campaign's log holds."""
    query = text("SELECT body FROM events WHERE game = :game AND kind = :kind").columns(body=LargeBinary)
    heads = defaultdict(set)
    for kind in ("battle_joined", "battle_settled"):
        for body in connection.scalars(query, {"game": campaign, "kind": kind}):
            event = json.loads(body)["event"]
            heads[event["battle"]].add(event["head"])
    return heads


def _game_id(connection: Connection, name: str) -> int | None:
    found = connection.execute(text('SELECT id FROM games WHERE "key" = :key'), {"key": names.key(name)})
    return found.scalar()


def _last_head(connection: Connection, game: int, heads: set[str]) -> int | None:
    """The number of the last event of a game that has one of these hashes."""
    rows = connection.execute(text("SELECT seq, hash FROM events WHERE game = :game"), {"game": game})
    return max((seq for seq, hash in rows if bytes(hash).hex() in heads), default=None)


def _copy(connection: Connection, game: int, stem: str, last_head: int) -> int:
    """The copy stops short of the open round's orders, which may be secrets of the campaign that keeps them.

    It is marked as restored, which gives its open round dice of its own.
    """
    stem = stem[:_LONGEST_NAME].rstrip()
    candidates = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    name = next(name for name in candidates if _game_id(connection, name) is None)
    connection.execute(
        text('INSERT INTO games ("key", name, restored) VALUES (:key, :name, :restored)'),
        {"key": names.key(name), "name": name, "restored": True},
    )
    copy = _game_id(connection, name)
    assert copy is not None
    first_order = connection.scalar(
        text(
            "SELECT min(seq) FROM events WHERE game = :game AND kind = 'orders_submitted' AND seq > :head "
            "AND seq > (SELECT max(seq) FROM events WHERE game = :game AND kind = 'turn_opened')"
        ),
        {"game": game, "head": last_head},
    )
    connection.execute(
        text(
            "INSERT INTO events (game, seq, turn, kind, audience, body, salt, hash) "
            "SELECT :copy, seq, turn, kind, audience, body, salt, hash FROM events "
            "WHERE game = :game AND seq < :end"
        ),
        {"copy": copy, "game": game, "end": first_order or 2**62},
    )
    return copy
