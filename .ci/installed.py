"""Plays the demo, draws its map and serves it, with the Turnwright that is installed beside this Python."""

import json
import subprocess
import sys
import tempfile
import urllib.request
from pathlib import Path

with tempfile.TemporaryDirectory() as folder:
    turnwright = [Path(sys.executable).with_name("turnwright"), "--db", Path(folder, "demo.db")]
    subprocess.run([*turnwright, "demo"], check=True, stdout=subprocess.DEVNULL, cwd=folder)
    subprocess.run([*turnwright, "verify", "demo"], check=True, cwd=folder)
    subprocess.run([*turnwright, "map", "draw", "demo", "map.png", "--public"], check=True, cwd=folder)
    assert Path(folder, "map.png").read_bytes().startswith(b"\x89PNG")
    serve = [*turnwright, "serve", "--port", "0", "--json"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, cwd=folder) as server:
        try:
            started = json.loads(server.stdout.readline())
            browser = urllib.request.build_opener(
                urllib.request.ProxyHandler({}), urllib.request.HTTPCookieProcessor()
            )
            assert b"Your games" in browser.open(started["link"]).read()
            for path in (
                "health",
                "openapi.json",
                "new",
                "games/demo",
                "static/site.js",
                "static/document.css",
            ):
                assert browser.open(f"{started['url']}/{path}").read()
        finally:
            server.terminate()
