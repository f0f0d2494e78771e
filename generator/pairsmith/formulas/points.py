"""Formulas for points of y^2 = x^3 + a x + b, arranged so that a sum of products takes one reduction.

Homogeneous (X : Y : Z) stands for (X/Z, Y/Z), and Jacobian (X : Y : Z) for (X/Z^2, Y/(2 Z^3)): with Y twice the usual,
a doubling needs far fewer small multiples. Points that share a Z are kept as pairs with the usual Y.
"""

from dataclasses import dataclass
from operator import mul
from typing import NamedTuple

from pairsmith.curve.toolbox_model import Endomorphism
from pairsmith.formulas.field import Element, Field

Affine = tuple[Element, Element]
Projective = tuple[Element, Element, Element]
Elements = tuple[Element, ...]


class _Terms(NamedTuple):
    """The factors of an addition law of Bosma and Lenstra. xy is X1 Y2 + X2 Y1, and so on."""

    xy: Element
    yz: Element
    plus: Element
    minus: Element
    slope: Element
    cross: Element

    def sum(self) -> Projective:
        xy, yz, plus, minus, slope, cross = self
        return xy * minus - yz * cross, plus * minus + slope * cross, yz * plus + xy * slope


@dataclass(frozen=True)
class Weierstrass:
    """The formulas that depend on the curve's coefficients."""

    a: Element
    b: Element
    pointless_x: Element
    pointless_y: Element

    def right_side(self, x: Element) -> Element:
        """r = x^3 + a x + b."""
        return (x.square() + self.a) * x + self.b

    def _terms(self, xx: Element, yy: Element, zz: Element, xy: Element, xz: Element, yz: Element) -> _Terms:
        b3 = 3 * self.b
        shift = (self.a * xz + b3 * zz).reduced()
        yy = yy.reduced()
        return _Terms(xy, yz, yy + shift, yy - shift, 3 * xx + self.a * zz, self.a * (xx - self.a * zz) + b3 * xz)

    def add(self, p: Projective, q: Projective) -> Projective:
        """r = p + q, by the law of Renes, Costello and Batina. It gives (0 : 0 : 0) where p - q has order 2."""
        (x1, y1, z1), (x2, y2, z2) = p, q
        xx, yy, zz = x1 * x2, y1 * y2, z1 * z2
        xy = (x1 + y1) * (x2 + y2) - xx - yy
        xz = (x1 + z1) * (x2 + z2) - xx - zz
        yz = (y1 + z1) * (y2 + z2) - yy - zz
        return self._terms(xx, yy, zz, xy, xz, yz).sum()

    def add_affine(self, p: Projective, q: Affine) -> Projective:
        """r = p + q, unless p - q has order 2. q is not the identity."""
        (x1, y1, z1), (x2, y2) = p, q
        xx, yy = x1 * x2, y1 * y2
        xy = (x1 + y1) * (x2 + y2) - xx - yy
        return self._terms(xx, yy, z1, xy, x2 * z1 + x1, y2 * z1 + y1).sum()

    def add_any(self, p: Projective, q: Projective) -> Projective:
        """r = p + q for any two points, by the law that would fail only where p - q had a y that no point has."""
        (x1, y1, z1), (x2, y2, z2) = p, q
        pairs = [(x1 * y2, x2 * y1), (x1 * z2, x2 * z1), (y1 * z2, y2 * z1)]
        dxy, dxz, dyz = (self.pointless_y * (left - right) for left, right in pairs)
        t = self._terms(x1 * x2, y1 * y2, z1 * z2, *(left + right for left, right in pairs))
        return t._replace(xy=t.xy + dxz, plus=t.plus - dyz, cross=t.cross - dxy).sum()

    def double(self, p: Projective) -> Projective:
        """r = 2 p for any point."""
        if self.a:
            return self.add(p, p)
        x, y, z = p
        yy, zz = y.square(), z.square()
        # In an extension field a square is much cheaper than a product.
        yz = (y + z).square() - yy - zz if self.b.field.degree > 1 else 2 * (y * z)
        yy, shift = yy.reduced(), (3 * self.b * zz).reduced()
        return 2 * ((x * y) * (yy - 3 * shift)), (yy + 3 * shift).square() - 12 * shift.square(), (4 * yy) * yz

    def lift(self, p: Projective) -> Projective:
        """Any point in Jacobian coordinates, with Z = X - c Z for an x = c that no point has.

        The identity becomes (t^2 : 2 t^3 : 0), and doublings keep it so.
        """
        (x, y, z), c = p, self.pointless_x
        xx, xz, zz = x.square(), x * z, z.square()
        cube = y.square() - self.a * xz - self.b * zz  # X^3 / Z
        x3 = cube - 2 * c * xx + c * c * xz
        return x3, (2 * y) * (x3 - c * xx + 2 * c * c * xz - c * c * c * zz), x - c * z

    def _tangent(self, x: Element, z: Element) -> Element:
        """3 x^2 + a z^2."""
        if self.a.coefficients == self.a.field.constant(-3).coefficients:
            return (3 * ((x - z) * (x + z))).reduced()
        return (3 * x.square() + self.a * z.square()).reduced()

    def jacobian_double(self, p: Projective) -> Projective:
        """r = 2 p. A zero Z stays zero."""
        x, y, z = p
        slope = self._tangent(x, z.square().reduced())
        yy = y.square().reduced()
        return (*_finish_doubling(slope, (x * yy).reduced(), yy.square(), 2), y * z)

    def double_beside(self, p: Projective) -> tuple[Affine, Affine, Element]:
        """r = 2 p and same = p, with the shared Z `z`, from homogeneous coordinates."""
        x, y, z = p
        z3 = (2 * y) * z
        scaled = (y * z3).reduced()
        same = (2 * (x * scaled)).reduced(), 2 * scaled.square()
        return _finish_doubling(self._tangent(x, z), *same, 1), same, z3

    def tangent(self, p: Affine) -> tuple[Element, Element]:
        """The slope at p is rise / run."""
        x, y = p
        return 3 * x.square() + self.a, 2 * y


