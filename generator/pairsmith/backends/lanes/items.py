"""Values of several items at once, digit by digit: an item stays in its lane, so no kernel transposes."""

from collections.abc import Iterable, Sequence

from pairsmith.backends.lanes.form import Form, signed_digit, vectors_for
from pairsmith.backends.lanes.vectors import Vector
from pairsmith.integers import WORD_BITS


class Items(Form):
    """For signed digits. A product finds its second factor at rax. Factors use the low half of each lane."""

    across_items = True
    halves_from = 0

    def row_vectors(self, wide: bool) -> int:
        return self.digits.count * (2 if wide else 1)

    def constant(self, value: int, wide: bool) -> list[int]:
        digits = self.digits
        words = digits.split(value << digits.wide_shift, 2 * digits.count) if wide else digits.signed_factor(value)
        return [word for word in words for _ in range(self.target.lanes)]

    def _load_limbs(self, item_bytes: int) -> list[Vector]:
        target, count = self.target, self.digits.layout.limbs
        limbs: dict[int, Vector] = {}
        for start in range(0, count, target.lanes):
            first = min(start, count - target.lanes)
            rows = [("rax", item_bytes * item + 8 * first) for item in range(target.lanes)]
            limbs = dict(enumerate(target.load_transposed(rows, aligned=False), first)) | limbs
        return [limbs[i] for i in range(count)]

    def unpack(self, wide: bool, item_bytes: int) -> None:
        target, digits, limbs = self.target, self.digits, self._load_limbs(item_bytes)

        def bits_from(origin: int, needed: range) -> Vector | None:
            total = None
            for i, limb in enumerate(limbs):
                if needed.start < WORD_BITS * (i + 1) and WORD_BITS * i < needed.stop:
                    total = target.add(total, target.shift(limb, WORD_BITS * i - origin))
            return total

        for j in range(self.row_vectors(wide)):
            start = digits.bits * j - (digits.wide_shift if wide else digits.factor_shift)
            end = start + digits.bits
            if wide:
                digit = (field := bits_from(start, range(start, end))) and target.mask(field)
            else:
                digit = (field := bits_from(end - 32, range(start - 1, end))) and signed_digit(target, field)
            target.store(f"[rsi + {self.size * j}]", digit or target.zero())

    def pack(self, item_bytes: int) -> None:
        row_bytes = self.size * vectors_for(self.target, self.digits.layout.limbs)
        for item in range(self.target.lanes):
            self.copy_limbs(row_bytes * item, item_bytes * item)

    def carry(self, wide: bool) -> None:
        target, bits, count = self.target, self.digits.bits, self.row_vectors(wide)
        target.element = "q" if wide else "d"
        below = None
        for j, digit in enumerate(self._load("rsi", count)):
            kept, excess = digit, None
            if j < count - 1 and wide:
                biased = target.shift_column(target.add_word(digit, target.bias), -bits)
                kept, excess = target.mask(digit), target.add_word(biased, -(target.bias >> bits))
            elif j < count - 1:
                excess = target.shift_halves(target.add(digit, target.splat_halves(1 << (bits - 1))), bits)
                kept = target.subtract(digit, target.shift(excess, bits))
            target.store(f"[rsi + {self.size * j}]", target.add(below, kept))
            below = excess

    def _load(self, base: str, count: int) -> list[Vector]:
        return [self.target.memory(f"[{base} + {self.size * j}]") for j in range(count)]

    def load_factor(self, index: int) -> list[Vector]:
        return self._load(("rsi", "rax")[index], self.digits.count)

    def load_wide(self) -> list[Vector]:
        return self._load("rsi", 2 * self.digits.count)

    def store_factor(self, digits: Sequence[Vector]) -> None:
        self.store_wide(self.target.add_word(digit, -1 << (self.digits.bits - 1)) for digit in digits)

    def store_wide(self, columns: Iterable[Vector | None]) -> None:
        for j, column in enumerate(columns):
            self.target.store(f"[rdi + {self.size * j}]", column or self.target.zero())
