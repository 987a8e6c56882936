"""Run every benchmark, or those that are named, and print what each found."""

import os
import platform
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from benchmarks.bench import FULL, QUICK, Bench
from benchmarks.versions import NoHistory

# Each is a module, imported only to run it, so that one without a peer needs none installed.
ROWS = (
    "turns",
    "size",
    "rebuild",
    "append",
    "age",
    "nations",
    "carry",
    "start",
    "odds",
    "maps",
    "pages",
    "beside",
    "rush",
    "tournament",
    "computer",
)


@click.command()
@click.argument("rows", nargs=-1, type=click.Choice(ROWS))
@click.option("--quick", is_flag=True, help="Only see that they work, at sizes whose times mean nothing.")
def main(rows: tuple[str, ...], quick: bool) -> None:
    """Measure Turnwright. Stores are made in the temporary folder, which should be on a real disk."""
    click.echo(f"Python {platform.python_version()} on {os.cpu_count()} cores of {platform.machine()}")
    with TemporaryDirectory(prefix="turnwright-bench-") as folder:
        bench = Bench(Path(folder), QUICK if quick else FULL)
        for row in rows or ROWS:
            module = import_module(f"benchmarks.{row}")
            click.echo(f"\n{row}: {module.__doc__.splitlines()[0]} (load {os.getloadavg()[0]:.2f})")
            try:
                for finding in module.measure(bench):
                    click.echo(f"  {finding}")
            except NoHistory as reason:
                click.echo(f"  Not measured: {reason}")


if __name__ == "__main__":
    main()
