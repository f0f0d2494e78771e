"""Derives formulas for the hard part of a family.

Let Frobenius be a primitive k-th root of unity zeta, and let v(x) be the monic greatest common divisor of r(x) and
t(x) - 1 - zeta over Q(zeta). Then (p(x) - zeta)/v(x) is a multiple of Phi_k(p)/r whose degree in x is the least there
is: it spans the lattice that Fuentes-Castaneda, Knapp and Rodriguez-Henriquez reduce. This module lists ways to
bracket it. Write p - zeta = c s + u with r dividing s. With b = x^m mod v, the quotient is

    (x^m - b)/v * (c * (s div (x^m - b)) + u div (x^m - b)) + remainders/v,

which includes the cyclotomic decomposition of Hayashida, Hayasaka and Teruya.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate, combinations, pairwise, product
from math import gcd, lcm, prod
from operator import mul
from typing import Any

from pairsmith.chains.shape import Shape, as_shape, monomial, sum_of
from pairsmith.curve.model import Family, Polynomial
from pairsmith.integers import prime_factors
from pairsmith.sagemath import sage

_MAX_FACTORS = 6  # of the cofactor, among whose subsets s/r is chosen
_SPLITS = 3  # values of m that are tried for each s
_NORMALISERS = 6

Pair = tuple[Any, Any]  # the part that comes from s, and the part from u


def family_shapes(family: Family, k: int) -> Iterator[Shape]:
    """Formulas for various multiples of Phi_k(p)/r. Some divide by integers that only suit some seeds."""
    return _Derivation(family, k).shapes()


def power_of_shape(shape: Shape, family: Family, k: int) -> Polynomial:
    """The polynomial m(x), of lower degree than r(x), with shape = m(x) Phi_k(p)/r modulo Phi_k(p)."""
    p, r = _rational(family.p), _rational(family.r)
    order = sage.cyclotomic_polynomial(k)(p)
    x = p.parent().gen()

    @cache
    def value(part: Shape) -> Any:
        terms = (
            _number(term.coefficient) * x**term.seed * p**term.frobenius * prod(map(value, term.factors))
            for term in part.terms
        )
        return sum(terms, 0 * x) % order

    return tuple(map(_fraction, (value(shape) * r // order).list()))


def _number(value: Fraction) -> Any:
    return sage.QQ(value.numerator) / value.denominator


def _fraction(value: Any) -> Fraction:
    return Fraction(int(value.numerator()), int(value.denominator()))


def _rational(polynomial: Polynomial) -> Any:
    return sage.PolynomialRing(sage.QQ, "x")([_number(coefficient) for coefficient in polynomial])


def _content(numbers: Sequence[Any]) -> Any:
    """The largest rational whose multiples they all are."""
    return sage.QQ(gcd(*(int(n.numerator()) for n in numbers))) / lcm(*(int(n.denominator()) for n in numbers))


def _primitive(polynomial: Any) -> Any:
    return polynomial / _content(polynomial.list())


class _Derivation:
    def __init__(self, family: Family, k: int) -> None:
        self.k = k
        self.p, self.r, self.t = _rational(family.p), _rational(family.r), _rational(family.t)
        field = sage.CyclotomicField(k)
        self.zeta = field.gen()
        self.ring = sage.PolynomialRing(field, "x")
        self.x = self.ring.gen()
        common = sage.pari(self.ring(self.r)).gcd(sage.pari(self.ring(self.t % self.r) - 1 - self.zeta))
        self.v = self.ring(common).monic()
        self.roots = {sign * self.zeta**i: (i, sign) for i in reversed(range(k)) for sign in (-1, 1)}
        # The least m for which x^m is a constant modulo v, or one too large to matter.
        self.period, remainder = 1, self.x % self.v
        while remainder.degree() > 0 and self.period <= self.p.degree():
            self.period, remainder = self.period + 1, remainder * self.x % self.v
        self.sparse = cache(self._sparse)

    def shapes(self) -> Iterator[Shape]:
        if self.v.degree() == 0:
            return
        whole = (self.ring(self.p) - self.zeta) // self.v
        for normaliser in self.normalisers(whole):
            yield self.flat(whole * normaliser / self.content(whole * normaliser))
        for rest in dict.fromkeys([self.p % self.r, self.t - 1]):
            cofactor = (self.p - rest) // self.r
            if not cofactor or self.ring(rest) == self.zeta:
                continue
            factors = [_primitive(factor) for factor, count in cofactor.factor() for _ in range(count)]
            subsets = (subset for size in range(3) for subset in combinations(factors[:_MAX_FACTORS], size))
            for subset in dict.fromkeys(subsets):
                s = _primitive(self.r) * prod(subset)
                if not subset or s.number_of_terms() < self.r.number_of_terms():
                    yield from self.decompositions((self.p - rest) // s, self.ring(s), self.ring(rest) - self.zeta)

    def decompositions(self, c: Any, s: Any, u: Any) -> Iterator[Shape]:
        """Bracketings of multiples of (c s + u)/v."""
        integral = self.content(self.v).denominator() == 1
        yield from self.normalised(c, (s // self.v, u // self.v), (0 * s, 0 * u), [])
        if integral:
            for factor, scale in self.scalings(c, u):
                yield factor * self.recurrence(s, self.v.list(), 1) + self.flat(u * scale // self.v)
        for m in self.splits(s):
            b = self.x**m % self.v
            (s_high, s_low), (u_high, u_low) = s.quo_rem(self.x**m - b), u.quo_rem(self.x**m - b)
            lows, pieces = (s_low // self.v, u_low // self.v), self.pieces(m)
            if not integral:  # make each piece integral; its constant term is often the one to scale to 1
                pieces = [piece / piece[0] / self.content(piece / piece[0]) for piece in pieces]
                removed = prod(piece.leading_coefficient() for piece in pieces)
                yield from self.normalised(c, lows, (s_high / removed, u_high / removed), pieces)
                continue
            highs = [self.flat(s_high), *([self.recurrence(s, [-b, 1], m)] if b.degree() == 0 else [])]
            for (factor, scale), high in product(self.scalings(c, u), highs):
                inner = factor * high + self.flat(u_high * scale)
                low = factor * self.flat(lows[0]) + self.flat(lows[1] * scale)
                yield prod(map(self.piece, pieces), start=inner) + low

    def normalised(self, c: Any, lows: Pair, highs: Pair, pieces: list[Any]) -> Iterator[Shape]:
        """Multiples of (c highs[0] + highs[1]) * pieces + c lows[0] + lows[1], with each bracket written out."""
        for normaliser in self.normalisers(lows[1]):
            s_low, u_low, s_high, u_high = (part * normaliser for part in (*lows, *highs))
            content = self.content(s_low, s_high)
            for factor, scale in self.scalings(c * content, u_low, u_high):
                inner = factor * self.flat(s_high / content) + self.flat(u_high * scale)
                low = factor * self.flat(s_low / content) + self.flat(u_low * scale)
                yield prod(map(self.flat, pieces), start=inner) + low

    def scalings(self, c: Any, *others: Any) -> Iterator[tuple[Shape, Any]]:
        """Numbers that clear the denominators of the others, and maybe those of c; each with c times it."""
        content = _content(c.list()) * c.leading_coefficient().sign()
        whole = self.flat(self.ring(c / content)).bracketed()
        pieces = (self.flat(self.ring(_primitive(factor))) ** int(count) for factor, count in c.factor())
        factored = prod(pieces, start=as_shape(1))
        for scale in dict.fromkeys([1 / _content([content, self.content(*others)]), 1 / self.content(*others)]):
            for shape in (factored, whole) if c.degree() > 1 and not c.is_irreducible() else (factored,):
                yield shape * _fraction(content * scale), scale

    def splits(self, s: Any) -> list[int]:
        """The values of m that leave few terms: multiples of the period, and the spacing of the terms of s."""

        def terms(m: int) -> int:
            parts = s.quo_rem(self.x**m - self.x**m % self.v)
            return sum(part.number_of_terms() for part in (*parts, *self.pieces(m)))

        multiples = sorted(range(self.period, s.degree() + 1, self.period), key=terms)[:_SPLITS]
        spacing = gcd(*map(int, s.exponents()))
        return [*multiples, *([spacing] if spacing > self.v.degree() and spacing not in multiples else [])]

    def pieces(self, m: int) -> list[Any]:
        """Factors of (x^m - b)/v, with b = x^m mod v."""
        steps = [m] if m % self.period else list(accumulate(prime_factors(m // self.period), mul, initial=self.period))
        binomials = [self.v, *(self.x**step - self.x**step % self.v for step in steps)]
        return [higher // lower for lower, higher in pairwise(binomials) if higher != lower]

    def piece(self, piece: Any) -> Shape:
        """A geometric sum by its recurrence, so that only its ratio is a constant; anything else written out."""
        step = gcd(*map(int, piece.exponents()))
        divisor = self.x**step - piece[piece.degree() - step]
        if (piece * divisor).number_of_terms() == 2:
            return self.recurrence(self.x ** (piece.degree() + step), [divisor[0], 1], step)
        return self.flat(piece)

    def recurrence(self, dividend: Any, divisor: Sequence[Any], m: int) -> Shape:
        """The quotient by a monic polynomial in x^m, by Clenshaw's recurrence, which keeps the constants small."""
        coefficients, degree = dividend.list(), len(divisor) - 1
        head = as_shape(0)
        sums = [head] * degree
        for index in range(dividend.degree() // m, degree - 1, -1):
            head = (head * monomial(1, m) + self.flat(self.ring(coefficients[index * m : index * m + m]))).bracketed()
            earlier = (part * self.flat(self.ring(-c)) for part, c in zip(sums, divisor, strict=False))
            sums = [*sums[1:], sum_of([head, *earlier]).bracketed()]
        return sums[-1]

    def flat(self, polynomial: Any) -> Shape:
        terms = ((c, j, i) for j, element in enumerate(polynomial.list()) if element for i, c in self.sparse(element))
        return sum_of(monomial(*term) for term in terms)

    def content(self, *polynomials: Any) -> Any:
        return _content([number for part in polynomials for element in part.list() for number in element.list()])

    def normalisers(self, polynomial: Any) -> list[Any]:
        """Constants that make one of the coefficients rational, one for each class up to roots of unity."""
        found = [self.zeta**0]
        for element in [*polynomial.coefficients()[:3], *polynomial.coefficients()[-3:]]:
            if all(element * known / _content((element * known).list()) not in self.roots for known in found):
                found.append(1 / element)
        return found[:_NORMALISERS]

    def _sparse(self, element: Any) -> list[tuple[int, Fraction]]:
        """The element over all k powers of zeta, with few terms: each coset of a subgroup of prime order sums to 0."""
        digits = [_fraction(number) for number in element.list()]
        digits += [Fraction(0)] * (self.k - len(digits))
        if (root := self.roots.get(element / _content(element.list()))) is not None:
            return [(root[0], root[1] * _fraction(_content(element.list())))]
        improved = True
        while improved:
            improved = False
            for prime in sorted(set(prime_factors(self.k)) - {2}):
                for start, index in product(range(self.k // prime), range(prime)):
                    coset = digits[start :: self.k // prime]
                    moved = [digit - coset[index] for digit in coset]
                    if _weight(moved) < _weight(coset):
                        digits[start :: self.k // prime], improved = moved, True
        return [(i, digit) for i, digit in enumerate(digits) if digit]


def _weight(digits: Sequence[Fraction]) -> int:
    return sum(3 + digit.numerator.bit_length() for digit in digits if digit)
