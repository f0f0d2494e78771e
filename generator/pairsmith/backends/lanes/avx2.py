"""AVX2: four lanes of signed digits of at most 28 bits."""

from collections.abc import Sequence

from pairsmith.backends.lanes.digits import Digits, Target, joined_halves
from pairsmith.backends.lanes.reduce import Quotient
from pairsmith.backends.lanes.vectors import Operation, RegisterFile, Vector
from pairsmith.integers import WORD_BITS
from pairsmith.ir.layout import Layout

_DIGIT_BITS = range(28, 22, -1)


def _holds_every_factor(digits: Digits) -> bool:
    """Whether the top digit keeps its sign, for stored values and for the results of reductions."""
    largest = max(digits.layout.stored_max, Quotient.of(Avx2, digits).result_max)
    return (largest << digits.factor_shift) + digits.balance < 1 << digits.total_bits


class Avx2(Target):
    name = "avx2"
    lanes = 4
    registers = RegisterFile("ymm", 16, 32, "vmovdqa")
    bitwise_suffix = ""
    signed = True
    granule_bits = 32
    estimate_bits = (17, 32)
    strip = 7
    folded_together = 7
    waiting_bytes = 14 << 10
    instructions_per_cycle = 4.3
    decoded_instructions = 1600
    margin = 1.1

    @staticmethod
    def digit_options(layout: Layout, degree: int) -> list[Digits]:
        """For each count whose columns hold about 2 `degree` products, the narrowest digits."""
        options: dict[int, Digits] = {}
        for bits in _DIGIT_BITS:
            digits = Digits(layout, bits, -(-WORD_BITS * layout.limbs // bits))
            while not _holds_every_factor(digits):
                digits = Digits(layout, bits, digits.count + 1)
            column = (2 * degree + 4) * digits.count << (2 * bits - 2)
            # A reduction balances its result before the shift, which is exact only if that is shorter than a digit.
            if column < 1 << 63 and digits.factor_shift < bits:
                options[digits.count] = digits
        return [options[count] for count in sorted(options)]

    @property
    def bias(self) -> int:
        """AVX2 has no arithmetic shift of 64-bit lanes."""
        return 1 << 63

    def multiply_add(self, columns: list[Vector | None], position: int, a: Vector, b: Vector, signed: bool) -> None:
        columns[position] = self.add(columns[position], self.binary("vpmuldq" if signed else "vpmuludq", a, b))

    def low_product(self, a: Vector, b: Vector) -> Vector:
        return self.mask(self.binary("vpmuludq", a, b))

    def shifted_product(self, a: Vector, b: Vector, shift: int) -> Vector:
        return self.shift(self.binary("vpmuludq", a, b), -shift)

    def multiplier_digit(self, a: Vector) -> Vector:
        return self.mask(a)

    def permute(self, a: Vector, indices: Sequence[int]) -> Vector:
        return self.binary("vpermd", self.constant(joined_halves(indices)), a, commutes=False)

    def load_limbs(self, address: str, offset: int, count: int) -> Vector:
        assert count == self.lanes
        return self.record(f"vmovdqu {{r}}, [{address} + {offset}]")

    def load_transposed(self, rows: Sequence[tuple[str, int]], aligned: bool = True) -> list[Vector]:
        move = "vmovdqa" if aligned else "vmovdqu"

        def halves(first: int, half: int) -> Vector:
            low, high = (f"[{base} + {offset + 16 * half}]" for base, offset in (rows[first], rows[first + 2]))
            return self.record(f"vinserti128 {{r}}, {{0}}, {high}, 1", self.record(f"{move} {{r:x}}, {low}"))

        return [vector for half in range(2) for vector in self.interleave(halves(0, half), halves(1, half))]

    def transpose_pairs(self, vectors: Sequence[Vector | None]) -> list[Vector]:
        a, b = vectors
        assert a
        return [self.binary("vperm2i128", a, b or a, False, f", {selector}") for selector in ("0x20", "0x31")]

    def extract(self, address: str, a: Vector, start: int, count: int) -> None:
        if start:
            a = self.record("vextracti128 {r:x}, {0}, 1", a)
        mnemonic, part = {1: ("vmovq qword ptr", ":x"), 2: ("vmovdqu", ":x"), 4: ("vmovdqu", "")}[count]
        self.operations.append(Operation(f"{mnemonic} {address}, {{0{part}}}", None, (a,)))
