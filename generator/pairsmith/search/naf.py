"""Counts and lists the integers of one NAF weight in an interval, in order."""

from collections.abc import Iterator
from math import comb


def largest_below(position: int) -> int:
    """The largest integer whose digits all lie below a position: 10101... in binary."""
    return (2 << position) // 3 if position > 0 else 0


def count_positive(weight: int, position: int) -> int:
    """The positive integers of this weight whose digits all lie below a position."""
    return comb(position - weight + 1, weight) << weight - 1 if 0 < weight <= position else 0


def count_between(weight: int, start: int, stop: int) -> int:
    """The integers of this weight with start <= n < stop."""
    return _rank(weight, stop) - _rank(weight, start) if start < stop else 0


def advance(weight: int, start: int, stop: int, count: int) -> int:
    """The end, at most `stop`, of the longest interval from `start` that holds at most `count` such integers."""
    goal, low, high = _rank(weight, start) + count, start, stop
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if _rank(weight, middle) <= goal else (low, middle - 1)
    return low


def heads(weight: int, start: int, stop: int, below: int, spare: int = 0) -> Iterator[tuple[int, int]]:
    """The highest `weight` digits of the integers in [start, stop) that have `spare` more, all below a position.

    Gives each value, in rising order, with the position that further digits must stay below.
    """
    if weight == 0:
        yield 0, below
        return
    positions = range(2 * (weight + spare - 1), below)
    for sign, order in ((-1, reversed(positions)), (1, iter(positions))):
        for position in order:
            digit, reach = sign << position, largest_below(position - 1) if weight + spare > 1 else 0
            if digit - reach < stop and digit + reach >= start:
                for rest, limit in heads(weight - 1, start - digit, stop - digit, position - 1, spare):
                    yield digit + rest, limit


def _rank(weight: int, n: int) -> int:
    """The number of integers of this weight in [0, n), or minus the number in [n, 0)."""
    if weight == 0:
        return int(n > 0)
    if n <= 0:
        return -_rank(weight, 1 - n) if n else 0
    top = (3 * n).bit_length() - 2
    return count_positive(weight, top) + count_positive(weight - 1, top - 1) + _rank(weight - 1, n - (1 << top))
