"""The search for seeds of low NAF weight.

A seed is a head, its high digits, plus a tail, its lowest few. All tails are stored once, in order of value, so those
that fit one head are a slice. A unit sieves all its pairs of head and tail in NumPy, and only the survivors ever
become integers.
"""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from pairsmith.audit.numbers import valuation
from pairsmith.integers import naf_weight
from pairsmith.search import naf
from pairsmith.search.acceptance import Target
from pairsmith.search.bounds import seed_range
from pairsmith.search.model import Find, Position, Unit
from pairsmith.search.sieve import wheels

_MOST_TAILS = 400_000
_UNIT_SIZE = 1 << 19  # candidates at 256 bits; fewer above, as primality tests get slower
_FEW = 8  # so few survivors are cheaper to test than to sieve

_Indices = NDArray[np.intp]


@dataclass(frozen=True)
class SparseSearch:
    target: Target
    weights: range
    start: int  # the seeds' absolute values
    stop: int

    @classmethod
    def of(cls, target: Target, min_weight: int = 1, max_weight: int | None = None) -> "SparseSearch":
        start, stop = seed_range(target)
        heaviest = stop.bit_length() // 2 + 1
        return cls(target, range(min_weight, min(max_weight or heaviest, heaviest) + 1), start, stop)

    @property
    def first(self) -> int:
        return self.weights.start

    @property
    def unit_size(self) -> int:
        bits = int(self.target.p.numerator_at(self.stop)).bit_length()
        return max(1 << 12, int(_UNIT_SIZE * (256 / max(256, bits)) ** 2))

    def describe(self, stage: int) -> str:
        return f"weight {stage}"

    def covers(self, find: Find) -> bool:
        return naf_weight(find.seed) in self.weights

    def size(self, start: Position) -> int:
        return sum(self._count(weight, first, self.stop) for weight, first in self._stages(start))

    def units(self, start: Position) -> Iterator[Unit]:
        most = self.unit_size // 2  # for each sign
        for weight, first in self._stages(start):
            count = max(1, most >> 6)  # the first finds of a weight come soon
            while self._count(weight, first, self.stop):
                stop = naf.advance(weight, first, self.stop, count)
                yield Unit(weight, first, stop, self._count(weight, first, stop))
                first, count = stop, min(most, 2 * count)

    def run(self, unit: Unit) -> list[Find]:
        finds = filter(None, map(self.target.find_at, self._survivors(unit)))
        return sorted(finds, key=lambda find: (abs(find.seed), -find.seed))

    def _stages(self, start: Position) -> Iterator[tuple[int, int]]:
        for weight in self.weights:
            if weight >= start.stage:
                yield weight, max(self.start, start.value if weight == start.stage else 0)

    def _count(self, weight: int, start: int, stop: int) -> int:
        return naf.count_between(weight, start, stop) * len(self.target.constraints.signs)

    def _survivors(self, unit: Unit) -> list[int]:
        length = self.stop.bit_length() + 1
        tail_weight = max(w for w in range(unit.stage) if w < 4 and 2 * naf.count_positive(w, length) <= _MOST_TAILS)
        tails = _tails(self.target, tail_weight, length)
        heads, slices = [], []
        for sign in self.target.constraints.signs:
            start, stop = (unit.start, unit.stop) if sign > 0 else (1 - unit.stop, 1 - unit.start)
            for head, below in naf.heads(unit.stage - tail_weight, start, stop, length, tail_weight):
                reach = naf.largest_below(below)
                first = bisect_left(tails.values, max(-reach, start - head))
                last = bisect_left(tails.values, min(reach + 1, stop - head))
                if first < last:
                    heads.append(head)
                    slices.append(np.arange(first, last))
        if not heads:
            return []

        head_of = np.repeat(np.arange(len(heads)), [len(indices) for indices in slices])
        tail_of = np.concatenate(slices)
        digits = [column[tail_of] for column in tails.digits]
        for wheel in _wheels(self.target, self.start, length):
            if len(tail_of) <= _FEW:
                break
            residues = np.array([head % wheel.modulus for head in heads], dtype=np.intp)[head_of]
            for column in digits:
                residues += wheel.digit_residues[column]
            kept = np.flatnonzero(wheel.allowed.take(residues, mode="wrap"))
            head_of, tail_of, digits = head_of[kept], tail_of[kept], [column[kept] for column in digits]
        return [heads[i] + tails.values[j] for i, j in zip(head_of.tolist(), tail_of.tolist(), strict=True)]


@dataclass(frozen=True)
class _Tails:
    values: list[int]
    digits: list[_Indices]  # one column for each digit: 2 * position, plus 1 when negative


@dataclass(frozen=True)
class _DigitWheel:
    modulus: int
    allowed: NDArray[np.bool_]
    digit_residues: _Indices


@lru_cache(maxsize=4)
def _wheels(target: Target, smallest_seed: int, length: int) -> list[_DigitWheel]:
    digits = [sign << position for position in range(length) for sign in (1, -1)]
    return [
        _DigitWheel(wheel.modulus, wheel.allowed, np.array([d % wheel.modulus for d in digits], dtype=np.intp))
        for wheel in wheels(target, smallest_seed)
    ]


@lru_cache(maxsize=4)
def _tails(target: Target, weight: int, length: int) -> _Tails:
    """Built from the lowest digit up, so that a demand on 2-adicity prunes them early."""
    values, rows = [0], np.zeros((1, 0), dtype=np.intp)
    for _ in range(weight):
        longer: list[int] = []
        blocks = [np.zeros((0, rows.shape[1] + 1), dtype=np.intp)]
        for sign, positions in ((-1, range(length - 1, -1, -1)), (1, range(length))):
            for position in positions:
                reach, digit = naf.largest_below(position - 1), sign << position
                fitting = range(bisect_left(values, -reach), bisect_left(values, reach + 1))
                kept = _two_adically_possible(target, values, fitting, digit, position + 2)
                longer += [digit + values[i] for i in kept]
                blocks.append(np.column_stack([rows[kept], np.full(len(kept), 2 * position + (sign < 0))]))
        values, rows = longer, np.concatenate(blocks)
    return _Tails(values, [np.ascontiguousarray(column) for column in rows.T])


def _two_adically_possible(target: Target, values: list[int], indices: range, digit: int, known: int) -> list[int]:
    """Higher digits leave the lowest `known` bits of a seed alone, and with them those of a numerator."""
    kept = list(indices)
    for polynomial, wanted in (
        (target.p, target.constraints.p_two_adicity),
        (target.r, target.constraints.r_two_adicity),
    ):
        if wanted:
            modulus = 1 << min(known, wanted + valuation(polynomial.denominator, 2))
            one = polynomial.denominator % modulus
            kept = [i for i in kept if polynomial.numerator_at(digit + values[i]) % modulus == one]
    return kept
