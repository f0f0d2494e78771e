"""What a search asks for, how its work is cut up, and what it finds."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

from pairsmith.audit.numbers import spare_bits, words
from pairsmith.integers import naf_weight


@dataclass(frozen=True)
class Constraints:
    """Sizes are inclusive ranges of bits; 2-adicities and spare bits are minima."""

    p_bits: tuple[int, int]
    r_bits: tuple[int, int] | None = None
    p_two_adicity: int = 0
    r_two_adicity: int = 0
    p_congruences: tuple[tuple[int, int], ...] = ()  # (residue, modulus)
    spare_bits: int = 0
    subgroup_secure: bool = False
    signs: tuple[int, ...] = (1, -1)

    def congruences_on_p(self) -> tuple[tuple[int, int], ...]:
        return (*self.p_congruences, (1, 1 << self.p_two_adicity))

    def congruences_on_r(self) -> tuple[tuple[int, int], ...]:
        return ((1, 1 << self.r_two_adicity),)

    def allow(self, p: int, r: int) -> bool:
        """All that can be read off p and r without a primality test."""
        return (
            self.p_bits[0] <= p.bit_length() <= self.p_bits[1]
            and (self.r_bits is None or self.r_bits[0] <= r.bit_length() <= self.r_bits[1])
            and spare_bits(p) >= self.spare_bits
            and all((p - residue) % modulus == 0 for residue, modulus in self.congruences_on_p())
            and all((r - residue) % modulus == 0 for residue, modulus in self.congruences_on_r())
        )


@dataclass(frozen=True)
class Find:
    seed: int
    p: int
    r: int
    discriminant: int | None = None  # only where it changes with the seed

    @property
    def cost(self) -> float:
        """Proportional to a pairing's time within one family: loop steps, times word products per multiplication."""
        return words(self.p) ** 2 * (self.seed.bit_length() + 1.5 * (naf_weight(self.seed) - 1))


def ranked(finds: list[Find]) -> list[Find]:
    return sorted(finds, key=lambda find: (find.cost, -spare_bits(find.p), abs(find.seed), find.seed))


@dataclass(frozen=True, order=True)
class Position:
    """A point in a search's order: a NAF weight and a seed's absolute value, or stage 0 and a discriminant."""

    stage: int = 0
    value: int = 0


@dataclass(frozen=True)
class Unit:
    """The values start <= v < stop of one stage."""

    stage: int
    start: int
    stop: int
    size: int  # candidates, for the progress report


class Job(Protocol):
    """A search. It is pickled for each unit, and `run` must not need Sage."""

    def units(self, start: Position) -> Iterator[Unit]:
        """The work from a position on, in order."""

    def size(self, start: Position) -> int:
        """The number of candidates from a position on."""

    def run(self, unit: Unit) -> list[Find]:
        """The unit's finds, in the search's order."""

    def describe(self, stage: int) -> str: ...

    def covers(self, find: Find) -> bool:
        """Whether a find lies within the search's upper end; a checkpoint may come from a longer search."""
