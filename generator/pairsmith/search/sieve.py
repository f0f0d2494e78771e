"""Tables of the residues of the seed that can still give a find."""

from collections.abc import Iterator
from dataclasses import dataclass

import gmpy2
import numpy as np
from numpy.typing import NDArray

from pairsmith.audit.numbers import Quotient, valuation
from pairsmith.search.acceptance import Target
from pairsmith.search.bounds import least_value

_PRIME_BOUND = 2000
_LARGEST_MODULUS = 1 << 17  # so that a table stays in the cache

Mask = NDArray[np.bool_]


@dataclass(frozen=True)
class Wheel:
    allowed: Mask  # by the seed's residue

    @property
    def modulus(self) -> int:
        return len(self.allowed)


def wheels(target: Target, smallest_seed: int) -> list[Wheel]:
    """Necessary conditions on seeds of at least this absolute value, the most selective first."""
    singles = [Wheel(mask) for prime in _primes() if not (mask := _allowed(target, prime, smallest_seed)).all()]
    singles.sort(key=lambda wheel: wheel.allowed.mean())
    merged: list[Wheel] = []
    for wheel in singles:
        for i, other in enumerate(merged):
            if other.modulus * wheel.modulus <= _LARGEST_MODULUS:
                merged[i] = Wheel(np.tile(other.allowed, wheel.modulus) & np.tile(wheel.allowed, other.modulus))
                break
        else:
            merged.append(wheel)
    return sorted(merged, key=lambda wheel: wheel.allowed.mean())


def _primes() -> Iterator[int]:
    prime = 2
    while prime < _PRIME_BOUND:
        yield prime
        prime = int(gmpy2.next_prime(prime))


def _allowed(target: Target, prime: int, smallest_seed: int) -> Mask:
    """Conditions modulo a power of one prime. Those that need too high a power are weakened or left out."""
    most = 1
    while prime ** (most + 1) <= _LARGEST_MODULUS:
        most += 1
    conditions: list[tuple[Quotient, int, int, bool]] = []  # numerator = residue mod prime^power, or must not be
    for polynomial in (target.p, target.r, target.t):
        conditions.append((polynomial, 0, min(most, valuation(polynomial.denominator, prime)), True))
    for polynomial in (target.p, target.r, *target.prime_cofactors):
        power = valuation(polynomial.denominator, prime) + 1
        if power <= most and least_value(polynomial, smallest_seed) > prime:  # or the value may be the prime itself
            conditions.append((polynomial, 0, power, False))
    for polynomial, congruences in (
        (target.p, target.constraints.congruences_on_p()),
        (target.r, target.constraints.congruences_on_r()),
    ):
        for residue, modulus in congruences:
            power = min(most, valuation(modulus * polynomial.denominator, prime))
            conditions.append((polynomial, residue * polynomial.denominator, power, True))

    allowed = np.ones(prime ** max(power for _, _, power, _ in conditions), dtype=np.bool_)
    for polynomial, residue, power, wanted in conditions:
        modulus = prime**power
        holds = _numerators(polynomial, modulus) == residue % modulus
        allowed &= np.tile(holds == wanted, len(allowed) // modulus)
    return allowed


def _numerators(polynomial: Quotient, modulus: int) -> NDArray[np.int64]:
    x, values = np.arange(modulus, dtype=np.int64), np.zeros(modulus, dtype=np.int64)
    for coefficient in reversed(polynomial.numerator):
        values = (values * x + coefficient % modulus) % modulus
    return values
