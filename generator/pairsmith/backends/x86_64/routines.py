"""Whole routines: the C calling convention outside, and a sequence of kernel calls inside."""

import re
from collections.abc import Sequence

from pairsmith.backends.assembly import Assembly, Subroutine
from pairsmith.backends.frame import PAGE_BYTES, Frame
from pairsmith.backends.naming import Names, describe
from pairsmith.backends.x86_64.combine import combine
from pairsmith.backends.x86_64.machine import (
    CALLEE_SAVED,
    KERNEL_SCRATCH,
    OPERAND_REGISTERS,
    RESULT_REGISTER,
    Address,
    scratch_bytes,
)
from pairsmith.backends.x86_64.multiply import folding_factors, multiply, reduce, square
from pairsmith.integers import to_words
from pairsmith.ir.kernels import Combine, Kernel, Multiply
from pairsmith.ir.layout import Layout
from pairsmith.ir.lower import Argument, Literal, Lowered, Place, Step

_C_ARGUMENTS = ("rdi", "rsi", "rdx", "rcx", "r8", "r9")


def kernel_body(layout: Layout, kernel: Kernel) -> list[str]:
    if isinstance(kernel, Combine):
        operands = [Address(register) for register in OPERAND_REGISTERS[: len(kernel.spans)]]
        return combine(layout, kernel, Address(RESULT_REGISTER), operands, KERNEL_SCRATCH)
    if isinstance(kernel, Multiply):
        return square(layout) if kernel.square else multiply(layout)
    return reduce(layout, kernel)


def shared_constants(layout: Layout) -> dict[str, list[int]]:
    n = layout.limbs
    return {
        "modulus": to_words(layout.p, n + 1),
        "negated_modulus": to_words(-layout.p, n + 1),
        "negated_inverse": [layout.negated_inverse],
        "folding_factors": [word for factor in folding_factors(layout) or [0] for word in to_words(factor, n)],
    }


def _saved_registers(lines: Sequence[str]) -> set[str]:
    return set(re.findall(r"\w+", " ".join(lines))).intersection(CALLEE_SAVED)


class _Emitter:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.names = layout, Names(layout)
        self.bodies: dict[Kernel, list[str]] = {}
        self.clobbers: dict[Kernel, set[str]] = {}

    def pointer(self, parameter: int) -> Address:
        """Where the frame keeps a parameter."""
        return Address("rsp", scratch_bytes(self.layout) + 8 * parameter)

    def load_address(self, register: str, place: Place, frame: Frame) -> list[str]:
        if isinstance(place, Literal):
            return [f"lea {register}, [rip + {self.names.literal(place)}]"]
        if not isinstance(place, Argument):
            return [f"lea {register}, {Address('rsp', frame.offset(place))}"]
        offset = 8 * self.layout.limbs * place.index
        return [f"mov {register}, {self.pointer(place.parameter)}"] + [f"add {register}, {offset}"] * bool(offset)

    def step(self, step: Step, frame: Frame) -> list[str]:
        if step.kernel not in self.bodies:
            self.bodies[step.kernel] = kernel_body(self.layout, step.kernel)
            self.clobbers[step.kernel] = _saved_registers(self.bodies[step.kernel])
        places = zip((RESULT_REGISTER, *OPERAND_REGISTERS), (step.result, *step.operands), strict=False)
        lines = [line for register, place in places for line in self.load_address(register, place, frame)]
        return [*lines, f"call {self.names.kernel(step.kernel)}"]

    def routine(self, lowered: Lowered) -> Subroutine:
        count = len(lowered.routine.parameters)
        frame = Frame.of(lowered, self.pointer(count).offset)
        body = [f"mov {self.pointer(i)}, {_C_ARGUMENTS[i]}" for i in range(count)]
        body += [line for step in lowered.steps for line in self.step(step, frame)]
        clobbered = set().union(*(self.clobbers[step.kernel] for step in lowered.steps))
        saved = [register for register in CALLEE_SAVED if register in clobbered]
        size = frame.end + (frame.end + 8 * len(saved) + 8) % 16
        entry, leave = [], [f"add rsp, {size}", f".cfi_adjust_cfa_offset {-size}"]
        for register in saved:
            entry += [f"push {register}", ".cfi_adjust_cfa_offset 8", f".cfi_rel_offset {register}, 0"]
        for register in reversed(saved):
            leave += [f"pop {register}", ".cfi_adjust_cfa_offset -8", f".cfi_restore {register}"]
        # Touching each page on the way down keeps a large frame from jumping over the stack's guard page.
        for _ in range(size // PAGE_BYTES):
            entry += [f"sub rsp, {PAGE_BYTES}", f".cfi_adjust_cfa_offset {PAGE_BYTES}", "mov [rsp], rax"]
        entry += [f"sub rsp, {size % PAGE_BYTES}", f".cfi_adjust_cfa_offset {size % PAGE_BYTES}"]
        lines = (*entry, *body, *leave, "ret")
        return Subroutine(lowered.routine.name, lowered.routine.summary, lines)


def assemble(layout: Layout, routines: Sequence[Lowered]) -> Assembly:
    emitter = _Emitter(layout)
    entries = [emitter.routine(lowered) for lowered in routines]
    kernels = [
        Subroutine(name, describe(kernel), (*emitter.bodies[kernel], "ret"))
        for kernel, name in emitter.names.kernels.items()
    ]
    literals = {name: to_words(literal.value, literal.width) for literal, name in emitter.names.literals.items()}
    return Assembly(entries, kernels, shared_constants(layout) | literals)
