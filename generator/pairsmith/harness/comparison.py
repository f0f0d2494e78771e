"""Sizes, operation counts and timings of several curves, side by side."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from functools import partial

from pairsmith.curve.derive import derive_curve
from pairsmith.curve.hard_part import derive_hard_part
from pairsmith.curve.model import Curve
from pairsmith.curve.supersingular import derive_supersingular
from pairsmith.emit.supersingular import supersingular_counts
from pairsmith.formulas.pairing import PairingCode, PairingCounts
from pairsmith.harness.library import library_of
from pairsmith.harness.timings import Bench, race
from pairsmith.integers import words_for
from pairsmith.spec.model import Spec

TIMED_OPERATIONS = ("miller_loop", "final_exp", "pairing")
_UNIT_WORDS = 8


@dataclass(frozen=True)
class Entry:
    curve: Curve
    counts: PairingCounts
    security_bits: float | None = None
    microseconds: Mapping[str, float] | None = None


def count_operations(spec: Spec) -> Entry:
    if spec.in_characteristic_3:
        supersingular = derive_supersingular(spec).curve
        return Entry(supersingular, supersingular_counts(supersingular))
    curve = derive_curve(spec)
    return Entry(curve, PairingCode(curve, derive_hard_part(spec, curve)).counts())


def normalised(counts: PairingCounts, p_bits: int) -> PairingCounts:
    """In multiplications of 512 bits, where one of w words with its reduction takes 2 w^2 + w word products."""
    words = words_for(p_bits)
    ratio = (2 * words**2 + words) / (2 * _UNIT_WORDS**2 + _UNIT_WORDS)
    return PairingCounts(*(round(count * ratio) for count in astuple(counts)))


def time_pairings(specs: Sequence[Spec], rounds: int) -> list[dict[str, float]]:
    """Microseconds on each curve's fastest backend. All curves take turns, so the ratios between them hold."""
    benches = [Bench(library_of(spec)) for spec in specs]
    timers = {
        (index, backend, operation): partial(bench.nanoseconds, backend, operation)
        for index, bench in enumerate(benches)
        for backend in bench.backends
        for operation in TIMED_OPERATIONS
    }
    times = race(timers, rounds)
    fastest = (min(bench.backends, key=lambda backend: times[i, backend, "pairing"]) for i, bench in enumerate(benches))
    return [{op: times[i, backend, op] for op in TIMED_OPERATIONS} for i, backend in enumerate(fastest)]
