"""The polynomial h of the tower's base field."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice, product
from math import lcm

import numpy as np

from pairsmith.audit.polynomials import is_irreducible_modulo
from pairsmith.curve.family import to_pari
from pairsmith.sagemath import pari

_MOST_TERMS = 5
_KEPT = 4
_HIGH_DEGREE = 24  # above it, each irreducible h takes seconds to find
# Ranking finds the roots of every candidate, so high degrees rank only a fixed sample of the denser ones.
_RANKING_WORK = 1_500_000


@dataclass(frozen=True)
class BaseField:
    h: tuple[int, ...]
    zeta: float = 1.0  # the Dedekind zeta function at 2
    units: int = 1  # roots of unity, up to sign
    automorphisms: int = 1

    @property
    def degree(self) -> int:
        return len(self.h) - 1


def stand_in(degree: int) -> BaseField:
    """y^n - y - 1, for screening: its norms are typical, and no test modulo p is spent on it."""
    return BaseField((0, 1) if degree == 1 else (-1, -1, *[0] * (degree - 2), 1))


def base_fields(p: int, degree: int) -> list[BaseField]:
    """The few sparse h with the smallest norms that stay irreducible modulo p."""
    if degree == 1:
        return [_describe((0, 1))]
    usable = (h for h in _ranked(degree) if to_pari(h).polisirreducible() and is_irreducible_modulo(to_pari(h), p))
    return [_describe(h) for h in islice(usable, _KEPT if degree <= _HIGH_DEGREE else _KEPT // 2)]


@cache
def _ranked(degree: int) -> list[tuple[int, ...]]:
    """Candidates by the expected size of a norm: the sum over the roots z of log(1 + |z|^2 + ... + |z|^(2n - 2))."""
    candidates: list[tuple[int, ...]] = []
    for terms in range(2, _MOST_TERMS + 1):
        candidates += _with_terms(degree, terms, _RANKING_WORK // degree**2)
    companions = np.zeros((len(candidates), degree, degree))
    companions[:, 1:, :-1] = np.eye(degree - 1)
    companions[:, :, -1] = -np.array(candidates)[:, :-1]
    sizes = np.abs(np.linalg.eigvals(companions)) ** 2
    scores = np.log(np.polyval(np.ones(degree), sizes)).sum(axis=1).round(6)
    return [candidates[i] for i in np.argsort(scores, kind="stable")]


def _with_terms(degree: int, terms: int, most: int) -> list[tuple[int, ...]]:
    values = (1, -1, 2, -2, 3, -3, 5, -5) if degree == 2 else (1, -1, 2, -2) if degree <= 6 else (1, -1)
    supports = list(combinations(range(1, degree), terms - 2))
    random.Random(0).shuffle(supports)

    def candidates() -> Iterator[tuple[int, ...]]:
        for support in supports:
            for coefficients in product(values, repeat=terms - 1):
                h = [0] * degree + [1]
                for place, coefficient in zip((0, *support), coefficients, strict=True):
                    h[place] = coefficient
                if sum(h) and sum(_negated(tuple(h))) and tuple(h) == max(_same_field(tuple(h))):
                    yield tuple(h)

    return list(islice(candidates(), most))


def _negated(h: tuple[int, ...]) -> tuple[int, ...]:
    """The monic polynomial of -y."""
    return tuple(-c if (len(h) - 1 - i) % 2 else c for i, c in enumerate(h))


def _inverted(h: tuple[int, ...]) -> tuple[int, ...]:
    """The monic polynomial of 1/y, where y is a unit."""
    return tuple(c * h[0] for c in reversed(h))


def _same_field(h: tuple[int, ...]) -> list[tuple[int, ...]]:
    """The polynomials of y, -y, 1/y and -1/y, whose norms are distributed alike."""
    forms = [h, _inverted(h)] if abs(h[0]) == 1 else [h]
    return forms + [_negated(form) for form in forms]


def _describe(h: tuple[int, ...]) -> BaseField:
    polynomial = to_pari(h)
    zeta = 1.0
    for prime in pari.primes([2, 100]):
        for degree in polynomial.factormod(prime, 1)[0]:
            zeta /= 1 - float(prime) ** (-2 * int(degree))
    order = int(polynomial.poliscyclo())
    symmetric = len(h) > 2 and h in _same_field(h)[1:]
    return BaseField(h, zeta, lcm(2, order) // 2 if order else 1, 2 if symmetric else 1)
