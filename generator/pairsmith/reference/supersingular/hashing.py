"""The hash to a curve in characteristic 3, from its definition."""

from collections.abc import Sequence

from pairsmith.curve.hashing_model import Expansion
from pairsmith.reference.fields import FieldElement
from pairsmith.reference.groups import CurveGroup, CurvePoint
from pairsmith.reference.hashing import hash_to_integers


class SupersingularHasher:
    def __init__(self, group: CurveGroup, expansion: Expansion) -> None:
        self.group, self._expansion = group, expansion

    def hash(self, message: bytes, tag: bytes, uniform: bool = True) -> CurvePoint:
        return self.map(hash_to_integers(self._expansion, message, tag, self.group.field.p, 2 if uniform else 1))

    def map(self, codes: Sequence[int]) -> CurvePoint:
        images = (self._simplified_swu(self.group.field.element([code])) for code in codes)
        return self.group.cofactor * sum(images, self.group.identity)

    def _simplified_swu(self, u: FieldElement) -> CurvePoint:
        """Section 6.6.2 of RFC 9380 with Z = -1, but for the identity on exceptional inputs and for the sign."""
        group, z = self.group, -1
        if u**3 == u:
            return group.identity
        first = -group.b / group.a * (1 + 1 / (z**2 * u**4 + z * u**2))
        x = next(x for x in (first, z * u**2 * first) if (x**3 + group.a * x + group.b).is_square())
        y = (x**3 + group.a * x + group.b).sqrt()
        return group.curve(x, y if y.polynomial().leading_coefficient() == u.polynomial().leading_coefficient() else -y)
