"""A curve's equation from its order, by complex multiplication."""

from collections.abc import Iterator
from itertools import count

from pairsmith.curve.coefficients import fundamental_discriminant
from pairsmith.curve.order import has_order
from pairsmith.sagemath import pari

_CUBE_ROOT_OF_J = 5  # PARI's code for that class invariant, whose polynomial is a third as long


def curve_coefficients(p: int, trace: int, discriminant: int) -> tuple[int, int]:
    """a and b of a curve with p + 1 - trace points, where 4p - trace^2 = discriminant y^2.

    It has the least j-invariant, among those that allow a = -3 if there are any.
    """
    return next((a, b) for a, b in _candidates(p, discriminant) if has_order(p, a, b, p + 1 - trace))


def _candidates(p: int, discriminant: int) -> Iterator[tuple[int, int]]:
    if discriminant in (1, 3):
        yield from ((c, 0) if discriminant == 1 else (0, c) for c in count(1))
    invariants = _j_invariants(p, discriminant)
    nonresidue = next(n for n in count(2) if pari.kronecker(n, p) == -1)
    ratios = [j * pow(1728 - j, -1, p) % p for j in invariants if j and (j - 1728) % p]
    for c in ratios:  # y^2 = x^3 + 3c s^2 x + 2c s^3 has invariant j for every s
        if pari.kronecker(-c, p) == 1:
            s = int(pari.Mod(-pow(c, -1, p), p).sqrt().lift())
            yield from ((-3, b) for b in sorted((2 * c * s**3 % p, -2 * c * s**3 % p)))
    for c in ratios:
        yield from ((3 * c * s**2 % p, 2 * c * s**3 % p) for s in (1, nonresidue))


def _j_invariants(p: int, discriminant: int) -> list[int]:
    fundamental = fundamental_discriminant(discriminant)
    invariant, power = (_CUBE_ROOT_OF_J, 3) if discriminant % 3 else (0, 1)
    return sorted({pow(int(root.lift()), power, p) for root in pari.polclass(fundamental, invariant).polrootsmod(p)})
