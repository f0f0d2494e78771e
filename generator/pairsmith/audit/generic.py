"""Attacks that work in any group of order r: Pollard's rho, and Cheon's."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import log2

from pairsmith.audit.factoring import factor
from pairsmith.audit.subgroups import factor_values
from pairsmith.curve.family import to_pari
from pairsmith.curve.model import Curve
from pairsmith.curve.weakness import rho_bits

# No protocol publishes more powers of a secret than this; the largest trusted setups have about 2^28.
MOST_POWERS_BITS = 32


@dataclass(frozen=True)
class CheonAttack:
    """Given g^(s^i) for i up to `powers`, it finds s."""

    offset: int  # the divisor is of r + offset
    divisor: int
    powers: int
    bits: float


def curve_bits(curve: Curve) -> float:
    return rho_bits(curve.r, curve.g1.automorphisms)


def cheon_attacks(curve: Curve, ecm_curves: int) -> list[CheonAttack]:
    """The best attack from r - 1, which costs sqrt(r/d) + sqrt(d), and from r + 1, which costs sqrt(r/d) + d."""
    attacks = []
    for offset, powers_per_divisor, balance in ((-1, 1, 2), (1, 2, 3)):
        hints = factor_values(to_pari(curve.family.r) + offset, curve.seed) if curve.family else []
        limit = min((1 << MOST_POWERS_BITS) // powers_per_divisor, 1 << curve.r.bit_length() // balance)
        divisor = _largest_divisor(factor(curve.r + offset, ecm_curves, hints).primes, limit)
        work = 2 ** ((log2(divisor) * balance - log2(curve.r)) / 2)  # the second term over the first
        bits = (log2(curve.r) - log2(divisor)) / 2 + log2(1 + work)
        attacks.append(CheonAttack(offset, divisor, divisor * powers_per_divisor, bits))
    return attacks


def _largest_divisor(primes: Iterable[int], limit: int) -> int:
    divisors = {1}
    for prime in primes:
        divisors |= {d * prime for d in divisors if d * prime <= limit}
    return max(divisors)
