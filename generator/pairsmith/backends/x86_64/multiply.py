"""Products, squares and Montgomery reductions, by rows on two carry chains."""

from collections.abc import Sequence

from pairsmith.backends.assembly import even_blocks
from pairsmith.backends.x86_64.correct import correct
from pairsmith.backends.x86_64.machine import (
    FOLDING_FACTORS,
    KERNEL_SCRATCH,
    MODULUS,
    NEGATED_INVERSE,
    OPERAND_REGISTERS,
    RESULT_REGISTER,
    Address,
    registers_except,
)
from pairsmith.integers import WORD_BITS
from pairsmith.ir.kernels import Reduce
from pairsmith.ir.layout import Layout

_RESULT, _LEFT, _RIGHT = Address(RESULT_REGISTER), Address(OPERAND_REGISTERS[0]), Address(OPERAND_REGISTERS[1])
# A row needs registers for a low word, a high word and zero.
_ROW_REGISTERS = 3


class _Rows:
    """A window of consecutive limbs in registers. Each row adds rdx times some limbs to it."""

    def __init__(self, *pointers: Address) -> None:
        self.free = registers_except("rdx", *(pointer.base for pointer in pointers))
        self.capacity = len(self.free) - _ROW_REGISTERS
        self.window: list[str] = []
        self.lines: list[str] = []

    def _open(self, size: int) -> None:
        registers = self.window + self.free
        self.window, self.free = registers[:size], registers[size:]

    def load(self, limbs: Sequence[str]) -> None:
        self._open(len(limbs))
        self.lines += [f"mov {register}, {limb}" for register, limb in zip(self.window, limbs, strict=True)]

    def store(self, limbs: Sequence[str]) -> None:
        self.lines += [f"mov {limb}, {register}" for register, limb in zip(self.window, limbs, strict=False)]

    def advance(self, lowest: str | None) -> None:
        """Moves the window up, past its lowest limb."""
        self.lines += [f"mov {lowest}, {self.window[0]}"] if lowest else []
        self.free.insert(0, self.window.pop(0))

    def first_row(self, factors: Sequence[str], addend: str | None) -> None:
        self._open(len(factors) + 1)
        window, low = self.window, self.free[0]
        self.lines.append(f"mulx {window[1]}, {window[0]}, {factors[0]}")
        chain = [f"add {window[0]}, {addend}"] if addend else []
        for j, factor in enumerate(factors[1:], 1):
            chain += [f"mulx {window[j + 1]}, {low}, {factor}", f"{'adc' if chain else 'add'} {window[j]}, {low}"]
        self.lines += [*chain, f"adc {window[-1]}, 0"] if chain else []

    def row(self, factors: Sequence[str], addend: str | None = None) -> None:
        """One chain adds the products' low words to the window, which grows if it has to, and the other the high."""
        window, (low, high, zero) = self.window, self.free[:_ROW_REGISTERS]
        self.lines += [f"xor {zero}, {zero}"] + [f"adox {window[0]}, {addend}"] * bool(addend)
        for j, factor in enumerate(factors):
            self.lines += [f"mulx {high}, {low}, {factor}", f"adcx {window[j]}, {low}"]
            self.lines.append(f"adox {window[j + 1]}, {high}" if j + 1 < len(window) else f"adox {high}, {zero}")
        if len(window) == len(factors):
            self.free.remove(high)
            window.append(high)
        self.lines.append(f"adcx {window[-1]}, {zero}")

    def clear_lowest(self, factors: Sequence[str], digit: str | None = None) -> None:
        """A row of Montgomery's method."""
        self.lines += [f"mov rdx, {self.window[0]}", f"imul rdx, {NEGATED_INVERSE}"]
        self.lines += [f"mov {digit}, rdx"] if digit else []
        self.row(factors)
        self.advance(None)


def multiply(layout: Layout, right: Address = _RIGHT) -> list[str]:
    n, rows = layout.limbs, _Rows(_RESULT, _LEFT, right)
    for block in even_blocks(n, rows.capacity):
        factors = _LEFT.limbs(len(block), block.start)
        for i in range(n):
            lowest = _RESULT.limb(block.start + i)
            rows.lines.append(f"mov rdx, {right.limb(i)}")
            (rows.row if i else rows.first_row)(factors, lowest if block.start else None)
            rows.advance(lowest)
        rows.store(_RESULT.limbs(len(block), block.start + n))
    return rows.lines


def _triangle(rows: _Rows, block: range, base: Address) -> None:
    """The products of two different limbs of a block. They fill its doubled range, but for the two ends."""
    for i in block[:-1]:
        rows.lines.append(f"mov rdx, {_LEFT.limb(i)}")
        (rows.row if i > block.start else rows.first_row)(_LEFT.limbs(block.stop - 1 - i, i + 1), None)
        rows.advance(base.limb(2 * i + 1))
        rows.advance(base.limb(2 * i + 2))


