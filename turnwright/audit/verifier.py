"""Checks a chain and its dice, link by link, as `docs/log-format.md` describes."""

from collections import defaultdict
from collections.abc import Iterable

from turnwright.audit.dice import DiceChecker
from turnwright.audit.links import Broken, Hidden, outline_of
from turnwright.audit.withheld import WithheldChecker
from turnwright.events import chain
from turnwright.events.attachments import attachments_named
from turnwright.events.base import PUBLIC, unversioned
from turnwright.events.record import Attachment, Record


class Verifier:
    def __init__(self, old_head: str | None = None, vouched: Iterable[str] = ()) -> None:
        self.count, self.hidden, self.head = 0, 0, chain.GENESIS
        self.dice = DiceChecker()
        self._withheld = WithheldChecker()
        self.old_head, self.old_head_at = old_head, 0
        self.old_head_undone = False
        # Of a campaign: the heads of its battles that it records, by battle.
        self.vouched: dict[str, set[str]] = defaultdict(set)
        # Of a battle: the heads that its campaign records, and that have not been reached.
        self.unmet = set(vouched)
        self.awaited: dict[str, int] = {}  # attachments yet to be checked, with the first event to name each

    def check(self, link: Record | Hidden | Attachment) -> None:
        """Check the next link, or raise `Broken`. Attachments come after all the events."""
        if isinstance(link, Attachment):
            self._check_attachment(link)
            return
        if link.seq != self.count + 1:
            raise Broken(self.count + 1, f"is missing: event {link.seq} stands in its place")
        if isinstance(link, Hidden):
            self._follow(link, public=link.withheld, digest=link.digest)
            if link.withheld:
                self._withheld.withhold(link.seq)
            self.hidden += 1
            return
        envelope = outline_of(link.seq, link.body)
        self._follow(link, envelope.audience == PUBLIC, chain.digest(link.salt, link.body))
        event = envelope.event
        if (link.turn, link.kind, link.audience) != (
            envelope.turn,
            unversioned(event.kind),
            envelope.audience,
        ):
            raise Broken(link.seq, "is filed under another turn, kind or audience than its own")
        if link.kind == "rewound" and event.to < self.old_head_at:
            self.old_head_undone = True
        if link.kind in ("battle_joined", "battle_settled") and event.head:
            self.vouched[event.battle].add(event.head)
        self.dice.check(link.seq, link.kind, event, envelope.audience)
        if envelope.audience == PUBLIC:
            self._withheld.check(link.seq, link.kind, event.to)
        for digest in attachments_named(link.body):
            self.awaited.setdefault(digest, link.seq)

    def finish(self) -> None:
        self._withheld.finish()
        if self.awaited:
            raise Broken(min(self.awaited.values()), "names an attachment that is missing")
        if self.unmet:
            raise Broken(self.count, "ends a battle that lacks a head which its campaign records")

    def _check_attachment(self, attachment: Attachment) -> None:
        seq = self.awaited.pop(attachment.digest, None)
        if seq is None:
            raise Broken(self.count, "is followed by an attachment that no event names")
        if not attachment.is_sound:
            raise Broken(seq, "names an attachment that has been changed or cut short")

    def _follow(self, link: Record | Hidden, public: bool, digest: bytes) -> None:
        if link.hash != chain.link(self.head, public, digest):
            raise Broken(link.seq, "does not match its hash: it has been changed, or a public event hidden")
        self.count, self.head = link.seq, link.hash
        if self.unmet:
            self.unmet.discard(link.hash.hex())
        if self.old_head and link.hash.hex().startswith(self.old_head):
            self.old_head_at = link.seq
