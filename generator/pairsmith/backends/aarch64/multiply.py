"""Products, squares and Montgomery reductions, by rows: one carry chain for the low words and one for the high."""

from collections.abc import Sequence

from pairsmith.backends.aarch64.correct import correct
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
from pairsmith.ir.kernels import Reduce
from pairsmith.ir.layout import Layout

_RESULT, _LEFT, _RIGHT = Address(RESULT_REGISTER), Address(OPERAND_REGISTERS[0]), Address(OPERAND_REGISTERS[1])
_TEMPORARIES = 3


class _Rows:
    """A window of consecutive limbs in registers. Each row adds a digit times the factors, and moves it up one."""

    def __init__(self, limbs: int, *pointers: Address) -> None:
        self.digit, self.top, *free = registers_except(*(address.base for address in pointers))
        self.temporaries, free = free[:_TEMPORARIES], free[_TEMPORARIES:]
        self.blocks = even_blocks(limbs, len(free) // 2)
        width = len(self.blocks[0])
        self.factors, self.window = free[:width], free[width : 2 * width]
        self.write = Writer(self.temporaries)

    def _products(self, half: str, factors: Sequence[str], digit: str, limbs: Sequence[str], continues: bool) -> None:
        for j, (factor, limb) in enumerate(zip(factors, limbs, strict=True)):
            self.write(half, product := self.write.temporary(), factor, digit)
            self.write(carrying("add", continues or j > 0), limb, limb, product)

    def _finish(self, factors: Sequence[str], digit: str, addend: Address | None, lowest: Address | None) -> None:
        """The addend joins the lowest limb, which then leaves the window for `lowest`."""
        leaving, *staying = self.window[: len(factors)]
        if addend:
            self.write("adds", leaving, leaving, *self.write.each([addend]))
        if lowest:
            self.write("str", leaving, lowest)
        self._products("umulh", factors, digit, [*staying, self.top], continues=bool(addend))
        self.window[: len(factors)], self.top = [*staying, self.top], leaving

    def first_row(self, factors: Sequence[str], digit: str, addend: Address | None, lowest: Address) -> None:
        for factor, limb in zip(factors, self.window, strict=False):
            self.write("mul", limb, factor, digit)
        self.write("mov", self.top, ZERO)
        self._finish(factors, digit, addend, lowest)

    def row(self, factors: Sequence[str], digit: str, addend: Address | None, lowest: Address) -> None:
        self._products("mul", factors, digit, self.window[: len(factors)], continues=False)
        self.write("adc", self.top, ZERO, ZERO)
        self._finish(factors, digit, addend, lowest)

    def clearing_row(self, factors: Sequence[str], digit: str) -> None:
        """For the digit that clears the lowest limb, which then carries unless it was zero: that saves a product."""
        self.write("cmp", self.window[0], 1)
        self._products("mul", factors[1:], digit, self.window[1 : len(factors)], continues=True)
        self.write("adc", self.top, ZERO, ZERO)
        self._finish(factors, digit, None, None)


def multiply(layout: Layout, right: Address = _RIGHT) -> list[str]:
    n = layout.limbs
    rows = _Rows(n, _RESULT, _LEFT, right)
    for block in rows.blocks:
        factors = rows.factors[: len(block)]
        rows.write.load(factors, _LEFT.limbs(len(block), block.start))
        for i in range(n):
            lowest = _RESULT.limb(block.start + i)
            rows.write("ldr", rows.digit, right.limb(i))
            (rows.row if i else rows.first_row)(factors, rows.digit, lowest if block.start else None, lowest)
        rows.write.store(_RESULT.limbs(len(block), block.start + n), rows.window)
    return rows.write.lines


def square(layout: Layout) -> list[str]:
    """The products below the diagonal once, then one pass that doubles them and adds the diagonal."""
    n = layout.limbs
    if n < 3:
        return multiply(layout, _LEFT)
    rows = _Rows(n - 1, _RESULT, _LEFT)
    write = rows.write
    if len(rows.blocks) > 1:
        return multiply(layout, _LEFT)
    a = [rows.digit, *rows.factors]
    write.load(a, _LEFT.limbs(n))
    for i in range(n - 1):
        (rows.row if i else rows.first_row)(a[i + 1 :], a[i], None, _RESULT.limb(2 * i + 1))
        write("str", rows.window.pop(0), _RESULT.limb(2 * i + 2))
    low, high, *free = registers_except(_RESULT.base, *a, *rows.temporaries)
    below = ZERO
    for i in range(n):
        targets, loaded = _RESULT.limbs(2, 2 * i), free[2 * (i % 2) :][:2]
        write.load(loaded, [targets[0] if i else ZERO, targets[1] if i < n - 1 else ZERO])
        for half, register, limb in zip(("mul", "umulh"), (low, high), loaded, strict=True):
            write(half, register, a[i], a[i])
            write("extr", doubled := write.temporary(), limb, below, WORD_BITS - 1)
            write(carrying("add", below != ZERO), register, register, doubled)
            below = limb
        write.store(targets, [low, high])
    return write.lines


def reduce(layout: Layout, kernel: Reduce) -> list[str]:
    """Clears the low half a block of limbs at a time, then adds the high half."""
    n = layout.limbs
    rows = _Rows(n, _RESULT, _LEFT, _RIGHT)
    write, modulus = rows.write, rows.write.table(_RIGHT.base, "modulus")
    partial, digits = KERNEL_SCRATCH, KERNEL_SCRATCH.limb(2 * n)
    for block in rows.blocks:
        source, size = partial if block.start else _LEFT, len(block)
        factors = rows.factors[:size]
        write.load(rows.window, source.limbs(size, block.start))
        write.load(factors, modulus.limbs(size))
        for i in range(size):
            write("mul", rows.digit, rows.window[0], *write.each([modulus.limb(n)]))
            if size < n:
                write("str", rows.digit, digits.limb(i))
            rows.clearing_row(factors, rows.digit)
        if size < n:
            write.load(factors, digits.limbs(size))
        for j in range(size, n):
            write("ldr", rows.digit, modulus.limb(j))
            rows.row(factors, rows.digit, source.limb(block.start + j), partial.limb(block.start + j))
        if block is not rows.blocks[-1]:
            write.store(partial.limbs(size, block.start + n), rows.window)
    last = rows.blocks[-1]
    value: list[Limb] = [*partial.limbs(last.start, n), *rows.window[: len(last)]]
    for i, term in enumerate(write.each(_LEFT.limbs(n, n))):
        write.update(carrying("add", i > 0), value[i], term, rows.digit)
    if kernel.width > n:
        write("adc", rows.top, ZERO, *write.each([_LEFT.limb(2 * n) if kernel.source_width > 2 * n else ZERO]))
        value.append(rows.top)
    correct(write, layout, kernel.correction, value, registers_except(_RESULT.base, *rows.temporaries, *value))
    write.copy(_RESULT.limbs(n if kernel.correction else kernel.width), value)
    return write.lines


def scratch_limbs(layout: Layout) -> int:
    return 3 * layout.limbs