def square(layout: Layout) -> list[str]:
    """The products below the diagonal once, then one pass that doubles them and adds the diagonal."""
    n, rows = layout.limbs, _Rows(_RESULT, _LEFT)
    blocks = even_blocks(n, rows.capacity + 1)
    if n < 4 or n > 2 * rows.capacity:
        return multiply(layout, _LEFT)
    for block in blocks:
        _triangle(rows, block, _RESULT)
    if len(blocks) > 1:
        low, high = blocks
        rows.lines += [f"mov qword ptr {_RESULT.limb(i)}, 0" for i in (2 * high.start - 1, 2 * high.start, 2 * n - 1)]
        for i in low:
            lowest = _RESULT.limb(high.start + i)
            rows.lines.append(f"mov rdx, {_LEFT.limb(i)}")
            (rows.row if i else rows.first_row)(_LEFT.limbs(len(high), high.start), lowest)
            rows.advance(lowest)
        for j, target in enumerate(_RESULT.limbs(2 * len(high), 2 * high.start)):
            term = rows.window[j] if j < len(high) else 0
            rows.lines.append(f"{'adc' if j else 'add'} qword ptr {target}, {term}")
    limb, *halves = (rows.window + rows.free)[:3]
    lines = [*rows.lines, f"xor {limb}, {limb}"]
    for position, target in enumerate(_RESULT.limbs(2 * n)):
        half = halves[position % 2]
        if position % 2 == 0:
            lines += [f"mov rdx, {_LEFT.limb(position // 2)}", f"mulx {halves[1]}, {halves[0]}, rdx"]
        if position:
            source = 0 if position == 2 * n - 1 and len(blocks) == 1 else target
            lines += [f"mov {limb}, {source}", f"adcx {limb}, {limb}", f"adox {half}, {limb}"]
        lines.append(f"mov {target}, {half}")
    return lines


def folding_factors(layout: Layout) -> list[int]:
    """Powers of 2^-64 mod p, by which the lowest limbs can be folded in side by side, with no row waiting for another.

    Two ordinary rows must follow, which make the excess negligible, and all must fit in one extra limb.
    """
    n = layout.limbs
    for count in range(n - 2 if n < _Rows(_RESULT, _LEFT).capacity else 0, 0, -1):
        factors = [pow(2, -WORD_BITS * (count - i), layout.p) for i in range(count)]
        if sum(factors) + layout.p + (layout.radix >> WORD_BITS) < layout.radix:
            return factors
    return []


def _clear_low_half(layout: Layout, rows: _Rows) -> list[str]:
    """The limbs of a number that is the source's low half divided by the radix, mod p."""
    n, folded = layout.limbs, len(folding_factors(layout))
    if folded:
        rows.load([*_LEFT.limbs(n - folded, folded), *["0"] * (folded + 1)])
        for i in range(folded):
            rows.lines.append(f"mov rdx, {_LEFT.limb(i)}")
            rows.row(FOLDING_FACTORS.limbs(n, n * i))
        for _ in range(n - folded):
            rows.clear_lowest(MODULUS.limbs(n))
        return rows.window
    blocks = even_blocks(n, rows.capacity)
    partial, digits = KERNEL_SCRATCH, KERNEL_SCRATCH.plus(16 * n)
    for block in blocks:
        source, size = partial if block.start else _LEFT, len(block)
        rows.load(source.limbs(size, block.start))
        for i in range(size):
            rows.clear_lowest(MODULUS.limbs(size), digits.limb(i) if size < n else None)
        for j in range(size, n):
            rows.lines.append(f"mov rdx, {MODULUS.limb(j)}")
            rows.row(digits.limbs(size), source.limb(block.start + j))
            rows.advance(partial.limb(block.start + j))
        if block is not blocks[-1]:
            rows.store(partial.limbs(size, block.start + n))
    return [*partial.limbs(blocks[-1].start, n), *rows.window]


def reduce(layout: Layout, kernel: Reduce) -> list[str]:
    n, rows = layout.limbs, _Rows(_RESULT, _LEFT)
    value = list(_clear_low_half(layout, rows))
    lines, (spare, second_spare, top, *_) = rows.lines, rows.free
    for i, limb in enumerate(value):
        operation = f"{'adc' if i else 'add'} {{}}, {_LEFT.limb(n + i)}"
        in_memory = [f"mov {spare}, {limb}", operation.format(spare), f"mov {limb}, {spare}"]
        lines += [operation.format(limb)] if limb in rows.window else in_memory
    if kernel.width > n:
        lines += [f"mov {top}, {_LEFT.limb(2 * n) if kernel.source_width > 2 * n else 0}", f"adc {top}, 0"]
        value.append(top)
    if kernel.correction:
        return lines + correct(layout, kernel.correction, value, _RESULT.limbs(n), [spare, second_spare, _LEFT.base])
    for limb, target in zip(value, _RESULT.limbs(len(value)), strict=True):
        lines += [f"mov {spare}, {limb}", f"mov {target}, {spare}"] if "[" in limb else [f"mov {target}, {limb}"]
    return lines
