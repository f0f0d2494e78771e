"""The endomorphisms of a group's curve that are cheap to apply, and what they do to all of its points.

psi is the Frobenius endomorphism pi of an imaginary quadratic order. The curve's points over GF(p^e) are the kernel of
pi^e - zeta, for a unit zeta, so a claim about all of them is a claim that pi^e - zeta divides something. The order is
Z[phi] where j is 0 or 1728, and Z[pi] otherwise. Its elements are PARI's polynomials in g, modulo g's own.
"""

from collections.abc import Iterable
from math import lcm
from typing import Any

from pairsmith.curve.endomorphism_ring import endomorphism_ring
from pairsmith.curve.hashing_model import Terms
from pairsmith.curve.model import Curve, Group
from pairsmith.sagemath import pari

# A polynomial's variable must outrank those of its coefficients.
_PSI, _G = pari("'x"), pari("'y")


class CheapEndomorphisms:
    def __init__(self, curve: Curve, group: Group, psi_eigenvalue: int, phi_eigenvalue: int | None) -> None:
        self.r, self.seed, self.degree = curve.r, curve.seed or 0, group.degree
        self.psi_eigenvalue, self.phi_eigenvalue = psi_eigenvalue, phi_eigenvalue or 1
        self.phi_order = 1 if phi_eigenvalue is None else 4 if any(group.a) else 3
        order = endomorphism_ring(curve, psi_eigenvalue, phi_eigenvalue)
        g = pari.Mod(_G, _G**2 - order.trace * _G + order.norm)
        self.phi = g if self.has_phi else g**0
        self.pi = order.frobenius[0] + order.frobenius[1] * g
        self.units = {
            sign * self.phi_eigenvalue**j % self.r: sign * self.phi**j
            for j in range(self.phi_order)
            for sign in (1, -1)
        }
        self.zeta = self.units[pow(psi_eigenvalue, self.degree, self.r)]
        self.annihilator = self.pi**self.degree - self.zeta
        assert self.annihilator.norm() == group.cofactor * self.r
        self._trace, self._p = curve.trace, curve.p

    @property
    def has_phi(self) -> bool:
        return self.phi_order > 1

    def element(self, factors: Iterable[Terms]) -> Any:
        product = self.pi**0
        for terms in factors:
            product *= sum(c * self.seed**n * self.pi**i * self.phi**j for (n, i, j), c in terms.items())
        return product

    def eigenvalue(self, factors: Iterable[Terms]) -> int:
        product, r = 1, self.r
        for terms in factors:
            product *= sum(
                c * pow(self.seed, n, r) * pow(self.psi_eigenvalue, i, r) * pow(self.phi_eigenvalue, j, r)
                for (n, i, j), c in terms.items()
            )
        return product % r

    def missing_factor(self, factors: Iterable[Terms]) -> int:
        """The least n > 0 for which n times the product is proved to take every point into the group.

        The group is what both r and pi minus its eigenvalue kill.
        """
        quotient = self.element(factors) / self.annihilator
        multiples = (quotient * self.r, quotient * (self.pi - self.psi_eigenvalue))
        return lcm(*(int(c.denominator()) for multiple in multiples for c in coordinates(multiple)))

    def least_generator(self) -> Terms:
        """Where psi is a unit of Z[phi]: the a + b phi of least norm that clears: a > 0, least |b|, b >= 0."""
        a, b = self.phi**0 * self.r, self.annihilator
        while b != 0:
            a, b = b, a - b * self._rounded(a / b)
        pairs = ([int(c) for c in coordinates(unit * self.annihilator / a)] for unit in self.units.values())
        first, second = min(pairs, key=lambda pair: (pair[0] <= 0, abs(pair[1]), pair[1] < 0, pair[0]))
        return {key: c for key, c in (((0, 0, 0), first), ((0, 0, 1), second)) if c}

    def reduced(self, terms: Terms) -> Terms:
        """The same map on every point, with coefficients about as large as pi (or as p, without phi)."""
        modulus = _PSI**self.degree - self.zeta
        zero = _PSI - self.pi if self.has_phi else _PSI**2 - self._trace * _PSI + self._p
        value = pari.Mod(sum(c * self.seed**n * _PSI**i * self.phi**j for (n, i, j), c in terms.items()), modulus)
        quotient = (value / pari.Mod(zero, modulus)).lift(_PSI)
        rounded = sum(self._rounded(quotient.polcoef(i, _PSI)) * _PSI**i for i in range(self.degree))
        rest = (value - rounded * zero).lift(_PSI)
        return {
            (0, i, j): int(c)
            for i in range(self.degree)
            for j, c in enumerate(coordinates(rest.polcoef(i, _PSI)))
            if c != 0
        }

    def _rounded(self, element: Any) -> Any:
        first, second = coordinates(element)
        return first.round() + second.round() * self.phi


def coordinates(element: Any) -> tuple[Any, Any]:
    """The rational a and b of a + b g."""
    polynomial = element.liftall()
    return polynomial.polcoef(0, _G), polynomial.polcoef(1, _G)
