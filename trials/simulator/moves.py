"""What a GM and players do, each move with what must hold of it."""

from collections import Counter
from collections.abc import Callable
from random import Random
from typing import Any

from msgspec.structs import replace

from trials import ensure, ensure_equal, samples
from trials.simulator import correspondence, geography, invariants, statecraft
from trials.simulator.players import PLACES, PLAYERS, POWERS
from trials.simulator.session import GM_SECRET, Session, holding, intent
from turnwright.campaign.control.state import has_player
from turnwright.campaign.deals.state import deals_of
from turnwright.campaign.projects.state import projects_of
from turnwright.campaign.war.meetings import presences
from turnwright.campaign.war.state import battles_in
from turnwright.commands.actors import Actor
from turnwright.commands.clock import deadlines, terms
from turnwright.commands.desk import rolls, rulings
from turnwright.commands.founding import newcomers
from turnwright.commands.games import setup
from turnwright.commands.history import export_import, forks, ledgers, mend, replays, rewinds, verification
from turnwright.commands.inputs import Source
from turnwright.commands.play import orders, turns
from turnwright.commands.results import AnyResult
from turnwright.commands.rules.editions import edition
from turnwright.commands.war import aftermath, battles, engage
from turnwright.commands.workshop import amend
from turnwright.common.toml_writing import as_file
from turnwright.events.game import OrdersSubmitted
from turnwright.game import reading
from turnwright.projections.settings import with_house_rules
from turnwright.systems import System

Move = Callable[[Session], None]


def sheet(rng: Random, system: str, rules: Any, power: str) -> Source:
    entries = {"name": power} | PLAYERS[system].write(rng, rules)
    return Source("sheet", f"# {intent(power)}\n{as_file(entries)}")


def battle_file(rng: Random, system: str) -> Source:
    entries = {"system": system} | PLAYERS[system].write(rng, edition(system).in_memory(()).context.rules)
    return Source("battle", f"# {GM_SECRET}\n{as_file(entries)}")


def begin(session: Session, system: System) -> None:
    rng = session.rng
    phrase = rng.choice([None, GM_SECRET])
    if system.combat:
        attempts = (
            session.attempt(battles.open_battle, battle_file(rng, system.name), seed=phrase)
            for _ in range(50)
        )
        ensure(any(attempts), "the player wrote no sound battle file")
        return
    rules = rng.choice(list(system.rulebook_names))
    session.must(setup.new, rules, seed=phrase)
    if rules not in (system.name, *system.editions):  # a starter game, for which the player has no sheets
        session.must(newcomers.add_computer_nations, 2, yours=POWERS[0])
        return
    if rng.random() < 0.5:
        geography.generate(session)
    for _ in range(50):
        if len(session.context.world.roster) < 3:
            join(session)
    ensure(session.context.world.roster, "the player wrote no sound sheet")


def join(session: Session) -> None:
    power = session.rng.choice(POWERS)
    if session.attempt(setup.join, sheet(session.rng, session.system.name, session.context.rules, power)):
        session.must(rulings.rule, Source("gm", f"track {power} {holding(power)} at 3: a secret"))


def add_computer(session: Session) -> None:
    if session.attempt(newcomers.add_computer_nations, 1):
        session.tally.counts["computer nations"] += 1


def post(session: Session, power: str) -> Source:
    rng = session.rng
    lines, own = session.scribe().orders(power, rng.randint(1, 12)), session.first_name(power)
    lines.insert(rng.randrange(len(lines)), f"# {intent(own)}")
    if not session.system.combat and rng.random() < 0.3:
        lines += [f"action: {intent(own)}", f"every turn: if {holding(own)} > 3: action: {intent(own)}"]
    text = "\n".join(lines)
    story = f"We whisper {intent(own)}.\n[public story]\nThe Duke rode out.\n[/public story]"
    return Source("orders", rng.choice([text, f"{story}\n[orders]\n{text}\n[/orders]"]))


def submit(session: Session) -> None:
    power = session.rng.choice(list(session.context.world.roster))
    session.attempt(orders.submit, power, post(session, power), session.rng.random() < 0.5)


def play_turn(session: Session) -> None:
    if session.context.world.ended:
        ensure(not session.attempt(turns.run), "a game that was over ran another turn")
        rewind(session)
        return
    for power in session.context.state.in_play():
        is_played = session.system.combat or has_player(power)
        if session.rng.random() < (0.8 if is_played else 0.1):
            session.attempt(orders.submit, power.name, post(session, power.name))
    _run(session)


