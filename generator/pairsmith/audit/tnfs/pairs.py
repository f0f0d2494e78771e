"""Pairs P(U), Q(U) with a common root modulo p: the special ones that a family offers, and the general ones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import gcd, log

import gmpy2

from pairsmith.audit.polynomials import primitive
from pairsmith.curve.family import to_pari
from pairsmith.curve.model import Polynomial
from pairsmith.sagemath import pari

_SCALES = (Fraction(1), *(Fraction(s) ** e for s in (2, 3, 6) for e in (1, -1)))
_SHIFTS_KEPT = 3
_LARGEST_GENERAL_DEGREE = 7


@dataclass(frozen=True)
class Pair:
    variant: str
    first: tuple[int, ...]
    second: tuple[int, ...]
    root: int


def special_pairs(p: int, p_in_seed: Polynomial, seed: int) -> list[Pair]:
    """Ways to write a multiple of p as P(v) for a small P, with Q = U - v."""
    base = primitive(to_pari(p_in_seed))
    forms = [("plain", base, Fraction(seed)), *_shifts(base, seed), *_reciprocals(base, seed), *_folds(base, seed)]
    return [
        Pair(variant, first, (-v.numerator, v.denominator), v.numerator * pow(v.denominator, -1, p) % p)
        for variant, first, v in forms
        if v.denominator % p and len(first) > 2 and to_pari(first).polisirreducible()
    ]


def general_pairs(p: int) -> list[Pair]:
    """Conjugation (d = 1) and Sarkar-Singh: a tiny P of degree d + 1, and a Q of degree d near p^(1/(d + 1))."""
    return [_general_pair(p, d) for d in range(1, _LARGEST_GENERAL_DEGREE + 1)]


_Form = tuple[str, tuple[int, ...], Fraction]


def _shifts(base: tuple[int, ...], seed: int) -> list[_Form]:
    """The substitutions v = s u + c that give the smallest coefficients on the two sides together."""
    forms = [
        ("shift", primitive(to_pari(base).subst("x", to_pari((-c / s, 1 / s)))), s * seed + c)
        for s in _SCALES
        for c in (Fraction(n, s.denominator) for n in range(-3, 4))
        if c or s != 1
    ]
    forms.sort(key=lambda form: log(sum(c * c for c in form[1])) / 2 + log(abs(form[2].numerator) + 1))
    return forms[:_SHIFTS_KEPT]


def _reciprocals(base: tuple[int, ...], seed: int) -> Iterator[_Form]:
    """v = u + c/u, where p(x)/x^(deg p/2) is a polynomial in x + c/x."""
    half, odd = divmod(len(base) - 1, 2)
    if odd or not half or not seed:
        return
    ratio = abs(Fraction(base[0], base[-1]))
    size = Fraction(int(gmpy2.iroot(ratio.numerator, half)[0]), int(gmpy2.iroot(ratio.denominator, half)[0]))
    for c in (size, -size):
        rest, digits = to_pari(base), []
        for i in range(half, -1, -1):
            digits.append(rest.polcoef(half + i))
            rest -= digits[-1] * to_pari((c, 0, 1)) ** i * to_pari((0, 1)) ** (half - i)
        if rest == 0:
            yield "reciprocal", primitive(pari.Pol(digits)), seed + c / seed


def _folds(base: tuple[int, ...], seed: int) -> Iterator[_Form]:
    """v = u^d, with the leftover powers of u moved into the coefficients."""
    if abs(seed) < 2:
        return
    for d in range(2, (len(base) - 1) // 2 + 1):
        for alignment in range(d):
            folded = [0] * ((len(base) - 1 + alignment) // d + 1)
            for i, coefficient in enumerate(base, start=alignment):
                folded[i // d] += coefficient * seed ** (i % d)
            if folded[-1]:
                content = gcd(*folded)
                yield f"fold {d}", tuple(c // content for c in folded), Fraction(seed**d)


def _general_pair(p: int, d: int) -> Pair:
    for first in _tiny_polynomials(d + 1):
        polynomial = to_pari(first)
        if polynomial.polisirreducible() and len(roots := polynomial.polrootsmod(p)):
            root = min(int(r.lift()) for r in roots)
            return Pair("conjugation" if d == 1 else f"Sarkar-Singh {d}", first, _short_multiple(p, root, d), root)
    raise AssertionError("the supply of polynomials is endless")


def _tiny_polynomials(degree: int) -> Iterator[tuple[int, ...]]:
    bound = 1
    while True:
        rows = (row for row in product(range(-bound, bound + 1), repeat=degree) if row[0] and _height(row) == bound)
        yield from ((*row, 1) for row in sorted(rows, key=lambda row: sum(c * c for c in row)))
        bound += 1


def _height(row: Sequence[int]) -> int:
    return max(map(abs, row))


def _short_multiple(p: int, root: int, d: int) -> tuple[int, ...]:
    """A short polynomial of degree at most d that vanishes at the root modulo p."""
    basis = pari.matid(d + 1)
    basis[0, 0] = p
    for i in range(1, d + 1):
        basis[0, i] = -pow(root, i, p)
    return primitive(pari.Polrev((basis * basis.qflll())[0]))
