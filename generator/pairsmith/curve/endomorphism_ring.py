"""The quadratic ring that Frobenius and the automorphisms generate, where membership tests are proved."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from math import gcd, isqrt

from pairsmith.curve.model import Curve

# (a, b) is a + b theta.
RingElement = tuple[int, int]


@dataclass(frozen=True)
class EndomorphismRing:
    """Z[theta] with theta^2 = trace theta - norm. Theta is an automorphism if the curve has one, else Frobenius."""

    trace: int
    norm: int
    eigenvalue: int  # of theta on the group
    frobenius: RingElement
    r: int

    def multiply(self, left: RingElement, right: RingElement) -> RingElement:
        (a, b), (c, d) = left, right
        return a * c - self.norm * b * d, a * d + b * c + self.trace * b * d

    def power(self, base: RingElement, exponent: int) -> RingElement:
        result = (1, 0)
        for bit in f"{exponent:b}":
            result = self.multiply(result, result)
            if bit == "1":
                result = self.multiply(result, base)
        return result

    def acts_as(self, element: RingElement) -> int:
        return (element[0] + element[1] * self.eigenvalue) % self.r

    def index(self, generators: Iterable[RingElement]) -> int:
        """The index of the ideal that they generate."""
        span = [vector for element in generators for vector in (element, self.multiply(element, (0, 1)))]
        return gcd(*(a * d - b * c for (a, b), (c, d) in combinations(span, 2)))

    def rational_points(self, degree: int) -> RingElement:
        """The element whose kernel is the group's whole curve over GF(p^degree): Frobenius^degree minus a unit."""
        a, b = self.power(self.frobenius, degree)
        roots = [self.power((0, 1), i) for i in range(3)] if self.norm == 1 else [(1, 0)]
        differences = ((a - sign * c, b - sign * d) for c, d in roots for sign in (1, -1))
        return next(difference for difference in differences if self.acts_as(difference) == 0)


def endomorphism_ring(curve: Curve, frobenius_eigenvalue: int, automorphism_eigenvalue: int | None) -> EndomorphismRing:
    """The ring as it acts on one group, where Frobenius and the automorphism have these eigenvalues."""
    p, r, t = curve.p, curve.r, curve.trace
    if automorphism_eigenvalue is None:
        return EndomorphismRing(t, p, frobenius_eigenvalue, (0, 1), r)
    trace = 0 if any(curve.g1.a) else -1
    root = isqrt((4 * p - t * t) // (4 - trace * trace))
    rings = (EndomorphismRing(trace, 1, automorphism_eigenvalue, ((t - b * trace) // 2, b), r) for b in (root, -root))
    return next(ring for ring in rings if ring.acts_as(ring.frobenius) == frobenius_eigenvalue % r)
