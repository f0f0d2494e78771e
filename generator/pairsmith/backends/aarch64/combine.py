"""Linear combinations: one carry chain for each action, over as many limbs at a time as the registers hold."""

from collections.abc import Sequence
from dataclasses import dataclass

from pairsmith.backends.aarch64.correct import SPARE_REGISTERS, correct
from pairsmith.backends.aarch64.machine import (
    KERNEL_SCRATCH,
    OPERAND_REGISTERS,
    RESULT_REGISTER,
    ZERO,
    Address,
    Limb,
    Writer,
    carrying,
    registers_except,
)
from pairsmith.backends.assembly import even_blocks
from pairsmith.integers import WORD_BITS
from pairsmith.ir.kernels import Add, Combine, Span
from pairsmith.ir.layout import Layout

_TEMPORARIES = 4


@dataclass(frozen=True)
class _Carry:
    """Where an action's carry waits between blocks, and whether this block takes one in and hands one on."""

    place: Address
    resumes: bool
    pauses: bool


def _limb(span: Span, address: Address, index: int) -> Limb:
    return address.limb(index - span.start) if 0 <= index - span.start < span.width else ZERO


def _chain(write: Writer, operation: str, registers: Sequence[str], terms: Sequence[Limb], carry: _Carry) -> None:
    if carry.resumes:
        write("cmp", *write.each([carry.place]), 1)
    for i, term in enumerate(write.each(terms)):
        write(carrying(operation, i > 0 or carry.resumes), registers[i], registers[i], term)
    if carry.pauses:
        write("cset", flag := write.temporary(), "cs")
        write("str", flag, carry.place)


def _scale_by_shift(write: Writer, registers: Sequence[str], factor: int) -> None:
    """For a factor of 2^s or 2^s + 1, since many cores multiply slowly."""
    amount = WORD_BITS - (factor.bit_length() - 1)
    below = [ZERO, *registers]
    if factor % 2 == 0:
        for i in reversed(range(len(registers))):
            write("extr", registers[i], registers[i], below[i], amount)
        return
    write("extr", shifted := write.temporary(), registers[0], ZERO, amount)
    for i, register in enumerate(registers):
        term = shifted
        if i + 1 < len(registers):
            write("extr", shifted := write.temporary(), registers[i + 1], register, amount)
        write(carrying("add", i > 0), register, register, term)


def _scale(write: Writer, registers: Sequence[str], factor: int, carry: _Carry) -> None:
    multiplier, *highs = (write.temporary() for _ in range(3))
    write.constant(multiplier, factor)
    if carry.resumes:
        write("ldr", highs[1], carry.place)
    for i, register in enumerate(registers):
        if carry.pauses or i + 1 < len(registers):
            write("umulh", highs[i % 2], register, multiplier)
        write("mul", register, register, multiplier)
        write(carrying("add", i > 0), register, register, highs[1 - i % 2] if i or carry.resumes else ZERO)
    if carry.pauses:
        high = highs[1 - len(registers) % 2]
        write("adc", high, high, ZERO)
        write("str", high, carry.place)


def combine(layout: Layout, kernel: Combine) -> list[str]:
    """The result may be one of the operands."""
    pointers = OPERAND_REGISTERS[: len(kernel.spans)]
    free = registers_except(RESULT_REGISTER, *pointers)
    temporaries, free = free[:_TEMPORARIES], free[_TEMPORARIES:]
    write = Writer(temporaries)
    blocks = even_blocks(kernel.width, len(free) - SPARE_REGISTERS * bool(kernel.correction))
    stored = Address(RESULT_REGISTER).limbs(layout.limbs if kernel.correction else kernel.width)
    # A limb that a correction will remove has no room in the result.
    targets = [*stored, KERNEL_SCRATCH]
    value: list[Limb] = []
    for block in blocks:
        registers, pauses = free[: len(block)], block is not blocks[-1]
        for i, action in enumerate(kernel.actions):
            place = KERNEL_SCRATCH.limb(1 + i)
            if isinstance(action, Add):
                span = kernel.spans[action.operand]
                terms = [_limb(span, Address(pointers[action.operand]), limb) for limb in block]
                if i == 0:
                    write.load(registers, [ZERO] * len(block) if action.negated else terms)
                if (i or action.negated) and span.start < block.stop:
                    skipped, carry = max(0, span.start - block.start), _Carry(place, span.start < block.start, pauses)
                    _chain(write, "sub" if action.negated else "add", registers[skipped:], terms[skipped:], carry)
            elif action.factor == 2:
                _chain(write, "add", registers, registers, _Carry(place, block.start > 0, pauses))
            elif len(blocks) == 1 and (action.factor & ~1).bit_count() == 1:
                _scale_by_shift(write, registers, action.factor)
            else:
                _scale(write, registers, action.factor, _Carry(place, block.start > 0, pauses))
        if pauses:
            write.store(targets[block.start : block.stop], registers)
        value += targets[block.start : block.stop] if pauses else registers
    correct(write, layout, kernel.correction, value, registers_except(RESULT_REGISTER, *temporaries, *value))
    write.copy(stored, value)
    return write.lines


def scratch_limbs(kernel: Combine) -> int:
    return 1 + len(kernel.actions)
