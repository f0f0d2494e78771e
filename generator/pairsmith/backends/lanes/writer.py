"""Writes the passes of one routine as assembly, and estimates its cycles."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from pairsmith.backends.assembly import Subroutine
from pairsmith.backends.frame import PAGE_BYTES
from pairsmith.backends.lanes.form import vectors_for
from pairsmith.backends.lanes.graph import Graph, Kind, Row
from pairsmith.backends.lanes.kernels import BatchKernel
from pairsmith.backends.lanes.machine import Machine
from pairsmith.backends.lanes.passes import (
    Batch,
    Buffer,
    Carry,
    Pack,
    Pass,
    Place,
    Sums,
    Unpack,
    buffers_of,
    plan_passes,
)
from pairsmith.backends.lanes.sums import combination
from pairsmith.backends.lanes.vectors import Allocator, Vector
from pairsmith.ir.function import Routine
from pairsmith.ir.repeat import repeated_title

# Kernels change rdi, rsi and the vector registers; loops count in rax, and find constant rows from rbx.
_PARAMETERS = ("r10", "r11", "rdx", "rcx", "r8", "r9")
# The cycles for which a layer of batches waits on the one before, and a reduction on each digit's carry.
_LAYER_LATENCY, _CARRY_LATENCY = 35, 4
# What an instruction takes beyond its usual time when it has to be decoded again.
_DECODING = 1.5
_FEWEST_BATCHES_BETWEEN_SUMS = 7


@dataclass(frozen=True)
class Compiled:
    subroutine: Subroutine
    kernels: Mapping[str, Subroutine]
    cycles: float
    splits: int


class _Writer:
    """The frame holds spills, and above them the buffers. rbx points at the buffers."""

    def __init__(self, machine: Machine, routine: Routine, graph: Graph) -> None:
        self.machine, self.routine, self.graph = machine, routine, graph
        self.form_type, self.row_bytes = machine.form_type, machine.row_bytes
        self.lines: list[str] = []
        self.executed = 0.0
        self.spill_bytes = max(kernel.spill_bytes for kernel in machine.kernels.values())
        self.kernels: dict[str, Subroutine] = {}
        self.offsets: dict[Buffer, int] = {}
        self.buffer_bytes = 0

    def place_buffers(self, passes: Sequence[Pass]) -> None:
        """Each goes into the first gap that it fits."""
        last_use = {buffer: i for i, step in enumerate(passes) for buffers in buffers_of(step) for buffer in buffers}
        live: dict[Buffer, range] = {}
        for i, step in enumerate(passes):
            for buffer in dict.fromkeys(buffers_of(step)[0]):
                start, size = 0, buffer.rows * self.row_bytes(buffer.wide)
                for taken in sorted(live.values(), key=lambda taken: taken.start):
                    if taken.start - start >= size:
                        break
                    start = taken.stop
                self.offsets[buffer], live[buffer] = start, range(start, start + size)
                self.buffer_bytes = max(self.buffer_bytes, start + size)
            live = {buffer: taken for buffer, taken in live.items() if last_use[buffer] > i}

    def offset(self, place: Place) -> int:
        return self.offsets[place[0]] + place[1] * self.row_bytes(place[0].wide)

    def loop(self, body: Sequence[str], times: int, strides: Mapping[str, int]) -> None:
        advance = [f"add {pointer}, {stride}" for pointer, stride in strides.items()]
        self.lines += [f"mov edi, {times}", "1:", *body, *advance, "dec edi", "jnz 1b"] if times > 1 else body
        self.executed += times * len(body)

    def body(self, step: Callable[..., None], *arguments: int) -> list[str]:
        allocator = self.machine.loop_body(step, *arguments)
        self.spill_bytes = max(self.spill_bytes, allocator.spill_bytes)
        return allocator.lines

    def each_coefficient(self, step: Unpack | Pack, body: Sequence[str], count: int, frame: int, stride: int) -> None:
        """rax moves over a parameter, and rsi over the frame."""
        size = 8 * self.machine.layout.limbs
        self.lines += [f"lea rax, [{_PARAMETERS[step.parameter]} + {size * step.index}]", f"lea rsi, [rbx + {frame}]"]
        self.loop(body, count, {"rax": size, "rsi": stride})

    def item_bytes(self, step: Unpack | Pack) -> int:
        return 8 * self.machine.layout.limbs * self.routine.parameters[step.parameter].shape.size

    def unpack(self, step: Unpack) -> None:
        buffer = step.buffer
        body = self.body(self.form_type.unpack, buffer.wide, self.item_bytes(step))
        self.each_coefficient(step, body, buffer.rows, self.offsets[buffer], self.row_bytes(buffer.wide))

    def pack(self, step: Pack) -> None:
        (buffer, lane), machine = step.source, self.machine
        stride = machine.size * vectors_for(machine.target_type, machine.layout.limbs)
        body = self.body(self.form_type.pack, self.item_bytes(step))
        self.each_coefficient(step, body, step.count, self.offsets[buffer] + stride * lane, stride)

    def sums(self, step: Sums) -> None:
        """One vector of every row at a time, in a loop that moves rsi over the frame and rax over the constants."""
        form = self.machine.form()
        target = form.target
        target.element = "d" if target.signed and not step.wide else "q"
        blocks = form.row_vectors(step.wide)
        values = {row: target.memory(f"[rsi + {self.offset(place)}]") for row, place in step.reads.items()}
        constants: list[int] = []
        constant_offsets: dict[int, int] = {}

        def value(row: Row) -> Vector:
            if row.kind is not Kind.CONSTANT:
                return values[row]
            if row.value not in constant_offsets:
                constant_offsets[row.value] = 8 * len(constants)
                constants.extend(form.constant(row.value, step.wide))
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
        self.lines += [f"lea rax, [rip + {self.machine.constants.name(constants)}]"] if constants else []
        self.lines.append("mov rsi, rbx")
        allocator = Allocator(target.registers, 0).run(target.operations)
        self.spill_bytes = max(self.spill_bytes, allocator.spill_bytes)
        self.loop(allocator.lines, blocks, dict.fromkeys(["rsi"] + ["rax"] * bool(constants), self.machine.size))

    def carry(self, step: Carry) -> None:
        self.lines.append(f"lea rsi, [rbx + {self.offsets[step.buffer]}]")
        wide = step.buffer.wide
        self.loop(self.body(self.form_type.carry, wide), step.buffer.rows, {"rsi": self.row_bytes(wide)})

    def batch(self, step: Batch) -> None:
        by_halves = step.has_spare_bit and self.machine.digits.count >= self.form_type.halves_from
        product = BatchKernel.MULTIPLY_BY_HALVES if by_halves else BatchKernel.MULTIPLY
        kernel = {
            Kind.PRODUCT: BatchKernel.MULTIPLY_AND_CARRY if self.graph.carries else product,
            Kind.REDUCTION: BatchKernel.REDUCE_TO_DIGITS,
            Kind.OUTPUT: BatchKernel.REDUCE_TO_LIMBS,
        }[step.kind]
        name, lines = self.machine.kernel_name(kernel), self.machine.kernels[kernel].lines
        self.kernels[name] = Subroutine(name, kernel.value, (*lines, "ret"))
        self.executed += len(lines) + _DECODING * max(0, len(lines) - self.machine.target_type.decoded_instructions)
        pointers = zip(("rdi", "rsi", "rax"), [(step.result, 0), *step.operands], strict=False)
        self.lines += [f"lea {register}, [rbx + {self.offset(place)}]" for register, place in pointers]
        self.lines.append(f"call {name}")

    def run(self) -> Compiled:
        target = self.machine.target_type
        arguments = [(i, j) for i, output in enumerate(self.routine.outputs) for j in range(output.shape.size)]
        rows = self.machine.batch_rows
        between_sums = max(_FEWEST_BATCHES_BETWEEN_SUMS, target.waiting_bytes // (rows * self.row_bytes(wide=True)))
        passes, layers = plan_passes(self.graph.outputs, arguments, rows, between_sums)
        self.place_buffers(passes)
        for step in passes:
            if isinstance(step, Unpack):
                self.unpack(step)
            elif isinstance(step, Sums):
                self.sums(step)
            elif isinstance(step, Carry):
                self.carry(step)
            elif isinstance(step, Batch):
                self.batch(step)
            else:
                self.pack(step)
        size = self.spill_bytes + self.buffer_bytes
        entry = ["push rbp", ".cfi_def_cfa_offset 16", ".cfi_offset rbp, -16", "mov rbp, rsp"]
        entry += [".cfi_def_cfa_register rbp", "push rbx", ".cfi_offset rbx, -24", "and rsp, -64", "mov rax, [rsp]"]
        entry += [f"sub rsp, {PAGE_BYTES}", "mov [rsp], rax"] * (size // PAGE_BYTES) + [f"sub rsp, {size % PAGE_BYTES}"]
        entry += [f"lea rbx, [rsp + {self.spill_bytes}]", "mov r10, rdi", "mov r11, rsi"]
        leave = ["vzeroupper", "mov rbx, [rbp - 8]", "leave", ".cfi_def_cfa rsp, 8", "ret"]
        reductions = sum(isinstance(step, Batch) and step.kind is not Kind.PRODUCT for step in passes)
        latency = layers * _LAYER_LATENCY + reductions * self.machine.digits.count * _CARRY_LATENCY
        subroutine = Subroutine(*repeated_title(self.routine, self.machine.items), (*entry, *self.lines, *leave))
        cycles = self.executed / target.instructions_per_cycle + latency
        return Compiled(subroutine, self.kernels, cycles, self.graph.splits)


def compile_routine(machine: Machine, routine: Routine) -> Compiled:
    """Raises BoundError where lanes cannot hold the routine's values."""
    return _Writer(machine, routine, machine.graph(routine)).run()
