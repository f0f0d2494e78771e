"""A curve's fields, groups and pairing in Sage."""

from functools import cached_property

from pairsmith.curve.model import Curve
from pairsmith.reference.fields import FieldElement, flat_fields
from pairsmith.reference.groups import CurveGroup, CurvePoint
from pairsmith.reference.pairing import final_exponentiation, miller_value
from pairsmith.sagemath import sage


class Oracle:
    """`fields[d]` is the level of degree d, and `gt` the top one; `g1` and `g2` hold Sage curves over them."""

    def __init__(self, curve: Curve) -> None:
        self.curve = curve
        self.fields = flat_fields(curve.tower)
        self.gt = self.fields[curve.k]
        self.g1 = CurveGroup(curve.g1, self.fields[1], curve.r)
        self.g2 = CurveGroup(curve.g2, self.fields[curve.g2.degree], curve.r)
        self._over_top_field = sage.EllipticCurve(
            self.gt.field, [self.gt.element(curve.g1.a), self.gt.element(curve.g1.b)]
        )

    @cached_property
    def gt_generator(self) -> FieldElement:
        """The pairing of the two generators."""
        return self.pairing(self.g1.generator, self.g2.generator)

    def pairing(self, p: CurvePoint, q: CurvePoint) -> FieldElement:
        """e(P, Q)^power, as an element of `gt`."""
        if p.is_zero() or q.is_zero():
            return self.gt.field.one()
        curve = self.curve
        value = miller_value(curve.pairing.vector, self.gt, curve.r, self._lift(self.g1, p, (1,)), self.untwist(q))
        return final_exponentiation(value, self.gt, curve.r) ** (curve.pairing.power % curve.r)

    def untwist(self, q: CurvePoint) -> CurvePoint:
        """A point of G2's curve as a point of E(GF(p^k))."""
        return self._lift(self.g2, q, self.curve.twist.c)

    def in_g1(self, point: CurvePoint) -> bool:
        return self.g1.contains(point)

    def in_g2(self, point: CurvePoint) -> bool:
        """Whether r kills the point, and Frobenius multiplies it by p once it is untwisted."""
        if point.is_zero() or not self.g2.contains(point):
            return bool(point.is_zero())
        image = self._over_top_field(*map(self.gt.frobenius, self.untwist(point).xy()))
        return bool(image == self.untwist(self.curve.p % self.curve.r * point))

    def in_gt(self, element: FieldElement) -> bool:
        return bool(element**self.curve.r == 1)

    def _lift(self, group: CurveGroup, point: CurvePoint, scale: tuple[int, ...]) -> CurvePoint:
        coordinates = group.coordinates(point)
        if coordinates is None:
            return self._over_top_field(0)
        x, y = map(self.gt.element, coordinates)
        c = self.gt.element(scale)
        return self._over_top_field(c**2 * x, c**3 * y)
