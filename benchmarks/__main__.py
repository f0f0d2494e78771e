from dataclasses import asdict
from pathlib import Path

import click

from benchmarks.catalogue import CURVES, RIVALS
from benchmarks.measure import Row, measure
from benchmarks.peer import Unavailable
from benchmarks.report import LEGEND, table, write_page
from pairsmith.cli import _options
from pairsmith.cli._output import note, print_json, print_table
from pairsmith.errors import PairsmithError

_PAGE = Path(__file__).parent.parent / "docs" / "performance.md"


@click.command()
@click.argument("curves", nargs=-1, type=click.Choice(CURVES), metavar="[CURVE]...")
@click.option("--operation", "operations", multiple=True, metavar="PATTERN", help="Such as pairing or 'g1_*'.")
@_options.backends
@click.option("--peer", "peers", multiple=True, type=click.Choice([rival.name for rival in RIVALS]))
@click.option("--rounds", type=click.IntRange(1), default=21, show_default=True, help="Samples behind each median.")
@_options.as_json
@click.option("--write", is_flag=True, help="Replace the tables and the chart of docs/performance.md.")
def main(
    curves: tuple[str, ...],
    operations: tuple[str, ...],
    backends: tuple[str, ...],
    peers: tuple[str, ...],
    rounds: int,
    as_json: bool,
    write: bool,
) -> None:
    """Times generated libraries beside other libraries. With no options, it times all that they have in common."""
    rows: list[Row] = []
    try:
        for curve in curves or CURVES:
            rivals = [rival for rival in RIVALS if curve in rival.curves and (rival.name in peers or not peers)]
            measured = list(measure(curve, rivals, operations, backends, rounds))
            rows += measured
            if measured and not as_json:
                header, cells = table(measured)
                print_table(header, cells, "<" + ">" * (len(header) - 1))
                click.echo()
        if write and rows:
            write_page(_PAGE, rows)
    except (PairsmithError, Unavailable, OSError) as error:
        raise click.ClickException(str(error)) from None
    if as_json:
        print_json([asdict(row) for row in rows])
    note(LEGEND if rows else "Nothing was measured: no peer that is available has the chosen operations.")


main(prog_name="python -m benchmarks")
