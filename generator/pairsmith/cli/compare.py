from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from pairsmith.cli import _options
from pairsmith.cli._output import note, print_json, print_table
from pairsmith.cli._plot import Panel, check_plot_file, draw
from pairsmith.cli._protocols import compare_protocols

if TYPE_CHECKING:
    from pairsmith.curve.model import Curve
    from pairsmith.harness.comparison import Entry
    from pairsmith.spec.model import Spec

_SIZES = {"k": "k", "p_bits": "p", "r_bits": "r", "field_size_bits": "p^k", "twist_degree": "twist"}
_COUNTS = {"miller_loop": "Miller", "easy_part": "easy", "hard_part": "hard", "total": "total"}
_TIMES = {"miller_loop": "Miller us", "final_exp": "final us", "pairing": "pairing us"}


@click.command(short_help="Compares curves side by side.")
@_options.many_specs
@click.option("--normalise", "--normalize", is_flag=True, help="Count in multiplications of 512 bits.")
@click.option("--security/--no-security", default=True, help="Estimate security, which takes seconds for each curve.")
@click.option("--timings/--no-timings", default=True, help="Generate, compile and time each curve.")
@_options.rounds
@click.option(
    "--plot", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE", help="Also draw FILE, as SVG or PNG."
)
@click.option("--protocols", is_flag=True, help="Time the example protocols, and give the sizes of what they send.")
@_options.as_json
def compare(
    specs: "list[Spec]",
    normalise: bool,
    security: bool,
    timings: bool,
    rounds: int,
    plot: Path | None,
    protocols: bool,
    as_json: bool,
) -> None:
    """Shows sizes, security, operation counts and timings side by side."""
    from pairsmith.harness.comparison import count_operations, normalised, time_pairings

    if plot:
        check_plot_file(plot)
    if protocols:
        compare_protocols(specs, rounds, plot, as_json)
        return
    entries = [count_operations(spec) for spec in specs]
    if normalise:
        entries = [replace(entry, counts=normalised(entry.counts, entry.curve.p.bit_length())) for entry in entries]
    if security:
        entries = [replace(entry, security_bits=_security_bits(entry.curve)) for entry in entries]
    if timings:
        note("generating, compiling and timing; --no-timings skips this")
        times = time_pairings(specs, rounds)
        entries = [replace(entry, microseconds=time) for entry, time in zip(entries, times, strict=True)]

    records = [_record(entry, normalise) for entry in entries]
    unit = "multiplications of 512 bits" if normalise else "multiplications in GF(p)"
    if as_json:
        print_json(records)
    else:
        header = [
            "curve",
            *_SIZES.values(),
            *["security"] * security,
            *_COUNTS.values(),
            *list(_TIMES.values()) * timings,
        ]
        print_table(header, [_row(record) for record in records], "<" + ">" * (len(header) - 1))
        click.echo(f"\nSizes{' and security' * security} are in bits, and counts in {unit}.")
    if plot:
        draw(plot, [entry.curve.name for entry in entries], _panels(entries, unit))


def _security_bits(curve: "Curve") -> float:
    from pairsmith.audit.security import describe_security

    note(f"{curve.name}: estimating security; --no-security skips this")
    return float(describe_security(curve, ecm_curves=0, random_seed=0)["bits"])


def _record(entry: "Entry", normalise: bool) -> dict[str, Any]:
    curve = entry.curve
    return {
        "name": curve.name,
        "k": curve.k,
        "p_bits": curve.p.bit_length(),
        "r_bits": curve.r.bit_length(),
        "field_size_bits": (curve.p**curve.k).bit_length(),
        "twist_degree": curve.twist.degree,
        "security_bits": entry.security_bits,
        "normalised": normalise,
        "multiplications": {**asdict(entry.counts), "total": entry.counts.total},
        "microseconds": entry.microseconds,
    }


def _row(record: dict[str, Any]) -> list[str]:
    security = [] if record["security_bits"] is None else [f"{record['security_bits']:.0f}"]
    times = [f"{record['microseconds'][key]:.1f}" for key in _TIMES] if record["microseconds"] else []
    counts = [str(record["multiplications"][key]) for key in _COUNTS]
    return [record["name"], *(str(record[key]) for key in _SIZES), *security, *counts, *times]


def _panels(entries: "list[Entry]", unit: str) -> dict[str, Panel]:
    lengths: dict[str, list[tuple[float, float]]] = {
        unit: [(entry.counts.miller_loop, entry.counts.final_exponentiation) for entry in entries],
        "microseconds": [(t["miller_loop"], t["final_exp"]) for entry in entries if (t := entry.microseconds)],
    }
    parts = ("Miller loop", "final exponentiation")
    return {unit: dict(zip(parts, zip(*pairs, strict=True), strict=True)) for unit, pairs in lengths.items() if pairs}
