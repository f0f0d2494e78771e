"""AVX-512 with IFMA and VBMI: eight lanes of 52-bit digits."""

from collections.abc import Sequence
from math import inf

from pairsmith.backends.lanes.digits import Digits, Target
from pairsmith.backends.lanes.vectors import Operation, RegisterFile, Vector
from pairsmith.ir.layout import Layout


class Ifma(Target):
    name = "avx512_ifma"
    lanes = 8
    registers = RegisterFile("zmm", 32, 64, "vmovdqa64")
    bitwise_suffix = "q"
    signed = False
    granule_bits = 8
    estimate_bits = (24, 52)
    strip = 13
    folded_together = 20
    waiting_bytes = 0
    instructions_per_cycle = 3.2
    decoded_instructions = inf
    margin = 1.25

    @staticmethod
    def digit_options(layout: Layout, degree: int) -> list[Digits]:
        return [Digits.covering(layout, 52, headroom=degree)]

    def splat(self, word: int) -> Vector:
        """One word in memory serves all lanes."""
        address = f"qword ptr [rip + {self.constants.name([word])}]"
        return self._known.setdefault(address, Vector(address, broadcast=True))

    def _half(self, half: str, column: Vector | None, a: Vector, b: Vector) -> Vector:
        text = f"vpmadd52{half}uq {{r}}, {{1}}, {{2}}"
        return self.record(text, column or self.zero(), a, b, last_in_memory=True, commutes=True, overwrites_first=True)

    def multiply_add(self, columns: list[Vector | None], position: int, a: Vector, b: Vector, signed: bool) -> None:
        for i, half in enumerate("lh"[: len(columns) - position], position):
            columns[i] = self._half(half, columns[i], a, b)

    def low_product(self, a: Vector, b: Vector) -> Vector:
        return self._half("l", None, a, b)

    def shifted_product(self, a: Vector, b: Vector, shift: int) -> Vector:
        return self.shift(self._half("h", None, a, b), self.digits.bits - shift)

    def multiplier_digit(self, a: Vector) -> Vector:
        return a

    def permute(self, a: Vector, indices: Sequence[int]) -> Vector:
        words = [int.from_bytes(bytes(indices[i : i + 8]), "little") for i in range(0, 64, 8)]
        return self.binary("vpermb", self.constant(words), a, commutes=False)

    def load_limbs(self, address: str, offset: int, count: int) -> Vector:
        first = 1 << count.bit_length() - 1
        part = {2: ":x", 4: ":y", 8: ""}[first]
        result = self.record(f"vmovdqu64 {{r{part}}}, [{address} + {offset}]")
        for start in range(first, count, 2):
            source = f"[{address} + {offset + 8 * start}]"
            if start + 1 < count:
                result = self.record(f"vinserti32x4 {{r}}, {{0}}, {source}, {start // 2}", result)
            else:
                last = self.record(f"vmovq {{r:x}}, qword ptr {source}")
                result = self.record(f"vinserti32x4 {{r}}, {{0}}, {{1:x}}, {start // 2}", result, last)
        return result

    def _even_and_odd(self, a: Vector | None, b: Vector | None) -> list[Vector | None]:
        """The even 128-bit entries of a and then of b, and the odd ones."""
        if a is None:
            return [None, None]
        return [self.binary("vshufi64x2", a, b or a, False, f", {selector}") for selector in ("0x88", "0xdd")]

    def load_transposed(self, rows: Sequence[tuple[str, int]], aligned: bool = True) -> list[Vector]:
        assert aligned

        def halves(first: int, half: int) -> Vector:
            low, high = (f"[{base} + {offset + 32 * half}]" for base, offset in (rows[first], rows[first + 2]))
            return self.record(f"vinserti64x4 {{r}}, {{0}}, {high}, 1", self.record(f"vmovdqa64 {{r:y}}, {low}"))

        vectors = []
        for half in range(2):
            even_rows, odd_rows = (self._even_and_odd(halves(i, half), halves(i + 4, half)) for i in range(2))
            for even, odd in zip(even_rows, odd_rows, strict=True):
                assert even and odd
                vectors += self.interleave(even, odd)
        return vectors

    def transpose_pairs(self, vectors: Sequence[Vector | None]) -> list[Vector]:
        first, second = self._even_and_odd(*vectors[:2]), self._even_and_odd(*vectors[2:])
        (row0, row2), (row1, row3) = (self._even_and_odd(a, b) for a, b in zip(first, second, strict=True))
        return [row for row in (row0, row1, row2, row3) if row]

    def extract(self, address: str, a: Vector, start: int, count: int) -> None:
        if start and count == 1:
            a, start = self.record(f"vextracti32x4 {{r:x}}, {{0}}, {start // 2}", a), 0
        whole = {1: "vmovq qword ptr {address}, {{0:x}}", 2: "vmovdqu64 {address}, {{0:x}}"}
        whole |= {4: "vmovdqu64 {address}, {{0:y}}", 8: "vmovdqu64 {address}, {{0}}"}
        text = f"vextracti32x4 {address}, {{0}}, {start // 2}" if start else whole[count].format(address=address)
        self.operations.append(Operation(text, None, (a,)))
