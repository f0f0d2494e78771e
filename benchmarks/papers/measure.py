"""Our side of a comparison. Its curves take turns in every row."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from benchmarks.papers.published import Comparison, Operation, Steps, label_of, spec_of
from pairsmith.cli._output import note
from pairsmith.harness.library import library_of
from pairsmith.harness.protocols import measure_protocols
from pairsmith.harness.timings import Bench, race


@dataclass(frozen=True)
class Results:
    microseconds: Mapping[str, Mapping[str, float]]  # by row and curve
    bytes: Mapping[str, Mapping[str, int]]  # likewise
    field_bits: Mapping[str, int]
    backends: Mapping[str, str]  # the one that each library picks


def measure(comparison: Comparison, rounds: int) -> Results:
    libraries, benches = {}, {}
    for curve in comparison.curves:
        note(f"{curve}: generating and compiling")
        libraries[curve] = library_of(spec_of(curve))
        benches[curve] = Bench(libraries[curve])

    note("timing")
    protocols = {row.protocol for row in (*comparison.times, *comparison.sizes) if not isinstance(row, Operation)}
    reports = dict(zip(libraries, measure_protocols(list(libraries.values()), rounds, sorted(protocols)), strict=True))

    def time(row: Operation | Steps) -> dict[str, float]:
        if isinstance(row, Steps):
            return {c: sum(reports[c][row.protocol].microseconds[step] for step in row.steps) for c in libraries}
        timers = {
            c: partial(b.nanoseconds, row.backend or b.default_backend, row.operation) for c, b in benches.items()
        }
        return race(timers, rounds)

    return Results(
        {label_of(row): time(row) for row in comparison.times},
        {row.label: {c: reports[c][row.protocol].bytes[row.item] for c in libraries} for row in comparison.sizes},
        {curve: library.blueprint.curve.p.bit_length() for curve, library in libraries.items()},
        {curve: bench.default_backend for curve, bench in benches.items()},
    )
