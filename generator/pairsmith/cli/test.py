from pathlib import Path
from typing import TYPE_CHECKING

import click

from pairsmith.cli import _options
from pairsmith.cli._output import note, warn
from pairsmith.errors import PairsmithError

if TYPE_CHECKING:
    from pairsmith.harness.run import Report
    from pairsmith.spec.model import Spec

_FAILURES_SHOWN = 5
_WIDEST_LINE = 400


@click.command()
@_options.many_specs
@_options.modules
@_options.backends
@click.option("--area", "areas", multiple=True, metavar="NAME", help="Test only this area, such as fields or pairings.")
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Also write the results as JUnit XML.")
def test(
    specs: "list[Spec]", modules: tuple[str, ...], backends: tuple[str, ...], areas: tuple[str, ...], junit: Path | None
) -> None:
    """Generates, compiles and compares with Sage, on every backend that this CPU can run.

    CC, CFLAGS, CXX and CXXFLAGS choose the compilers. The harness needs Catch2, version 2 or 3.
    """
    from pairsmith.harness.junit import junit_xml

    reports: list[Report] = []
    for spec in specs:
        reports.append(_test_one(spec.with_modules(modules), areas, backends))
        _show(reports[-1])
    if junit:
        junit.parent.mkdir(parents=True, exist_ok=True)
        junit.write_bytes(junit_xml(reports))
    if any(report.failures for report in reports):
        raise click.exceptions.Exit(1)


def _test_one(spec: "Spec", areas: tuple[str, ...], backends: tuple[str, ...]) -> "Report":
    """An invalid curve or a library that does not compile is a failed test, and the other curves still run."""
    from pairsmith.harness.library import library_of
    from pairsmith.harness.run import Report, Result, run_harness

    name = spec.name or "curve"
    note(f"{name}: generating, compiling and comparing with Sage")
    try:
        library = library_of(spec)
        warn(library.blueprint.warnings)
        return run_harness(library, areas=areas, backends=backends)
    except PairsmithError as error:
        if error.exit_status != 1:
            raise
        return Report(name, (Result("build", failure=str(error)),))


def _show(report: "Report") -> None:
    for result in report.failures[:_FAILURES_SHOWN]:
        lines = f"{result.name}: {result.failure}".splitlines()
        note("\n".join(line if len(line) <= _WIDEST_LINE else f"{line[:_WIDEST_LINE]}..." for line in lines))
    if report.failures:
        click.echo(f"{report.curve}: FAILED in {', '.join(result.name for result in report.failures)}")
    else:
        click.echo(f"{report.curve}: passed {report.comparisons} checks on {', '.join(report.backends)}")
