"""What a module of vectors is given, and what it yields."""

from dataclasses import dataclass
from random import Random

from pairsmith.curve.blueprint_model import Blueprint
from pairsmith.reference.encodings import encode_element, encode_integers
from pairsmith.reference.fields import FieldElement
from pairsmith.reference.groups import CurveGroup, CurvePoint
from pairsmith.reference.oracle import Oracle
from pairsmith.reference.records import Storage

# Curves whose GF(p^k) has more bits than these get a half, then a quarter, of the random cases.
_LARGE_FIELD_BITS = (8_000, 16_000)


@dataclass(frozen=True)
class Subject:
    """A curve under test. The methods write values as the `take_*` and `give_*` functions of runtime/shim do."""

    blueprint: Blueprint
    storage: Storage
    oracle: Oracle
    random: Random  # seeded by the area's name

    def count(self, usual: int) -> int:
        """How many random cases to make where a small curve gets `usual`."""
        curve = self.oracle.curve
        return max(1, usual >> sum(curve.k * curve.p.bit_length() > bits for bits in _LARGE_FIELD_BITS))

    def point_in(self, group: CurveGroup, point: CurvePoint) -> bytes:
        """For take_g1 and take_g2: homogeneous coordinates with a random scale."""
        scale = group.field.random(self.random) or group.field.field.one()
        return b"".join(encode_element(scale * coordinate, group.field) for coordinate in point)

    def point_out(self, group: CurveGroup, point: CurvePoint) -> bytes:
        """For give_g1 and give_g2: affine coordinates, or nothing for the identity."""
        x, y = group.coordinates(point) or ((), ())
        return encode_integers(x + y, group.field.p)

    def gt(self, element: FieldElement) -> bytes:
        """For take_gt and give_gt; any element of GF(p^k)."""
        return encode_element(element, self.oracle.gt)

    def scalar(self, value: int) -> bytes:
        """For take_scalar and give_scalar."""
        return encode_integers([value % self.oracle.curve.r], self.oracle.curve.r)