def _finish_doubling(slope: Element, x: Element, y: Element, y_scale: int) -> Affine:
    x3 = (slope.square() - 2 * x).reduced()
    return x3, slope * (y_scale * (x - x3)) - y


def negate(p: Projective) -> Projective:
    """r = -p."""
    x, y, z = p
    return x, -y, z


def differences(p: Projective, q: Projective) -> Affine:
    """Two values that are both 0 exactly when the homogeneous points p and q are equal."""
    (x1, y1, z1), (x2, y2, z2) = p, q
    return x1 * z2 - x2 * z1, y1 * z2 - y2 * z1


def to_jacobian(p: Projective) -> Projective:
    """Homogeneous coordinates to Jacobian ones. Z is 0 for the identity."""
    x, y, z = p
    return x * z, (2 * y) * z.square(), z


def to_homogeneous(p: Projective) -> Projective:
    """Jacobian coordinates to homogeneous ones. Where Z is 0, Y may be 0 too."""
    x, y, z = p
    return (2 * x) * z, y, (2 * z) * z.square()


def drop_z(p: Projective) -> tuple[Affine, Affine, Projective]:
    """A Jacobian point as an affine one of an isomorphic curve, with its opposite and itself again."""
    x, y, z = p
    return (4 * x, 4 * y), (4 * x, -4 * y), (4 * x, 8 * y, z.field.one)


def restore_z(p: Projective, original: Projective) -> Projective:
    """Brings a point back from the curve on which `original` is affine."""
    return p[0], p[1], p[2] * (2 * original[2])


def rescale(p: Affine, factor: Element) -> Affine:
    """r = (factor^2 x, factor^3 y): the same Jacobian point, for a Z that is `factor` times as large."""
    square = factor.square().reduced()
    return p[0] * square, p[1] * (square * factor)


