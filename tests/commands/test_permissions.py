"""Every command, as every role. A new command fails here until it is listed with who may use it."""

import inspect
from dataclasses import replace
from itertools import count

import pytest

from tests.commands.support import USE_CASES
from tests.server.support import Web
from turnwright.commands.actors import Actor, Idempotency, Seen
from turnwright.commands.declaring import query
from turnwright.commands.people import keys
from turnwright.commands.permissions import Denied, Forbidden, Permission
from turnwright.commands.play import orders
from turnwright.commands.results import Result, untitled
from turnwright.commands.views import state
from turnwright.history import Moment
from turnwright.store import Store

# From the least trusted to the most. The game is public, and Aurelia is the power that the commands name.
ROLES = ["stranger", "outsider", "applicant", "rival", "player", "gm", "store's owner"]
LEAST = {
    "stranger": """
        chronicle.stories: stories; chronicle.nations: nation flag; chronicle.chapters: contents chapter;
        games.shelves: games roles shelf; games.health: check_health;
        views.overview: of_game game_info; war.listing: campaign_of;
        views.reports: bulletin final_turn; clock.deadlines: show; history.queries: turn_joined;
        discord.play: place_at power_ids turn_run_by began;
        maps.viewing: has_map show; maps.pictures: draw scene painting;
        story.pictures: picture
    """,
    "outsider": """
        people.keys: identity sign_out; people.seating: renew_own acquaintances;
        editor.entries: entries_of file_of
    """,
    "applicant": """
        rules.rulebooks: rules_in_force; founding.sheets: try_sheet; people.applications: own apply;
        discord.accounts: site_link; people.drafts: drafts_of listing keep
    """,
    "rival": """
        letters.reading: letters conversation_among count_unread mark_read;
        views.state: show_game show_power; war.listing: battles battles_with_papers battle_games;
        clock.channels: listing add remove try_out stoppages; discord.play: roll;
        history.queries: log diff; history.export_import: export; history.spreadsheets: to_csv;
        war.battles: draw; war.odds: of_battle; war.force_odds: force_odds;
        history.explain_place: explain_place; war.accounts: accounts
    """,
    "player": """
        letters.sending: send answer; chronicle.nations: describe;
        discord.play: is_late figures sent_as_one last_turn_played;
        play.orders: template sent check submit; editor.order_schema: for_power; views.reports: report;
        clock.deadlines: mark_ready;
        editor.lines: add_order add_design add_offer add_answer; play.deals: deals; play.designs: menus quote;
        history.explain: explain opening_point; history.trends: trends; people.drafts: orders_subject;
        maps.viewing: preview_route
    """,
    "gm": """
        chronicle.stories: moderate; chronicle.chapters: save;
        games.setup: new join; founding.moving_in: preview move_in; play.turns: run preview;
        views.reports: summary all_reports;
        desk.rulings: listing check_rulings rule answer set_house_rule;
        desk.readiness: status; desk.actions: inbox; desk.rolls: roll;
        editor.order_schema: for_gm; editor.lines: add_ruling;
        clock.deadlines: set_terms set_deadline extend pause resume;
        people.seating: seats invite dismiss renew publish; rules.installed: rulebooks;
        people.applications: listing waiting approve send_back;
        discord.bot: show set_token remove_token; discord.guilds: show new_code leave trust;
        discord.accounts: power_of tied_to seat unseat; discord.rooms: retry; discord.play: side_named_for;
        story.pictures: upload; story.updates: draft preview publish release;
        war.examples: examples; desk.answers: prepared; desk.closing: preview close; desk.unplayed: unplayed;
        desk.threads: preview adopt; maps.adopting: preview adopt; maps.editing: edit;
        founding.newcomers: add_computer_nations; playtests.background: start start_for_game status stop;
        maps.viewing: has_artwork; history.forks: fork; history.rewinds: rewind listing;
        history.mend: preview mend; history.slips: as_recorded;
        history.replays: replay; history.verification: verify verify_file rebuild;
        history.export_import: import_game; games.archive: archive bring_back delete;
        people.retiring: set_retired;
        workshop.rename: rename_figure rename_for_game;
        history.ledgers: check_ledger load_ledger;
        war.battles: open_battle run_round fight_out; war.engage: battle_file engage; war.odds: of_file;
        war.aftermath: result settle call_off; war.quick_battle: engage_and_fight;
        rules.rulebooks: rules_of rulebook_file quote; founding.sheets: check_sheet; editor.entries: text_of;
        workshop.own_orders: check define;
        workshop.forms: check_rulebook; workshop.preview: preview preview_in_game; workshop.amend: check amend
    """,
    "store's owner": """
        discord.accounts: locate apply; discord.guilds: connect;
        discord.rooms: stamps games_in plan destinations destination record tell_gm call_gm;
        playtests.waiting: playtest playtest_game;
        games.setup: games; people.keys: host_link; maps.reports: for_notice;
        history.replays: replay_into; history.backups: backup restore renew_all_dice renew_restored_dice
    """,
}
LISTED = {
    f"{module.strip()}.{name}": least
    for least, text in LEAST.items()
    for module, names in (group.split(":") for group in text.split(";"))
    for name in names.split()
}
_keys = map(str, count())


