"""The search in families whose discriminant D changes with the seed, as MNT curves' does.

There 4p - t^2 is a quadratic in the seed x, and setting it to D y^2 gives a Pell equation for each D.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from math import gcd, isqrt

import numpy as np

from pairsmith.audit.numbers import Quotient
from pairsmith.integers import naf_weight
from pairsmith.search.acceptance import Target
from pairsmith.search.bounds import seed_range
from pairsmith.search.model import Find, Position, Unit

_UNIT_SIZE = 50_000


@dataclass(frozen=True)
class PellSearch:
    target: Target
    norm: Quotient  # 4p - t^2
    discriminants: range
    weights: range

    @property
    def first(self) -> int:
        return self.discriminants.start

    def describe(self, stage: int) -> str:
        return "discriminants"

    def covers(self, find: Find) -> bool:
        return (find.discriminant or 0) in self.discriminants and naf_weight(find.seed) in self.weights

    def size(self, start: Position) -> int:
        return len(self._remaining(start))

    def units(self, start: Position) -> Iterator[Unit]:
        for first in self._remaining(start)[::_UNIT_SIZE]:
            stop = min(first + _UNIT_SIZE, self.discriminants.stop)
            yield Unit(0, first, stop, stop - first)

    def run(self, unit: Unit) -> list[Find]:
        finds = []
        for discriminant in _square_free(unit.start, unit.stop):
            for seed in sorted(self._seeds(discriminant), key=lambda x: (abs(x), -x)):
                if find := self.target.find_at(seed):
                    finds.append(replace(find, discriminant=discriminant))
        return finds

    def _remaining(self, start: Position) -> range:
        return range(max(start.value, self.discriminants.start), self.discriminants.stop)

    @cached_property
    def _equation(self) -> tuple[int, int, int, int]:
        """(slope x + offset)^2 - scale D y^2 = constant, by completing the square."""
        c, b, a = self.norm.numerator
        slope, offset, scale, constant = 2 * a, b, 4 * a * self.norm.denominator, b * b - 4 * a * c
        common = gcd(slope, offset)
        common = max(g for g in _divisors(common) if scale % (g * g) == 0)
        return slope // common, offset // common, scale // common**2, constant // common**2

    @cached_property
    def _sizes(self) -> range:
        return range(*seed_range(self.target))

    def _seeds(self, discriminant: int) -> set[int]:
        slope, offset, scale, constant = self._equation
        roots = pell_solutions(scale * discriminant, constant, abs(slope) * self._sizes.stop + abs(offset))
        seeds = {(value - offset) // slope for root in roots for value in (root, -root) if not (value - offset) % slope}
        return {x for x in seeds if abs(x) in self._sizes and (1 if x > 0 else -1) in self.target.constraints.signs}


def pell_solutions(delta: int, constant: int, bound: int) -> set[int]:
    """Every X in [0, bound] with X^2 - delta y^2 = constant for some y > 0; delta > 0, and the constant is not 0."""
    root = isqrt(delta)
    if root * root == delta:  # (X - root y)(X + root y) = constant
        found = {abs(d + constant // d) // 2 for d in _divisors(abs(constant))}
    else:
        found = set(range(min(abs(constant), 4 if delta > 4 else bound + 1)))  # too small to be convergents
        for f in range(1, isqrt(abs(constant)) + 1):
            if constant % (f * f) == 0:
                found.update(f * x for x in _convergents(delta, root, abs(constant) // (f * f), bound // f))
    return {x for x in found if x <= bound and _is_positive_square_times(x * x - constant, delta)}


def _convergents(delta: int, root: int, m: int, bound: int) -> Iterator[int]:
    """Lagrange, Matthews and Mollin: X^2 - delta y^2 = +-m comes from the continued fraction of (z + sqrt delta)/m."""
    residue = delta % m
    for z in range(m):
        if z * z % m == residue:
            above, below, previous, x = z, m, -z, m
            while x <= bound + m or previous <= m:
                quotient = (above + root + (below < 0)) // below
                above = quotient * below - above
                below = (delta - above * above) // below
                previous, x = x, quotient * x + previous
                if below == 1 or below == -1:
                    yield abs(x)
                if x < 0 and previous < 0:
                    previous, x = -previous, -x


def _is_positive_square_times(n: int, delta: int) -> bool:
    return n > 0 and n % delta == 0 and isqrt(n // delta) ** 2 == n // delta


def _divisors(n: int) -> list[int]:
    return [d for low in range(1, isqrt(n) + 1) if n % low == 0 for d in (low, n // low)]


def _square_free(start: int, stop: int) -> list[int]:
    keep = np.ones(stop - start, dtype=np.bool_)
    for n in range(2, isqrt(stop) + 1):
        keep[-start % (n * n) :: n * n] = False
    return [start + int(i) for i in np.flatnonzero(keep)]
