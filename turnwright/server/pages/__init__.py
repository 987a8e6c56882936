"""Pages. Each only reads: its forms are posted to the API by `static/site/forms.js`."""

from turnwright.server.pages import (
    battles,
    chronicle,
    computer,
    deadlines,
    deals,
    desk,
    discord,
    games,
    history,
    home,
    keeping,
    letters,
    maps,
    moving_in,
    people,
    powers,
    reports,
    workshop,
)

ROUTERS = [
    module.router
    for module in (
        home,
        games,
        maps,
        powers,
        deals,
        reports,
        letters,
        chronicle,
        desk,
        people,
        moving_in,
        deadlines,
        discord,
        battles,
        history,
        keeping,
        workshop,
        computer,
    )
]