@pytest.fixture(scope="module")
def actors(tmp_path_factory):
    with Store.open(str(tmp_path_factory.mktemp("walk") / "game.db"), create=True) as store:
        web = Web(store).start()
        web.host.post("/api/games", name="other", rules="after-ether")
        web.gm.request("PUT", "/api/games/g/public", {"public": True})
        callers = {
            "outsider": web.host.invite("Otto", "other"),
            "applicant": web.gm.invite("Abe"),
            "rival": web.bo,
            "player": web.ann,
            "gm": web.gm,
        }
        yield {
            "stranger": Actor.of(store, None),
            **{
                role: Actor.of(store, keys.holder(store, each.key, ["link"]))
                for role, each in callers.items()
            },
            "store's owner": Actor.owner(store),
        }


def reached(actor, monkeypatch, game="g"):
    """The commands whose bodies the actor gets to. Each body is replaced by one that only says so."""
    found = set()
    for name, use_case in USE_CASES.items():
        required = [
            each.name
            for each in inspect.signature(use_case.body).parameters.values()
            if each.default is each.empty
        ]
        arguments = {name: {"game": game, "power": "Aurelia"}.get(name) for name in required[1:]}
        sent = replace(actor, idempotency=Idempotency(next(_keys), b""), seen=Seen(Moment("1001-Q1", 0)))
        with monkeypatch.context() as patch:
            patch.setattr(use_case, "body", _stand_in(use_case.body))
            try:
                assert use_case(sent, **arguments).data == {"reached": True}
            except Denied:
                continue
        found.add(name)
    return found


def _stand_in(body):
    def stand_in(*_, **__):
        return Result({"reached": True}, untitled())

    stand_in.__signature__ = inspect.signature(body)
    return stand_in


def allowed(role):
    return {name for name, least in LISTED.items() if ROLES.index(role) >= ROLES.index(least)}


def on_a_game(names):
    return {name for name in names if "game" in USE_CASES[name].permission.arguments}


def test_every_command_is_listed():
    assert set(USE_CASES) == set(LISTED)


@pytest.mark.parametrize("role", ROLES)
def test_each_role_reaches_its_own_commands_and_no_others(actors, role, monkeypatch):
    assert reached(actors[role], monkeypatch) == allowed(role)


@pytest.mark.parametrize("role", ["stranger", "player", "gm"])
def test_a_seat_at_one_game_gives_nothing_at_another(actors, role, monkeypatch):
    assert on_a_game(reached(actors[role], monkeypatch, "other")) == set()


@pytest.mark.parametrize("role", ["gm", "store's owner"])
@pytest.mark.parametrize(("power", "like"), [("Aurelia", "player"), ("Borealis", "rival")])
def test_acting_as_a_power_gives_only_its_players_rights(actors, role, power, like, monkeypatch):
    found = reached(replace(actors[role], acting_as=power), monkeypatch)
    assert on_a_game(found) == on_a_game(allowed(like))
    assert found <= allowed(like)


def test_a_player_cannot_act_as_another_power(actors):
    disguised = replace(actors["rival"], acting_as="Aurelia")
    with pytest.raises(Forbidden):
        orders.sent(disguised, "g", "Aurelia")
    assert list(state.show_game(disguised, "g").data["powers"]) == ["Borealis"]


def test_a_command_must_have_the_arguments_that_its_permission_checks():
    with pytest.raises(TypeError, match="needs an argument called power"):
        query(Permission.OWN_POWER)(lambda grant, game, nation: None)
