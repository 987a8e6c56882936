"""Playing a history again with some of its inputs corrected."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec.structs import replace

from turnwright.audit.identities import IdKeeper
from turnwright.audit.replay import Comparison, Move, moves, replay
from turnwright.audit.settlement import amends, obstacles
from turnwright.campaign.actions.events import ActionFiled
from turnwright.campaign.settlement.events import MendSettled
from turnwright.common.frozen import Frozen
from turnwright.common.problems import Refusal
from turnwright.events.base import Event, audience_of, kind_of
from turnwright.events.corrections import Issued, Slip
from turnwright.events.envelope import Entry
from turnwright.events.game import OrdersSubmitted, SheetSubmitted
from turnwright.events.orders import Action
from turnwright.events.rulings import RulingsGiven
from turnwright.game import InMemoryGame, in_memory
from turnwright.history import History
from turnwright.processors.context import AnyContext


class Correction(Frozen):
    """An input that goes in just before an event, and the recorded inputs that it replaces."""

    given: Event
    before: int
    replaces: Sequence[int] = ()
    slip: Slip | None = None  # None for a what-if, which corrects nothing


class Replayed(Frozen):
    context: AnyContext
    comparison: Comparison
    issued: tuple[Issued, ...]  # the ids given to things that the recorded history does not have


def correction_of(slip: Slip, text: str, history: History) -> Correction:
    """The correction that puts `text` in place of a slip. The power, or the actions, keep their ids."""
    own = [audience_of(slip.power)]
    if slip.turn is None:
        seq, sheet = sheet_of(slip.power, history)
        return Correction(replace(sheet, text=text), seq, [seq], slip)
    sent: list[int] = []
    actions: dict[str, Action] = {}
    for entry in history.entries(kinds=["orders_submitted", "action_filed"], turn=slip.turn, audiences=own):
        if isinstance(entry.event, OrdersSubmitted) and entry.event.sender == slip.ally:
            sent.append(entry.seq)
            actions |= {action.id: action for action in entry.event.actions}
        elif isinstance(entry.event, ActionFiled):
            actions[entry.event.action.id] = entry.event.action
    before = sent[0] if sent else next(history.entries(kinds=["turn_called"], turn=slip.turn)).seq
    if (name := history.name_at(slip.power, before)) is None:
        raise Refusal(f"{slip.power} had not joined by {slip.turn}")
    given = OrdersSubmitted(name, slip.turn, text, sender=slip.ally, actions=tuple(actions.values()))
    return Correction(given, before, sent, slip)


def sheet_of(power: str, history: History) -> tuple[int, SheetSubmitted]:
    seq, joining = history.joining(power) or (0, None)
    if not isinstance(joining, SheetSubmitted):
        raise Refusal(f"{power} broke away from another power, so it has no sheet")
    return seq, joining


def as_named_now(slip: Slip, seq: int, history: History) -> Slip:
    """A slip that an event records, under its power's name today."""
    return replace(slip, power=history.name_now(slip.power, seq))


def play_again(
    history: History,
    base: int,
    corrections: Sequence[Correction] = (),
    watched: Callable[[Iterable[Entry]], Iterable[Entry]] = iter,
) -> Replayed:
    """All that follows an event, in memory. Each settlement on the way is worked out afresh."""
    game = in_memory(history, base)
    script = (
        _settled_again(move, game, corrections, history)
        for move in _corrected(watched(history.entries_since(base)), corrections, history)
    )
    return _run(game, script, IdKeeper(history, base) if corrections else None)


def _run(game: InMemoryGame, script: Iterable[Move], ids: IdKeeper | None) -> Replayed:
    comparison = replay(game, script, ids)
    return Replayed(game.context, comparison, tuple(ids.unrecorded if ids else ()))


def _corrected(
    entries: Iterable[Entry], corrections: Sequence[Correction], history: History
) -> Iterator[Move]:
    """The recorded moves with the corrections among them, and without any settlement of the same slips."""
    pending = sorted(corrections, key=lambda each: each.before)
    replaced = {seq for each in corrections for seq in each.replaces}
    slips = {str(each.slip) for each in corrections if each.slip}
    for move in moves(entries):
        seq = move.recorded[0].seq
        while pending and pending[0].before <= seq:
            correction = pending.pop(0)
            yield Move(correction.given, move.recorded if seq in correction.replaces else ())
        if seq not in replaced and slip_settled_by(move.recorded[0], history) not in slips:
            yield move
    yield from (Move(correction.given) for correction in pending)


def slip_settled_by(entry: Entry, history: History) -> str | None:
    if isinstance(given := entry.event, MendSettled):
        return str(as_named_now(given.slip, entry.seq, history))
    return given.settles if isinstance(given, RulingsGiven) else None


def _settled_again(
    move: Move, game: InMemoryGame, corrections: Sequence[Correction], history: History
) -> Move:
    if not isinstance(given := move.given, MendSettled):
        return move
    meant = _as_meant(history, move.recorded[0].seq, corrections)
    if found := obstacles(history.system, game.context, meant.context):
        raise Refusal(f"the settlement of {given.slip} could not be made again, since {found[0]}")
    made_up = amends(game.context, meant.context, given.reason, history.system.presenter)
    return Move(replace(given, amends=made_up, issued=meant.issued), move.recorded)


def _as_meant(history: History, settlement: int, corrections: Sequence[Correction]) -> Replayed:
    """Replay up to a settlement with each settled slip corrected in its place, and so with no settlement."""
    by_slip = {each.slip: each for each in corrections}
    base = min([settlement, *(each.before for each in corrections)]) - 1
    for entry in reversed(list(history.entries(upto=settlement, kinds=[kind_of(MendSettled)]))):
        if (
            entry.seq > base
            and isinstance(settled := entry.event, MendSettled)
            and (slip := as_named_now(settled.slip, entry.seq, history)) not in by_slip
        ):
            by_slip[slip] = correction_of(slip, settled.text, history)
            base = min(base, by_slip[slip].before - 1)
    script = _corrected(history.entries(base, settlement), list(by_slip.values()), history)
    return _run(in_memory(history, base), script, IdKeeper(history, base))
