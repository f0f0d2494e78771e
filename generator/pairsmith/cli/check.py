from typing import TYPE_CHECKING, Any

import click

from pairsmith.cli import _options
from pairsmith.cli._output import note, print_json
from pairsmith.errors import InvalidCurve

if TYPE_CHECKING:
    from pairsmith.spec.model import Spec


@click.command(short_help="Validates a seed, and reports on the curve.")
@_options.one_spec
@click.option("--prove", is_flag=True, help="Prove that p and r are prime.")
@click.option("--min-security", type=click.IntRange(0), metavar="BITS", help="Exit with 1 if the estimate is lower.")
@click.option(
    "--require",
    "required",
    multiple=True,
    type=click.Choice(["subgroup-secure", "g2-strong", "gt-strong"], case_sensitive=False),
    help="Exit with 1 unless the curve is known to be so; may be repeated.",
)
@click.option("--ecm-curves", type=click.IntRange(0), metavar="N", help="The factoring budget.  [default: 40]")
@click.option("--random-seed", type=click.IntRange(0), default=0, metavar="N", help="Seeds the sieve's simulation.")
@_options.as_json
def check(spec: "Spec", min_security: int | None, required: tuple[str, ...], as_json: bool, **effort: Any) -> None:
    """Validates a seed, and reports on the curve's security and fitness."""
    from pairsmith.audit.report import Effort, full_report, invalid_report, unmet_requirements
    from pairsmith.audit.text import render_report
    from pairsmith.search.nearby import suggestions
    from pairsmith.search.results import describe_find

    try:
        report = full_report(spec, Effort(**{k: v for k, v in effort.items() if v is not None}))
        report["unmet"] = unmet_requirements(report, min_security, required)
    except InvalidCurve as error:
        report = invalid_report(error) | {"suggestions": [describe_find(find) for find in suggestions(spec)]}
    if as_json:
        print_json(report)
    else:
        click.echo(render_report(report))
    for requirement in report.get("unmet", ()):
        note(f"not met: {requirement}")
    if not report["valid"] or report["unmet"]:
        raise click.exceptions.Exit(1)
