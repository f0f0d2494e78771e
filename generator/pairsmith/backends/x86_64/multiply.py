"""Products, squares and Montgomery reductions, by rows on two carry chains."""

from collections.abc import Sequence

from pairsmith.backends.assembly import even_blocks
from pairsmith.backends.x86_64.correct import correct
from pairsmith.backends.x86_64.machine import (
    KERNEL_SCRATCH,
    MODULUS,
    NEGATED_INVERSE,
    OPERAND_REGISTERS,
    RESULT_REGISTER,
    Address,
    registers_except,
)
from pairsmith.ir.kernels import Reduce
from pairsmith.ir.layout import Layout

_RESULT, _LEFT, _RIGHT = Address(RESULT_REGISTER), Address(OPERAND_REGISTERS[0]), Address(OPERAND_REGISTERS[1])


class _Rows:
    """A window of consecutive limbs in registers. Each row adds rdx times some limbs, and moves the window up one."""

    def __init__(self, *pointers: Address) -> None:
        self.low, self.high, self.zero, *self.registers = registers_except("rdx", *(a.base for a in pointers))
        self.window: list[str] = []
        self.lines: list[str] = []

    def load(self, limbs: Sequence[str]) -> None:
        self.window = self.registers[: len(limbs)]
        self.lines += [f"mov {register}, {limb}" for register, limb in zip(self.window, limbs, strict=True)]

    def store(self, limbs: Sequence[str]) -> None:
        self.lines += [f"mov {limb}, {register}" for register, limb in zip(self.window, limbs, strict=False)]

    def first_row(self, factors: Sequence[str], addend: str | None, lowest: str) -> None:
        window = self.window = self.registers[: len(factors)]
        operation = "adc" if addend else "add"
        for j, factor in enumerate(factors):
            self.lines.append(f"mulx {window[j]}, {self.low}, {factor}")
            if j:
                self.lines.append(f"{operation} {window[j - 1]}, {self.low}")
                operation = "adc"
            else:
                self.lines += [f"add {self.low}, {addend}"] * bool(addend) + [f"mov {lowest}, {self.low}"]
        if operation == "adc":
            self.lines.append(f"adc {window[-1]}, 0")

    def row(self, factors: Sequence[str], addend: str | None, lowest: str | None) -> None:
        """The addend joins the lowest limb, which then leaves the window for `lowest`."""
        window, top = self.window, self.window[0]
        self.lines.append(f"xor {self.zero}, {self.zero}")
        for j, factor in enumerate(factors):
            is_last = j == len(factors) - 1
            self.lines += [f"mulx {top if is_last and j else self.high}, {self.low}, {factor}"]
            self.lines += [f"adcx {window[j]}, {self.low}"]
            if j == 0:
                self.lines += [f"adox {top}, {addend}"] * bool(addend) + [f"mov {lowest}, {top}"] * bool(lowest)
            if not is_last:
                self.lines.append(f"adox {window[j + 1]}, {self.high}")
        if len(factors) == 1:
            self.lines.append(f"mov {top}, {self.high}")
        self.lines += [f"adox {top}, {self.zero}", f"adcx {top}, {self.zero}"]
        self.window = [*window[1:], top]


def multiply(layout: Layout, right: Address = _RIGHT) -> list[str]:
    n, rows = layout.limbs, _Rows(_RESULT, _LEFT, right)
    for block in even_blocks(n, len(rows.registers)):
        factors = _LEFT.limbs(len(block), block.start)
        for i in range(n):
            lowest = _RESULT.limb(block.start + i)
            rows.lines.append(f"mov rdx, {right.limb(i)}")
            (rows.row if i else rows.first_row)(factors, lowest if block.start else None, lowest)
        rows.store(_RESULT.limbs(len(block), block.start + n))
    return rows.lines


def square(layout: Layout) -> list[str]:
    """The products below the diagonal once, then one pass that doubles them and adds the diagonal."""
    n, rows = layout.limbs, _Rows(_RESULT, _LEFT)
    if not 4 < n <= len(rows.registers) + 1:
        return multiply(layout, _LEFT)
    for i in range(n - 1):
        rows.lines.append(f"mov rdx, {_LEFT.limb(i)}")
        (rows.row if i else rows.first_row)(_LEFT.limbs(n - 1 - i, i + 1), None, _RESULT.limb(2 * i + 1))
        rows.lines.append(f"mov {_RESULT.limb(2 * i + 2)}, {rows.window.pop(0)}")
    lines, limb = [*rows.lines, f"xor {rows.zero}, {rows.zero}"], rows.registers[0]
    for i in range(n):
        lines += [f"mov rdx, {_LEFT.limb(i)}", f"mulx {rows.high}, {rows.low}, rdx"]
        for position, half in ((2 * i, rows.low), (2 * i + 1, rows.high)):
            target = _RESULT.limb(position)
            if position == 2 * n - 1:
                lines += [f"adcx {half}, {rows.zero}", f"adox {half}, {rows.zero}"]
            elif position:
                lines += [f"mov {limb}, {target}", f"adcx {limb}, {limb}", f"adox {half}, {limb}"]
            lines.append(f"mov {target}, {half}")
    return lines


def reduce(layout: Layout, kernel: Reduce) -> list[str]:
    """Clears the low half a block of limbs at a time, then adds the high half."""
    n, rows = layout.limbs, _Rows(_RESULT, _LEFT)
    blocks = even_blocks(n, len(rows.registers))
    partial, digits = KERNEL_SCRATCH, KERNEL_SCRATCH.plus(16 * n)
    for block in blocks:
        source, size = partial if block.start else _LEFT, len(block)
        rows.load(source.limbs(size, block.start))
        for i in range(size):
            rows.lines += [f"mov rdx, {rows.window[0]}", f"imul rdx, {NEGATED_INVERSE}"]
            rows.lines += [f"mov {digits.limb(i)}, rdx"] * (size < n)
            rows.row(MODULUS.limbs(size), None, None)
        for j in range(size, n):
            rows.lines.append(f"mov rdx, {MODULUS.limb(j)}")
            rows.row(digits.limbs(size), source.limb(block.start + j), partial.limb(block.start + j))
        if block is not blocks[-1]:
            rows.store(partial.limbs(size, block.start + n))
    lines, value = rows.lines, [*partial.limbs(blocks[-1].start, n), *rows.window]
    for i, limb in enumerate(value):
        operation = f"{'adc' if i else 'add'} {{}}, {_LEFT.limb(n + i)}"
        in_memory = [f"mov {rows.low}, {limb}", operation.format(rows.low), f"mov {limb}, {rows.low}"]
        lines += [operation.format(limb)] if limb in rows.window else in_memory
    if kernel.width > n:
        lines += [f"adc {rows.zero}, {_LEFT.limb(2 * n) if kernel.source_width > 2 * n else 0}"]
        value.append(rows.zero)
    if kernel.correction:
        return lines + correct(layout, kernel.correction, value, _RESULT.limbs(n), [rows.low, rows.high, _LEFT.base])
    for limb, target in zip(value, _RESULT.limbs(len(value)), strict=True):
        lines += [f"mov {rows.low}, {limb}", f"mov {target}, {rows.low}"] if "[" in limb else [f"mov {target}, {limb}"]
    return lines
