"""Removing a game, with every row that refers to it."""

from sqlalchemy import ColumnElement, Connection, Table, select, tuple_

from turnwright.store.tables import LOG, games, metadata


def delete_game(connection: Connection, game: int) -> None:
    """The triggers let events go only once their game has, and the foreign key lets none stay behind."""
    _delete_dependents(connection, games, games.c.id == game)
    row, log = games.delete().filter_by(id=game), [table.delete().filter_by(game=game) for table in LOG]
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA defer_foreign_keys = ON")  # it lasts until the transaction ends
        for statement in (row, *log):
            connection.execute(statement)
    else:
        # One statement, at whose end both checks are made.
        connection.execute(row.add_cte(*(statement.cte() for statement in log)))


def _delete_dependents(connection: Connection, parent: Table, doomed: ColumnElement[bool]) -> None:
    """Delete whatever refers to some rows of a table, directly or through other rows. Events are left."""
    for table in reversed(metadata.sorted_tables):
        for key in table.foreign_key_constraints:
            if key.referred_table is parent and table not in (parent, *LOG):
                referred = select(*(each.column for each in key.elements)).where(doomed)
                referring = tuple_(*(each.parent for each in key.elements)).in_(referred)
                _delete_dependents(connection, table, referring)
                connection.execute(table.delete().where(referring))
