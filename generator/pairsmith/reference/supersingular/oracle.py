"""The curve in Sage, with Sage's own Tate pairing."""

from pairsmith.curve.supersingular_model import SupersingularCurve
from pairsmith.reference.fields import FieldElement
from pairsmith.reference.groups import CurveGroup, CurvePoint
from pairsmith.reference.oracle import Oracle
from pairsmith.reference.supersingular.fields import TernaryField
from pairsmith.sagemath import sage


class SupersingularOracle(Oracle):
    def __init__(self, curve: SupersingularCurve) -> None:
        self.curve = curve
        self.fields = {degree: TernaryField(curve, degree) for degree in curve.tower.degrees}
        self.gt = self.fields[curve.k]
        self.g1, self.g2 = (CurveGroup(group, self.fields[1], curve.r) for group in (curve.g1, curve.g2))
        self._over_top_field = sage.EllipticCurve(self.gt.field, [-1, curve.b])

    def pairing(self, p: CurvePoint, q: CurvePoint) -> FieldElement:
        if p.is_zero() or q.is_zero():
            return self.gt.field.one()
        r, k, size = map(sage.ZZ, (self.curve.r, self.curve.k, self.curve.p))  # Sage would divide ints as floats
        return self._lift(self.g1, p, (1,)).tate_pairing(self.untwist(q), r, k, q=size)

    def untwist(self, q: CurvePoint) -> CurvePoint:
        """The distortion map."""
        x, y = self._lift(self.g2, q, (1,)).xy()
        return self._over_top_field(self.gt.element([0, 1]) - x, self.gt.element([0, 0, 0, 1]) * y)

    def in_g2(self, point: CurvePoint) -> bool:
        return self.g2.contains(point)