def _run(session: Session) -> None:
    with invariants.turn_is_sound(session):
        session.must(turns.run)
    session.tally.counts["turns"] += 1


def make_treaty(session: Session) -> None:
    """One power offers and the other accepts, with a turn after each."""
    if not session.context.world.ended and (parties := statecraft.offer_treaty(session)):
        _run(session)
        if not session.context.world.ended:
            with statecraft.treaty_is_whole(session, *parties):
                _run(session)


def rule(session: Session) -> None:
    """One line at a time, since one refused line refuses all."""
    for _ in range(8):
        line = session.scribe().ruling()
        if session.attempt(rulings.rule, Source("gm", f"because: so it goes\n{line}")):
            session.tally.carried_out.add(session.kinds[line])


def whisper(session: Session) -> None:
    power = session.rng.choice(list(session.context.world.roster))
    words = f"{intent(session.first_name(power))} {intent(session.context[power].id or power)}"
    session.attempt(rulings.rule, Source("gm", f"tell {power}: {words}\nnote {power}: {GM_SECRET}"))
    session.attempt(rolls.roll, "2d6+1", GM_SECRET, secret=True)
    session.attempt(rolls.roll, "d20", words, witness=power)


def change_rules(session: Session) -> None:
    for _ in range(3):
        if session.attempt(rulings.set_house_rule, *session.scribe().setting(), "agreed"):
            session.tally.counts["house rules"] += 1


def amend_rulebook(session: Session) -> None:
    """Where the GM writes the rules, a new rulebook may follow the old."""
    world, (key, value) = session.context.world, session.scribe().setting()
    entries = with_house_rules(world.rulebook, world.house_rules | {key: value})
    if session.attempt(amend.amend, Source("rulebook", as_file(entries)), "a second edition"):
        session.tally.counts["house rules"] += 1


def keep_time(session: Session) -> None:
    """No clock runs here, but its events lie among the others."""
    rng = session.rng
    wishes = terms.TermChanges(rng.choice(["daily 07:30", "Sunday 20:00", "none"]), early=rng.random() < 0.5)
    session.attempt(deadlines.set_terms, wishes)
    session.attempt(deadlines.mark_ready, rng.choice(list(session.context.world.roster)))
    session.attempt(rng.choice([deadlines.pause, deadlines.resume]))


def load_ledger(session: Session) -> None:
    power = session.rng.choice(list(session.context.world.roster))
    session.attempt(ledgers.load_ledger, power, Source("ledger", samples.LEDGERS[0]))


def fight(session: Session) -> None:
    """Two powers go to war at one place, and the battle is fought, or left for a later move to finish."""
    rng, context = session.rng, session.context
    warfare, place = session.system.tools.warfare, rng.choice(PLACES)
    if warfare is None:
        return
    if not battles_in(context).under_way:
        armed = [forces for power in context.state.in_play() if (forces := list(presences(power)))]
        if len(armed) < 2:
            return
        one, other = map(rng.choice, rng.sample(armed, 2))
        lines = [f"place {each.power} {each.force} at {place}" for each in (one, other)]
        for line in [f"relation {one.power} to {other.power} is war", *lines]:
            session.attempt(rulings.rule, Source("gm", f"{line}: war"))
        session.attempt(engage.engage, place)
    for battle in battles_in(session.context).under_way if rng.random() < 0.8 else ():
        campaign, session.game = session.game, battle
        for _ in range(rng.choice([1, 1, 6])):
            if not session.context.world.ended:
                play_turn(session)
        session.game = campaign
        result = session.must(aftermath.result, battle).data["orders"]
        if rng.random() < 0.1:
            session.must(aftermath.call_off, battle)
        elif session.attempt(aftermath.settle, battle, Source("result", result)):
            session.tally.counts["battles settled"] += 1
        else:
            session.must(aftermath.call_off, battle)


def rewind(session: Session) -> None:
    rng, point = session.rng, _point(session)
    expected = _books_at(session, point)
    keep = rng.random() < 0.3
    if session.attempt(rewinds.rewind, point, "a slip", new_dice=rng.random() < 0.3, keep_rulings=keep):
        session.tally.counts["rewinds"] += 1
        if not keep:
            ensure_equal(_books_at(session, "now"), expected, "a rewind did not bring back the past")


def fork(session: Session) -> None:
    name, point = session.new_name(), _point(session)
    expected = _books_at(session, point)
    if session.attempt(forks.fork, name, point):
        session.tally.counts["forks"] += 1
        session.game = name
        ensure_equal(_books_at(session, "now"), expected, "a fork differs from its parent's past")


