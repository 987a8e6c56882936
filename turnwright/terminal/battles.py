"""The subcommands of battles."""

from collections.abc import Sequence

import click

from turnwright.commands.actors import Actor
from turnwright.commands.results import AnyResult
from turnwright.commands.rules.editions import Settings
from turnwright.commands.war import battles, examples
from turnwright.commands.war import odds as battle_odds
from turnwright.commands.war.campaign import Named
from turnwright.commands.war.force_odds import force_odds
from turnwright.terminal import campaign, files, reports, state, war
from turnwright.terminal.options import as_option, at_option, seed_option, set_option
from turnwright.terminal.shell import Commands, owner, progress

COMMANDS = Commands()
BATTLE = Commands()

rules_option = click.option("--rules", metavar="NAME_OR_FILE", help="Another rulebook than the system's own.")


@BATTLE.add("open")
@click.argument("name")
@click.argument("file", required=False)
@click.option("--example", metavar="NAME", help="In place of FILE, one that `battle examples` lists.")
@rules_option
@seed_option
@set_option
def open_battle(
    name: str, file: str | None, example: str | None, rules: str | None, seed: str | None, settings: Settings
) -> AnyResult:
    """Open a battle from its file, or from an example."""
    if file is not None and example is None:
        source = files.read(file)
    elif example is not None and file is None:
        source = examples.example_file(example)
    else:
        raise click.UsageError("Give either FILE or --example, which `turnwright battle examples` lists.")
    rulebook = files.rulebook(rules) if rules else None
    battles.battle_in_memory(source, rulebook, settings)  # a refusal should leave no new store behind
    return battles.open_battle(owner(create=True), name, source, rulebook, seed, settings)


@BATTLE.add("examples")
@click.argument("example", required=False)
def list_examples(example: str | None) -> AnyResult:
    """List the example battles, or print one's file to start your own from."""
    return examples.examples(Actor.owner(), example)


@BATTLE.add("run")
@click.argument("battle")
@click.option("--to-end", is_flag=True, help="Let doctrine play out the rest, after any orders that are in.")
def run(battle: str, to_end: bool) -> AnyResult:
    """Run the open round."""
    return battles.fight_out(owner(), battle, progress) if to_end else battles.run_round(owner(), battle)


@BATTLE.add("map")
@click.argument("battle")
@at_option
@as_option
@click.option("--svg", is_flag=True, help="Print it as SVG.")
def draw(battle: str, at: str | None, viewer: str | None, svg: bool) -> AnyResult:
    """Draw the field, now or after a round."""
    return battles.draw(owner(viewer), battle, at, svg)


battle = click.Group(
    "battle",
    [
        *BATTLE,
        *war.COMMANDS,
        campaign.template,
        campaign.check,
        campaign.submit,
        state.show,
        reports.report,
    ],
    help="Open, give orders for, run and show battles.\n\nA battle is a game whose powers are its sides, "
    "so gm, log, explain, replay, rewind, verify and the rest work on it too.",
)
COMMANDS.append(battle)


@COMMANDS.add("odds")
@click.argument("battle")
@click.argument("orders", required=False)
@click.option(
    "--force", "forces", nargs=2, multiple=True, metavar="POWER FORCE", help="Twice, if BATTLE is a campaign."
)
@click.option("--trials", type=click.IntRange(min=1), default=1000, show_default=True, metavar="N")
@click.option("--seed", metavar="TEXT", help="Make the trials repeatable.")
@click.option("--processes", type=click.IntRange(1, 61), metavar="N", help="Otherwise one for each core.")
@as_option
@rules_option
@set_option
def odds(
    battle: str,
    orders: str | None,
    forces: Sequence[Named],
    trials: int,
    seed: str | None,
    processes: int | None,
    viewer: str | None,
    rules: str | None,
    settings: Settings,
) -> AnyResult:
    """Try a battle many times: a file, one under way, or two forces. With ORDERS, try one round."""
    tries = battle_odds.Trials(trials, seed, processes)
    if forces:
        if len(forces) != 2 or orders or rules or settings:
            raise click.UsageError(
                "Give --force twice, with a campaign's name and no ORDERS, --rules or --set."
            )
        return force_odds(owner(viewer), battle, forces[0], forces[1], tries, progress)
    is_file = files.is_file(battle)
    if not is_file and (rules or settings):
        raise click.UsageError("--rules and --set go with a battle file.")
    if not is_file:
        return battle_odds.of_battle(
            owner(viewer), battle, files.read(orders) if orders else None, tries, progress
        )
    file, rulebook = files.read(battle), files.rulebook(rules) if rules else None
    source = files.read(orders) if orders else None
    return battle_odds.of_file(Actor.owner(), file, rulebook, settings, source, tries, viewer, progress)
