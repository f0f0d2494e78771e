"""Turns batches into passes over rows in the frame: unpacking, sums, carries, kernel calls and packing."""

from collections.abc import Sequence
from dataclasses import dataclass

from pairsmith.backends.lanes.batches import all_rows, plan_layers
from pairsmith.backends.lanes.graph import Kind, Row


@dataclass(eq=False)
class Buffer:
    """Consecutive rows in the frame."""

    wide: bool
    rows: int


Place = tuple[Buffer, int]


@dataclass
class Unpack:
    """Fills a buffer from consecutive coefficients of a parameter."""

    parameter: int
    index: int
    buffer: Buffer


@dataclass
class Sums:
    """Computes `rows` in order from `reads` and constants, and stores some of them."""

    wide: bool
    rows: list[Row]
    reads: dict[Row, Place]
    writes: list[tuple[Row, Place]]


@dataclass
class Carry:
    """Makes the digits of rows small, in place."""

    buffer: Buffer


@dataclass
class Batch:
    kind: Kind
    has_spare_bit: bool
    operands: list[Place]  # where a kernel's pointers point
    result: Buffer


@dataclass
class Pack:
    """Copies consecutive results to consecutive coefficients of a parameter."""

    parameter: int
    index: int
    source: Place
    count: int


Pass = Unpack | Sums | Carry | Batch | Pack


def buffers_of(step: Pass) -> tuple[list[Buffer], list[Buffer]]:
    """What a pass writes, and what it reads."""
    if isinstance(step, Unpack):
        return [step.buffer], []
    if isinstance(step, Carry):
        return [], [step.buffer]
    if isinstance(step, Sums):
        return [buffer for _, (buffer, _) in step.writes], [buffer for buffer, _ in step.reads.values()]
    if isinstance(step, Batch):
        return [step.result], [buffer for buffer, _ in step.operands]
    return [], [step.source[0]]


class _Planner:
    def __init__(self, lanes: int, between_sums: int) -> None:
        self.lanes, self.between_sums = lanes, between_sums
        self.passes: list[Pass] = []
        self.places: dict[Row, Place] = {}
        self.computed_in: dict[Row, Sums] = {}

    def unpack(self, inputs: Sequence[Row]) -> None:
        run = None
        for row in sorted(inputs, key=lambda row: (row.wide, row.argument)):
            if not run or (run.buffer.wide, (run.parameter, run.index + run.buffer.rows)) != (row.wide, row.argument):
                run = Unpack(*row.argument, Buffer(row.wide, 0))
                self.passes.append(run)
            self.places[row] = (run.buffer, run.buffer.rows)
            run.buffer.rows += 1

    def pack(self, outputs: Sequence[Row], arguments: Sequence[tuple[int, int]]) -> None:
        run = None
        for row, (parameter, index) in zip(outputs, arguments, strict=True):
            place = self.places[row]
            if not run or (run.parameter, (run.source[0], run.source[1] + run.count)) != (parameter, place):
                run = Pack(parameter, index, place, 0)
                self.passes.append(run)
            run.count += 1

    def place_of(self, row: Row) -> Place:
        """Asks the pass that made a sum to store it."""
        if row not in self.places:
            self.places[row] = (Buffer(row.wide, 1), 0)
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

    def carry(self, needed: Sequence[Row]) -> None:
        """Makes the carried rows that these sums wait for."""
        seen, pending, due = set(needed), list(needed), []
        while pending:
            row = pending.pop()
            if row.kind is Kind.CARRY and row not in self.places:
                due.append(row)
            elif row.kind is Kind.SUM and row not in self.computed_in:
                pending += (source for source in dict.fromkeys(row.sources) if source not in seen)
                seen.update(row.sources)
        if due:
            self.carry([row.sources[0] for row in due])
        # One of them may have been needed for another.
        if due := sorted({row for row in due if row not in self.places}, key=lambda row: row.order):
            sums, buffer = Sums(due[0].wide, [], {}, []), Buffer(due[0].wide, len(due))
            for i, row in enumerate(due):
                self.compute(row.sources[0], sums)
                sums.writes.append((row.sources[0], (buffer, i)))
                self.places[row] = (buffer, i)
            self.passes += [sums, Carry(buffer)]

    def gather(self, batches: Sequence[Sequence[Row]]) -> list[list[Place]]:
        """Lays out the operands of each batch: all first ones, then all second ones. A lone row needs no copy."""
        first = batches[0][0]
        self.carry([source for batch in batches for row in batch for source in row.sources])
        sums, operands = Sums(first.sources[0].wide, [], {}, []), []
        for batch in batches:
            if self.lanes == 1:
                operands.append([self.in_place(source, sums) for source in batch[0].sources])
                continue
            buffer = Buffer(sums.wide, self.lanes * len(first.sources))
            operands.append([(buffer, 0)])
            for lane, row in enumerate(batch):
                for i, source in enumerate(row.sources):
                    self.compute(source, sums)
                    sums.writes.append((source, (buffer, self.lanes * i + lane)))
        self.passes += [sums] if sums.writes else []
        return operands

    def in_place(self, row: Row, sums: Sums) -> Place:
        if row not in self.places and row not in self.computed_in:
            self.compute(row, sums)
            self.computed_in[row] = sums
        return self.place_of(row)

    def sum_what_is_ready(self, rows: Sequence[Row]) -> None:
        sums = Sums(True, [], {}, [])
        for row in rows:
            if row not in self.computed_in and all(s in self.places or s in self.computed_in for s in row.sources):
                self.compute(row, sums)
        self.passes += [sums] if sums.rows else []

    def layer(self, batches: Sequence[Sequence[Row]], wide_sums: Sequence[Row]) -> None:
        for start in range(0, len(batches), self.between_sums):
            group, kind = batches[start : start + self.between_sums], batches[0][0].kind
            if start and kind is Kind.PRODUCT:
                self.sum_what_is_ready(wide_sums)
            for batch, operands in zip(group, self.gather(group), strict=True):
                result = Buffer(kind is Kind.PRODUCT, self.lanes)
                self.passes.append(Batch(kind, all(row.has_spare_bit for row in batch), operands, result))
                self.places.update((row, (result, lane)) for lane, row in enumerate(batch))


def plan_passes(
    outputs: Sequence[Row], arguments: Sequence[tuple[int, int]], lanes: int, between_sums: int
) -> tuple[list[Pass], int]:
    """The passes, and how many dependent layers of batches they have.

    A batch has `lanes` rows. Products are summed after `between_sums` batches, so that few wait in the frame at once.
    Every input is read first and every output written last, so they may be the same objects.
    """
    rows, planner = all_rows(outputs), _Planner(lanes, between_sums)
    planner.unpack([row for row in rows if row.kind is Kind.INPUT])
    wide_sums = [row for row in rows if row.kind is Kind.SUM and row.wide]
    layers = plan_layers(rows, outputs, lanes)
    for batches in layers:
        planner.layer(batches, wide_sums)
    planner.pack(outputs, arguments)
    return planner.passes, len(layers)
