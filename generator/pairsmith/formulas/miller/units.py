"""The multiples of Q that an endomorphism gives at once: +-(automorphism)(pi^i Q)."""

from math import isqrt
from typing import NamedTuple

from pairsmith.curve.model import Curve


class Unit(NamedTuple):
    sign: int = 1
    power: int = 0  # of Frobenius
    turn: int = 0  # an index into `automorphisms`


class Automorphism(NamedTuple):
    """(x, y) -> (u^2 x, u^3 y), which multiplies G2 by the eigenvalue."""

    u: int
    eigenvalue: int


def automorphisms(curve: Curve) -> list[Automorphism]:
    """The curve's automorphisms up to sign, the identity first.

    Frobenius is (t + y sqrt(-D))/2. It is 0 on differentials, which the automorphism scales by 1/u, and it is p on G2.
    That fixes sqrt(-D) modulo p and modulo r.
    """
    p, r, t = curve.p, curve.r, curve.trace
    discriminant = 3 if not any(curve.g1.a) else 1 if not any(curve.g1.b) else None
    y = isqrt((4 * p - t * t) // discriminant) if discriminant else 0
    if not discriminant or t * t + discriminant * y * y != 4 * p or y % r == 0:
        return [Automorphism(1, 1)]
    in_field, on_group = -t * pow(y, -1, p), (2 * p - t) * pow(y, -1, r)
    if discriminant == 3:
        in_field, on_group = (in_field - 1) * pow(2, -1, p), (on_group - 1) * pow(2, -1, r)
    return [Automorphism(pow(in_field, -i, p), pow(on_group, i, r)) for i in range(3 if discriminant == 3 else 2)]


def units(curve: Curve) -> dict[int, Unit]:
    """By the multiple that each gives, modulo r. Frobenius alone is preferred."""
    found: dict[int, Unit] = {}
    for turn, automorphism in enumerate(automorphisms(curve)):
        for power in range(curve.k):
            for sign in (1, -1):
                multiple = sign * automorphism.eigenvalue * pow(curve.p, power, curve.r) % curve.r
                found.setdefault(multiple, Unit(sign, power, turn))
    return found
