"""Publishing the stories that players have marked as public in their posts."""

from contextlib import suppress

from turnwright.campaign.chronicle import events
from turnwright.campaign.mechanic import AnyMechanic
from turnwright.campaign.phases import Phase
from turnwright.common.problems import Refusal
from turnwright.events.base import events_in
from turnwright.processors.context import AnyContext, Events
from turnwright.processors.handlers import Inputs
from turnwright.processors.posts import sort_post
from turnwright.projections.state import Power

INPUTS = Inputs()


@INPUTS.on
def record(given: events.StoryModerated | events.NationDescribed, context: AnyContext) -> Events:
    yield given


def publish_stories(power: Power, context: AnyContext) -> Events:
    for post in power.posts_for(context.turn):
        if "story]" in post.text.lower():  # far quicker than reading every post a second time
            with suppress(Refusal):  # the orders phase has said why the whole post is refused
                if story := sort_post(post.text, power, context).public_story:
                    yield events.StoryPublished(power.name, story)


STORIES_PHASE = Phase("stories", publish_stories)
CHRONICLE = AnyMechanic(events=events_in(events), inputs=[INPUTS], phases=[publish_stories])
