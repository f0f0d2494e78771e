"""The shapes of the three base-field steps. A scalar backend emits one shared subroutine per shape."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import gcd


@dataclass(frozen=True)
class Correction:
    """What brings a result down to a stored value: a quotient estimate, then p subtracted if it still fits."""

    estimate: bool = False
    subtract: bool = False

    def __bool__(self) -> bool:
        return self.estimate or self.subtract


@dataclass(frozen=True)
class Add:
    operand: int
    negated: bool


@dataclass(frozen=True)
class Scale:
    factor: int


@dataclass(frozen=True)
class Span:
    """The limbs of a combination that an operand covers; it is zero elsewhere."""

    start: int
    width: int


@dataclass(frozen=True)
class Combine:
    """A linear combination modulo 2^(64 width), by Horner's rule on an accumulator that starts at zero."""

    width: int
    spans: tuple[Span, ...]
    actions: tuple[Add | Scale, ...]
    correction: Correction


@dataclass(frozen=True)
class Multiply:
    square: bool


@dataclass(frozen=True)
class Reduce:
    """Montgomery reduction of `source_width` limbs to `width` limbs, which a correction then cuts to a stored value."""

    source_width: int
    width: int
    correction: Correction


Kernel = Combine | Multiply | Reduce


def _scale_cost(factor: int) -> float:
    return 0.8 if factor == 2 else 1.7


def _split(coefficient: int, factor: int) -> tuple[int, int]:
    """Quotient and remainder, the remainder as small as can be, rounding a tie towards zero."""
    quotient = (2 * abs(coefficient) + factor - 1) // (2 * factor) * (1 if coefficient > 0 else -1)
    return quotient, coefficient - quotient * factor


@cache
def _best_factor(magnitudes: tuple[int, ...]) -> tuple[float, int]:
    """The cost in passes over the limbs, and the factor of Horner's outermost step (1 for plain additions)."""
    best = (float(sum(magnitudes)), 1)
    largest = magnitudes[-1]
    factors = {2, 3, gcd(*magnitudes), *magnitudes, *(gcd(largest, other) for other in magnitudes)}
    if len(set(magnitudes)) > 1:
        factors.add(largest - 1)
    for factor in sorted(factors):
        if 1 < factor <= largest:
            parts = [_split(magnitude, factor) for magnitude in magnitudes]
            cost = _scale_cost(factor) + sum(abs(remainder) for _, remainder in parts)
            if cost < best[0]:
                best = min(best, (cost + combination_cost([quotient for quotient, _ in parts]), factor))
    return best


def _magnitudes(coefficients: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted(abs(c) for c in coefficients if c))


def combination_cost(coefficients: Sequence[int]) -> float:
    """The number of passes over the limbs that a linear combination takes."""
    magnitudes = _magnitudes(coefficients)
    return _best_factor(magnitudes)[0] if magnitudes else 0.0


def horner(coefficients: Sequence[int]) -> tuple[Add | Scale, ...]:
    """The cheapest actions found for a combination. Additions come before subtractions, so the first is a load."""
    if not any(coefficients):
        return ()
    factor = _best_factor(_magnitudes(coefficients))[1]
    inner: tuple[Add | Scale, ...] = ()
    if factor > 1:
        parts = [_split(coefficient, factor) for coefficient in coefficients]
        inner = (*horner([quotient for quotient, _ in parts]), Scale(factor))
        coefficients = [remainder for _, remainder in parts]
    additions = [Add(i, c < 0) for i, c in enumerate(coefficients) for _ in range(abs(c))]
    return (*inner, *sorted(additions, key=lambda action: action.negated))


def coefficients_of(kernel: Combine) -> list[int]:
    coefficients = [0] * len(kernel.spans)
    for action in kernel.actions:
        if isinstance(action, Scale):
            coefficients = [action.factor * c for c in coefficients]
        else:
            coefficients[action.operand] += -1 if action.negated else 1
    return coefficients
