"""Times a library's public operations: thread CPU time, short samples taken in turn, medians."""

import json
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from typing import TypeVar

from pairsmith.curve.model import Curve
from pairsmith.errors import PairsmithError
from pairsmith.harness.build import build_shim
from pairsmith.harness.cache import cached, digest
from pairsmith.harness.library import Library
from pairsmith.harness.plain import plain
from pairsmith.harness.shim import Shim
from pairsmith.harness.toolchain import Toolchain
from pairsmith.integers import byte_length
from pairsmith.reference.records import number

SAMPLES = 8  # SHIM_SAMPLES in runtime/shim/timer.h
_NANOSECONDS_PER_TURN = 2_000_000
_Key = TypeVar("_Key", bound=Hashable)

# Makes so many calls, and returns the nanoseconds that they took.
Timer = Callable[[int], int]


@dataclass(frozen=True)
class Sample:
    """Random inputs. A point is its affine x and y, with coefficients big-endian and lowest first."""

    scalar: bytes
    g1: bytes
    g2: bytes


class Bench:
    """A compiled library with its samples loaded."""

    def __init__(self, library: Library, toolchain: Toolchain | None = None) -> None:
        curve = library.blueprint.curve
        self.shim = Shim(build_shim(library, toolchain or Toolchain()))
        self.default_backend = self.shim.text(f"{library.name}_backend")
        self.backends = self.shim.backends()
        self.operations = [
            name[5:] for name in self.shim.operations if name.startswith("time_") and name[5:] != "setup"
        ]
        self.samples = _samples(curve)
        one = (1).to_bytes(byte_length(curve.p), "big")
        g2_one = one.ljust(len(one) * curve.g2.degree, b"\0")
        self.shim.run("time_setup", *(part for s in self.samples for part in (s.scalar, s.g1 + one, s.g2 + g2_one)))

    def run(self, backend: str, operation: str, count: int) -> tuple[int, bytes]:
        """The nanoseconds that so many calls take, and the result of the last."""
        self.shim.force_backend(backend)
        elapsed, *result = self.shim.run(f"time_{operation}", number(count))
        return int.from_bytes(elapsed, "big"), b"".join(result)

    def nanoseconds(self, backend: str, operation: str, count: int) -> int:
        return self.run(backend, operation, count)[0]


def time_operations(
    library: Library, operations: Sequence[str] = (), backends: Sequence[str] = (), rounds: int = 15
) -> dict[str, dict[str, float]]:
    """Microseconds by backend and operation. `operations` are shell patterns; none means all, as for `backends`."""
    bench = Bench(library)
    chosen = select(bench.backends, backends, "backend that runs here")
    timings: dict[str, dict[str, float]] = {backend: {} for backend in chosen}
    for operation in select(bench.operations, operations, "operation"):
        timers = {backend: partial(bench.nanoseconds, backend, operation) for backend in chosen}
        for backend, microseconds in race(timers, rounds).items():
            timings[backend][operation] = microseconds
    return timings


def race(timers: Mapping[_Key, Timer], rounds: int) -> dict[_Key, float]:
    """The median microseconds per call of each. They take turns, so that all see the same state of the machine."""
    counts = {key: _calls_per_turn(timer) for key, timer in timers.items()}
    turns = [{key: timer(counts[key]) / counts[key] for key, timer in timers.items()} for _ in range(rounds)]
    return {key: median(turn[key] for turn in turns) / 1000 for key in timers}


def select(names: Sequence[str], patterns: Sequence[str], what: str) -> list[str]:
    for pattern in patterns:
        if not any(fnmatchcase(name, pattern) for name in names):
            raise PairsmithError(f"no {what} matches {pattern!r}", way_out=f"Choose from: {', '.join(names)}.")
    return [name for name in names if not patterns or any(fnmatchcase(name, pattern) for pattern in patterns)]


def _calls_per_turn(timer: Timer) -> int:
    """Enough for a turn to dwarf the clock's cost and, unless one call is slow, to visit every sample."""
    count = 1
    while (elapsed := timer(count)) < _NANOSECONDS_PER_TURN // 8:
        count *= 8
    count = max(1, _NANOSECONDS_PER_TURN * count // elapsed)
    return -(-count // SAMPLES) * SAMPLES if count > 1 else 1


def _samples(curve: Curve) -> list[Sample]:
    def write(folder: Path) -> None:
        from pairsmith.reference.choice import oracle_for
        from pairsmith.reference.encodings import encode_integers  # Sage takes a second to import

        oracle, random, rows = oracle_for(curve), Random("samples"), []
        for _ in range(SAMPLES):
            points = [group.coordinates(group.random_member(random)) or ((), ()) for group in (oracle.g1, oracle.g2)]
            scalar = encode_integers([random.randrange(curve.r)], curve.r)
            rows.append([scalar, *(encode_integers(x + y, curve.p) for x, y in points)])
        (folder / "samples.json").write_text(json.dumps(plain(rows)))

    folder = cached("samples", digest(json.dumps(plain(curve)), Path(__file__).read_bytes()), write)
    return [Sample(*map(bytes.fromhex, row)) for row in json.loads((folder / "samples.json").read_text())]
