"""G1 and G2, each with the spec's generator, verified, or the default one."""

from dataclasses import dataclass
from typing import Any

from pairsmith.curve.candidates import small_integers
from pairsmith.curve.elements import format_element, letter_degrees, read_element
from pairsmith.curve.field import Field, Value
from pairsmith.curve.model import Group, Twist
from pairsmith.curve.parameters import Parameters
from pairsmith.curve.twist import twist_order
from pairsmith.errors import InvalidCurve, Place, show_text
from pairsmith.sagemath import pari
from pairsmith.spec.model import PointSpec

_OR_DEFAULT = "or leave it out to get the default generator."


def derive_g1(given: PointSpec | None, parameters: Parameters, a: int, b: int, place: Place) -> Group:
    field = Field.prime(parameters.p)
    return _Curve(field, field.one * a, field.one * b, parameters.order, parameters.r, False).group(given, place)


def derive_g2(
    given: PointSpec | None, parameters: Parameters, top: Field, twist: Twist, g1: Group, place: Place
) -> Group:
    field, c = top.levels[top.degree // twist.degree], top.value(twist.c)
    a, b = (field.value(top.coefficients(top.value(e) / c**i)[: field.degree]) for e, i in ((g1.a, 4), (g1.b, 6)))
    order = twist_order(parameters, twist.degree)
    return _Curve(field, a, b, order, parameters.r, twist.degree == 1).group(given, place)


@dataclass(frozen=True)
class _Curve:
    field: Field
    a: Value
    b: Value
    order: int
    r: int
    untwisted: bool  # then the curve holds G1 too, and G2 is where Frobenius acts as p

    def group(self, given: PointSpec | None, place: Place) -> Group:
        curve = pari.ellinit([self.a, self.b], self.field.one)
        x, y = map(self.field.coefficients, self.verified(curve, given) if given else self.default(curve, place))
        return Group(self.field.coefficients(self.a), self.field.coefficients(self.b), self.order // self.r, (x, y))

    def default(self, curve: Any, place: Place) -> Any:
        field = self.field
        for c in small_integers(field.p):
            x = field.value((c,) + (1,) * (field.degree - 1))
            square = x**3 + self.a * x + self.b
            if not square or not field.is_power(square, 2):
                continue
            y = square.sqrt()
            leading = next(c for c in reversed(field.coefficients(y)) if c)
            point = [x, y if 2 * leading < field.p else -y]
            if self.untwisted:
                point = curve.ellmul(curve.ellsub(self.frobenius(point), point), self.order // self.r**2)
            else:
                point = curve.ellmul(point, self.order // self.r)
            if len(point) == 2:
                return point
        raise InvalidCurve("p is too small to have a default generator", "", "Give `generators`.", place)

    def frobenius(self, point: Any) -> list[Value]:
        return [self.field.frobenius(coordinate) for coordinate in point]

    def verified(self, curve: Any, given: PointSpec) -> Any:
        field = self.field
        coordinates = [read_element(e, field, given.place(key)) for key, e in (("x", given.x), ("y", given.y))]
        point = [field.value(c) for c in coordinates]
        if not curve.ellisoncurve(point):
            a, b = (self.shown(c) for c in (self.a, self.b))
            rule = f"The group's curve is y^2 = x^3 + a x + b with a = {a} and b = {b}."
            if curve.ellisoncurve([field.value(c[::-1]) for c in coordinates]):
                way_out = "Reverse each list: coefficients go lowest first."
            else:
                way_out = f"Check its digits{', the tower and the twist' * (field.degree > 1)}, {_OR_DEFAULT}"
            raise InvalidCurve("the point is not on the curve", rule, way_out, given.place())
        if len(curve.ellmul(point, self.r)) == 2:
            way_out = f"Multiply it by the cofactor, {_OR_DEFAULT}"
            raise InvalidCurve("the point's order is not r", "A generator has order r.", way_out, given.place())
        if self.untwisted and curve.ellmul(point, field.p % self.r) != pari(self.frobenius(point)):
            rule = "Without a twist, G2 is the points of order r on which Frobenius acts as multiplication by p."
            raise InvalidCurve("the point is not in G2", rule, f"Give such a point, {_OR_DEFAULT}", given.place())
        return point

    def shown(self, value: Value) -> str:
        text = format_element(self.field.coefficients(value), letter_degrees(self.field.steps), self.field.p)
        return show_text(text, 40)[1:-1]
