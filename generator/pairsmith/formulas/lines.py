"""The doubling and addition steps of the Miller loop, in each system of coordinates for its running point T.

A line (A, B, C) stands for A y + B x c + C c^3, for the twist's constant c. Its scale is free wherever the final
exponentiation removes the twist's field, which is everywhere but for odd k with no twist.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar, NamedTuple

from pairsmith.formulas.field import Element

Affine = tuple[Element, Element]
Projective = tuple[Element, ...]  # x, y, z, and whatever else the system keeps
Coefficients = tuple[Element, Element, Element]


class Line(NamedTuple):
    """`plain` + `factor` * `bracket`. Where B and C meet in one coefficient, the bracket saves a product."""

    plain: Coefficients
    factor: Element | None = None
    bracket: Coefficients | None = None

    def expanded(self) -> Coefficients:
        if self.factor is None or self.bracket is None:
            return self.plain
        a, b, c = (term + self.factor * inner for term, inner in zip(self.plain, self.bracket, strict=True))
        return a, b, c


Step = tuple[Projective, Line]


def _twice_by_product(a: Element, b: Element) -> list[Element]:
    return [2 * (a * b), a.square() + b.square()]


def _twice_by_square(a: Element, b: Element) -> list[Element]:
    squares = a.square() + b.square()
    return [(a + b).square() - squares, squares]


def twice_product(a: Element, b: Element) -> Element:
    """2 a b, where both squares are needed anyway."""
    result: Element = a.field.cheapest([_twice_by_product, _twice_by_square], a, b)[0]
    return result


def _chord(rise: Element, run: Element, q: Affine) -> Line:
    return Line((run, -rise, rise * q[0] - run * q[1]))


@dataclass(frozen=True)
class Coordinates(ABC):
    """On y^2 = x^3 + a x + b, the point (X, Y, Z) is (X / Z^i, Y / Z^j) for the weights (i, j).

    What is stored is Z / `scale`. Where a twist's coefficient is the curve's divided by a small constant, that constant
    as the scale turns a product into additions, and takes a layer off the depth of a doubling.
    """

    a: Element
    b: Element
    scale: Element

    members: ClassVar[tuple[str, ...]] = ("x", "y", "z")
    weights: ClassVar[tuple[int, int]]

    def start(self, q: Affine) -> Projective:
        """r = Q, in projective form."""
        x, y = (part * self.scale**weight for part, weight in zip(q, self.weights, strict=True))
        return (x, y, *(self.a.field.one for _ in self.members[2:]))

    def affine(self, t: Projective, inverse: Element) -> Affine:
        """r = T in affine form, given the inverse of its z."""
        inverse = inverse * self.scale.inverse()
        return t[0] * inverse ** self.weights[0], t[1] * inverse ** self.weights[1]

    @abstractmethod
    def double(self, t: Projective) -> Step: ...

    @abstractmethod
    def add(self, t: Projective, q: Affine) -> Step: ...


class Homogeneous(Coordinates):
    """For a = 0 (Costello, Lange and Naehrig, section 5), scaled by 4 so that nothing is halved."""

    weights = (1, 1)

    def double(self, t: Projective) -> Step:
        x, y, z = t
        yy, e = y.square().reduced(), (z.square() * (3 * self.b * self.scale**2)).reduced()
        h = twice_product(y, z).reduced()
        doubled = (twice_product(x, y) * (yy - 3 * e), (yy + 3 * e).square() - 12 * e.square(), 4 * (yy * h))
        return doubled, Line((h * self.scale, -3 * x.square(), yy - e))

    def add(self, t: Projective, q: Affine) -> Step:
        (x, y, z), (qx, qy) = t, q
        true_z = z * self.scale
        rise, run = (y - qy * true_z).reduced(), (x - qx * true_z).reduced()
        run2 = run.square().reduced()
        run3, g = (run * run2).reduced(), (x * run2).reduced()
        h = (true_z * rise.square() + run3 - 2 * g).reduced()
        return (run * h, rise * (g - h) - y * run3, z * run3), _chord(rise, run, q)


class WeightTwo(Coordinates):
    """For b = 0 (Costello, Lange and Naehrig, section 4)."""

    weights = (1, 2)

    def double(self, t: Projective) -> Step:
        x, y, z = t
        xx, azz = x.square().reduced(), (z.square() * (self.a * self.scale**2)).reduced()
        difference = xx - azz
        new_x = difference.square().reduced()
        new_y = (2 * (xx + azz).square() - new_x) * twice_product(difference, y)
        of_y, of_x = 2 * twice_product(y, z) * self.scale, -2 * (z * (3 * xx + azz)) * self.scale
        return self._stored(new_x, new_y, 4 * y.square()), Line((of_y, of_x, twice_product(x, difference)))

    def add(self, t: Projective, q: Affine) -> Step:
        (x, y, z), (qx, qy) = t, q
        z = z * self.scale
        shifted = (qx * z).reduced()
        rise, gap = (y - qy * z.square()).reduced(), x - shifted
        run = (z * gap).reduced()
        k, new_z = (run * gap).reduced(), run.square().reduced()
        new_x = (rise.square() - (x + shifted) * k).reduced()
        doubled_y = twice_product(rise, run) * (x * k - new_x) - 2 * (y * k.square())
        return self._stored(2 * new_x, 2 * doubled_y, 2 * new_z), _chord(rise, run, q)

    def _stored(self, x: Element, y: Element, z: Element) -> Projective:
        return x * self.scale, y * self.scale**2, z


@dataclass(frozen=True)
class Jacobian(Coordinates):
    """For any curve, with the scale 1. It keeps Z^2, which both the tangent and the next step need.

    With `exact`, a tangent is Z' Z^2 times the monic one and a chord Z' Z times, for T's Z before and Z' after the
    step. Those scales cancel from step to step as the lines alternate between numerator and denominator.
    """

    exact: bool = False
    root: Element | None = None  # a square root of -a/3

    members = ("x", "y", "z", "zz")
    weights = (2, 3)

    def double(self, t: Projective) -> Step:
        x, y, z, zz = t
        yy, zero = y.square().reduced(), x.field.zero
        if self.root is None:
            slope, s = 3 * x.square() + zz.square() * self.a, 2 * twice_product(x, yy).reduced()
        else:
            slope, s = 3 * ((x - zz * self.root) * (x + zz * self.root)), 4 * (x * yy).reduced()
        slope = slope.reduced()
        new_x = (slope.square() - 2 * s).reduced()
        new_z = x.field.cheapest([_z_by_product, _z_by_square], y, z, yy, zz).reduced()
        doubled = (new_x, slope * (s - new_x) - 8 * yy.square(), new_z, new_z.square())
        return doubled, Line((new_z * zz, zero, -2 * yy), slope, (zero, -zz, x))

    def add(self, t: Projective, q: Affine) -> Step:
        (x, y, z, zz), (qx, qy) = t, q
        rise, gap = (qy * (z * zz) - y).reduced(), (qx * zz - x).reduced()
        gap2 = gap.square().reduced()
        gap3, v, new_z = (gap * gap2).reduced(), (x * gap2).reduced(), (z * gap).reduced()
        new_x = (rise.square() - gap3 - 2 * v).reduced()
        line = _chord((rise * z).reduced(), (gap * zz).reduced(), q) if self.exact else _chord(rise, new_z, q)
        return (new_x, rise * (v - new_x) - y * gap3, new_z, new_z.square()), line


def _z_by_product(y: Element, z: Element, _yy: Element, _zz: Element) -> Element:
    return 2 * (y * z)


def _z_by_square(y: Element, z: Element, yy: Element, zz: Element) -> Element:
    return (y + z).square() - yy - zz


def applicable_coordinates(
    a: Element, b: Element, root: Element | None, scale: Element, exact: bool
) -> list[Coordinates]:
    """`root` is a square root of -a/3, where one is at hand, and `scale` one that may suit the twist."""
    one = a.field.one
    if not exact and not (a and b):
        helps = scale.is_small and not (a + b).is_small and ((a + b) * scale**2).is_small
        return [(WeightTwo if a else Homogeneous)(a, b, choice) for choice in ([one, scale] if helps else [one])]
    return [Jacobian(a, b, one, exact, known) for known in ([None] if root is None else [None, root])]
