"""The real server: alone, and as `deploy/` sets it up behind Caddy, with its backups."""

import json
import mimetypes
import os
import re
import shlex
import shutil
import socket
import ssl
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx2
import pytest
from fastapi.testclient import TestClient

from tests.notifications.endpoints import free_port
from tests.server.support import Caller, serving
from tests.support import AURELIA, Terminal
from turnwright.server.app import create_app

DEPLOY = Path(__file__).parents[3] / "deploy"
SITE = "games.example.org"

# Caddy is to sign its own certificate, keep to loopback, and touch nothing outside its folder.
ON_LOOPBACK = """{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
"""


@pytest.fixture
def served(tmp_path):
    """The program itself, with its log."""
    with (tmp_path / "server.log").open("w") as log, serving(tmp_path / "game.db", log=log) as started:
        yield started


def test_serve_listens_on_loopback_and_logs_no_key(served, tmp_path):
    assert served["url"].startswith("http://127.0.0.1:")
    with httpx2.Client(base_url=served["url"], follow_redirects=True, trust_env=False) as client:
        assert "Your games" in client.get(served["link"]).text
        assert client.get("/health").json()["status"] == "ok"
        session = client.cookies["turnwright"]
    log = (tmp_path / "server.log").read_text()
    assert {"route": "/k/{key}", "status": 303}.items() <= next(
        line for line in map(json.loads, log.splitlines()) if "route" in line
    ).items()
    assert served["link"].rpartition("/")[2] not in log
    assert session not in log


def test_a_port_in_use_is_refused_before_a_store_is_made(tw, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "already in use" in tw(f"serve --port {taken.getsockname()[1]}", status=1).text
    assert not (tmp_path / "game.db").exists()


def test_static_files_have_their_own_types_whatever_the_system_says():
    types = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
    for suffix in types:
        mimetypes.add_type("text/plain", suffix)  # as Windows' registry may
    app = create_app(None)
    (static,) = [route.app for route in app.routes if getattr(route, "path", "") == "/static"]
    for file in Path(static.directory).glob("*.*"):
        served = TestClient(static).head(f"/{file.name}")
        assert served.headers["content-type"].partition(";")[0] == types[file.suffix]


def commands_of(unit):
    lines = re.findall(r"(?m)^ExecStart=(.*)", (DEPLOY / unit).read_text())
    return [line.replace("%%", "%") for line in lines]


@contextmanager
def caddy(folder, site, upstream):
    """Caddy with our Caddyfile, and a client that trusts only its certificate."""
    if shutil.which("caddy") is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Caddy is not installed")
    text = (DEPLOY / "Caddyfile").read_text().replace(SITE, site).replace("127.0.0.1:8000", upstream)
    (folder / "Caddyfile").write_text(text.replace("{\n", ON_LOOPBACK, 1))
    places = {name: str(folder) for name in ("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME")}
    command = [shutil.which("caddy"), "run"]
    with (
        (folder / "caddy.log").open("w") as log,
        subprocess.Popen(command, cwd=folder, env=places, stderr=log) as proxy,
    ):
        try:
            with _client_when_up(folder / "caddy/pki/authorities/local/root.crt", site) as client:
                yield client
        finally:
            proxy.terminate()


def _client_when_up(root, site):
    def client():
        return httpx2.Client(
            base_url=f"https://{site}", verify=ssl.create_default_context(cafile=root), trust_env=False
        )

    for _ in range(600):
        try:
            with client() as probe:
                probe.get("/health")
            return client()
        except (OSError, httpx2.TransportError):
            time.sleep(0.1)
    raise AssertionError("Caddy did not start")


def test_caddy_logs_no_link_while_the_server_is_down(tmp_path):
    site = f"localhost:{free_port()}"
    with socket.socket() as down:
        down.bind(("127.0.0.1", 0))
        with caddy(tmp_path, site, f"127.0.0.1:{down.getsockname()[1]}") as client:
            assert client.get("/k/SECRET", headers={"Referer": f"https://{site}/k/SECRET"}).status_code == 502
    log = (tmp_path / "caddy.log").read_text()
    assert "connection refused" in log
    assert "SECRET" not in log


def test_the_documented_route_to_a_public_address_with_backups(tmp_path, tw):
    site = f"localhost:{free_port()}"
    _, _, *options = shlex.split(commands_of("turnwright.service")[0].replace(SITE, site))
    link = tw.json(f"link --url https://{site}")["link"]
    with (
        serving(tw.location, *options) as started,
        caddy(tmp_path, site, started["listening"].removeprefix("http://")) as client,
    ):
        assert started["link"] is None
        opened = client.get(link)
        assert "secure" in opened.headers["set-cookie"].lower()
        assert "max-age" in opened.headers["strict-transport-security"]
        token = re.search(r'name="csrf-token" content="(\w+)"', client.get("/").text)[1]
        as_a_page = {"X-CSRF-Token": token, "Origin": f"https://{site}", "Idempotency-Key": "1"}
        assert client.post(
            "/api/games", json={"name": "g", "rules": "after-ether"}, headers=as_a_page
        ).is_success
        host = Caller(client, link.rpartition("/")[2])
        host.post("/api/games/g/powers", text=AURELIA)
        assert host.post("/api/games/g/seats", name="Ann")["link"].startswith(f"https://{site}/k/")
        host.run()

        (backups := tmp_path / "backups").mkdir()
        (backups / "old.db").touch()
        os.utime(backups / "old.db", (0, 0))
        for command in commands_of("turnwright-backup.service"):
            command = command.replace("/opt/turnwright/bin/", f"{sys.executable} -m ")
            command = command.replace("/var/lib/turnwright", str(tmp_path))
            subprocess.run(shlex.split(command), env=os.environ | {"TURNWRIGHT_DB": tw.location}, check=True)
    (backup,) = backups.glob("*.db")
    assert Terminal(backup).json("verify g")["head"] == tw.json("show g")["head"]
