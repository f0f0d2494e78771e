"""The polynomial phi(x, U) that lifts a pair to degree kappa."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from math import gcd
from typing import Any

from pairsmith.audit.polynomials import is_irreducible_modulo
from pairsmith.audit.tnfs.base_field import BaseField
from pairsmith.curve.family import to_pari
from pairsmith.sagemath import pari


@dataclass(frozen=True)
class Link:
    """phi = fixed(x) + (scale(y) U + shift(y)) moving(x)."""

    fixed: tuple[int, ...]
    moving: tuple[int, ...]
    automorphisms: int
    scale: tuple[int, ...] = (1,)
    shift: tuple[int, ...] = (0,)

    @property
    def degree(self) -> int:
        return len(self.fixed) - 1

    @property
    def is_rational(self) -> bool:
        """Whether phi is free of y, so that the automorphisms of h carry over."""
        return len(self.scale) == len(self.shift) == 1

    def at(self, u: Any) -> Any:
        return to_pari(self.fixed) + (to_pari(self.scale, "y") * u + to_pari(self.shift, "y")) * to_pari(self.moving)


# The "simplest" cyclic polynomials, which keep kappa automorphisms whatever U is.
_CYCLIC = {
    1: [Link((0, 1), (-1,), 1)],
    2: [Link((0, 1, 1), (-1,), 2), Link((1, 0, 1), (0, -1), 2), Link((-1, 0, 1), (0, -1), 2)],
    3: [Link((-1, -3, 0, 1), (0, -1, -1), 3)],
    4: [Link((1, 0, -6, 0, 1), (0, 1, 0, -1), 4)],
    6: [Link((1, 6, 0, -20, -15, 0, 1), (0, 2, 5, 0, -5, -2), 6)],
}
_SHIFTS = (0, 1, -1, 2, -2, 3, -3)


def shapes(degree: int) -> list[Link]:
    """The forms of phi that are worth a try, before U is adjusted to make one irreducible."""
    links = list(_CYCLIC.get(degree, []))
    if degree > 1:
        links.append(Link((*[0] * degree, 1), (-1,), 2 - degree % 2))
    if degree > 2:
        links += [Link((0, sign, *[0] * (degree - 2), 1), (-1,), 1) for sign in (1, -1)]
        links += [Link((sign, *[0] * (degree - 1), 1), (0, -1), 1) for sign in (1, -1)]
    return links


def irreducible_link(shape: Link, field: BaseField, root: int, p: int) -> Link | None:
    """The first adjustment of the shape that is irreducible over GF(p^n) at U = root."""
    for link in _adjustments(shape, field.degree):
        phi = link.at(root)
        # With n prime to kappa, GF(p) settles it. Otherwise an irreducible norm down to GF(p) does.
        phi = pari.simplify(phi) if link.is_rational else pari.polresultant(to_pari(field.h, "y"), phi, "y")
        if is_irreducible_modulo(phi, p):
            return link
    return None


def _adjustments(shape: Link, base_degree: int) -> Iterator[Link]:
    if gcd(base_degree, shape.degree) == 1:
        yield from (replace(shape, shift=(c,)) for c in _SHIFTS)
        return
    for c in _SHIFTS[:3]:
        yield replace(shape, scale=(0, 1), shift=(c,))
        yield from (replace(shape, shift=(c, sign)) for sign in (1, -1))
