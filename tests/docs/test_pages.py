import re

import click
import pytest

from tests.docs import tables
from tests.docs.runner import DOCS, ROOT, has_commands, run_page
from turnwright.cli import turnwright

README = ROOT / "README.md"
PAGES = sorted(DOCS.glob("*.md"))


@pytest.mark.parametrize("page", [*filter(has_commands, [README, *PAGES])], ids=lambda page: page.name)
def test_the_commands_print_what_the_page_shows(page, tw):
    run_page(page, tw)


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_links_lead_to_files_and_their_headings(page):
    text = re.sub(r"`!\[.*?`", "", page.read_text(encoding="utf-8"))  # an example of a picture's Markdown
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#\s]*)#?([^)\s]*)\)", text):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)", page.read_text(encoding="utf-8"))
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_table_is_on_a_page_and_up_to_date():
    texts = {page.name: page.read_text(encoding="utf-8") for page in PAGES}
    assert sorted(name for text in texts.values() for name in tables.asked_for(text)) == sorted(tables.TABLES)
    assert [name for name, text in texts.items() if text != tables.refreshed(text)] == [], "run `make docs`"


def command_names(group):
    context = click.Context(group)
    for name in group.list_commands(context):
        if isinstance(command := group.get_command(context, name), click.Group):
            yield from (f"{name} {each}" for each in command_names(command))
        else:
            yield name


def test_every_command_is_listed():
    cells = " ".join(
        re.findall(r"(?m)^\| (`.+?) \|", (DOCS / "commands.md").read_text(encoding="utf-8").split("\n## ")[0])
    )
    assert [name for name in command_names(turnwright) if not re.search(f"`{name}[ `]", cells)] == []


def test_the_contents_list_every_page():
    contents = DOCS / "README.md"
    text = contents.read_text(encoding="utf-8")
    assert [page.name for page in PAGES if page != contents and f"({page.name})" not in text] == []
