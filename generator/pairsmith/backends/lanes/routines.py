"""Whole routines on lanes, and the choice of the routines that are faster there."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from pairsmith.backends.assembly import Assembly, Subroutine
from pairsmith.backends.frame import PAGE_BYTES
from pairsmith.backends.lanes.digits import Constants, Target
from pairsmith.backends.lanes.graph import Graph, Kind, Row
from pairsmith.backends.lanes.kernels import BatchKernel, Quotient, record_kernel, vectors_for
from pairsmith.backends.lanes.passes import Batch, Buffer, Pack, Pass, Place, Sums, Unpack, buffers_of, plan_passes
from pairsmith.backends.lanes.rows import combination, constant_row, pack, row_vectors, unpack
from pairsmith.backends.lanes.vectors import Allocator, Vector
from pairsmith.ir.bounds import BoundError
from pairsmith.ir.count import Counts, Prices, count_nodes
from pairsmith.ir.function import Routine
from pairsmith.ir.layout import Layout
from pairsmith.ir.repeat import side_by_side

# Kernels change rdi, rsi and the vector registers; loops count in rax, and find constant rows from rbx.
_PARAMETERS = ("r10", "r11", "rdx", "rcx", "r8", "r9")
_SMALLEST_LIMBS = 4
ITEMS_AT_ONCE = (2, 4)
# Several items at once must take at most this share of their time apart. Long routines fill their lanes anyway.
_GAIN_AT_ONCE, _MOST_BATCHES_AT_ONCE = 0.93, 32
# The cycles for which a layer of batches waits on the one before, and a reduction on each digit's carry.
_LAYER_LATENCY, _CARRY_LATENCY = 35, 4


@dataclass(frozen=True)
class _Compiled:
    subroutine: Subroutine
    kernels: set[BatchKernel]
    cycles: float


class _Backend:
    def __init__(self, target: type[Target], layout: Layout, degree: int) -> None:
        self.target_type, self.layout = target, layout
        self.digits = target.choose_digits(layout, degree)
        self.constants = Constants(f"{target.name}_constant")
        self.size = target.registers.size
        self.kernels = {kernel: self._kernel(kernel) for kernel in BatchKernel if self._has(kernel)}
        self.unpacking = {wide: self._lines(partial(unpack, wide=wide)) for wide in (False, True)}
        self.packing = self._lines(pack)

    def _lines(self, record: Callable[[Target], None]) -> list[str]:
        target = self.target()
        record(target)
        allocator = Allocator(target.registers, 0).run(target.operations)
        assert not allocator.spill_bytes
        return allocator.lines

    def least_cycles(self, counts: Counts) -> float:
        """What the kernels alone take."""
        batches = (
            (BatchKernel.MULTIPLY, counts.multiplications),
            (BatchKernel.REDUCE_TO_LIMBS, counts.reductions or 1),
        )
        executed = sum(len(self.kernels[kernel].lines) * vectors_for(self.target_type, int(n)) for kernel, n in batches)
        return executed / self.target_type.instructions_per_cycle

    def _has(self, kernel: BatchKernel) -> bool:
        return not (self.target_type.signed and kernel is BatchKernel.MULTIPLY_AND_CARRY)

    def target(self) -> Target:
        return self.target_type(self.digits, self.constants)

    def _kernel(self, kernel: BatchKernel) -> Allocator:
        target = self.target()
        record_kernel(target, kernel)
        return Allocator(target.registers, 8).run(target.operations)

    def kernel_name(self, kernel: BatchKernel) -> str:
        return f"{self.target_type.name}_{kernel.name.lower()}"

    def graph(self, routine: Routine) -> Graph:
        outputs = routine.results
        try:
            graph = Graph(self.target_type, self.digits, outputs, carries=False)
            if not graph.splits or self.target_type.signed:
                return graph
        except BoundError:
            if self.target_type.signed:
                raise
        return Graph(self.target_type, self.digits, outputs, carries=True)


class _Writer:
    """The frame holds spills, and above them the buffers. rbx points at the buffers."""

    def __init__(self, backend: _Backend, routine: Routine, graph: Graph) -> None:
        self.backend, self.routine, self.graph = backend, routine, graph
        self.lines: list[str] = []
        self.executed = 0
        self.spill_bytes = max(kernel.spill_bytes for kernel in backend.kernels.values())
        self.kernels: set[BatchKernel] = set()
        self.offsets: dict[Buffer, int] = {}
        self.buffer_bytes = 0

    def row_bytes(self, wide: bool) -> int:
        return self.backend.size * vectors_for(self.backend.target_type, self.backend.digits.count * (1 + wide))

    def place_buffers(self, passes: Sequence[Pass]) -> None:
        last_use = {buffer: i for i, step in enumerate(passes) for buffers in buffers_of(step) for buffer in buffers}
        free: dict[int, list[int]] = {}
        for i, step in enumerate(passes):
            written, read = buffers_of(step)
            for buffer in dict.fromkeys(written):
                size = buffer.rows * self.row_bytes(buffer.wide)
                self.offsets[buffer] = free[size].pop() if free.get(size) else self.buffer_bytes
                self.buffer_bytes = max(self.buffer_bytes, self.offsets[buffer] + size)
            for buffer in dict.fromkeys(read):
                if last_use[buffer] == i:
                    free.setdefault(buffer.rows * self.row_bytes(buffer.wide), []).append(self.offsets[buffer])

    def offset(self, place: Place) -> int:
        return self.offsets[place[0]] + place[1] * self.row_bytes(place[0].wide)

    def loop(self, body: Sequence[str], times: int, strides: Mapping[str, int]) -> None:
        advance = [f"add {pointer}, {stride}" for pointer, stride in strides.items()]
        self.lines += [f"mov edi, {times}", "1:", *body, *advance, "dec edi", "jnz 1b"] if times > 1 else body
        self.executed += times * len(body)

    def each_coefficient(self, step: Unpack | Pack, body: Sequence[str], count: int, frame: int, stride: int) -> None:
        """rax moves over a parameter, and rsi over the frame."""
        size = 8 * self.backend.layout.limbs
        self.lines += [f"lea rax, [{_PARAMETERS[step.parameter]} + {size * step.index}]", f"lea rsi, [rbx + {frame}]"]
        self.loop(body, count, {"rax": size, "rsi": stride})

    def unpack(self, step: Unpack) -> None:
        buffer = step.buffer
        body = self.backend.unpacking[buffer.wide]
        self.each_coefficient(step, body, buffer.rows, self.offsets[buffer], self.row_bytes(buffer.wide))

    def pack(self, step: Pack) -> None:
        (buffer, lane), backend = step.source, self.backend
        stride = backend.size * vectors_for(backend.target_type, backend.layout.limbs)
        self.each_coefficient(step, backend.packing, step.count, self.offsets[buffer] + stride * lane, stride)

    def sums(self, step: Sums) -> None:
        """One vector of every row at a time, in a loop that moves rsi over the frame and rax over the constants."""
        target = self.backend.target()
        blocks = row_vectors(target, step.wide)
        values = {row: target.memory(f"[rsi + {self.offset(place)}]") for row, place in step.reads.items()}
        constants: list[int] = []
        constant_offsets: dict[int, int] = {}

        def value(row: Row) -> Vector:
            if row.kind is not Kind.CONSTANT:
                return values[row]
            if row.value not in constant_offsets:
                constant_offsets[row.value] = 8 * len(constants)
                constants.extend(constant_row(target, row.value, step.wide))
            return target.memory(f"[rax + {constant_offsets[row.value]}]")

        stores: dict[Row, list[Place]] = {}
        for row, place in step.writes:
            stores.setdefault(row, []).append(place)
        computed = set(step.rows)
        for row in [*(row for row in stores if row not in computed), *step.rows]:
            if row in computed:
                values[row] = combination(target, row.coefficients, [value(source) for source in row.sources])
            for place in stores.get(row, ()):
                target.store(f"[rsi + {self.offset(place)}]", value(row))
        self.lines += [f"lea rax, [rip + {self.backend.constants.name(constants)}]"] if constants else []
        self.lines.append("mov rsi, rbx")
        allocator = Allocator(target.registers, 0).run(target.operations)
        self.spill_bytes = max(self.spill_bytes, allocator.spill_bytes)
        self.loop(allocator.lines, blocks, dict.fromkeys(["rsi"] + ["rax"] * bool(constants), self.backend.size))

    def batch(self, step: Batch) -> None:
        kernel = {
            Kind.PRODUCT: BatchKernel.MULTIPLY_AND_CARRY if self.graph.carries else BatchKernel.MULTIPLY,
            Kind.REDUCTION: BatchKernel.REDUCE_TO_DIGITS,
            Kind.OUTPUT: BatchKernel.REDUCE_TO_LIMBS,
        }[step.kind]
        self.kernels.add(kernel)
        self.executed += len(self.backend.kernels[kernel].lines)
        self.lines += [f"lea rdi, [rbx + {self.offsets[step.result]}]", f"lea rsi, [rbx + {self.offsets[step.source]}]"]
        self.lines.append(f"call {self.backend.kernel_name(kernel)}")

    def run(self) -> _Compiled:
        target = self.backend.target_type
        arguments = [(i, j) for i, output in enumerate(self.routine.outputs) for j in range(output.shape.size)]
        passes, layers = plan_passes(self.graph.outputs, arguments, target.lanes)
        self.place_buffers(passes)
        for step in passes:
            if isinstance(step, Unpack):
                self.unpack(step)
            elif isinstance(step, Sums):
                self.sums(step)
            elif isinstance(step, Batch):
                self.batch(step)
            else:
                self.pack(step)
        size = self.spill_bytes + self.buffer_bytes
        entry = ["push rbp", ".cfi_def_cfa_offset 16", ".cfi_offset rbp, -16", "mov rbp, rsp"]
        entry += [".cfi_def_cfa_register rbp", "push rbx", ".cfi_offset rbx, -24", "and rsp, -64"]
        entry += [f"sub rsp, {PAGE_BYTES}", "mov [rsp], rax"] * (size // PAGE_BYTES) + [f"sub rsp, {size % PAGE_BYTES}"]
        entry += [f"lea rbx, [rsp + {self.spill_bytes}]", "mov r10, rdi", "mov r11, rsi"]
        leave = ["vzeroupper", "mov rbx, [rbp - 8]", "leave", ".cfi_def_cfa rsp, 8", "ret"]
        reductions = sum(isinstance(step, Batch) and step.kind is not Kind.PRODUCT for step in passes)
        latency = layers * _LAYER_LATENCY + reductions * self.backend.digits.count * _CARRY_LATENCY
        subroutine = Subroutine(self.routine.name, self.routine.summary, (*entry, *self.lines, *leave), size + 96)
        return _Compiled(subroutine, self.kernels, self.executed / target.instructions_per_cycle + latency)


def _backend(target: type[Target], layout: Layout, degree: int) -> _Backend | None:
    if layout.is_canonical or layout.limbs < _SMALLEST_LIMBS:
        return None
    backend = _Backend(target, layout, degree)
    assert Quotient.of(target, backend.digits).result_max <= layout.stored_max
    return backend


def _if_faster(backend: _Backend | None, routine: Routine, cycles_to_beat: float) -> _Compiled | None:
    if backend is None or cycles_to_beat <= backend.least_cycles(count_nodes(routine.results)):
        return None
    try:
        compiled = _Writer(backend, routine, backend.graph(routine)).run()
    except BoundError:
        return None
    return compiled if compiled.cycles < cycles_to_beat else None


def _scalar_cycles(routine: Routine, scalar: Prices) -> float:
    return scalar.of(count_nodes(routine.results))


def assemble(
    target: type[Target],
    layout: Layout,
    degree: int,
    routines: Sequence[Routine],
    scalar: Prices,
    repeated: Collection[str] = (),
) -> Assembly:
    """The routines that lanes run faster, for a tower of this degree.

    Those in `repeated` run on arrays of items, and may also get forms NAME_x2 and NAME_x4 for that many at once.
    """
    backend = _backend(target, layout, degree)
    if backend is None:
        return Assembly([], [], {})
    chosen = []
    for routine in routines:
        per_item = _scalar_cycles(routine, scalar) / target.margin
        counts = count_nodes(routine.results)
        for count in (1, *ITEMS_AT_ONCE) if routine.name in repeated else (1,):
            if count > 1 and count * counts.multiplications > _MOST_BATCHES_AT_ONCE * target.lanes:
                break
            candidate = side_by_side(routine, count, layout.p) if count > 1 else routine
            if compiled := _if_faster(backend, candidate, count * per_item * (_GAIN_AT_ONCE if count > 1 else 1)):
                chosen.append(compiled)
                per_item = compiled.cycles / count
    used = set().union(*(compiled.kernels for compiled in chosen))
    kernels = [
        Subroutine(backend.kernel_name(kernel), kernel.value, (*allocator.lines, "ret"))
        for kernel, allocator in backend.kernels.items()
        if kernel in used
    ]
    entries = [compiled.subroutine for compiled in chosen]
    mentioned = {line[line.find("rip + ") + 6 :].partition("]")[0] for s in [*kernels, *entries] for line in s.lines}
    # Whole vectors come first, which keeps them aligned.
    by_alignment = sorted(backend.constants.names.items(), key=lambda item: len(item[0]) == 1)
    constants = {name: words for words, name in by_alignment if name in mentioned}
    return Assembly(entries, kernels, constants)


def estimate_cycles(
    target: type[Target], layout: Layout, degree: int, routines: Sequence[Routine], scalar: Prices
) -> list[float]:
    """What each routine takes while this target is in use: in lanes where `assemble` puts it there, else as it is."""
    backend = _backend(target, layout, degree)
    estimates = []
    for routine in routines:
        cycles = _scalar_cycles(routine, scalar)
        compiled = _if_faster(backend, routine, cycles / target.margin)
        estimates.append(compiled.cycles if compiled else cycles)
    return estimates
