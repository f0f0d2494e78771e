from typing import TYPE_CHECKING

import click

from pairsmith.cli import _options
from pairsmith.cli._output import note, print_json, print_table

if TYPE_CHECKING:
    from pairsmith.spec.model import Spec


@click.command()
@_options.many_specs
@_options.modules
@_options.backends
@click.option(
    "--operation", "operations", multiple=True, metavar="PATTERN", help="Time only these, such as pairing or 'g1_*'."
)
@_options.rounds
@_options.as_json
def bench(
    specs: "list[Spec]",
    modules: tuple[str, ...],
    backends: tuple[str, ...],
    operations: tuple[str, ...],
    rounds: int,
    as_json: bool,
) -> None:
    """Times the public operations, in microseconds of thread CPU time."""
    from pairsmith.harness.library import library_of
    from pairsmith.harness.timings import time_operations

    results = []
    for spec in specs:
        note(f"{spec.name or 'curve'}: generating, compiling and timing")
        library = library_of(spec.with_modules(modules))
        timings = time_operations(library, operations, backends, rounds)
        results.append({"name": library.name, "microseconds": timings})
        if not as_json:
            columns = list(timings.values())
            rows = [[operation, *(f"{column[operation]:.2f}" for column in columns)] for operation in columns[0]]
            print_table([f"{library.name} (us)", *timings], rows, "<" + ">" * len(columns))
    if as_json:
        print_json(results)
