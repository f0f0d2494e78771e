"""Partial factorisation within a budget that counts curves, not seconds, so that every run gives the same answer."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from math import gcd, prod
from typing import Any

import gmpy2

from pairsmith.curve.parameters import is_prime
from pairsmith.sagemath import pari

DEFAULT_CURVES = 40
TRIAL_BOUND = 1 << 20
_ALWAYS_FINISHED_BITS = 128  # PARI factors these in milliseconds
_REFERENCE_BITS = 768


@dataclass(frozen=True)
class Factorisation:
    """Both lists rise and repeat their repeated factors. Primes are probable primes."""

    primes: tuple[int, ...]
    composites: tuple[int, ...] = ()

    @property
    def value(self) -> int:
        return prod(self.primes + self.composites)

    def __mul__(self, other: "Factorisation") -> "Factorisation":
        return Factorisation(
            tuple(sorted(self.primes + other.primes)), tuple(sorted(self.composites + other.composites))
        )

    def __str__(self) -> str:
        """Every factor: small primes in full, and pN or cN for a prime or a composite of N bits."""
        parts = []
        for kind, factors in (("p", self.primes), ("c", self.composites)):
            for value in dict.fromkeys(factors):
                text = str(value) if kind == "p" and value < 10**13 else f"{kind}{value.bit_length()}"
                parts.append(text if factors.count(value) == 1 else f"{text}^{factors.count(value)}")
        return " * ".join(parts) or "1"

    def shape(self) -> str:
        """As in Table 1 of "Subgroup security in pairing-based cryptography": the small factors, then the rest."""
        *small, rest = self.primes + self.composites or (1,)
        if rest == 1:
            return "1"
        last = f"{'c' if self.composites else 'p'}{rest.bit_length()}"
        if not small:
            return last
        if prod(small) > rest and not self.composites:
            return f"c{self.value.bit_length()}"
        if len(small) == 1 and small[0] < 100:
            return f"{small[0]} {last}"
        return f"{'p' if len(small) == 1 and self.primes else 'c'}{prod(small).bit_length()} {last}"


def factor(n: int, curves: int = DEFAULT_CURVES, hints: Iterable[int] = ()) -> Factorisation:
    """Splits n by its gcds with the hints, by trial division, and then with so many ECM curves for each part."""
    parts = [n]
    for hint in hints:
        parts = [piece for part in parts for piece in _split_by(part, hint)]
    return prod((_factor_part(part, curves) for part in parts), start=Factorisation(()))


def _split_by(n: int, hint: int) -> Iterable[int]:
    while 1 < (common := gcd(n, hint)) < n:
        yield common
        n //= common
    yield n


@cache
def _factor_part(n: int, curves: int) -> Factorisation:
    result = Factorisation(())
    while (smooth := int(gmpy2.gcd(n, _primorial()))) > 1:
        result *= _factor_fully(smooth)
        n //= smooth
    return result * _factor_rough(n, 0, curves)


def _factor_rough(n: int, first_curve: int, curves: int) -> Factorisation:
    if n.bit_length() <= _ALWAYS_FINISHED_BITS:
        return _factor_fully(n)
    if is_prime(n):
        return Factorisation((n,))
    if gmpy2.is_power(n):
        power, root = pari(n).ispower()
        return prod([_factor_rough(int(root), first_curve, curves)] * int(power), start=Factorisation(()))
    for curve in range(first_curve, curves):
        found, divisor, *_ = _ecm()(n, _stage_one_bound(curve, n.bit_length()), sigma=6 + curve)
        if found and 1 < divisor < n:
            return _factor_rough(int(divisor), curve + 1, curves) * _factor_rough(n // int(divisor), curve + 1, curves)
    return Factorisation((), (n,))


def _stage_one_bound(curve: int, bits: int) -> int:
    """Rises from curve to curve, and is scaled by length so that a curve takes about the same time."""
    return int((1000 + 400 * curve) * (_REFERENCE_BITS / max(bits, 256)) ** 1.5) + 100


def _factor_fully(n: int) -> Factorisation:
    primes, powers = pari(n).factor()
    return Factorisation(tuple(int(q) for q, power in zip(primes, powers, strict=True) for _ in range(int(power))))


@cache
def _primorial() -> Any:
    return gmpy2.primorial(TRIAL_BOUND)


def _ecm() -> Any:
    return import_module("sage.libs.libecm").ecmfactor
