"""Checks that the libraries compute the same thing, and then races them."""

import os
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial

from benchmarks.catalogue import Rival
from benchmarks.peer import Peer, Unavailable
from pairsmith.cli._output import note
from pairsmith.errors import PairsmithError
from pairsmith.harness.library import library_of
from pairsmith.harness.timings import Bench, race, select
from pairsmith.spec.load import load_spec


class Disagreement(PairsmithError):
    exit_status = 1


@dataclass(frozen=True)
class Row:
    curve: str
    operation: str
    ours: Mapping[str, float]  # microseconds by backend, the one that the library picks by itself first
    peers: Mapping[str, float]
    not_compared: tuple[str, ...]  # the peers whose result has no reason to equal ours

    def speed(self, backend: str) -> float:
        """As a multiple of the fastest peer's."""
        return min(self.peers.values()) / self.ours[backend]


def measure(
    curve: str, rivals: Sequence[Rival], operations: Sequence[str], backends: Sequence[str], rounds: int
) -> Iterator[Row]:
    commands = {}
    for rival in rivals:
        try:
            commands[rival] = rival.command(curve)
        except Unavailable as reason:
            note(f"{curve}: skipping {rival.name}: {reason}")
    if not commands:
        return
    library = library_of(load_spec(curve))
    bench = Bench(library)
    chosen = sorted(select(bench.backends, backends, "backend that runs here"), key=bench.default_backend.__ne__)
    with on_one_core(), ExitStack() as stack:
        peers = {}
        for rival, command in commands.items():
            try:
                peers[rival] = stack.enter_context(closing(Peer(command, library.blueprint.curve, bench.samples)))
            except Unavailable as reason:
                note(f"{curve}: skipping {rival.name}: {reason}")
        for operation in bench.operations:
            offering = {rival: peer for rival, peer in peers.items() if operation in peer.operations}
            if offering and (not operations or any(fnmatchcase(operation, pattern) for pattern in operations)):
                yield _row(curve, operation, bench, chosen, offering, rounds)


@contextmanager
def on_one_core() -> Iterator[None]:
    """Cores differ in clock and in neighbours, so this process and the peers that it starts share one."""
    if sys.platform != "linux":
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def _row(curve: str, operation: str, bench: Bench, backends: list[str], peers: dict[Rival, Peer], rounds: int) -> Row:
    results = {bench.run(backend, operation, 2)[1] for backend in backends}
    if len(results) > 1:
        raise Disagreement(f"{curve}: the backends disagree on {operation}")
    not_compared = []
    for rival, peer in peers.items():
        result = peer.run(operation, 2)[1]
        if result not in results:
            if result and rival.must_agree(curve, operation):
                raise Disagreement(f"{curve}: {rival.name} computes another value for {operation}")
            not_compared.append(rival.name)
    ours = {backend: partial(bench.nanoseconds, backend, operation) for backend in backends}
    theirs = {rival.name: partial(peer.nanoseconds, operation) for rival, peer in peers.items()}
    times = race({**ours, **theirs}, rounds)
    return Row(curve, operation, {n: times[n] for n in ours}, {n: times[n] for n in theirs}, tuple(not_compared))
