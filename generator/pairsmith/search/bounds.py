"""Turns limits on the sizes of p and r into limits on the seed's absolute value."""

from collections.abc import Callable

from pairsmith.audit.numbers import Quotient
from pairsmith.search.acceptance import Target


def seed_range(target: Target) -> tuple[int, int]:
    """An interval start <= |seed| < stop that holds every seed of the right sizes, and few others."""
    start, stop = _range_for(target.p, *target.constraints.p_bits)
    if target.constraints.r_bits:
        other_start, other_stop = _range_for(target.r, *target.constraints.r_bits)
        start, stop = max(start, other_start), min(stop, other_stop)
    return start, max(start, stop)


def least_value(polynomial: Quotient, size: int) -> int:
    """A lower bound on |polynomial(x)| for |x| >= size. It rises with the size."""
    *rest, leading = map(abs, polynomial.numerator)
    return max(0, int(Quotient((*(-c for c in rest), leading)).numerator_at(size)) // polynomial.denominator)


def _greatest_value(polynomial: Quotient, size: int) -> int:
    return int(Quotient(tuple(map(abs, polynomial.numerator))).numerator_at(size)) // polynomial.denominator


def _range_for(polynomial: Quotient, fewest_bits: int, most_bits: int) -> tuple[int, int]:
    return (
        _first(lambda size: _greatest_value(polynomial, size).bit_length() >= fewest_bits),
        _first(lambda size: least_value(polynomial, size).bit_length() > most_bits),
    )


def _first(holds: Callable[[int], bool]) -> int:
    """The least positive integer for which a condition holds that stays true from there on."""
    low, high = 0, 1
    while not holds(high):
        low, high = high, 2 * high
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
