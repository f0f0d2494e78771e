"""Turns batches into a sequence of passes over rows in the frame: unpacking, sums, kernel calls and packing."""

from collections.abc import Sequence
from dataclasses import dataclass

from pairsmith.backends.lanes.graph import Kind, Row

# Sums of products are formed after this many batches, so that few products wait in the frame at once.
_BATCHES_BETWEEN_SUMS = 7


@dataclass(eq=False)
class Buffer:
    """Consecutive rows in the frame."""

    wide: bool
    rows: int


Place = tuple[Buffer, int]


@dataclass
class Unpack:
    places: dict[Row, Place]


@dataclass
class Sums:
    """Computes `rows` in order from `reads` and constants, and stores some of them."""

    wide: bool
    rows: list[Row]
    reads: dict[Row, Place]
    writes: list[tuple[Row, Place]]


@dataclass
class Batch:
    kind: Kind
    source: Buffer
    result: Buffer


@dataclass
class Pack:
    places: list[Place]  # of each output coefficient


Pass = Unpack | Sums | Batch | Pack


def buffers_of(step: Pass) -> tuple[list[Buffer], list[Buffer]]:
    """What a pass writes, and what it reads."""
    if isinstance(step, Unpack):
        return [buffer for buffer, _ in step.places.values()], []
    if isinstance(step, Sums):
        return [buffer for _, (buffer, _) in step.writes], [buffer for buffer, _ in step.reads.values()]
    return ([step.result], [step.source]) if isinstance(step, Batch) else ([], [buffer for buffer, _ in step.places])


class _Planner:
    def __init__(self, lanes: int) -> None:
        self.lanes = lanes
        self.unpack = Unpack({})
        self.passes: list[Pass] = [self.unpack]
        self.places: dict[Row, Place] = {}
        self.computed_in: dict[Row, Sums] = {}

    def place_of(self, row: Row) -> Place:
        """Asks whichever pass made the row to store it."""
        if row not in self.places:
            self.places[row] = (Buffer(row.wide, 1), 0)
            if row.kind is Kind.INPUT:
                self.unpack.places[row] = self.places[row]
            else:
                self.computed_in[row].writes.append((row, self.places[row]))
        return self.places[row]

    def compute(self, row: Row, sums: Sums) -> None:
        if row.kind is Kind.CONSTANT or self.computed_in.get(row) is sums:
            return
        if row.kind is not Kind.SUM or row in self.computed_in:
            sums.reads[row] = self.place_of(row)
            return
        for source in row.sources:
            self.compute(source, sums)
        self.computed_in[row] = sums
        sums.rows.append(row)

    def gather(self, batches: Sequence[Sequence[Row]]) -> list[Buffer]:
        """Lays out the operands of each batch: all first operands, then all second ones."""
        first = batches[0][0]
        sums, buffers = Sums(first.sources[0].wide, [], {}, []), []
        for batch in batches:
            buffers.append(Buffer(sums.wide, self.lanes * len(first.sources)))
            for lane, row in enumerate(batch):
                for i, source in enumerate(row.sources):
                    self.compute(source, sums)
                    sums.writes.append((source, (buffers[-1], self.lanes * i + lane)))
        self.passes.append(sums)
        return buffers

    def sum_what_is_ready(self, rows: Sequence[Row]) -> None:
        sums = Sums(True, [], {}, [])
        for row in rows:
            if row not in self.computed_in and all(s in self.places or s in self.computed_in for s in row.sources):
                self.compute(row, sums)
        self.passes += [sums] if sums.rows else []

    def layer(self, batches: Sequence[Sequence[Row]], wide_sums: Sequence[Row]) -> None:
        for start in range(0, len(batches), _BATCHES_BETWEEN_SUMS):
            group, kind = batches[start : start + _BATCHES_BETWEEN_SUMS], batches[0][0].kind
            if start and kind is Kind.PRODUCT:
                self.sum_what_is_ready(wide_sums)
            for batch, source in zip(group, self.gather(group), strict=True):
                result = Buffer(kind is Kind.PRODUCT, self.lanes)
                self.passes.append(Batch(kind, source, result))
                self.places.update((row, (result, lane)) for lane, row in enumerate(batch))


def plan_passes(
    rows: Sequence[Row], layers: Sequence[Sequence[Sequence[Row]]], outputs: Sequence[Row], lanes: int
) -> list[Pass]:
    """Every input is read in the first pass and every output written in the last, so they may be the same objects."""
    planner = _Planner(lanes)
    wide_sums = [row for row in rows if row.kind is Kind.SUM and row.wide]
    for batches in layers:
        planner.layer(batches, wide_sums)
    return [*planner.passes, Pack([planner.places[row] for row in outputs])]
