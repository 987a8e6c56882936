"""Everything that the pages can do, as JSON.

A reply is the object that the matching command prints with `--json`, and always lists `problems` and
`warnings`. Send the key at the end of your link as a bearer token. A request that changes something needs an
`Idempotency-Key`: sent again with the same one, it gets the same reply, and changes nothing more.
"""

from turnwright.server.api import (
    battles,
    chronicle,
    computer,
    deadlines,
    deals,
    desk,
    discord,
    drafts,
    games,
    history,
    keeping,
    letters,
    lines,
    maps,
    moving_in,
    own_orders,
    people,
    powers,
    story,
    threads,
    workshop,
)

ROUTES = [
    module.routes
    for module in (
        games,
        powers,
        deals,
        lines,
        desk,
        story,
        letters,
        chronicle,
        threads,
        moving_in,
        maps,
        deadlines,
        discord,
        people,
        drafts,
        battles,
        history,
        keeping,
        workshop,
        computer,
        own_orders,
    )
] + [keeping.uploads, maps.uploads, story.uploads]


ROUTERS = [routes.router for routes in ROUTES]
