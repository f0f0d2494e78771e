"""Chains that take P to sum c[i] e^i(P) for an endomorphism e, by Euclid's algorithm on the coefficients."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from pairsmith.chains.builder import INPUT, ChainBuilder
from pairsmith.chains.model import Chain, Costs
from pairsmith.integers import naf_weight

_SMALL_BITS = 8  # a factor up to this size is spelled out in place


class _Signed(NamedTuple):
    """A value of the chain, or its inverse. Inversions are put off, since many cancel."""

    value: int
    sign: int = 1

    def times(self, sign: int) -> "_Signed":
        return _Signed(self.value, self.sign * sign)


def relation_chain(vector: Sequence[int], seed: int | None, costs: Costs, map_power: Callable[[int], int]) -> Chain:
    """A chain for the sum or its negative. e^i is the Frobenius link of power map_power(i)."""
    return _Relation(ChainBuilder(), abs(seed or 0), costs, map_power).build(vector)


def power_estimate(exponent: int, costs: Costs) -> float:
    """About what a searched chain for a positive exponent will cost."""
    bits = exponent.bit_length()
    sparse = naf_weight(exponent) - 1
    windowed = min(bits / (width + 1.5) + 2 ** (width - 2) for width in range(3, 7))
    return (bits - 1) * costs.square + min(sparse, windowed) * costs.multiply


@lru_cache(maxsize=4096)
def _factor_plan(factor: int, seed: int, costs: Costs) -> tuple[float, tuple[int, int] | None]:
    """The cost of a positive factor, with its quotient and remainder by the seed where that way is cheaper."""
    direct = power_estimate(factor, costs)
    if seed.bit_length() <= _SMALL_BITS or 2 * factor <= seed or factor == seed:
        return direct, None
    quotient = (2 * factor + seed) // (2 * seed)
    remainder = factor - quotient * seed
    cost = power_estimate(seed, costs) + _factor_plan(quotient, seed, costs)[0]
    if remainder:
        cost += power_estimate(abs(remainder), costs) + costs.multiply
    return (cost, (quotient, remainder)) if cost <= direct else (direct, None)


@dataclass
class _Relation:
    builder: ChainBuilder
    seed: int
    costs: Costs
    map_power: Callable[[int], int]

    def build(self, vector: Sequence[int]) -> Chain:
        lowest = next(i for i, coefficient in enumerate(vector) if coefficient)
        places = defaultdict(list)
        for i, coefficient in enumerate(vector[lowest:]):
            if coefficient:
                places[abs(coefficient)].append((i, 1 if coefficient > 0 else -1))
        terms = {size: self.sum_of_images(images) for size, images in places.items()}
        while len(terms) > 1:
            self.reduce_largest(terms)
        ((factor, term),) = terms.items()
        return self.builder.finish(self.scale(term, factor).value)

    def reduce_largest(self, terms: dict[int, _Signed]) -> None:
        """a A + b B = (a - q b) A + b (B + q A)."""
        largest, divisor = sorted(terms, reverse=True)[:2]
        quotient = (2 * largest + divisor - 1) // (2 * divisor)
        if divisor.bit_length() <= _SMALL_BITS < quotient.bit_length():
            whole = self.factor_cost(largest)
            if whole <= self.factor_cost(quotient) + self.costs.multiply:
                divisor, quotient = 1, largest
        term = terms.pop(largest)
        self.merge(terms, divisor, self.scale(term, quotient))
        self.merge(terms, largest - quotient * divisor, term)

    def merge(self, terms: dict[int, _Signed], coefficient: int, term: _Signed) -> None:
        if coefficient:
            size, term = abs(coefficient), term.times(1 if coefficient > 0 else -1)
            terms[size] = self.add(terms[size], term) if size in terms else term

    def sum_of_images(self, images: Sequence[tuple[int, int]]) -> _Signed:
        """The sum of sign e^i(P). A second half that is an image of the first costs one addition."""
        start, first_sign = images[0]
        images = [(i - start, sign * first_sign) for i, sign in images]
        total = _Signed(INPUT)
        if len(images) > 1:
            half = len(images) // 2
            shift, turn = images[half]
            if images[half:] == [(i + shift, sign * turn) for i, sign in images[:half]]:
                total = self.sum_of_images(images[:half])
                total = self.add(total, self.image(total, shift).times(turn))
            else:
                total = self.add(total, self.sum_of_images(images[1:]))
        return self.image(total, start).times(first_sign)

    def image(self, term: _Signed, i: int) -> _Signed:
        return _Signed(self.builder.frobenius(term.value, self.map_power(i)), term.sign)

    def add(self, left: _Signed, right: _Signed) -> _Signed:
        other = right.value if left.sign == right.sign else self.builder.invert(right.value)
        return _Signed(self.builder.multiply(left.value, other), left.sign)

    def factor_cost(self, factor: int) -> float:
        return _factor_plan(factor, self.seed, self.costs)[0]

    def scale(self, term: _Signed, factor: int) -> _Signed:
        if factor < 0:
            return self.scale(term, -factor).times(-1)
        if factor == 1:
            return term
        if factor.bit_length() <= _SMALL_BITS and factor != self.seed:
            if factor % 2 == 0:
                return _Signed(self.builder.square(self.scale(term, factor // 2).value), term.sign)
            step = -1 if factor % 8 == 7 else 1
            return self.add(self.scale(term, factor - step), term.times(step))
        _, division = _factor_plan(factor, self.seed, self.costs)
        if division is None:
            return _Signed(self.builder.power(term.value, factor), term.sign)
        quotient, remainder = division
        total = self.scale(_Signed(self.builder.power(term.value, self.seed), term.sign), quotient)
        return self.add(total, self.scale(term, remainder)) if remainder else total
