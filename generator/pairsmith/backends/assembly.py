"""What an assembly backend hands to the template, and how it splits long numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Subroutine:
    name: str
    summary: str
    lines: Sequence[str]


@dataclass(frozen=True)
class Assembly:
    entries: Sequence[Subroutine]  # called from C
    kernels: Sequence[Subroutine]  # called from the entries, by a private convention
    constants: Mapping[str, Sequence[int]]  # 64-bit words


def even_blocks(length: int, largest: int) -> list[range]:
    """Splits limbs into as few runs as can be, of nearly equal length."""
    count = -(-length // largest)
    edges = [-(-length * i // count) for i in range(count + 1)]
    return [range(edges[i], edges[i + 1]) for i in range(count)]
