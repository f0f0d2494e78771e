from dataclasses import asdict
from pathlib import Path

import click

from benchmarks.measure import on_one_core
from benchmarks.papers.measure import measure
from benchmarks.papers.page import around_section, section, write_section
from benchmarks.papers.published import load_comparisons
from benchmarks.report import processor
from pairsmith.cli import _options
from pairsmith.cli._output import print_json
from pairsmith.errors import PairsmithError
from pairsmith.harness.toolchain import Toolchain, version_of

PAGE = Path(__file__).parents[2] / "docs" / "papers.md"
_COMPARISONS = load_comparisons()


@click.command()
@click.argument("names", nargs=-1, type=click.Choice(list(_COMPARISONS)))
@click.option("--rounds", type=click.IntRange(1), default=21, show_default=True, help="Samples behind each median.")
@click.option("--write/--no-write", default=True, help="Replace the tables of docs/papers.md.")
@_options.as_json
def main(names: tuple[str, ...], rounds: int, write: bool, as_json: bool) -> None:
    """Repeats the papers' comparisons, or those named, with generated libraries."""
    records = {}
    try:
        compiler = version_of(Toolchain().cc).splitlines()[0]
        method = f"Medians of {rounds} rounds on {processor()}, with {compiler}."
        for name in names or _COMPARISONS:
            if write:
                around_section(PAGE, name)  # fails before the minutes of work, not after them
            with on_one_core():
                results = measure(_COMPARISONS[name], rounds)
            records[name], text = asdict(results), section(_COMPARISONS[name], results, method)
            if not as_json:
                click.echo(f"{text}\n")
            if write:
                write_section(PAGE, name, text)
    except (PairsmithError, OSError) as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        print_json(records)


if __name__ == "__main__":
    main(prog_name="python -m benchmarks.papers")
