"""Whole routines on lanes, and the choice of the routines that are faster there."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pairsmith.backends.assembly import Assembly, Subroutine
from pairsmith.backends.frame import PAGE_BYTES
from pairsmith.backends.lanes.batches import all_rows, plan_layers
from pairsmith.backends.lanes.digits import Constants, Target
from pairsmith.backends.lanes.graph import Graph, Kind, Row
from pairsmith.backends.lanes.kernels import BatchKernel, Quotient, record_kernel, vectors_for
from pairsmith.backends.lanes.passes import Batch, Buffer, Pack, Pass, Place, Sums, Unpack, buffers_of, plan_passes
from pairsmith.backends.lanes.rows import combination, constant_row, row_vectors, unpack
from pairsmith.backends.lanes.vectors import Allocator, Vector
from pairsmith.ir.bounds import BoundError
from pairsmith.ir.function import Routine
from pairsmith.ir.layout import Layout
from pairsmith.ir.value import Trace

# Kernels change rdi, rsi and the vector registers; loops count in rax, and find constant rows from rbx.
_PARAMETERS = ("r10", "r11", "rdx", "rcx", "r8", "r9")
_SMALLEST_LIMBS = 4
# The cycles for which a layer of batches waits on the one before, for each digit and in all.
_LATENCY_PER_DIGIT, _LATENCY = 3, 35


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
        outputs = routine.trace(Trace(self.layout.p))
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

    def allocate(self, target: Target, times: int = 1) -> None:
        allocator = Allocator(target.registers, 0).run(target.operations)
        self.spill_bytes = max(self.spill_bytes, allocator.spill_bytes)
        self.lines += allocator.lines
        self.executed += times * len(allocator.lines)

    def argument(self, parameter: int, index: int) -> tuple[str, int]:
        return _PARAMETERS[parameter], 8 * self.backend.layout.limbs * index

    def unpack(self, step: Unpack) -> None:
        target = self.backend.target()
        for wide in (False, True):
            for block in range(row_vectors(target, wide)):
                for row, place in step.places.items():
                    if row.wide == wide:
                        vector = unpack(target, *self.argument(*row.argument), wide, block)
                        target.store(f"[rbx + {self.offset(place) + self.backend.size * block}]", vector)
        self.allocate(target)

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
        self.lines += ["mov rsi, rbx"] + [f"mov edi, {blocks}", "1:"] * (blocks > 1)
        self.allocate(target, blocks)
        if blocks > 1:
            advance = [f"add {pointer}, {self.backend.size}" for pointer in ("rsi", "rax")[: 1 + bool(constants)]]
            self.lines += [*advance, "dec edi", "jnz 1b"]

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

    def pack(self, step: Pack) -> None:
        target, limbs = self.backend.target(), self.backend.layout.limbs
        blocks, outputs = vectors_for(target, limbs), self.routine.outputs
        arguments = [self.argument(i, j) for i, output in enumerate(outputs) for j in range(output.shape.size)]
        for (buffer, lane), (base, offset) in zip(step.places, arguments, strict=True):
            for block in range(blocks):
                vector = target.memory(f"[rbx + {self.offsets[buffer] + self.backend.size * (blocks * lane + block)}]")
                count = min(target.lanes, limbs - target.lanes * block)
                target.store_limbs(base, offset + self.backend.size * block, vector, count)
        self.allocate(target)

    def run(self) -> _Compiled:
        target, rows = self.backend.target_type, all_rows(self.graph.outputs)
        layers = plan_layers(rows, self.graph.outputs, target.lanes)
        passes = plan_passes(rows, layers, self.graph.outputs, target.lanes)
        self.place_buffers(passes)
        for step in passes:
            if isinstance(step, Unpack):
                self.unpack(step)
            elif isinstance(step, Sums):
                self.sums(step)
            else:
                self.batch(step) if isinstance(step, Batch) else self.pack(step)
        size = self.spill_bytes + self.buffer_bytes
        entry = ["push rbp", ".cfi_def_cfa_offset 16", ".cfi_offset rbp, -16", "mov rbp, rsp"]
        entry += [".cfi_def_cfa_register rbp", "push rbx", ".cfi_offset rbx, -24", "and rsp, -64"]
        entry += [f"sub rsp, {PAGE_BYTES}", "mov [rsp], rax"] * (size // PAGE_BYTES) + [f"sub rsp, {size % PAGE_BYTES}"]
        entry += [f"lea rbx, [rsp + {self.spill_bytes}]", "mov r10, rdi", "mov r11, rsi"]
        leave = ["vzeroupper", "mov rbx, [rbp - 8]", "leave", ".cfi_def_cfa rsp, 8", "ret"]
        latency = len(layers) * (_LATENCY + _LATENCY_PER_DIGIT * self.backend.digits.count)
        subroutine = Subroutine(self.routine.name, self.routine.summary, (*entry, *self.lines, *leave), size + 96)
        return _Compiled(subroutine, self.kernels, self.executed / target.instructions_per_cycle + latency)


def assemble(
    target: type[Target], layout: Layout, degree: int, routines: Sequence[Routine], cycles_to_beat: Mapping[str, float]
) -> Assembly:
    """The routines that lanes run faster, for a tower of this degree."""
    if layout.is_canonical or layout.limbs < _SMALLEST_LIMBS:
        return Assembly([], [], {})
    backend = _Backend(target, layout, degree)
    assert Quotient.of(target, backend.digits).result_max <= layout.stored_max
    least = len(backend.kernels[BatchKernel.REDUCE_TO_LIMBS].lines) / target.instructions_per_cycle
    chosen = []
    for routine in routines:
        if cycles_to_beat[routine.name] <= least * vectors_for(target, sum(p.shape.size for p in routine.outputs)):
            continue
        try:
            compiled = _Writer(backend, routine, backend.graph(routine)).run()
        except BoundError:
            continue
        if compiled.cycles * target.margin < cycles_to_beat[routine.name]:
            chosen.append(compiled)
    used = set().union(*(compiled.kernels for compiled in chosen))
    kernels = [
        Subroutine(backend.kernel_name(kernel), kernel.value, (*allocator.lines, "ret"))
        for kernel, allocator in backend.kernels.items()
        if kernel in used
    ]
    entries = [compiled.subroutine for compiled in chosen]
    text = " ".join(line for subroutine in [*kernels, *entries] for line in subroutine.lines if "rip" in line)
    constants = {name: words for words, name in backend.constants.names.items() if f"{name}]" in text}
    return Assembly(entries, kernels, constants)