def _chord(p: Projective, dx: Element, dy: Element) -> Projective:
    """p + (X + dx : Y + dy : Z), where p = (X : Y : Z) is Jacobian."""
    (x, y, z), dx, dy = p, dx.reduced(), dy.reduced()
    square = (4 * dx.square()).reduced()
    cube, moved = (dx * square).reduced(), (x * square).reduced()
    x3 = (dy.square() - cube - 2 * moved).reduced()
    return x3, 2 * (dy * (moved - x3) - y * cube), 2 * (z * dx)


def jacobian_add_affine(p: Projective, q: Affine) -> Projective:
    """r = p + q. Z is 0 if p's is, or if the points are equal or opposite."""
    x1, y1, z1 = p
    x2, y2 = rescale(q, z1)
    return _chord(p, x2 - x1, 2 * y2 - y1)


def jacobian_add(p: Projective, q: Projective) -> Projective:
    """r = p + q. Z is 0 if p's or q's is, or if the points are equal or opposite."""
    (x1, y1, z1), (x2, y2, z2) = p, q
    x1, y1 = (coordinate.reduced() for coordinate in rescale((x1, y1), z2))
    x2, y2 = rescale((x2, y2), z1)
    return _chord((x1, y1, z1 * z2), x2 - x1, y2 - y1)


def add_same_z(p: Affine, q: Affine) -> tuple[Affine, Affine, Element]:
    """Meloni's addition of Jacobian points that share a Z: r = p + q and same = p, for a Z `ratio` times as large."""
    (x1, y1), (x2, y2) = p, q
    dx, dy = x2 - x1, y2 - y1
    square = dx.square().reduced()
    first, second = (x1 * square).reduced(), (x2 * square).reduced()
    height = (y1 * (second - first)).reduced()
    x3 = (dy.square() - first - second).reduced()
    return (x3, dy * (first - x3) - height), (first, height), dx


def chord(p: Affine, q: Affine) -> Elements:
    """What an affine sum needs: p, q's x, and the rise and run from p to q."""
    return (*p, q[0], q[1] - p[1], q[0] - p[0])


def begin_sums(slopes: Elements, products: Elements) -> tuple[Elements, Elements]:
    """A step of Montgomery's trick for several sums side by side, each with a running product of the runs."""
    return tuple(map(mul, slopes[3::5], products)), tuple(map(mul, slopes[4::5], products))


def finish_sums(slopes: Elements, rises: Elements, inverses: Elements) -> tuple[Elements, Elements]:
    """The step back: from the inverses of begin_sums's totals, the affine sums and the inverses of its products."""
    sums: list[Element] = []
    for x, y, other_x, rise, inverse in zip(slopes[0::5], slopes[1::5], slopes[2::5], rises, inverses, strict=True):
        slope = (rise * inverse).reduced()
        x3 = (slope.square() - x - other_x).reduced()
        sums += [x3, slope * (x - x3) - y]
    return tuple(sums), tuple(map(mul, slopes[4::5], inverses))


def apply_endomorphism(p: tuple[Element, ...], field: Field, endomorphism: Endomorphism) -> tuple[Element, ...]:
    """The image of a point, in any of the coordinate systems."""
    x, y, *z = p
    power, factors = endomorphism.frobenius, (endomorphism.x_factor, endomorphism.y_factor)
    images = (_scaled_frobenius(c, power, field.constant(factor)) for c, factor in zip((x, y), factors, strict=True))
    return (*images, *(coordinate.frobenius(power) for coordinate in z))


def _scaled_frobenius(a: Element, power: int, factor: Element) -> Element:
    """factor a^(p^power), as one linear map over GF(p) or as two, whichever costs less."""

    def in_turn(a: Element) -> Element:
        return a.frobenius(power) * factor

    def at_once(a: Element) -> Element:
        base = a.field
        while base.base is not None:
            base = base.base
        rows = (monomial.frobenius(power) * factor for monomial in a.field.monomials(base))
        return sum((row * part for row, part in zip(rows, a.over(base), strict=True)), a.field.zero)

    result: Element = factor.field.cheapest([at_once, in_turn], a) if isinstance(a, Element) else in_turn(a)
    return result
