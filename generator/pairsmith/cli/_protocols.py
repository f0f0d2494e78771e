"""What `compare --protocols` prints."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pairsmith.cli._output import note, print_json, print_table
from pairsmith.cli._plot import draw

if TYPE_CHECKING:
    from pairsmith.spec.model import Spec


def compare_protocols(specs: "Sequence[Spec]", rounds: int, plot: Path | None, as_json: bool) -> None:
    from pairsmith.harness.library import library_of
    from pairsmith.harness.protocols import PROTOCOLS, measure_protocols

    note("generating, compiling and timing")
    libraries = [library_of(spec) for spec in specs]
    names, results = [library.name for library in libraries], measure_protocols(libraries, rounds)
    records: list[dict[str, Any]] = [
        {protocol: {"microseconds": report.microseconds, "bytes": report.bytes} for protocol, report in result.items()}
        for result in results
    ]
    if as_json:
        print_json([{"name": name, "protocols": record} for name, record in zip(names, records, strict=True)])
    else:
        for unit, digits in (("microseconds", 1), ("bytes", 0)):
            rows = [
                [protocol, what, *(f"{record[protocol][unit][what]:.{digits}f}" for record in records)]
                for protocol in PROTOCOLS
                for what in records[0][protocol][unit]
            ]
            print_table(["protocol", unit, *names], rows, "<<" + ">" * len(names))
            click.echo()
    if plot:
        totals = {
            f"{protocol}, microseconds": {"all steps": [sum(r[protocol].microseconds.values()) for r in results]}
            for protocol in PROTOCOLS
        }
        draw(plot, names, totals)
