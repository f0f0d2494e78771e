"""Counts and confirms the points of y^2 = x^3 + a x + b over GF(p), without a general point count."""

from collections.abc import Iterator
from itertools import count, islice
from math import isqrt
from typing import Any

from pairsmith.curve.elements import residue
from pairsmith.errors import InvalidCurve, show_number
from pairsmith.sagemath import pari
from pairsmith.spec.model import Spec
from pairsmith.spec.values import missing_key

_QUICK_COUNT_BITS = 64
_MOST_COFACTORS = 1 << 17
_WITNESSES = 6


def is_singular(p: int, a: int, b: int) -> bool:
    return (4 * a**3 + 27 * b * b) % p == 0


def count_points(p: int, a: int, b: int) -> int | None:
    """The exact number where that is quick: for j = 0, j = 1728 and small p."""
    if a * b % p and p.bit_length() > _QUICK_COUNT_BITS:
        return None
    return int(pari.ellinit([a, b], p).ellcard())


def has_order(p: int, a: int, b: int, order: int) -> bool:
    """Exact where counting is quick. Elsewhere, points of the curve and of its twist witness it (Mestre)."""
    if is_singular(p, a, b):
        return False
    if (counted := count_points(p, a, b)) is not None:
        return counted == order
    nonsquare = next(n for n in count(2) if pari.kronecker(n, p) < 0)
    for scale, expected in ((1, order), (nonsquare, 2 * p + 2 - order)):
        curve = pari.ellinit([a * scale**2, b * scale**3], p)
        if any(len(curve.ellmul(point, expected)) > 1 for point in islice(_points(curve), _WITNESSES)):
            return False
    return True


def find_order(spec: Spec, p: int, r: int) -> int:
    """The multiple of r that is the number of points, for a spec with no trace or cofactor."""
    lowest, highest = -((isqrt(4 * p) - p - 1) // r), (p + 1 + isqrt(4 * p)) // r
    if lowest > highest:
        rule = "No multiple of r lies within 2 sqrt(p) of p + 1, as the number of points must."
        raise InvalidCurve("no curve over GF(p) has a point of order r", rule, "Check p and r.", spec.place("r"))
    if lowest == highest:
        return lowest * r
    if spec.a is not None or spec.b is not None:
        a, b = (residue(c.value({"p": p, "r": r}), p, c.place) if c else 0 for c in (spec.a, spec.b))
        order = None if is_singular(p, a, b) else count_points(p, a, b)
        if order is None and highest - lowest <= _MOST_COFACTORS:
            order = 0 if is_singular(p, a, b) else _search_order(p, a, b, range(lowest * r, highest * r + 1, r))
        if order:
            return order
        if order == 0:
            rule = "Its number of points is not a multiple of r."
            raise InvalidCurve("the curve has no point of order r", rule, "Check a, b, p and r.", spec.place("b"))
    rule = f"p and r leave {show_number(highest - lowest + 1)} possibilities for the number of points."
    raise missing_key("cofactor", rule, spec.place())


def _search_order(p: int, a: int, b: int, candidates: range) -> int:
    curve = pari.ellinit([a, b], p)
    point = next(_points(curve))
    multiple, stride = curve.ellmul(point, candidates.start), curve.ellmul(point, candidates.step)
    for order in candidates:
        if len(multiple) == 1 and has_order(p, a, b, order):
            return order
        multiple = curve.elladd(multiple, stride)
    return 0


def _points(curve: Any) -> Iterator[Any]:
    return ([x, ys[0]] for x in count(2) if len(ys := curve.ellordinate(x)))
