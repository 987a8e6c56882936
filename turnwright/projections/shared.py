"""The folds of the events that every game has."""

from turnwright.common.numbers import ZERO, exact
from turnwright.events import figures, game, orders, revision
from turnwright.events.names import NicknameDropped, NicknameGiven, ShortNameKept
from turnwright.events.succession import PowersMerged, PowerSplit
from turnwright.projections.corrections import CORRECTION_FOLDS
from turnwright.projections.dice import DICE_FOLDS
from turnwright.projections.fold import Folds
from turnwright.projections.state import Power, World

SHARED_FOLDS = Folds()
SHARED_FOLDS.extend([*CORRECTION_FOLDS, *DICE_FOLDS])


@SHARED_FOLDS.on
def game_started(world: World, event: game.GameStarted) -> None:
    world.system, world.turn = event.system, event.turn
    world.rulebook, world.edited = event.rulebook, event.edited


@SHARED_FOLDS.on
def rules_changed(world: World, event: revision.RulesChanged) -> None:
    if event.rulebook is not None:
        world.rulebook, world.edited = event.rulebook, event.edited


@SHARED_FOLDS.on
def rules_amended(world: World, event: revision.RulesAmended) -> None:
    changed = [*world.edited, *event.repeals, *(change.key for change in event.changes)]
    world.rulebook, world.edited = event.rulebook, tuple(dict.fromkeys(changed))
    world.house_rules = {key: value for key, value in world.house_rules.items() if key not in event.repeals}


@SHARED_FOLDS.on
def rulings_corrected(world: World, event: revision.RulingsCorrected) -> None:
    world.rulebook, world.edited = event.rulebook, event.edited


@SHARED_FOLDS.on
def setting_changed(world: World, event: game.SettingChanged) -> None:
    world.house_rules.pop(event.key, None)  # house rules apply in order, and this one is now the last
    world.house_rules[event.key] = event.value


@SHARED_FOLDS.on
def power_joined(world: World, event: game.PowerJoined | PowerSplit) -> None:
    world.roster[event.name] = True


@SHARED_FOLDS.on
def power_retired(world: World, event: game.PowerRetired) -> None:
    world.roster[event.name] = False


@SHARED_FOLDS.on
def powers_merged(world: World, event: PowersMerged) -> None:
    world.roster[event.name], world.merged[event.name] = False, event.into


@SHARED_FOLDS.on
def power_restored(world: World, event: game.PowerRestored) -> None:
    world.roster[event.name] = True


@SHARED_FOLDS.on
def nickname_given(world: World, event: NicknameGiven) -> None:
    world.nicknames[event.nickname] = event.name


@SHARED_FOLDS.on
def nickname_dropped(world: World, event: NicknameDropped) -> None:
    del world.nicknames[event.nickname]


@SHARED_FOLDS.on
def short_name_kept(power: Power, event: ShortNameKept) -> None:
    power.kept_names[event.short_name] = event.meant


@SHARED_FOLDS.on
def orders_submitted(power: Power, event: game.OrdersSubmitted) -> None:
    kept = [
        post
        for post in power.posts_for(event.turn)
        if event.add or post.sender != event.sender or (event.by_computer and post.from_letter)
    ]
    power.posts = [*kept, event]
    if not kept:
        power.kept_names = {}


@SHARED_FOLDS.on
def orders_read(power: Power, event: orders.OrdersRead) -> None:
    was_heard = event.posts > sum(post.by_computer for post in power.posts)
    power.turns_missed = 0 if was_heard else power.turns_missed + 1


@SHARED_FOLDS.on
def changed(power: Power, event: figures.Changed) -> None:
    power.figures[event.field] = exact(power.figures.get(event.field, ZERO) + event.by)


@SHARED_FOLDS.on
def modifier_added(power: Power, event: figures.ModifierAdded) -> None:
    power.modifiers.append(event.modifier)


@SHARED_FOLDS.on
def modifier_ended(power: Power, event: figures.ModifierEnded) -> None:
    power.modifiers.remove(event.modifier)


@SHARED_FOLDS.on
def books_closed(power: Power, event: game.BooksClosed) -> None:
    power.posts, power.kept_names, power.ids_used = [], {}, 0
