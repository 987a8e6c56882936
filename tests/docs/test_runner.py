"""The runner must fail a page that is wrong, or the other tests here prove nothing."""

from pathlib import Path

import pytest

from tests.docs.runner import run_page

PAGE = """
```toml file=sheets/a.toml
name = "Aurelia"
ratings = { economy = 1 }
```
```console
$ turnwright new g --rules after-ether --start 1001
Started   g, ... 1001-Q1 is open.
$ turnwright join g sheets/a.toml
$ turnwright template g Aurelia > orders.txt
$ turnwright check g Aurelia orders.txt
$ turnwright check g Aurelia - <<'EOF'  # exits 1
pass
biuld
EOF
Line 1: pass
...
Line 2: biuld
```
"""


def follow(text, tw):
    run_page(Path(tw.write("page.md", text)), tw)


def test_a_true_page_passes(tw):
    follow(PAGE, tw)
    assert "Orders for Aurelia" in Path("orders.txt").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("1001-Q1 is open", "1001-Q2 is open"),
        ("# exits 1", ""),
        ("Line 1: pass\n...\nLine 2: biuld", "Line 2: biuld\nLine 1: pass"),
        ("$ turnwright check g Aurelia orders.txt", "$ cat orders.txt"),
    ],
)
def test_a_false_page_fails(tw, true, false):
    with pytest.raises(AssertionError):
        follow(PAGE.replace(true, false), tw)
