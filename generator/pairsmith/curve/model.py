"""A verified curve, as plain integers."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from operator import mul

from pairsmith.chains.model import Chain

# An element of a tower level: its coefficients in [0, p), lowest first, the innermost generator varying fastest.
Coefficients = tuple[int, ...]
# A polynomial in the seed, lowest coefficient first.
Polynomial = tuple[Fraction, ...]
Point = tuple[Coefficients, Coefficients]


@dataclass(frozen=True)
class Step:
    """One extension of prime degree n, by a root of letter^n + modulus[n-1] letter^(n-1) + ... + modulus[0]."""

    letter: str
    modulus: tuple[Coefficients, ...]
    text: str  # the polynomial as a resolved spec writes it

    @property
    def degree(self) -> int:
        return len(self.modulus)


@dataclass(frozen=True)
class Tower:
    """GF(p^k), step by step. An element of a lower level embeds by padding with zeros."""

    p: int
    steps: tuple[Step, ...]
    frobenius: tuple[Coefficients, ...]  # the p-th power of each of the k basis elements

    @property
    def degrees(self) -> tuple[int, ...]:
        """The degree of each level over GF(p), from 1 to k."""
        return tuple(accumulate((step.degree for step in self.steps), mul, initial=1))


@dataclass(frozen=True)
class Twist:
    """The map (x, y) -> (c^2 x, c^3 y) from G2's curve to the curve over GF(p^k). Without a twist, degree = c = 1."""

    degree: int
    c: Coefficients


@dataclass(frozen=True)
class Group:
    """The subgroup of order r of y^2 = x^3 + a x + b over a level of the tower."""

    a: Coefficients
    b: Coefficients
    cofactor: int
    generator: Point

    @property
    def degree(self) -> int:
        """The degree of the coordinates' field over GF(p)."""
        return len(self.a)

    @property
    def automorphisms(self) -> int:
        """How many the curve has: 6 when j = 0, 4 when j = 1728, and else 2."""
        return 6 if not any(self.a) else 4 if not any(self.b) else 2


@dataclass(frozen=True)
class Family:
    name: str | None  # None when written inline; for display only
    p: Polynomial
    r: Polynomial
    t: Polynomial


@dataclass(frozen=True)
class Pairing:
    """e^power, where e is the optimal ate pairing of a vector with sum vector[i] p^i = 0 (mod r)."""

    vector: tuple[int, ...]
    power: int
    vector_in_seed: tuple[Polynomial, ...] | None  # the same values as polynomials, where they are known
    power_in_seed: Polynomial | None


@dataclass(frozen=True)
class Curve:
    name: str
    description: str
    family: Family | None
    seed: int | None
    k: int
    p: int
    r: int
    trace: int
    discriminant: int | None  # the square-free D of 4p - t^2 = D y^2, where it is known
    tower: Tower
    twist: Twist
    g1: Group
    g2: Group
    pairing: Pairing
    chains: Mapping[int, Chain]  # the spec's own chains, verified, by the absolute value of their exponent
    modules: tuple[str, ...]
