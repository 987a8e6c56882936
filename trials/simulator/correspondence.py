"""Letters, updates and results that are held back, with what must hold of each."""

from typing import Any

from trials import ensure, ensure_equal
from trials.simulator import geography, invariants
from trials.simulator.secrets import all_that_is_shown_to
from trials.simulator.session import Letter, Session, printed
from turnwright.campaign.actions.state import actions_of
from turnwright.campaign.ending.state import Ending
from turnwright.campaign.letters.events import Proposal
from turnwright.commands.desk import closing, rulings
from turnwright.commands.desk.answers import Answer
from turnwright.commands.inputs import Source
from turnwright.commands.letters import reading as mail
from turnwright.commands.letters import sending
from turnwright.commands.play import orders, turns
from turnwright.commands.powers import PowerIds
from turnwright.commands.story import updates
from turnwright.commands.views import reports, state
from turnwright.common.wording import label
from turnwright.game import reading


def write_letter(session: Session) -> None:
    """To one power or two, each of which has it at once. An offer in it may be answered."""
    rng, context = session.rng, session.context
    if len(roster := list(context.world.roster)) < 2:
        return
    sender, *recipients = rng.sample(roster, min(len(roster), rng.choice([2, 2, 3])))
    gifts = [f"1 {label(stock)}" for stock in context.rules.transfers.sendable]
    offer = Proposal(gives=rng.choice(gifts)) if gifts and rng.random() < 0.4 else None
    word = _new_word(session)
    text = Source("letter", f'{word}\n\n# Terms: "none" <script>\npass')
    if not (sent := session.attempt(sending.send, sender, recipients, text, offer, viewer=sender)):
        return
    with reading(session.store, session.game) as history:
        parties = set(map(PowerIds(history).id_of, [sender, *recipients]))
    session.letters.append(Letter(session.game, word, parties))
    session.tally.counts["letters"] += 1
    for power in recipients:
        ensure(word in printed(session.must(mail.letters, viewer=power)), f"{power} did not get its letter")
    if offer:
        session.attempt(sending.answer, power, sent.data["letter"]["id"], rng.choice(["accept", "decline"]))


def publish(session: Session) -> bool:
    """The last turn's update, from its draft. Every power finds it in the bulletin."""
    if not (draft := session.attempt(updates.draft)):
        return False
    word, viewer = _new_word(session), session.rng.choice(list(session.context.world.roster))
    text = Source("update", f"{draft.data['draft']}\n\n**{word}**")
    if draft.data["turn"] == session.context.turn:
        return False
    session.must(updates.publish, text, version=draft.data["version"])
    bulletin = session.must(reports.bulletin, draft.data["turn"], viewer=viewer)
    ensure(word in printed(bulletin), "the bulletin lacks its update")
    session.tally.counts["updates"] += 1
    return True


def hold_back(session: Session) -> None:
    """The GM closes a turn and works on. Until the results are out, a power sees nothing of either."""
    rng, context = session.rng, session.context
    if context.world.ended or Ending.of(context.world).is_open or not context.state.in_play():
        return
    power, word = rng.choice(context.state.in_play()), _new_word(session)
    answers = [Answer(power.name, action, True, word) for action in list(actions_of(power))[:1]]
    before = _books(session, power.name)
    with invariants.turn_is_sound(session):
        session.must(closing.close, closing.Plan(answers=answers), hold=True)
    session.tally.counts.update(["turns", "turns held back"])
    told = session.attempt(rulings.rule, Source("gm", f"tell {power.name}: {word}"))
    rng.choice([write_letter, geography.edit])(session)

    ensure(not session.attempt(turns.run), "a second turn ran with the results held")
    taken = session.attempt(orders.submit, power.name, Source("orders", "pass"), viewer=power.name)
    ensure(not taken, "orders were taken with the results held")
    ensure_equal(_books(session, power.name), before, f"{power.name}'s books, with the results held")
    ensure(word not in all_that_is_shown_to(session, power.name), f"{power.name} saw held results")

    if not (rng.random() < 0.5 and publish(session)):
        session.must(updates.release)
    ensure(not told or word in all_that_is_shown_to(session, power.name), "the results never came out")


def _books(session: Session, power: str) -> dict[str, Any]:
    """The hold is itself a public event, so the log's last event and its hash do change."""
    shown = session.must(state.show_power, power, viewer=power).data
    return {field: value for field, value in shown.items() if field not in ("event", "head")}


def _new_word(session: Session) -> str:
    return f"qzword{len(session.transcript):06}"
