"""The exact test of one seed, cheapest part first."""

from dataclasses import dataclass

import gmpy2

from pairsmith.audit.numbers import Quotient
from pairsmith.search.model import Constraints, Find


@dataclass(frozen=True)
class Target:
    """A family and the constraints on its seeds."""

    k: int
    p: Quotient
    r: Quotient
    t: Quotient
    constraints: Constraints
    prime_cofactors: tuple[Quotient, ...] = ()  # what subgroup security needs to be prime, shortest first

    def find_at(self, seed: int) -> Find | None:
        x = gmpy2.mpz(seed)
        p, r = self.p.at(x), self.r.at(x)
        if p is None or r is None or p <= 3 or r <= 3:
            return None
        if not (self.constraints.allow(p, r) and gmpy2.powmod(2, r - 1, r) == 1 and gmpy2.powmod(2, p - 1, p) == 1):
            return None
        t = self.t.at(x)
        if not t or t * t >= 4 * p or not self._has_pairing(p, r, t):
            return None
        values = [p, r]
        for cofactor in self.prime_cofactors:
            value = abs(cofactor.at(x) or 0)
            if value < 2 or gmpy2.powmod(2, value, value) != 2 % value:
                return None
            values.append(value)
        return Find(seed, int(p), int(r)) if all(map(gmpy2.is_strong_bpsw_prp, values)) else None

    def _has_pairing(self, p: int, r: int, t: int) -> bool:
        """The embedding degree is k, and each of the three groups has r just once. Only tiny seeds fail this."""
        if (p + 1 - t) % r or [d for d in range(1, self.k + 1) if pow(p, d, r) == 1] != [self.k]:
            return False
        order_over_top_field = p**self.k + 1 - gmpy2.lucasv(t, p, self.k)
        return bool((p + 1 - t) % r**2 and pow(p, self.k, r * r) != 1 and order_over_top_field % r**3)
