"""Pages. Each only reads: its forms are posted to the API by `static/forms.js`."""

from turnwright.server.pages import battles, deadlines, desk, games, history, home, powers, reports

ROUTERS = [module.router for module in (home, games, powers, reports, desk, deadlines, battles, history)]
