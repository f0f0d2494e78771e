"""Linear combinations: one carry chain for each action, over as many limbs at a time as the registers hold."""

from collections.abc import Sequence

from pairsmith.backends.assembly import even_blocks
from pairsmith.backends.x86_64.correct import correct
from pairsmith.backends.x86_64.machine import Address, registers_except
from pairsmith.ir.kernels import Add, Combine, Scale, Span
from pairsmith.ir.layout import Layout


def _limb(span: Span, address: Address, index: int) -> str:
    return address.limb(index - span.start) if 0 <= index - span.start < span.width else "0"


def _chain(pairs: Sequence[tuple[str, str]], negated: bool, flag: Address, resumes: bool, pauses: bool) -> list[str]:
    """Adds or subtracts along a block. The carry waits between blocks in a byte, inverted so that cmp restores it."""
    first, following = ("sub", "sbb") if negated else ("add", "adc")
    lines = [f"cmp byte ptr {flag}, 1"] if resumes else []
    lines += [f"{following if i or resumes else first} {target}, {term}" for i, (target, term) in enumerate(pairs)]
    return [*lines, f"setnc byte ptr {flag}"] if pauses else lines


def _scale(
    registers: Sequence[str], factor: int, spare: Sequence[str], word: Address, resumes: bool, pauses: bool
) -> list[str]:
    lines, carry = [f"mov edx, {factor}"], str(word) if resumes else None
    started = False
    for i, register in enumerate(registers):
        lines.append(f"mulx {spare[i % 2]}, {register}, {register}")
        if carry:
            lines.append(f"{'adc' if started else 'add'} {register}, {carry}")
            started = True
        carry = spare[i % 2]
    if pauses:
        lines += [f"adc {carry}, 0"] * started + [f"mov {word}, {carry}"]
    return lines


def combine(
    layout: Layout, kernel: Combine, result: Address, operands: Sequence[Address], scratch: Address
) -> list[str]:
    """The result may be one of the operands."""
    multiplies = any(isinstance(action, Scale) and action.factor > 2 for action in kernel.actions)
    pointers = [result.base, *(operand.base for operand in operands)]
    free = registers_except(*pointers, *(["rdx"] if multiplies or kernel.correction else []))
    capacity = min(len(free) - 2 * multiplies, 10 if kernel.correction else len(free))
    blocks = even_blocks(kernel.width, capacity)
    stored = result.limbs(layout.limbs if kernel.correction else kernel.width)
    # A limb that a correction will remove has no room in the result.
    targets = [*stored, scratch.limb(0)]
    scales = [i for i, action in enumerate(kernel.actions) if isinstance(action, Scale)]
    flags = scratch.plus(8 * (1 + len(scales)))
    lines: list[str] = []
    for block in blocks:
        registers = free[: len(block)]
        pauses = block is not blocks[-1]
        for i, action in enumerate(kernel.actions):
            if isinstance(action, Add):
                span, address = kernel.spans[action.operand], operands[action.operand]
                pairs = [(r, _limb(span, address, limb)) for r, limb in zip(registers, block, strict=True)]
                if i == 0:
                    lines += [f"mov {register}, {0 if action.negated else term}" for register, term in pairs]
                if (i or action.negated) and span.start < block.stop:
                    pairs = pairs[max(0, span.start - block.start) :]
                    lines += _chain(pairs, action.negated, flags.plus(i), span.start < block.start, pauses)
            elif action.factor == 2:
                lines += _chain([(r, r) for r in registers], False, flags.plus(i), block.start > 0, pauses)
            else:
                word = scratch.plus(8 * (1 + scales.index(i)))
                lines += _scale(registers, action.factor, free[len(block) :], word, block.start > 0, pauses)
        if len(blocks) > 1 or not kernel.correction:
            lines += [f"mov {targets[limb]}, {register}" for limb, register in zip(block, registers, strict=True)]
    value = free[: kernel.width] if len(blocks) == 1 else targets[: kernel.width]
    return lines + correct(layout, kernel.correction, value, stored, registers_except(result.base, *value))
