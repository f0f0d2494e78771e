"""How a vector backend splits a value into digits, and what its instruction set must provide."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from pairsmith.backends.lanes.vectors import Operation, RegisterFile, Vector
from pairsmith.integers import WORD_BITS, WORD_MASK
from pairsmith.ir.layout import Layout


def joined_halves(halves: Sequence[int]) -> list[int]:
    """32-bit values as words."""
    return [low % (1 << 32) | high << 32 for low, high in zip(halves[::2], halves[1::2], strict=True)]


@dataclass(frozen=True)
class Digits:
    """`count` digits of `bits` bits.

    A reduction divides by 2^(bits count), which is more than the limbs' radix. Each factor of a product is shifted
    left by half the difference, so results come out in the limbs' Montgomery form. Where the difference is odd, the
    half is rounded up, and a reduction halves its result as well.
    """

    layout: Layout
    bits: int
    count: int

    @classmethod
    def covering(cls, layout: Layout, bits: int, headroom: int) -> "Digits":
        """The fewest digits that hold `headroom` stored values as one factor, and need no halving."""
        digits = cls(layout, bits, -(-WORD_BITS * layout.limbs // bits))
        while digits.total_bits % 2 or digits.factor_limit <= headroom * layout.stored_max:
            digits = cls(layout, bits, digits.count + 1)
        return digits

    @property
    def total_bits(self) -> int:
        return self.bits * self.count

    @property
    def mask(self) -> int:
        return (1 << self.bits) - 1

    @property
    def factor_shift(self) -> int:
        return (self.total_bits - WORD_BITS * self.layout.limbs + 1) // 2

    @property
    def halvings(self) -> int:
        return self.total_bits % 2

    @property
    def wide_shift(self) -> int:
        """A value that is shifted left by this much reduces to itself."""
        return self.total_bits + self.halvings

    @property
    def factor_limit(self) -> int:
        return 1 << (self.total_bits - self.factor_shift)

    def split(self, value: int, count: int | None = None) -> list[int]:
        return [value >> (self.bits * i) & self.mask for i in range(count or self.count)]

    @property
    def balance(self) -> int:
        """Half a digit in every place."""
        return sum(1 << (self.bits * (i + 1) - 1) for i in range(self.count))

    def signed_factor(self, value: int) -> list[int]:
        return [digit - (1 << (self.bits - 1)) for digit in self.split((value << self.factor_shift) + self.balance)]


class Constants:
    """The read-only vectors of one backend."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix
        self.names: dict[tuple[int, ...], str] = {}

    def name(self, words: Sequence[int]) -> str:
        return self.names.setdefault(tuple(word & WORD_MASK for word in words), f"{self._prefix}{len(self.names)}")


