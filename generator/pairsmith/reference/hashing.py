"""Hashing as RFC 9380 and the papers print it: affine, with divisions, branches and Sage's own square roots."""

import hashlib
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pairsmith.curve.hashing_model import Expansion, Hashing
from pairsmith.reference.fields import FieldElement
from pairsmith.reference.groups import CurvePoint
from pairsmith.reference.oracle import Oracle
from pairsmith.sagemath import sage

MAX_BLOCKS = 255


def expand_message(function: str, message: bytes, tag: bytes, length: int) -> bytes:
    def digest(data: bytes) -> bytes:
        return hashlib.new(function, data).digest()

    if len(tag) > 255:
        tag = digest(b"H2C-OVERSIZE-DST-" + tag)
    tag += bytes([len(tag)])
    first = digest(bytes(hashlib.new(function).block_size) + message + length.to_bytes(2, "big") + b"\0" + tag)
    blocks = [bytes(len(first))]
    while len(first) * (len(blocks) - 1) < length:
        mixed = bytes(a ^ b for a, b in zip(first, blocks[-1], strict=True))
        blocks.append(digest(mixed + bytes([len(blocks)]) + tag))
    return b"".join(blocks[1:])[:length]


def hash_to_integers(hashing: Expansion, message: bytes, tag: bytes, modulus: int, count: int) -> list[int]:
    size = (modulus.bit_length() + hashing.security + 7) // 8
    if count * size <= MAX_BLOCKS * hashlib.new(hashing.expand).digest_size:
        uniform = expand_message(hashing.expand, message, tag, count * size)
    else:
        uniform = b"".join(expand_message(hashing.expand, bytes([i]) + message, tag, size) for i in range(count))
    return [int.from_bytes(uniform[i * size : (i + 1) * size], "big") % modulus for i in range(count)]