def suppose(session: Session) -> None:
    """Replay the game under another rule, and go on in that history."""
    name = session.new_name()
    if session.attempt(replays.replay_into, name, _point(session), [session.scribe().setting()]):
        session.tally.counts["forks"] += 1
        session.game = name if session.context.world.roster else session.game


def correct(session: Session) -> None:
    rng = session.rng
    with reading(session.store, session.game) as history:
        sent = ((entry.seq, entry.event) for entry in history.entries(kinds=["orders_submitted"]))
        past = [
            replace(each, power=history.name_now(each.power, seq))
            for seq, each in sent
            if isinstance(each, OrdersSubmitted) and each.turn != history.turn
        ]
    if not past:
        return
    old = rng.choice(past)
    if Counter((each.power, each.turn) for each in past)[old.power, old.turn] == 1 and rng.random() < 0.3:
        same = session.must(mend.preview, old.power, Source("orders", old.text), old.turn, "no slip")
        if not any(entry.startswith("mend") and "'settle'" in entry for entry in session.transcript):
            ensure_equal(same.data["differences"], [], "mending orders with themselves made a difference")
    source, turn = post(session, old.power), old.turn
    if not session.system.combat and rng.random() < 0.3:
        source, turn = (
            sheet(rng, session.system.name, session.context.rules, session.first_name(old.power)),
            "",
        )
    remedy = rng.choice(["preview", "adopt", "settle"])
    command, *how = (mend.preview,) if remedy == "preview" else (mend.mend, remedy)
    if session.attempt(command, old.power, source, turn, "a slip", *how):
        session.tally.counts["mends"] += 1


def move_house(session: Session) -> None:
    """Export the game, import it, and go on with the copy."""
    lines: list[bytes] = []
    head = session.must(export_import.export, lines.extend).data["head"]

    def import_game(actor: Actor, game: str, name: str) -> AnyResult:
        return export_import.import_game(actor, lines, "export", name)

    expected, name = invariants.state_of(session), session.new_name()
    ensure_equal(session.must(import_game, name).data["head"], head, "an import has another head")
    session.letters += [each._replace(game=name) for each in session.letters if each.game == session.game]
    session.game = name
    ensure_equal(invariants.state_of(session), expected, "an import has another state")
    session.tally.counts["imports"] += 1


def rebuild(session: Session) -> None:
    expected = invariants.state_of(session)
    session.must(verification.rebuild)
    ensure_equal(invariants.state_of(session), expected, "rebuilding changed the state")


def _point(session: Session) -> str:
    """A turn that has run, the start, or some event after it, which may have been undone."""
    with reading(session.store, session.game) as history:
        ran = [entry.turn for entry in history.entries(kinds=["turn_called"])]
        event = session.rng.randint(history.point("start"), history.head.seq)
        return session.rng.choice([*ran[-3:], "start", str(history.end_of_input(event))])


def _books_at(session: Session, point: str) -> dict[str, Any]:
    """A change of rules that comes just after a point belongs to it."""
    with reading(session.store, session.game) as history:
        seq = history.point(point)
        powers = history.context_to_play_on(seq if point.isdigit() else history.junction(point)).state.powers
    return {name: (power.figures, projects_of(power), deals_of(power)) for name, power in powers.items()}


_IN_ANY_GAME: dict[Move, int] = {
    play_turn: 14,
    submit: 3,
    rule: 5,
    whisper: 1,
    change_rules: 3,
    rewind: 1,
    fork: 1,
    suppose: 1,
    correct: 2,
    move_house: 1,
    rebuild: 1,
    keep_time: 1,
}
_IN_A_CAMPAIGN: dict[Move, int] = {
    join: 1,
    fight: 3,
    load_ledger: 1,
    make_treaty: 2,
    statecraft.define_order: 1,
    statecraft.rename: 2,
    statecraft.split: 1,
    statecraft.merge: 1,
    add_computer: 1,
    correspondence.write_letter: 4,
    correspondence.publish: 1,
    correspondence.hold_back: 2,
    geography.generate: 1,
    geography.edit: 2,
}


def weights(system: System) -> dict[Move, int]:
    in_a_campaign: dict[Move, int] = {} if system.combat else _IN_A_CAMPAIGN
    return _IN_ANY_GAME | in_a_campaign | ({amend_rulebook: 2} if system.tools.workshop else {})
