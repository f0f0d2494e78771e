"""The group orders of a curve and its twists, for integers and for a family's polynomials alike (PARI objects)."""

from typing import Any

from pairsmith.curve.parameters import trace_over_extension
from pairsmith.sagemath import pari

# The discriminant that a twist of this degree needs.
_DISCRIMINANT = {3: 3, 4: 1, 6: 3}


def twist_orders(p: Any, t: Any, extension: int, degree: int) -> list[Any]:
    """The orders over GF(p^extension) of the twists of exactly this degree; none if the curve has no such twist."""
    q = p**extension
    trace: Any = trace_over_extension(p, t, extension)
    if degree <= 2:
        return [q + 1 + (trace if degree == 2 else -trace)]
    is_square, y = ((4 * q - trace**2) / _DISCRIMINANT[degree]).issquare(True)
    if not is_square:
        return []
    if degree == 4:
        return [q + 1 - y, q + 1 + y]
    return [q + 1 - ((trace if degree == 6 else -trace) + sign * 3 * y) / 2 for sign in (1, -1)]


def cyclotomic_order(p: Any, k: int) -> Any:
    return pari.polcyclo(k).subst("x", p)
