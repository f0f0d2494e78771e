from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pairsmith.cli import _options
from pairsmith.cli._output import note, print_table, warn
from pairsmith.errors import PairsmithError

if TYPE_CHECKING:
    from pairsmith.harness.run import Report
    from pairsmith.harness.stack import Peaks
    from pairsmith.spec.model import Spec

_FAILURES_SHOWN = 5
_WIDEST_LINE = 400


@click.command(short_help="Compares a generated library with Sage.")
@_options.many_specs
@_options.modules
@_options.backends
@click.option("--area", "areas", multiple=True, metavar="NAME", help="Test only this area, such as fields or pairings.")
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Also write the results as JUnit XML.")
@click.option("--constant-time", is_flag=True, help="Also look for branches and addresses that depend on secrets.")
@click.option("--sanitize", is_flag=True, help="Also compare under the sanitizers, with the proved bounds asserted.")
@click.option("--stack", is_flag=True, help="Also print the stack that each call takes, and check the header's bound.")
def test(
    specs: "list[Spec]",
    modules: tuple[str, ...],
    backends: tuple[str, ...],
    areas: tuple[str, ...],
    junit: Path | None,
    **extras: bool,
) -> None:
    """Generates, compiles and compares with Sage, on every backend that this CPU can run.

    CC, CFLAGS, CXX and CXXFLAGS choose the compilers. The harness needs Catch2, version 2 or 3, and
    --constant-time needs Valgrind.
    """
    from pairsmith.harness.junit import junit_xml

    reports: list[Report] = []
    for spec in specs:
        for topic, report in _test_one(spec.with_modules(modules), areas, backends, extras):
            reports.append(report)
            _show(topic, report)
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(junit_xml(reports))
    if any(report.failures for report in reports):
        raise click.exceptions.Exit(1)


def _test_one(
    spec: "Spec", areas: tuple[str, ...], backends: tuple[str, ...], extras: Mapping[str, bool]
) -> "Iterator[tuple[str, Report]]":
    """An invalid curve or a library that does not compile is a failed test, and the other curves still run."""
    from pairsmith.harness.constant_time import check_constant_time
    from pairsmith.harness.library import library_of
    from pairsmith.harness.replay import check_sanitized
    from pairsmith.harness.run import Report, Result, run_harness
    from pairsmith.harness.stack import measure_peaks, stack_report
    from pairsmith.harness.toolchain import Toolchain

    name = spec.name or "curve"
    note(f"{name}: generating, compiling and comparing with Sage")
    try:
        library = library_of(spec)
        warn(library.blueprint.warnings)
        yield "checks", run_harness(library, areas=areas, backends=backends)
        if extras["constant_time"]:
            note(f"{name}: running under Valgrind, and reading the assembly")
            yield "constant-time checks", check_constant_time(library, Toolchain(), backends)
        if extras["sanitize"]:
            note(f"{name}: compiling and comparing with the sanitizers on")
            yield "sanitized checks", check_sanitized(library, Toolchain(), areas, backends)
        if extras["stack"]:
            peaks = measure_peaks(library, Toolchain(), backends)
            _show_stack(peaks)
            yield "stack checks", stack_report(library, peaks)
    except PairsmithError as error:
        if error.exit_status != 1:
            raise
        yield "checks", Report(name, (Result("build", failure=str(error)),))


def _show_stack(peaks: "Peaks") -> None:
    columns = list(peaks.values())
    rows = [[function, *(str(column[function]) for column in columns)] for function in columns[0]]
    print_table(["stack bytes", *peaks], rows, "<" + ">" * len(columns))


def _show(topic: str, report: "Report") -> None:
    for result in report.failures[:_FAILURES_SHOWN]:
        lines = f"{result.name}: {result.failure}".splitlines()
        note("\n".join(line if len(line) <= _WIDEST_LINE else f"{line[:_WIDEST_LINE]}..." for line in lines))
    if report.failures:
        click.echo(f"{report.curve}: FAILED in {', '.join(result.name for result in report.failures)}")
    else:
        click.echo(f"{report.curve}: passed {report.comparisons} {topic} on {', '.join(report.backends)}")
