"""Exact polynomial arithmetic that stays within a spec's limits, and polynomials as values and as text."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm
from operator import add
from typing import Any

import gmpy2

from pairsmith.errors import Place, SpecError
from pairsmith.integers import from_digits
from pairsmith.spec.limits import MAX_POLYNOMIAL_DEGREE, MAX_VALUE_BITS, Budget

# Lowest coefficient first, with no trailing zero.
Polynomial = tuple[Fraction, ...]
# The nonzero coefficients, as GMP rationals, by the exponent of each variable.
Terms = dict[tuple[int, ...], Any]

X: Polynomial = (Fraction(0), Fraction(1))


def value_at(polynomial: Polynomial, x: int) -> Fraction:
    scale = denominator_of(polynomial)
    return Fraction(from_digits([c.numerator * (scale // c.denominator) for c in polynomial], x), scale)


def denominator_of(polynomial: Iterable[int | Fraction]) -> int:
    return lcm(*(coefficient.denominator for coefficient in polynomial))


def signed(residue: int, p: int) -> int:
    """The representative of least absolute value."""
    residue %= p
    return residue - p if 2 * residue > p else residue


def format_integer(value: int) -> str:
    return str(value) if abs(value) < 1 << 40 else hex(value)


def format_sum(terms: Iterable[tuple[int, str]]) -> str:
    """Writes out pairs of a coefficient and a monomial; the constant term's monomial is empty."""
    text = ""
    for coefficient, monomial in terms:
        if coefficient:
            factors = [] if abs(coefficient) == 1 and monomial else [format_integer(abs(coefficient))]
            sign = (" - " if coefficient < 0 else " + ") if text else "-" * (coefficient < 0)
            text += sign + "*".join([*factors, monomial] if monomial else factors)
    return text or "0"


def format_power(letter: str, exponent: int) -> str:
    return "" if exponent == 0 else letter if exponent == 1 else f"{letter}^{exponent}"


def format_polynomial(polynomial: Polynomial, letter: str = "x") -> str:
    """Text that the parser reads back as the same polynomial."""
    scale = denominator_of(polynomial)
    text = format_sum((int(c * scale), format_power(letter, i)) for i, c in reversed(list(enumerate(polynomial))))
    if scale == 1:
        return text
    return f"({text})/{format_integer(scale)}" if " " in text else f"{text}/{format_integer(scale)}"


class Algebra:
    """Polynomials over Q in a fixed number of variables. Every operation is paid for from the budget."""

    def __init__(self, variables: int, place: Place | None, budget: Budget) -> None:
        self.one = (0,) * variables
        self.place = place
        self.budget = budget

    def constant(self, value: Any) -> Terms:
        return {self.one: self._checked(gmpy2.mpq(value.numerator, value.denominator))} if value else {}

    def variable(self, index: int) -> Terms:
        return {tuple(int(i == index) for i in range(len(self.one))): gmpy2.mpq(1)}

    def univariate(self, polynomial: Polynomial) -> Terms:
        return {(i,): gmpy2.mpq(c.numerator, c.denominator) for i, c in enumerate(polynomial) if c}

    def fractions(self, terms: Terms) -> dict[tuple[int, ...], Fraction]:
        for c in terms.values():  # Fraction repeats the gcd, in quadratic time
            self.budget.spend(c.numerator.bit_length() * c.denominator.bit_length() >> 18, self.place)
        return {monomial: Fraction(int(c.numerator), int(c.denominator)) for monomial, c in terms.items()}

    def sum(self, operands: Iterable[Terms]) -> Terms:
        total: Terms = {}
        for terms in operands:
            for monomial, c in terms.items():
                total[monomial] = self._checked(total.get(monomial, 0) + c)
        return {monomial: c for monomial, c in total.items() if c}

    def product(self, operands: Iterable[Terms]) -> Terms:
        total = self.constant(1)
        for terms in operands:
            total = self.multiply(total, terms)
        return total

    def multiply(self, left: Terms, right: Terms) -> Terms:
        if sum(max(map(sum, side), default=0) for side in (left, right)) > MAX_POLYNOMIAL_DEGREE:
            raise self._error("a polynomial's degree is too large", f"The limit is {MAX_POLYNOMIAL_DEGREE}.")
        return self.sum(
            {tuple(map(add, m, n)): self._checked(c * d) for n, d in right.items()} for m, c in left.items()
        )

    def reciprocal(self, terms: Terms) -> Terms:
        value = self._scalar(terms, "a divisor")
        if not value:
            raise self._error("the expression divides by zero", "")
        return {self.one: 1 / value}

    def power(self, base: Terms, exponent: Terms) -> Terms:
        count = self._integer(exponent, "an exponent")
        if count < 0:
            base, count = self.reciprocal(base), -count
        if count > MAX_VALUE_BITS:
            if base not in ({}, {self.one: 1}, {self.one: -1}):
                raise self._too_large()
            count = 2 + count % 2
        result = self.constant(1)
        for bit in bin(count)[2:]:
            result = self.multiply(result, result)
            if bit == "1":
                result = self.multiply(result, base)
        return result

    def shift(self, operand: Terms, amount: Terms) -> Terms:
        if self._integer(amount, "a shift") < 0:
            raise self._error("a shift is negative", "")
        return self.multiply(operand, self.power(self.constant(2), amount))

    def _scalar(self, terms: Terms, role: str) -> Any:
        if set(terms) - {self.one}:
            raise self._error(f"{role} contains a variable", "The expression must be a polynomial.")
        return terms.get(self.one, 0)

    def _integer(self, terms: Terms, role: str) -> int:
        value = self._scalar(terms, role)
        if value.denominator != 1:
            raise self._error(f"{role} is not an integer", "")
        return int(value)

    def _checked(self, value: Any) -> Any:
        above, below = value.numerator.bit_length(), value.denominator.bit_length()
        if max(above, below) > MAX_VALUE_BITS:
            raise self._too_large()
        self.budget.spend(3 + (above >> 8) + (below >> 2), self.place)
        return value

    def _too_large(self) -> SpecError:
        return self._error("a value is too large", f"No value in an expression may exceed {MAX_VALUE_BITS:,} bits.")

    def _error(self, summary: str, rule: str) -> SpecError:
        return SpecError(summary, rule, "Check the expression for a typing error.", self.place)