class Target(ABC):
    """Records operations on vectors of 64-bit lanes. Subclasses are instruction sets."""

    name: ClassVar[str]
    lanes: ClassVar[int]
    registers: ClassVar[RegisterFile]
    bitwise_suffix: ClassVar[str]
    # Whether the multiplier takes signed digits as they are. If not, a product first carries its factors' digits.
    signed: ClassVar[bool]
    granule_bits: ClassVar[int]  # of `permute`
    estimate_bits: ClassVar[tuple[int, int]]  # of p, and of the multiplier's operands, in a quotient estimate
    strip: ClassVar[int]  # how many columns are worked on at a time, in registers
    folded_together: ClassVar[int]  # each such digit of a reduction takes a row of constants, which fill the cache
    waiting_bytes: ClassVar[int]  # of products that may wait in the frame to be summed
    instructions_per_cycle: ClassVar[float]
    decoded_instructions: ClassVar[float]  # of one kernel, that the cache behind the decoder is counted on to keep
    # By how much lanes must win, since vector units differ between processors more than scalar ones do.
    margin: ClassVar[float]

    def __init__(self, digits: Digits, constants: Constants) -> None:
        self.digits, self.constants = digits, constants
        self.operations: list[Operation] = []
        self.element = "q"  # the size, as mnemonics name it, of what additions and shifts work on
        self._known: dict[str, Vector] = {}

    @staticmethod
    @abstractmethod
    def digit_options(layout: Layout, degree: int) -> list[Digits]:
        """For a tower of this degree. Later ones take longer to multiply, but leave more room for sums."""

    @abstractmethod
    def multiply_add(self, columns: list[Vector | None], position: int, a: Vector, b: Vector, signed: bool) -> None:
        """Adds a b to the columns from `position` on; what falls past the last is dropped."""

    @abstractmethod
    def low_product(self, a: Vector, b: Vector) -> Vector:
        """a b modulo one digit, as an operand of multiply_add."""

    @abstractmethod
    def shifted_product(self, a: Vector, b: Vector, shift: int) -> Vector:
        """a b >> shift, for operands of estimate_bits[1] bits; higher bits of a do not count."""

    @abstractmethod
    def multiplier_digit(self, a: Vector) -> Vector:
        """The lowest digit, as an operand of multiply_add."""

    @abstractmethod
    def permute(self, a: Vector, indices: Sequence[int]) -> Vector:
        """Picks granules."""

    @abstractmethod
    def load_limbs(self, address: str, offset: int, count: int) -> Vector:
        """Reads no more than `count` limbs, which is at most `lanes`."""

    @abstractmethod
    def load_transposed(self, rows: Sequence[tuple[str, int]], aligned: bool = True) -> list[Vector]:
        """Reads one vector at each (base, offset), and returns the vectors of their first, second, ... lanes."""

    @abstractmethod
    def transpose_pairs(self, vectors: Sequence[Vector | None]) -> list[Vector]:
        """Transposes lanes / 2 vectors as a matrix of 128-bit entries."""

    @abstractmethod
    def extract(self, address: str, a: Vector, start: int, count: int) -> None:
        """Stores a power of two of lanes, from a multiple of that count."""

    def record(self, text: str, *sources: Vector, **properties: bool) -> Vector:
        result = Vector()
        self.operations.append(Operation(text, result, sources, **properties))
        return result

    def binary(self, mnemonic: str, a: Vector, b: Vector, commutes: bool = True, immediate: str = "") -> Vector:
        return self.record(f"{mnemonic} {{r}}, {{0}}, {{1}}{immediate}", a, b, last_in_memory=True, commutes=commutes)

    def memory(self, address: str) -> Vector:
        return self._known.setdefault(address, Vector(address))

    def constant(self, words: Sequence[int]) -> Vector:
        return self.memory(f"[rip + {self.constants.name(words)}]")

    def splat(self, word: int) -> Vector:
        return self.constant([word] * self.lanes)

    def splat_halves(self, half_word: int) -> Vector:
        return self.splat(*joined_halves([half_word] * 2))

    def zero(self) -> Vector:
        return self.record(f"vpxor{self.bitwise_suffix} {{r:x}}, {{r:x}}, {{r:x}}")

    def add(self, a: Vector | None, b: Vector) -> Vector:
        return self.binary(f"vpadd{self.element}", a, b) if a else b

    def add_word(self, a: Vector, word: int) -> Vector:
        return self.add(a, self.splat(word)) if word & WORD_MASK else a

    def subtract(self, a: Vector, b: Vector) -> Vector:
        return self.binary(f"vpsub{self.element}", a, b, commutes=False)

    def mask(self, a: Vector, mask: Vector | None = None) -> Vector:
        return self.binary(f"vpand{self.bitwise_suffix}", a, mask or self.splat(self.digits.mask))

    def shift(self, a: Vector, left: int) -> Vector:
        """A negative count shifts right, as for an unsigned value."""
        return self.record(f"vps{'l' if left > 0 else 'r'}l{self.element} {{r}}, {{0}}, {abs(left)}", a) if left else a

    def shift_halves(self, a: Vector, right: int) -> Vector:
        """Of signed 32-bit values."""
        return self.record(f"vpsrad {{r}}, {{0}}, {right}", a)

    @property
    def bias(self) -> int:
        """What makes a column fit for `shift_column`."""
        return 0

    def shift_column(self, a: Vector, left: int) -> Vector:
        return self.record(f"vpsraq {{r}}, {{0}}, {-left}", a) if left < 0 and not self.bias else self.shift(a, left)

    def join_halves(self, low: Vector, high: Vector | None) -> Vector:
        """Two values below 2^32 in each lane."""
        return self.add(high and self.shift(high, 32), low)

    def store(self, address: str, a: Vector) -> None:
        self.operations.append(Operation(f"{self.registers.move} {address}, {{0}}", None, (a,)))

    def store_limbs(self, base: str, offset: int, a: Vector, count: int) -> None:
        """Writes exactly `count` limbs, in pieces that later loads can be forwarded from."""
        start = 0
        while start < count:
            size = 1 << (count - start).bit_length() - 1
            self.extract(f"[{base} + {offset + 8 * start}]", a, start, size)
            start += size

    def interleave(self, a: Vector, b: Vector) -> list[Vector]:
        return [self.binary(f"vpunpck{half}qdq", a, b, commutes=False) for half in "lh"]

    def store_transposed(self, rows: Sequence[str], vectors: Sequence[Vector]) -> None:
        """The inverse of load_transposed. Where vectors are missing, the rows get junk."""
        pairs = [self.interleave(vectors[i], vectors[min(i + 1, len(vectors) - 1)]) for i in range(0, len(vectors), 2)]
        missing: list[Vector | None] = [None] * (self.lanes // 2 - len(pairs))
        for parity in range(2):
            transposed = self.transpose_pairs([pair[parity] for pair in pairs] + missing)
            for address, row in zip(rows[parity::2], transposed, strict=True):
                self.store(address, row)
