"""The seats and channels of a power that takes a new name."""

from collections.abc import Mapping

from sqlalchemy import Connection, select

from turnwright.store.tables import channels, seats

Named = tuple[str, str]  # a power's name or audience, and its id


def rename_seats(connection: Connection, game: int, new_names: Mapping[Named, str]) -> None:
    """All are read before any is changed, since one power may take the name that another gives up."""
    for row in connection.execute(select(seats).filter_by(game=game)).all():
        if name := new_names.get((row.power, row.power_id)):
            connection.execute(seats.update().filter_by(game=game, person=row.person).values(power=name))


def rename_channels(connection: Connection, game: int, new_audiences: Mapping[Named, str]) -> None:
    query = select(channels.c.id, channels.c.audience, channels.c.power_id).filter_by(game=game)
    for row in connection.execute(query).all():
        if audience := new_audiences.get((row.audience, row.power_id)):
            connection.execute(channels.update().filter_by(id=row.id).values(audience=audience))
