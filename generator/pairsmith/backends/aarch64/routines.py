"""Whole routines: the C calling convention outside, and a sequence of kernel calls inside."""

import re
from collections.abc import Sequence

from pairsmith.backends.aarch64 import combine, multiply
from pairsmith.backends.aarch64.machine import (
    CALLEE_SAVED,
    OPERAND_REGISTERS,
    RESULT_REGISTER,
    Address,
    Writer,
)
from pairsmith.backends.assembly import Assembly, Subroutine
from pairsmith.backends.frame import PAGE_BYTES, Frame
from pairsmith.backends.naming import Names, describe
from pairsmith.integers import to_words
from pairsmith.ir.kernels import Combine, Kernel, Multiply
from pairsmith.ir.layout import Layout
from pairsmith.ir.lower import Argument, Literal, Lowered, Place

_IMMEDIATE_BITS = 12
_LANDING_PAD = "hint #34"  # bti c, in a spelling that every assembler takes and older CPUs ignore


def kernel_body(layout: Layout, kernel: Kernel) -> list[str]:
    if isinstance(kernel, Combine):
        return combine.combine(layout, kernel)
    if isinstance(kernel, Multiply):
        return multiply.square(layout) if kernel.square else multiply.multiply(layout)
    return multiply.reduce(layout, kernel)


def _add_offset(write: Writer, target: str, source: str, offset: int) -> None:
    high, low = divmod(offset, 1 << _IMMEDIATE_BITS)
    if high:
        write("add", target, source, high, f"lsl #{_IMMEDIATE_BITS}")
        source = target
    if low or source != target:
        write("add", target, source, low)


def _in_frame(body: Sequence[str], saved: Sequence[str], size: int) -> list[str]:
    """The frame record and the saved registers lie above `size` bytes for the body."""
    record = 16 + 8 * len(saved)
    entry = [_LANDING_PAD, f"stp x29, x30, [sp, #-{record}]!", f".cfi_def_cfa_offset {record}"]
    entry += [
        f".cfi_offset x29, -{record}",
        f".cfi_offset x30, -{record - 8}",
        "mov x29, sp",
        ".cfi_def_cfa_register x29",
    ]
    leave = ["mov sp, x29", ".cfi_def_cfa_register sp"]
    for i in range(0, len(saved), 2):
        operands = f"{saved[i]}, {saved[i + 1]}, [sp, #{16 + 8 * i}]"
        entry += [f"stp {operands}", *(f".cfi_offset {saved[j]}, -{record - 16 - 8 * j}" for j in (i, i + 1))]
        leave.append(f"ldp {operands}")
    # Touching each page on the way down keeps a large frame from jumping over the stack's guard page.
    entry += [f"sub sp, sp, #{PAGE_BYTES}", "str xzr, [sp]"] * (size // PAGE_BYTES)
    entry.append(f"sub sp, sp, #{size % PAGE_BYTES}")
    leave += [f"ldp x29, x30, [sp], #{record}", ".cfi_def_cfa_offset 0"]
    leave += [f".cfi_restore {register}" for register in (*saved, "x29", "x30")]
    return [*entry, *body, *leave, "ret"]


class _Emitter:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.names = layout, Names(layout)
        self.bodies: dict[Kernel, list[str]] = {}
        self.clobbers: dict[Kernel, set[str]] = {}

    def load_address(self, write: Writer, register: str, place: Place, frame: Frame, pointers: Address) -> None:
        if isinstance(place, Literal):
            write.table(register, self.names.literal(place))
        elif isinstance(place, Argument):
            write("ldr", register, pointers.limb(place.parameter))
            _add_offset(write, register, register, 8 * self.layout.limbs * place.index)
        else:
            _add_offset(write, register, "sp", frame.offset(place))

    def routine(self, lowered: Lowered) -> Subroutine:
        kernels = dict.fromkeys(step.kernel for step in lowered.steps)
        for kernel in kernels.keys() - self.bodies.keys():
            self.bodies[kernel] = kernel_body(self.layout, kernel)
            self.clobbers[kernel] = set(re.findall(r"\w+", " ".join(self.bodies[kernel]))).intersection(CALLEE_SAVED)
        scratch = max(
            combine.scratch_limbs(kernel) if isinstance(kernel, Combine) else multiply.scratch_limbs(self.layout)
            for kernel in kernels
        )
        count, pointers, write = len(lowered.routine.parameters), Address("sp", 8 * scratch), Writer(())
        frame = Frame.of(lowered, -(-pointers.limb(count).offset // 16) * 16)
        write.store(pointers.limbs(count), [f"x{i}" for i in range(count)])
        for step in lowered.steps:
            places = zip((RESULT_REGISTER, *OPERAND_REGISTERS), (step.result, *step.operands), strict=False)
            for register, place in places:
                self.load_address(write, register, place, frame, pointers)
            write("bl", self.names.kernel(step.kernel))
        last = max((CALLEE_SAVED.index(r) for kernel in kernels for r in self.clobbers[kernel]), default=-1)
        saved, size = CALLEE_SAVED[: (last | 1) + 1], frame.end + frame.end % 16
        lines = _in_frame(write.lines, saved, size)
        return Subroutine(lowered.routine.name, lowered.routine.summary, lines)


def assemble(layout: Layout, routines: Sequence[Lowered]) -> Assembly:
    emitter = _Emitter(layout)
    entries = [emitter.routine(lowered) for lowered in routines]
    kernels = [
        Subroutine(name, describe(kernel), (*emitter.bodies[kernel], "ret"))
        for kernel, name in emitter.names.kernels.items()
    ]
    constants = {
        "modulus": [*to_words(layout.p, layout.limbs), layout.negated_inverse],  # p, and then -1/p modulo one word
        **{name: to_words(literal.value, literal.width) for literal, name in emitter.names.literals.items()},
    }
    return Assembly(entries, kernels, constants)
