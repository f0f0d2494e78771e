"""Each level of the tower as one flat Sage field, with an explicit change of basis."""

from collections.abc import Sequence
from itertools import count
from random import Random
from typing import Any

from pairsmith.curve.model import Coefficients, Step, Tower
from pairsmith.sagemath import sage

FieldElement = Any  # an element of a Sage finite field
_Rows = Sequence[Sequence[int]]


class FlatField:
    """GF(p^degree) as GF(p)[z]/(m). Never ask `field` for a generator or an order of an element: that factors."""

    def __init__(self, field: Any, to_tower: _Rows, to_flat: _Rows) -> None:
        self.field = field
        self.p = int(field.characteristic())
        self.degree = len(to_tower)
        self._to_tower = to_tower  # row i is z^i on the tower's basis
        self._to_flat = to_flat

    def element(self, coefficients: Sequence[int]) -> FieldElement:
        """The element with these tower coefficients; fewer of them give an element of a lower level."""
        flat = self._combine(coefficients, self._to_flat)
        return self.field(flat if self.degree > 1 else flat[0])

    def coefficients(self, element: FieldElement) -> Coefficients:
        """The element on the tower's basis."""
        element = self.field(element)
        flat = element.polynomial().list() if self.degree > 1 else [element]
        return tuple(self._combine([int(c) for c in flat], self._to_tower))

    def random(self, random: Random) -> FieldElement:
        return self.element([random.randrange(self.p) for _ in range(self.degree)])

    def random_nonsquare(self, random: Random) -> FieldElement:
        while (element := self.random(random)).is_square():
            pass
        return element

    def frobenius(self, element: FieldElement, times: int = 1) -> FieldElement:
        """The element to the power p^times."""
        for _ in range(times % self.degree):
            element = element.pth_power()
        return element

    def _combine(self, weights: Sequence[int], rows: _Rows) -> list[int]:
        total = [0] * self.degree
        for weight, row in zip(weights, rows[: len(weights)], strict=True):
            if weight:
                total = [partial + weight * entry for partial, entry in zip(total, row, strict=True)]
        return [entry % self.p for entry in total]


def flat_fields(tower: Tower) -> dict[int, FlatField]:
    """Every level by its degree, from the steps' polynomials alone."""
    levels = [FlatField(sage.GF(tower.p, proof=False), [[1]], [[1]])]
    for step in tower.steps:
        levels.append(_extend(levels[-1], step, levels[0].field))
    return {level.degree: level for level in levels}


def _extend(below: FlatField, step: Step, prime_field: Any) -> FlatField:
    """Finds an element z of below[y]/(step) whose powers are a basis over GF(p), and its minimal polynomial."""
    ring = sage.PolynomialRing(below.field, "y")
    modulus = ring([*map(below.element, step.modulus), 1])
    degree = below.degree * step.degree
    for shift in count():
        z = ring.gen() + shift * below.field.gen()
        rows, power = [], ring.one()
        for _ in range(degree + 1):
            rows.append([c for part in power.padded_list(step.degree) for c in below.coefficients(part)])
            power = power * z % modulus
        last = rows.pop()
        basis = sage.pari.matrix(degree, degree, [c for row in rows for c in row]) * sage.pari.Mod(1, below.p)
        if basis.matrank() == degree:
            break
    inverse = (basis**-1).lift()
    to_flat = [[int(inverse[i, j]) for j in range(degree)] for i in range(degree)]
    minimal = [-sum(c * row[j] for c, row in zip(last, to_flat, strict=True)) for j in range(degree)]
    field = sage.GF(
        (below.p, degree),
        "z",
        modulus=sage.PolynomialRing(prime_field, "z")([*minimal, 1]),
        impl="pari_ffelt",
        proof=False,
    )
    return FlatField(field, rows, to_flat)
