"""Checks a derived Curve with Sage's own fields and curves, apart from the code that derived it."""

from math import prod

from pairsmith.sagemath import sage
from pairsmith.spec.polynomial import value_at


def tower_basis(tower):
    """GF(p^k) as Sage builds it, and the tower's basis in it, from a root of each step's polynomial."""
    field = sage.GF((tower.p, tower.degrees[-1]), "z", implementation="pari_ffelt", modulus="random", proof=False)
    basis = [field.one()]
    for step in tower.steps:
        modulus = [sum(map(prod, zip(c, basis, strict=True))) for c in step.modulus]
        root = sage.PolynomialRing(field, "y")([*modulus, 1]).roots(multiplicities=False)[0]
        basis = [element * root**i for i in range(step.degree) for element in basis]
    rows = [element.polynomial().padded_list(field.degree()) for element in basis]
    assert sage.matrix(sage.GF(tower.p, proof=False), rows).rank() == field.degree()
    return field, basis


def check_curve(curve):
    p, r, k = curve.p, curve.r, curve.k
    field, basis = tower_basis(curve.tower)

    def element(coefficients):
        assert all(type(c) is int and 0 <= c < p for c in coefficients)
        return sum(map(prod, zip(coefficients, basis, strict=False)))

    assert [element(image) for image in curve.tower.frobenius] == [e**p for e in basis]
    assert curve.g2.degree * curve.twist.degree == k
    assert curve.g2.degree in curve.tower.degrees

    c, a, b = map(element, (curve.twist.c, curve.g1.a, curve.g1.b))
    assert (element(curve.g2.a) * c**4, element(curve.g2.b) * c**6) == (a, b)
    full = sage.EllipticCurve(field, [a, b])
    g1 = full(*map(element, curve.g1.generator))
    x, y = map(element, curve.g2.generator)
    g2 = full(c**2 * x, c**3 * y)
    assert (r * g1).is_zero()
    assert (r * g2).is_zero()
    assert full(g2[0] ** p, g2[1] ** p) == (p % r) * g2

    for group in (curve.g1, curve.g2):
        _check_order(sage.EllipticCurve(field, [element(group.a), element(group.b)]), group, element, p, r)

    pairing = curve.pairing
    assert sum(entry * p**i for i, entry in enumerate(pairing.vector)) % r == 0
    if pairing.vector_in_seed:
        assert tuple(value_at(entry, curve.seed) for entry in pairing.vector_in_seed) == pairing.vector
    if pairing.power_in_seed:
        assert value_at(pairing.power_in_seed, curve.seed) == pairing.power


def _check_order(elliptic, group, element, p, r):
    """A point over the group's own field, of no special order, is killed by cofactor * r."""
    q = p**group.degree
    for n in range(2, 200):
        x = element([pow(n, i + 1, p) for i in range(group.degree)])
        square = x**3 + elliptic.a4() * x + elliptic.a6()
        if square ** ((q - 1) // 2) == 1:
            assert (group.cofactor * r * elliptic(x, square.sqrt())).is_zero()
            return
    raise AssertionError("no point was found")
