"""G1 and G2 as Sage's own elliptic curves."""

from random import Random
from typing import Any

from pairsmith.curve.model import Group, Point
from pairsmith.reference.fields import FlatField
from pairsmith.sagemath import sage

CurvePoint = Any  # a point of a Sage elliptic curve: use +, -, n * P and .is_zero()


class CurveGroup:
    """A curve over one level of the tower, and its subgroup of order r. Never ask `curve` for its order."""

    def __init__(self, group: Group, field: FlatField, r: int) -> None:
        self.field = field
        self.r = r
        self.cofactor = group.cofactor
        self.a, self.b = field.element(group.a), field.element(group.b)
        self.curve = sage.EllipticCurve(field.field, [self.a, self.b])
        self.identity: CurvePoint = self.curve(0)
        self.generator = self.point(group.generator)

    def point(self, coordinates: Point) -> CurvePoint:
        x, y = coordinates
        return self.curve(self.field.element(x), self.field.element(y))

    def coordinates(self, point: CurvePoint) -> Point | None:
        """Affine coordinates on the tower's basis, or None for the identity."""
        if point.is_zero():
            return None
        x, y = point.xy()
        return self.field.coefficients(x), self.field.coefficients(y)

    def contains(self, point: CurvePoint) -> bool:
        """Whether r kills the point. Without a twist that is all of E[r], so use `Oracle.in_g2` for G2."""
        return bool((self.r * point).is_zero())

    def random_member(self, random: Random) -> CurvePoint:
        return random.randrange(1, self.r) * self.generator

    def random_point(self, random: Random) -> CurvePoint:
        """Any point of the curve, the same for the same state of `random` whichever root Sage picks."""
        while True:
            x = self.field.random(random)
            square = x**3 + self.a * x + self.b
            if square.is_square():
                root = square.sqrt()
                return self.curve(x, sorted((root, -root), key=self.field.coefficients)[random.randrange(2)])
