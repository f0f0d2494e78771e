"""The congruences that a seed must meet for a family's p, r and t to be integers, with p and r odd."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from math import lcm, prod

from pairsmith.curve.model import Family, Polynomial
from pairsmith.sagemath import pari
from pairsmith.spec.polynomial import denominator_of

_LARGEST_PRIME = 1 << 14
_MOST_CLASSES = 1 << 15
_MOST_STEPS = 1 << 22


@dataclass(frozen=True)
class Congruence:
    """x is one of the residues, modulo the modulus."""

    modulus: int
    residues: tuple[int, ...]

    def __contains__(self, x: int) -> bool:
        return x % self.modulus in self.residues

    def __str__(self) -> str:
        shown = [str(residue) for residue in self.residues[:12]] + ["..."] * (len(self.residues) > 12)
        return f"x = {', '.join(shown)} (mod {self.modulus})"


@cache
def seed_congruences(family: Family) -> tuple[Congruence, ...]:
    """One condition for each prime that restricts the seed. Every seed with p and r large primes meets them all.

    A prime that is very large, or has very many classes, is left out.
    """
    polynomials = (family.p, family.r, family.t)
    scale = 2 * lcm(*map(denominator_of, polynomials))
    primes = [prime for prime in map(int, pari.primes([2, _LARGEST_PRIME])) if scale % prime == 0]
    conditions = (_congruence(polynomials, prime, _MOST_STEPS // len(primes)) for prime in primes)
    return tuple(c for c in conditions if c is not None and len(c.residues) < c.modulus)


def combine(congruences: Sequence[Congruence]) -> Congruence:
    """The single condition that coprime ones amount to."""
    modulus = prod(c.modulus for c in congruences)
    weights = [modulus // c.modulus * pow(modulus // c.modulus, -1, c.modulus) for c in congruences]
    choices = product(*(c.residues for c in congruences))
    return Congruence(modulus, tuple(sorted(sum(map(prod, zip(c, weights, strict=True))) % modulus for c in choices)))


def _congruence(polynomials: tuple[Polynomial, ...], prime: int, steps: int) -> Congruence | None:
    """Splits classes until each is wholly good or wholly bad."""
    scaled = [_Scaled(polynomial, prime) for polynomial in polynomials]
    good: list[tuple[int, int]] = []
    pending = [(0, 1)]
    while pending:
        residue, modulus = pending.pop()
        if sum(f.steps for f in scaled) > steps:
            return None
        if any(f.never_integer(residue, modulus) for f in scaled):
            continue
        p, r, _ = samples = [f.sample(residue, modulus) for f in scaled]
        integral = all(None not in values for values in samples)
        if integral and (not any(p) or not any(r)):
            continue
        if integral and (prime > 2 or (all(p) and all(r))):
            good.append((residue, modulus))
        else:
            pending += [(residue + modulus * digit, modulus * prime) for digit in range(prime)]
    finest = max((modulus for _, modulus in good), default=1)
    if sum(finest // modulus for _, modulus in good) > _MOST_CLASSES:
        return None
    residues = {x for residue, modulus in good for x in range(residue, finest, modulus)}
    while finest > 1 and all((x + finest // prime) % finest in residues for x in residues):
        finest //= prime
        residues = {x % finest for x in residues}
    return Congruence(finest, tuple(sorted(residues)))


class _Scaled:
    """A polynomial near one prime: an integer polynomial, over `power` times a unit."""

    def __init__(self, polynomial: Polynomial, prime: int) -> None:
        scale = denominator_of(polynomial)
        self.prime, self.power = prime, prime ** int(pari(scale).valuation(prime))
        self.numerator = [int(c * scale) % (self.power * prime) for c in polynomial]
        self.steps = 0

    def at(self, x: int) -> int:
        self.steps += len(self.numerator) * (1 + self.power.bit_length() // 64) ** 2
        total = 0
        for c in reversed(self.numerator):
            total = (total * x + c) % (self.power * self.prime)
        return total

    def never_integer(self, residue: int, modulus: int) -> bool:
        return self.at(residue) % min(modulus, self.power) != 0

    def sample(self, residue: int, modulus: int) -> list[int | None]:
        """Values mod the prime, or None for a fraction. What holds at degree + 1 points in a row holds throughout."""
        values: list[int | None] = []
        for step in range(len(self.numerator)):
            value, remainder = divmod(self.at(residue + modulus * step), self.power)
            if remainder:
                return [None]
            values.append(value)
        return values
