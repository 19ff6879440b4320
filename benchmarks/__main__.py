"""`python -m benchmarks [NAME…]` runs the named benchmarks, or all but the bots' slow ones."""

import pkgutil
import subprocess
import sys
from pathlib import Path

import click

NAMES = [
    module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)]) if module.name[0] != "_"
]


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(NAMES))
def main(names: tuple[str, ...]) -> None:
    for name in names or [name for name in NAMES if name not in ("strength", "fit_values")]:
        click.echo(f"\n== {name}")
        # A process each, so that none inherits another's caches or memory.
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=True)


if __name__ == "__main__":
    main()