class GroupHasher:
    """Reads only what a resolved spec holds: the map's name, Z, the isogeny's curve, and the cofactor's expression."""

    def __init__(self, oracle: Oracle, hashing: Hashing, name: str) -> None:
        self.oracle, self.hashing = oracle, hashing
        self.group, self.choice = (oracle.g1, hashing.g1) if name == "g1" else (oracle.g2, hashing.g2)
        self.level = self.group.field
        self.inputs = 2 if self.choice.map.name in ("swiftec", "koshelev") else 1

    def hash(self, message: bytes, tag: bytes, uniform: bool = True) -> CurvePoint:
        degree, count = self.level.degree, 2 if uniform else self.inputs
        integers = hash_to_integers(self.hashing, message, tag, self.level.p, count * degree)
        elements = [self.level.element(integers[i : i + degree]) for i in range(0, len(integers), degree)]
        points = (self.map(elements[i : i + self.inputs]) for i in range(0, count, self.inputs))
        return self.clear_cofactor(sum(points, self.group.identity))

    def map(self, elements: Sequence[FieldElement]) -> CurvePoint:
        """To the curve, and not yet to the group."""
        maps: dict[str, Any] = {
            "sswu": self._sswu,
            "svdw": self._svdw,
            "swiftec": self._swiftec,
            "koshelev": self._koshelev,
        }
        return maps[self.choice.map.name](*elements)

    def sgn0(self, element: FieldElement) -> int:
        return next((c % 2 for c in self.level.coefficients(element) if c), 0)

    def _root(self, square: FieldElement, sign: int) -> FieldElement:
        root = square.sqrt(extend=False)
        return root if self.sgn0(root) == sign else -root

    def _first_point(self, curve: Any, candidates: Sequence[FieldElement], sign_of: FieldElement) -> CurvePoint:
        squares = ((x, x**3 + curve.a4() * x + curve.a6()) for x in candidates)
        x, square = next((x, square) for x, square in squares if square.is_square())
        return curve(x, self._root(square, self.sgn0(sign_of)))

    @cached_property
    def z(self) -> FieldElement:
        return self.level.element(self.choice.map.z or ())

    @cached_property
    def tau(self) -> FieldElement:
        return self._root(self.level.field(-3), 0)

    @cached_property
    def _isogeny(self) -> Any:
        """Sage's own normalised isogeny from the pinned curve, and the scale that follows it."""
        pinned = self.choice.map.isogeny
        assert pinned is not None
        a, b, scale = map(self.level.element, (pinned.a, pinned.b, pinned.scale))
        kernel = sage.PolynomialRing(self.level.field, "x")([self.level.element(c) for c in pinned.kernel])
        return sage.EllipticCurve(self.level.field, [a, b]).isogeny(kernel, check=False), scale

    def _sswu(self, u: FieldElement) -> CurvePoint:
        curve = self._isogeny[0].domain() if self.choice.map.isogeny else self.group.curve
        a, b, z = curve.a4(), curve.a6(), self.z
        denominator = z**2 * u**4 + z * u**2
        x = -b / a * (1 + 1 / denominator) if denominator else b / (z * a)
        if not denominator and not (x**3 + a * x + b).is_square():
            return self.group.identity
        point = self._first_point(curve, [x, z * u**2 * x], u)
        if not self.choice.map.isogeny:
            return point
        isogeny, scale = self._isogeny
        image = isogeny(point)
        return self.group.identity if image.is_zero() else self.group.curve(scale**2 * image[0], scale**3 * image[1])

    def _svdw(self, u: FieldElement) -> CurvePoint:
        a, b, z = self.group.a, self.group.b, self.z
        g, slope = z**3 + a * z + b, 3 * z**2 + 4 * a
        plus, minus = 1 + u**2 * g, 1 - u**2 * g
        inverse = 1 / (plus * minus) if plus * minus else 0
        offset = u * minus * inverse * self._root(-g * slope, 0)
        candidates = [-z / 2 - offset, -z / 2 + offset, z - 4 * g / slope * (plus**2 * inverse) ** 2]
        return self._first_point(self.group.curve, candidates, u)

    def _swiftec(self, t1: FieldElement, t2: FieldElement) -> CurvePoint:
        h2 = t1**3 + self.group.b - t2**2
        h3, h8 = 2 * t2**2 + h2, 2 * self.tau * t1 * t2
        d1 = 2 * h3 * h8
        if not d1:
            return self.group.identity
        x1 = h8 * (h2 * self.tau * t1 - t1 * h3) / d1
        return self._first_point(self.group.curve, [t1 + ((2 * h3) ** 2 / d1) ** 2, -t1 - x1, x1], t2)

    def _koshelev(self, t1: FieldElement, t2: FieldElement) -> CurvePoint:
        a, b, tau = self.group.a, self.group.b, self.tau
        omega, s = (tau - 1) / 2, 24 * tau
        d1 = -2 * tau * omega * (t1**6 + s * b * t1**3 + 64 * a**3 + s * t1**3 * t2**2) * t1
        d3 = -432 * (t1**2 - 4 * a) ** 2 * t1**4 * t2**2
        if not d1 or not d3:
            return self.group.identity

        def numerator(w: FieldElement) -> FieldElement:
            low = t1**8 + 4 * w * a * t1**6 + s * b * t1**5 + 4 * s * w * a * b * t1**3 + 64 * a**3 * t1**2
            return low + 256 * w * a**4 + s * (w * t1**2 + 4 * a) * t1**3 * t2**2

        n3 = t1**12 + 2 * s * b * t1**9 + 64 * (2 * a**3 - 27 * b**2) * t1**6 + 128 * s * a**3 * b * t1**3 + 4096 * a**6
        inner = t1**6 - 12 * a * t1**4 - 2 * s * b * t1**3 - 48 * a**2 * t1**2 + 64 * a**3 - s * t1**3 * t2**2
        n3 -= s * inner * t1**3 * t2**2
        candidates = [n3 / d3, numerator(omega) / (d1 * omega), numerator(omega**2) / d1]
        return self._first_point(self.group.curve, candidates, t2)

    def clear_cofactor(self, point: CurvePoint) -> CurvePoint:
        seed = self.oracle.curve.seed or 0
        for terms in self.choice.clearing.factors:
            total = self.group.identity
            for degree in range(max(n for n, _, _ in terms), -1, -1):
                row = (c * self._phi(self._psi(point, i), j) for (n, i, j), c in terms.items() if n == degree)
                total = sum(row, seed * total)
            point = total
        return point

    def _psi(self, point: CurvePoint, power: int) -> CurvePoint:
        """Untwists, applies Frobenius, and twists back."""
        if point.is_zero() or not power:
            return point
        x, y = (self.level.frobenius(coordinate, power) for coordinate in point.xy())
        x_factor, y_factor = self._psi_factors[power % self.oracle.curve.k]
        return self.group.curve(x * x_factor, y * y_factor)

    @cached_property
    def _psi_factors(self) -> list[tuple[FieldElement, FieldElement]]:
        """(c^(p^i) / c)^2 and ^3, which lie in the twist's field."""
        top = self.oracle.gt
        c = top.element(self.oracle.curve.twist.c)
        ratio = top.frobenius(c) / c
        steps = [self.level.element(top.coefficients(ratio**n)[: self.level.degree]) for n in (2, 3)]
        factors = [(self.level.field.one(), self.level.field.one())]
        while len(factors) < top.degree:
            x, y = (self.level.frobenius(factor) * step for factor, step in zip(factors[-1], steps, strict=True))
            factors.append((x, y))
        return factors

    def _phi(self, point: CurvePoint, power: int) -> CurvePoint:
        for _ in range(0 if point.is_zero() else power):
            x, y = point.xy()
            point = self.group.curve(-x, self._unit * y) if self.group.a else self.group.curve(self._unit * x, y)
        return point

    @cached_property
    def _unit(self) -> int:
        """The smaller primitive fourth or third root of 1 modulo p."""
        x = sage.PolynomialRing(self.oracle.fields[1].field, "x").gen()
        return min(map(int, (x**2 + 1 if self.group.a else x**2 + x + 1).roots(multiplicities=False)))
