"""What a command imports, which is most of the time that it takes."""

import subprocess
import sys

import pytest
from rich.cells import cell_len

from tests.support import AURELIA
from turnwright.reports.formats.columns import width

SLOW = {
    *("fastapi", "starlette", "uvicorn", "jinja2", "pydantic", "limits"),
    *("alembic", "rich", "rapidfuzz", "openpyxl", "xlrd", "multiprocessing"),
    *("apprise", "apscheduler", "procrastinate", "psycopg", "discord", "aiohttp"),
    *(f"turnwright.{part}" for part in ("server", "demo", "importers")),
}
LISTING = """
import sys
from turnwright.cli import main
try:
    main()
finally:
    print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize("command", [["show", "g"], ["show", "g", "Ysmère"]])
def test_show_imports_no_slow_library_and_no_other_system(tw, command):
    tw.start(AURELIA.replace("Aurelia", "Ysmère"))
    done = subprocess.run(
        [sys.executable, "-c", LISTING, *command, "--db", tw.location], capture_output=True, encoding="utf-8"
    )
    imported = set(done.stderr.split())
    assert "Ysmère" in done.stdout
    assert imported & SLOW == set()
    packages = {name.split(".")[2] for name in imported if name.startswith("turnwright.systems.")}
    assert packages - {"campaign", "doctrine"} == {"after_ether"}  # those two make systems, and are none


def test_widths_found_without_rich_are_those_that_it_gives():
    characters = [c for c in map(chr, range(0x3100)) if c.isprintable()]
    assert [width(f"é{c}") for c in characters] == [cell_len(f"é{c}") for c in characters]


def test_a_misspelt_command_is_offered_one_from_any_section(tw):
    assert "verify" in tw("verfy g", status=2).err
