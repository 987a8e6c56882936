"""Which dice a turn has when it is opened a second time."""

from turnwright.campaign.ending.state import Ending
from turnwright.common.calendar import Turn
from turnwright.events.game import SeedDrawn, SheetSubmitted
from turnwright.events.revision import SeedsKept
from turnwright.events.succession import Seceded
from turnwright.game import Game, drawn, publish_keys_if_over
from turnwright.history import History
from turnwright.processors.context import AnyContext

_Seeds = dict[Turn, tuple[str, str]]  # each turn's seed and private seed


def keep_shown_dice(fork: Game, parent: History) -> None:
    """A fork keeps only seeds that its parent has shown, lest it give away the parent's dice."""
    seeds, shown = _seeds(parent, parent.context())
    _reopen(fork, parent, {turn: seeds[turn] for turn in shown}, shown, phrase=None)


def draw_new_dice(game: Game) -> None:
    _reopen(game, History(game.log), {}, set(), phrase=None)


def keep_dice_after_rewind(game: Game, source: History, latest: History) -> None:
    """Each turn keeps the seeds that it had in `source`, the history that the rewind returns to."""
    then = source.context()
    (seeds, shown), (seeds_now, shown_now) = _seeds(source, then), _seeds(latest, latest.context())
    shown |= {turn for turn in shown_now if seeds_now[turn] == seeds.get(turn)}
    phrase = then.state.gm.phrase
    exposures = filter(None, map(latest.log.last, ("game_restored", "secrets_opened")))
    if Ending.of(then.world).is_open or any(source.head.seq < each.seq for each in exposures):
        # Dice that were still hidden have been opened since, or may have been shown in play that was lost.
        seeds, phrase = {turn: seeds[turn] for turn in shown}, None
    _reopen(game, latest, seeds, shown, phrase)


def keep_dice(game: Game, undone: History, today: AnyContext) -> None:
    """If a new history stops at an earlier turn than `undone` did, keep the later turns' seeds for it."""
    if game.context.turn != undone.turn:
        _reopen(game, undone, *_seeds(undone, today), today.state.gm.phrase)
    publish_keys_if_over(game)


def _seeds(history: History, today: AnyContext) -> tuple[_Seeds, set[Turn]]:
    """The seeds of each turn that has them, and the turns whose dice the players have seen."""
    gm_state, draws = today.state.gm, (entry.event for entry in history.entries(kinds=["seed_drawn"]))
    opened = {each.turn: (each.seed, each.private_seed) for each in draws if isinstance(each, SeedDrawn)}
    kept = {
        turn: (seed, gm_state.kept_private_seeds.get(turn, "")) for turn, seed in gm_state.kept_seeds.items()
    }
    return opened | kept, {*opened.keys() - {today.turn}, *today.world.dice_known}


def _reopen(game: Game, past: History, seeds: _Seeds, shown: set[Turn], phrase: str | None) -> None:
    """Open the turn again, keeping these seeds for it and the turns after it."""
    turn, ordinal = game.context.turn, game.context.calendar.ordinal
    coming = [each for each in sorted(seeds, key=ordinal) if ordinal(each) >= ordinal(turn)]
    game.play(
        SeedsKept(
            {each: seeds[each][0] for each in coming},
            tuple(each for each in coming if each in shown),
            {each: seeds[each][1] for each in coming},
            _first_holders(past, game.context),
        )
    )
    if turn in seeds:
        seed, private_seed = seeds[turn]
        game.play(SeedDrawn(turn, seed, phrase, private_seed))
    else:
        game.play(drawn(turn, None))


def _first_holders(past: History, context: AnyContext) -> dict[str, str]:
    """The id of the first power to have had each name, where that power is no longer in the game."""
    first: dict[str, str] = {}
    for record in past.log.records(kinds=["sheet_submitted", "seceded", "seeds_kept"]):
        match past.system.codec.event(record.body):
            case SheetSubmitted(power=name, id=id) | Seceded(power=name, id=id):
                first.setdefault(name, id)
            case SeedsKept(first_holders=holders):  # a fork knows of powers that only its parent had
                first |= holders
    present = {(context.world.first_name(power.name), power.id) for power in context.state.powers.values()}
    return dict(sorted(first.items() - present))
