"""Runs a job's units and takes their results in order, so that the output never depends on timing."""

import gc
import time
from collections import deque
from collections.abc import Generator
from dataclasses import dataclass
from itertools import islice

from pairsmith.search.checkpoint import Checkpoint, State
from pairsmith.search.model import Find, Job, Position, Unit
from pairsmith.search.workers import Pending, Workers

_SECONDS_BETWEEN_SAVES = 1.0
# The threads that talk to workers make most of the garbage, and sagemath.py keeps them from collecting it.
_SECONDS_BETWEEN_COLLECTIONS = 60.0


@dataclass(frozen=True)
class Progress:
    stage: int
    done: int  # candidates, those of earlier runs included
    total: int
    seconds_left: float


def run_search(
    job: Job, workers: Workers, checkpoint: Checkpoint | None = None
) -> Generator[Find | Progress, None, None]:
    """The finds in the search's order, a checkpoint's first, with a report after each unit. Close it to stop early."""
    state = checkpoint.load() if checkpoint else State(Position())
    if checkpoint:
        checkpoint.save(state)  # so that a file that cannot be written shows before any work
    yield from filter(job.covers, state.finds)

    total, left = job.size(Position()), job.size(state.position)
    units, done_now = job.units(state.position), 0
    in_flight: deque[tuple[Unit, Pending]] = deque()
    started = saved = collected = time.monotonic()
    window = workers.window()
    try:
        while True:
            in_flight += ((u, workers.submit(job, u)) for u in islice(units, max(0, window - len(in_flight))))
            if not in_flight:
                return
            unit, pending = in_flight.popleft()
            finds = pending()
            state = State(Position(unit.stage, unit.stop), state.finds + tuple(finds))
            now, done_now, left = time.monotonic(), done_now + unit.size, left - unit.size
            if now - saved >= _SECONDS_BETWEEN_SAVES:
                saved, window = now, workers.window()
                if checkpoint:
                    checkpoint.save(state)
            if now - collected >= _SECONDS_BETWEEN_COLLECTIONS:
                collected = now
                gc.collect()
            yield from filter(job.covers, finds)
            yield Progress(unit.stage, total - left, total, (now - started) * (min(left, done_now << 64) / done_now))
    finally:
        if checkpoint:
            checkpoint.save(state)
