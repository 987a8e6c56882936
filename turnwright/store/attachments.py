"""The files that one game's events name by digest."""

from collections.abc import Iterable, Iterator

from sqlalchemy import Connection, LargeBinary, cast, literal, select

from turnwright.common.problems import Refusal
from turnwright.events.record import Attachment
from turnwright.store.tables import attachments


class Attachments:
    """Each game has its own, so knowing a digest gives nobody another game's file."""

    def __init__(self, connection: Connection, game: int) -> None:
        self._connection, self._game = connection, game

    def add(self, attachment: Attachment) -> None:
        """One that the game has already is not stored again, unless the stored copy is damaged."""
        if attachment not in self.stored([attachment.digest]):
            self._connection.execute(
                attachments.delete().filter_by(game=self._game, digest=attachment.digest)
            )
            self._connection.execute(attachments.insert(), {"game": self._game, **attachment._asdict()})

    def read(self, digest: str) -> bytes:
        for attachment in self.stored([digest]):
            if attachment.is_sound:
                return attachment.data
        raise Refusal(f"the attachment {digest[:16]} is missing or damaged; restore the game from a backup")

    def stored(self, digests: Iterable[str]) -> Iterator[Attachment]:
        """Those of them that are there, one at a time, and unchecked."""
        for digest in digests:
            query = select(cast(attachments.c.data, LargeBinary)).where(
                attachments.c.game == self._game, attachments.c.digest == digest
            )
            if (data := self._connection.scalar(query)) is not None:
                yield Attachment(digest, data)

    def copy_from(self, other: "Attachments") -> None:
        """Give a new game all that another game in the same store has."""
        theirs = select(literal(self._game), attachments.c.digest, attachments.c.data).where(
            attachments.c.game == other._game
        )
        self._connection.execute(attachments.insert().from_select(["game", "digest", "data"], theirs))
