"""Every script, and what playing one records."""

from tests.replies import commands, letters, maps, routes, story
from tests.replies.recorder import Recorder

SCRIPTS = [
    commands.after_ether,
    commands.lords_of_ether,
    commands.homebrew,
    commands.battles,
    commands.housekeeping,
    routes.campaign,
    routes.war_and_battle,
    routes.workshop,
    maps.on_the_command_line,
    maps.on_the_api,
    story.on_the_command_line,
    story.on_the_api,
    letters.on_the_command_line,
    letters.on_the_api,
]


def play(script, folder):
    """The text of each file that the script records, by name. The folder must be empty."""
    with Recorder(folder) as recorder:
        script(recorder)
    return recorder.texts
