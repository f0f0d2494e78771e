"""The cheap endomorphisms of G1's and G2's curves: automorphisms, and Frobenius carried through the twist."""

from typing import Literal

from pairsmith.curve.field import tower_level
from pairsmith.curve.model import Coefficients, Curve, Group
from pairsmith.curve.toolbox_model import Endomorphism
from pairsmith.sagemath import pari

GroupName = Literal["g1", "g2"]


def group_of(curve: Curve, name: GroupName) -> Group:
    return curve.g1 if name == "g1" else curve.g2


def identity_map(degree: int) -> Endomorphism:
    return Endomorphism(0, _integer(1, degree), _integer(1, degree), 1)


def psi(curve: Curve, power: int = 1) -> Endomorphism:
    """Untwists, raises to p^power and twists back. It multiplies G2 by p^power."""
    degree, c = curve.g2.degree, _integer(0, curve.k)
    c = (*curve.twist.c, *c)[: curve.k]
    image = [sum(a * row[j] for a, row in zip(c, curve.tower.frobenius, strict=True) if a) for j in range(curve.k)]
    # c^(p - 1) lies in G2's field, so one of c's coefficients over that field shows it.
    start = next(j for j, a in enumerate(c) if a) // degree * degree
    field = tower_level(curve.tower, degree)
    ratio = field.value(image[start : start + degree]) / field.value(c[start : start + degree])
    first = Endomorphism(1 % degree, field.coefficients(ratio**2), field.coefficients(ratio**3), curve.p % curve.r)
    return powers(curve, first, power % curve.k + 1)[-1]


def automorphism(curve: Curve, name: GroupName) -> Endomorphism | None:
    """(w x, y) where j = 0 and (-x, i y) where j = 1728, with the smaller root of unity."""
    p, r, a, b = curve.p, curve.r, curve.g1.a[0], curve.g1.b[0]
    if a and b:
        return None
    order = 4 if a else 3
    root = min(_roots_of_unity(order, p))
    x_factor, y_factor = (p - 1, root) if a else (root, 1)
    (x,), (y,) = curve.g1.generator
    model = pari.ellinit([a, b], p)
    image = [x * x_factor % p, y * y_factor % p]
    eigenvalue = next(n for n in _roots_of_unity(order, r) if list(model.ellmul([x, y], n).lift()) == image)
    # The map's determinant on the points of order r is its degree, 1.
    eigenvalue = eigenvalue if name == "g1" else pow(eigenvalue, -1, r)
    degree = group_of(curve, name).degree
    return Endomorphism(0, _integer(x_factor, degree), _integer(y_factor, degree), eigenvalue)


def compose(curve: Curve, outer: Endomorphism, inner: Endomorphism) -> Endomorphism:
    field = tower_level(curve.tower, len(outer.x_factor))

    def factor(of_outer: Coefficients, of_inner: Coefficients) -> Coefficients:
        return field.coefficients(field.value(of_outer) * field.frobenius(field.value(of_inner), outer.frobenius))

    return Endomorphism(
        frobenius=(outer.frobenius + inner.frobenius) % field.degree,
        x_factor=factor(outer.x_factor, inner.x_factor),
        y_factor=factor(outer.y_factor, inner.y_factor),
        eigenvalue=outer.eigenvalue * inner.eigenvalue % curve.r,
    )


def powers(curve: Curve, endomorphism: Endomorphism, count: int) -> list[Endomorphism]:
    """The powers from 0 to count - 1."""
    found = [identity_map(len(endomorphism.x_factor))]
    while len(found) < count:
        found.append(compose(curve, endomorphism, found[-1]))
    return found


def _integer(value: int, degree: int) -> Coefficients:
    return (value, *[0] * (degree - 1))


def _roots_of_unity(order: int, prime: int) -> list[int]:
    return [int(root.lift()) for root in pari.polcyclo(order).polrootsmod(prime)]
