"""The cofactors h1, h2 and hT of a family, as products of irreducible polynomials.

Definition 1 of Barreto et al., "Subgroup security in pairing-based cryptography", is about these factors.
"""

from dataclasses import dataclass
from itertools import count, islice
from math import lcm, prod
from typing import Any

from pairsmith.audit.numbers import Quotient, valuation
from pairsmith.audit.orders import cyclotomic_order, twist_orders
from pairsmith.audit.polynomials import irreducible_factors
from pairsmith.curve.family import to_pari
from pairsmith.curve.model import Family
from pairsmith.sagemath import pari

_SEEDS_SCANNED = 1 << 16
_SEEDS_COMPARED = 300


@dataclass(frozen=True)
class FamilyOrders:
    """A family's polynomials in PARI."""

    family: Family
    k: int

    @property
    def g1(self) -> Any:
        return self.twists(1, 1)[0]

    @property
    def gt(self) -> Any:
        return cyclotomic_order(to_pari(self.family.p), self.k)

    def g2(self, twist_degree: int) -> Any | None:
        """The order of the twist of this degree that holds G2."""
        orders = self.twists(self.k // twist_degree, twist_degree)
        return next((order for order in orders if order % to_pari(self.family.r) == 0), None)

    def best_g2(self) -> Any | None:
        """That of the twist of highest degree, which a spec gets by default."""
        orders = (self.g2(degree) for degree in (6, 4, 3, 2, 1) if self.k % degree == 0)
        return next((order for order in orders if order is not None), None)

    def twists(self, extension: int, degree: int) -> list[Any]:
        return twist_orders(to_pari(self.family.p), to_pari(self.family.t), extension, degree)

    def pieces(self, order: Any) -> list[Quotient]:
        """The irreducible factors of order/r, each divided by the constant that every seed forces on it."""
        cofactor, remainder = order.divrem(to_pari(self.family.r))
        factors = irreducible_factors(cofactor if remainder == 0 else order)
        return [Quotient(factor, self._forced_divisor(Quotient(factor))) for factor in factors]

    def is_large(self, piece: Quotient) -> bool:
        """Whether the definition applies to a factor: its degree is at least that of r."""
        return piece.degree >= len(self.family.r) - 1

    def _forced_divisor(self, factor: Quotient) -> int:
        p, r, t = (Quotient.of(polynomial) for polynomial in (self.family.p, self.family.r, self.family.t))
        # Modulo any other prime, some seed is a root of none of the three polynomials.
        primes = {int(q) for q in pari.primes([2, factor.degree + p.degree + r.degree])}
        denominator = lcm(p.denominator, r.denominator, t.denominator)
        primes |= {int(q) for q in pari(denominator).factor(_SEEDS_SCANNED)[0]}
        return prod(prime ** _forced_power(factor, prime, p, r, t) for prime in primes)


def _forced_power(factor: Quotient, prime: int, p: Quotient, r: Quotient, t: Quotient) -> int:
    """The least power of a prime in the factor's values, where t is integral and p and r are units."""
    below_p, below_r, below_t = (prime ** valuation(polynomial.denominator, prime) for polynomial in (p, r, t))

    def is_unit(value: int, below: int) -> bool:
        return value % below == 0 and value // below % prime != 0

    usable = (
        x
        for x in islice(count(1), _SEEDS_SCANNED)
        if is_unit(r.numerator_at(x), below_r)
        and is_unit(p.numerator_at(x), below_p)
        and t.numerator_at(x) % below_t == 0
    )
    powers = []
    for value in filter(None, map(factor.numerator_at, islice(usable, max(prime, _SEEDS_COMPARED)))):
        powers.append(valuation(value, prime))
        if powers[-1] == 0:
            break
    return min(powers, default=0)
