"""An exponent as a polynomial in the seed and p, with its brackets and shared parts kept as they were written.

Build one from X, P and numbers with + - * / and **, as in (X - 1) ** 2 * (X + P) + 3.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from math import prod

Rational = int | Fraction


@dataclass(frozen=True, eq=False)
class Term:
    """coefficient * x^seed * p^frobenius * the product of the factors"""

    coefficient: Fraction
    seed: int = 0
    frobenius: int = 0
    factors: tuple["Shape", ...] = ()


@dataclass(frozen=True, eq=False)
class Shape:
    """A sum of terms. A shape that is a factor in several places is computed once on each value."""

    terms: tuple[Term, ...]

    def bracketed(self) -> "Shape":
        """The same value as one term, which a further sum does not take apart."""
        return self if len(self.terms) <= 1 else Shape((Term(Fraction(1), factors=(self,)),))

    def __add__(self, other: "Shape | Rational") -> "Shape":
        return Shape(self.terms + as_shape(other).terms)

    def __radd__(self, other: Rational) -> "Shape":
        return as_shape(other) + self

    def __neg__(self) -> "Shape":
        return self * -1

    def __sub__(self, other: "Shape | Rational") -> "Shape":
        return self + -as_shape(other)

    def __rsub__(self, other: Rational) -> "Shape":
        return as_shape(other) - self

    def __mul__(self, other: "Shape | Rational") -> "Shape":
        return Shape(
            tuple(
                Term(a.coefficient * b.coefficient, a.seed + b.seed, a.frobenius + b.frobenius, a.factors + b.factors)
                for a in self.bracketed().terms
                for b in as_shape(other).bracketed().terms
            )
        )

    __rmul__ = __mul__

    def __truediv__(self, divisor: Rational) -> "Shape":
        return self * (1 / Fraction(divisor))

    def __pow__(self, count: int) -> "Shape":
        if count < 0:
            raise ValueError("an exponent is a polynomial in the seed and p")
        powers = (
            replace(
                term,
                coefficient=term.coefficient**count,
                seed=term.seed * count,
                frobenius=term.frobenius * count,
                factors=term.factors * count,
            )
            for term in self.bracketed().terms
        )
        return Shape(tuple(powers)) if count else as_shape(1)

    @cached_property
    def brackets(self) -> tuple["Shape", ...]:
        return tuple(factor for term in self.terms for factor in term.factors)

    @cached_property
    def has_frobenius(self) -> bool:
        return any(term.frobenius for term in self.terms) or any(inner.has_frobenius for inner in self.brackets)

    @cached_property
    def degree(self) -> int:
        """The degree in the seed, if nothing cancels."""
        return max((term.seed + sum(factor.degree for factor in term.factors) for term in self.terms), default=0)

    @cached_property
    def depth(self) -> int:
        return 1 + max((inner.depth for inner in self.brackets), default=0)

    def value(self, seed: int, p: int, known: dict["Shape", Fraction] | None = None) -> Fraction:
        known = {} if known is None else known
        if self not in known:
            known[self] = Fraction(0)
            for term in self.terms:
                inner = prod(factor.value(seed, p, known) for factor in term.factors)
                known[self] += term.coefficient * seed**term.seed * p**term.frobenius * inner
        return known[self]


def as_shape(value: Shape | Rational) -> Shape:
    return value if isinstance(value, Shape) else monomial(value)


def monomial(coefficient: Rational, seed: int = 0, frobenius: int = 0) -> Shape:
    return Shape((Term(Fraction(coefficient), seed, frobenius),) if coefficient else ())


def sum_of(shapes: Iterable[Shape]) -> Shape:
    return Shape(tuple(term for shape in shapes for term in shape.terms))


X = monomial(1, seed=1)
P = monomial(1, frobenius=1)
