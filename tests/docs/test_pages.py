import re

import pytest

from tests.docs.runner import DOCS, ROOT, has_commands, run_page

README = ROOT / "README.md"
PAGES = sorted(DOCS.glob("*.md"))


@pytest.mark.parametrize("page", [*filter(has_commands, [README, *PAGES])], ids=lambda page: page.name)
def test_the_commands_print_what_the_page_shows(page, tw):
    run_page(page, tw)


@pytest.mark.parametrize("page", [README, *PAGES], ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!\w+:)([^)#\s]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    text = README.read_text(encoding="utf-8")
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in text] == []
