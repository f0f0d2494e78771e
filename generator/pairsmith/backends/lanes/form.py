"""How values lie in the frame of a routine. Kernels always compute on vectors that hold one digit of every lane."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar

from pairsmith.backends.lanes.digits import Target
from pairsmith.backends.lanes.vectors import Vector

Columns = list[Vector | None]


def vectors_for(target: type[Target] | Target, words: int) -> int:
    return -(-words // target.lanes)


def carried(target: Target, columns: Sequence[Vector | None]) -> list[Vector]:
    """The same number, where only the lowest digit of each column counts."""
    result: list[Vector] = []
    for column in columns:
        assert column
        result.append(target.add(target.shift_column(result[-1], -target.digits.bits) if result else None, column))
    return result


def signed_digit(target: Target, tops: Vector) -> Vector:
    """Booth's recoding of the digits that lead each 32 bits: the top bit counts against one, and for the next."""
    signed = target.shift_halves(tops, 31 - target.digits.bits)
    return target.shift_halves(target.binary("vpaddd", signed, target.splat_halves(1)), 1)


class Form(ABC):
    """Records the operations that depend on the form. A kernel reads at rsi and writes at rdi."""

    # Whether the lanes are as many items of one routine. If not, they are different values of one item.
    across_items: ClassVar[bool]
    # From this many digits on, Karatsuba's method gains more than a second product kernel costs in the code cache.
    halves_from: ClassVar[int]

    def __init__(self, target: Target) -> None:
        self.target, self.digits, self.size = target, target.digits, target.registers.size

    @abstractmethod
    def row_vectors(self, wide: bool) -> int: ...

    @abstractmethod
    def constant(self, value: int, wide: bool) -> list[int]:
        """The words of a row."""

    @abstractmethod
    def unpack(self, wide: bool, item_bytes: int) -> None:
        """Makes the row at rsi from the stored value at rax."""

    @abstractmethod
    def pack(self, item_bytes: int) -> None:
        """Copies a reduction's limbs from rsi to the stored value at rax."""

    @abstractmethod
    def carry(self, wide: bool) -> None:
        """Passes the excess of each signed digit of the row at rsi up by one. The top digit keeps its own."""

    @abstractmethod
    def load_factor(self, index: int) -> list[Vector]: ...

    @abstractmethod
    def load_wide(self) -> list[Vector]: ...

    @abstractmethod
    def store_factor(self, digits: Sequence[Vector]) -> None:
        """Signed digits come half a digit too large."""

    @abstractmethod
    def store_wide(self, columns: Iterable[Vector | None]) -> None: ...

    def store_transposed(self, vectors: Iterable[Vector | None], count: int) -> None:
        """Writes one row for each lane, a block of vectors at a time as they come."""
        target, lanes, blocks = self.target, self.target.lanes, vectors_for(self.target, count)
        remaining = iter(vectors)
        for block in range(blocks):
            chosen = [next(remaining) for _ in range(min(lanes, count - lanes * block))]
            rows = [f"[rdi + {self.size * (blocks * i + block)}]" for i in range(lanes)]
            target.store_transposed(rows, [vector or target.zero() for vector in chosen])

    def copy_limbs(self, source: int, destination: int) -> None:
        """From that far behind rsi to that far behind rax."""
        target, limbs = self.target, self.digits.layout.limbs
        for start in range(0, limbs, target.lanes):
            words = target.memory(f"[rsi + {source + 8 * start}]")
            target.store_limbs("rax", destination + 8 * start, words, min(target.lanes, limbs - start))
