"""The folds of the events that all campaigns share."""

from turnwright.common.numbers import ZERO, exact
from turnwright.common.registry import Registry
from turnwright.events import economy, game, orders, revision
from turnwright.events.names import NicknameDropped, NicknameGiven, ShortNameKept
from turnwright.projections.corrections import CORRECTION_FOLDS
from turnwright.projections.deals import DEAL_FOLDS
from turnwright.projections.dice import DICE_FOLDS
from turnwright.projections.state import Desk, Power, Project, World

SHARED_FOLDS = Registry("event")
SHARED_FOLDS.extend([*CORRECTION_FOLDS, *DEAL_FOLDS, *DICE_FOLDS])
on = SHARED_FOLDS.on


@on
def game_started(world: World, event: game.GameStarted) -> None:
    world.system, world.turn = event.system, event.turn
    world.rulebook, world.edited = event.rulebook, event.edited


@on
def rules_changed(world: World, event: revision.RulesChanged) -> None:
    if event.rulebook is not None:
        world.rulebook, world.edited = event.rulebook, event.edited


@on
def rules_amended(world: World, event: revision.RulesAmended) -> None:
    changed = [*world.edited, *event.repeals, *(change.key for change in event.changes)]
    world.rulebook, world.edited = event.rulebook, tuple(dict.fromkeys(changed))
    world.house_rules = {key: value for key, value in world.house_rules.items() if key not in event.repeals}


@on
def setting_changed(world: World, event: game.SettingChanged) -> None:
    world.house_rules.pop(event.key, None)  # house rules apply in order, and this one is now the last
    world.house_rules[event.key] = event.value


@on
def power_joined(world: World, event: game.PowerJoined) -> None:
    world.roster[event.name] = True


@on
def power_retired(world: World, event: game.PowerRetired) -> None:
    world.roster[event.name] = False


@on
def power_restored(world: World, event: game.PowerRestored) -> None:
    world.roster[event.name] = True


@on
def nickname_given(world: World, event: NicknameGiven) -> None:
    world.nicknames[event.nickname] = event.name


@on
def nickname_dropped(world: World, event: NicknameDropped) -> None:
    del world.nicknames[event.nickname]


@on
def short_name_kept(power: Power, event: ShortNameKept) -> None:
    power.kept_names[event.short_name] = event.meant


@on
def answers_lapsed(desk: Desk, event: game.SeedDrawn) -> None:
    desk.answers = [answer for answer in desk.answers if answer.turn == event.turn]


@on
def answer_prepared(desk: Desk, event: orders.AnswerPrepared) -> None:
    desk.answers.append(event)


@on
def orders_submitted(power: Power, event: game.OrdersSubmitted) -> None:
    kept = [post for post in power.posts_for(event.turn) if event.add or post.sender != event.sender]
    power.posts = [*kept, event]
    if not kept:
        power.kept_names = {}
    power.numbered |= {action.id: action for action in event.actions}


@on
def orders_read(power: Power, event: orders.OrdersRead) -> None:
    power.turns_missed = 0 if event.posts else power.turns_missed + 1


@on
def standing_order_given(power: Power, event: orders.StandingOrderGiven) -> None:
    power.standing.append(event.text)


@on
def standing_order_ended(power: Power, event: orders.StandingOrderEnded) -> None:
    power.standing.remove(event.text)


@on
def action_filed(power: Power, event: orders.ActionFiled) -> None:
    power.actions[event.action.id] = event.action
    power.numbered[event.action.id] = event.action
    power.actions_filed.append(event.action.id)


@on
def action_answered(power: Power, event: orders.ActionAnswered) -> None:
    del power.actions[event.action.id]


@on
def changed(power: Power, event: economy.Changed) -> None:
    power.figures[event.field] = exact(power.figures.get(event.field, ZERO) + event.by)


@on
def modifier_added(power: Power, event: economy.ModifierAdded) -> None:
    power.modifiers.append(event.modifier)


@on
def modifier_ended(power: Power, event: economy.ModifierEnded) -> None:
    power.modifiers.remove(event.modifier)


@on
def projects_started(power: Power, event: economy.ProjectsStarted) -> None:
    subjects = event.subjects or (None,) * len(event.ids)
    for id, subject in zip(event.ids, subjects, strict=True):
        power.projects[id] = Project(id, event.plan, event.into, subject, event.paid, event.steps)
    power.ids_used += len(event.ids)


@on
def projects_advanced(power: Power, event: economy.ProjectsAdvanced) -> None:
    for id in event.ids:
        project = power.projects[id]
        project.paid = exact(project.paid + event.paid)
        project.steps += event.stepped


@on
def projects_ended(power: Power, event: economy.ProjectsEnded) -> None:
    for id in event.ids:
        del power.projects[id]


@on
def projects_prioritized(power: Power, event: economy.ProjectsPrioritized) -> None:
    power.projects = {id: power.projects[id] for id in event.ids} | power.projects


@on
def sent(power: Power, event: economy.Sent) -> None:
    power.outbox.append(event.shipment)


@on
def books_closed(power: Power, event: economy.BooksClosed) -> None:
    power.posts, power.outbox, power.kept_names = [], [], {}
    power.ids_used, power.numbered, power.actions_filed = 0, {}, []
