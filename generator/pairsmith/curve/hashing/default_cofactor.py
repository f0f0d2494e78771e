"""The default way to clear a cofactor, in closed form: docs/hashing.md states the rule, which can never change.

On the points that psi's minimal polynomial kills, psi and phi are roots of unity, so they generate a cyclotomic field.
Those points are killed by pi(x) - psi, a polynomial in the seed over that field, and the group's own points by its
common factor with r(x). The quotient therefore clears the cofactor, in as few multiplications by the seed as can be.
"""

from collections.abc import Iterable
from math import gcd, lcm
from typing import Any

from pairsmith.curve.family import to_pari
from pairsmith.curve.hashing.ring import CheapEndomorphisms, coordinates
from pairsmith.curve.hashing_model import Terms
from pairsmith.curve.model import Family
from pairsmith.integers import naf_weight
from pairsmith.sagemath import pari

_X, _Z = pari("'x"), pari("'y")


def default_factors(ring: CheapEndomorphisms, family: Family | None) -> list[Terms]:
    field = _Cyclotomic(ring)
    others = field.other_eigenspaces()
    if family:
        factors = _completed(ring, [others, field.quotient(family)])
        if ring.eigenvalue(factors):
            return factors
    if ring.has_phi and field.psi_degree == 1:
        return _completed(ring, [others, ring.least_generator()])
    return _completed(ring, [others])


def _completed(ring: CheapEndomorphisms, factors: list[Terms]) -> list[Terms]:
    return [{(0, 0, 0): ring.missing_factor(factors)}, *factors]


class _Cyclotomic:
    """Q(z), where z generates the roots of unity +-psi^i phi^j. Their eigenvalues modulo r tell them apart."""

    def __init__(self, ring: CheapEndomorphisms) -> None:
        self.ring, r = ring, ring.r
        maps: dict[int, tuple[int, int, int]] = {}
        for j in range(2 if ring.phi_order == 4 else ring.phi_order):
            for i in range(ring.degree):
                for sign in (1, -1):
                    maps.setdefault(sign * ring.psi_eigenvalue**i * ring.phi_eigenvalue**j % r, (sign, i, j))
        self.order = len(maps)
        powers = next(p for z in maps if len(set(p := [pow(z, n, r) for n in range(self.order)])) == self.order)
        self.maps = [maps[power] for power in powers]
        self.z = pari.Mod(_Z, pari.polcyclo(self.order, _Z))
        psi, phi = powers.index(ring.psi_eigenvalue), powers.index(ring.phi_eigenvalue)
        self.phi, self.psi = self.z**phi, self.z**psi
        fixing_phi = (a for a in range(self.order) if gcd(a, self.order) == 1 and (a - 1) * phi % self.order == 0)
        self.conjugates = sorted({a * psi % self.order for a in fixing_phi})
        self.psi_degree = len(self.conjugates)
        self.basis = [i * psi + j * phi for i in range(self.psi_degree) for j in range(1 + ring.has_phi)]
        self.to_basis = pari.matconcat([self._column(self.z**n) for n in self.basis]) ** -1

    def _column(self, element: Any) -> Any:
        return pari.Colrev(element.liftall(), len(self.basis))

    def _embedded(self, element: Any) -> Any:
        first, second = coordinates(element)
        return first + second * self.phi

    def other_eigenspaces(self) -> Terms:
        """(psi^e - zeta) over psi's minimal polynomial on the group."""
        quotient = _X**self.ring.degree - self._embedded(self.ring.zeta)
        for conjugate in self.conjugates:
            quotient //= _X - self.z**conjugate
        return {
            (0, i, j): int(c)
            for i, coefficient in enumerate(quotient.Vecrev())
            for j, c in enumerate(self.to_basis * self._column(coefficient))
            if c != 0
        }

    def quotient(self, family: Family) -> Terms:
        """The monic quotient, times the least integer that clears its denominators."""
        p, r, t = map(to_pari, (family.p, family.r, family.t))
        pi = self._frobenius(p, t)
        killer = self.psi**2 - t * self.psi + p if pi is None else pi - self.psi
        quotient = killer // killer.gcd(r % killer * self.z**0)
        rows = (quotient / quotient.pollead(_X)).Vecrev()
        scale = lcm(*(int(c.denominator()) for row in rows for c in self._column(row)))
        return {(n, i, j): c for n, row in enumerate(rows) for (i, j), c in self._sparse(scale * row).items()}

    def _frobenius(self, p: Any, t: Any) -> Any:
        """pi as a polynomial in the seed, where it is one."""
        if not self.ring.has_phi:
            return None
        square = (4 * p - t**2) / self.ring.phi_order
        if not square.issquare():
            return None
        _, b = square.issquare(True)
        if b.subst(_X, self.ring.seed) != coordinates(self.ring.pi)[1]:
            b = -b
        return (t - b * self.ring.phi.trace()) / 2 + b * self.phi

    def _sparse(self, element: Any) -> dict[tuple[int, int], int]:
        """A short sum of roots of unity. Only the cost depends on which one is found."""
        half = self.order // 2

        def vector(entries: Iterable[tuple[int, int]]) -> list[int]:
            total = [0] * half
            for n, c in entries:
                total[n % half] += c if n % self.order < half else -c
            return total

        def cost(candidate: list[int]) -> int:
            return sum(map(naf_weight, candidate))

        def shifted(shift: int) -> list[int]:
            column = self.to_basis * self._column(element * self.z ** (self.order - shift))
            return vector((n + shift, int(c)) for n, c in zip(self.basis, column, strict=True))

        best = min(map(shifted, range(half)), key=cost)
        primes = [prime for prime in map(int, pari.factor(self.order)[0]) if prime > 2]
        cosets = (range(start, self.order, self.order // prime) for prime in primes for start in range(half // prime))
        relations = [vector((n, 1) for n in coset) for coset in cosets]
        while True:
            moves = (
                [c - pivot * sign * entry for c, entry in zip(best, relation, strict=True)]
                for relation in relations
                for pivot, sign in zip(best, relation, strict=True)
                if pivot and sign
            )
            if cost(better := min(moves, key=cost, default=best)) >= cost(best):
                return {(i, j): sign * c for (sign, i, j), c in zip(self.maps, best, strict=False) if c}
            best = better
