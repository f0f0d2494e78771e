"""Reads `pairing.hard_part`: one expression in x and p, or lines of `name = expression` and a last `return`."""

import re
from fractions import Fraction
from functools import reduce
from operator import mul

from pairsmith.chains.shape import P, Shape, X, as_shape, sum_of
from pairsmith.errors import Place, SpecError, show_text
from pairsmith.spec.document import Text
from pairsmith.spec.expression import (
    Expression,
    Name,
    Negate,
    Number,
    Power,
    Product,
    Reciprocal,
    Shift,
    Sum,
    evaluate,
    parse_expression,
)
from pairsmith.spec.limits import MAX_POLYNOMIAL_DEGREE, Budget
from pairsmith.spec.values import SEED_LETTERS

_MAX_DEPTH = 128
_STATEMENT = re.compile(r"\s*(?:([A-Za-z_][A-Za-z0-9_]*)\s*=|return\b)", re.IGNORECASE)


def read_hard_part(written: Text, seed: int | None, p: int) -> tuple[Shape, Fraction]:
    """The formula's shape, and its value on this curve."""
    shapes: dict[str, Shape] = {"p": P}
    values: dict[str, int | Fraction] = {"p": p}
    if seed is not None:
        shapes |= dict.fromkeys(SEED_LETTERS, X)
        values |= dict.fromkeys(SEED_LETTERS, seed)
    budget = Budget(written.share)
    defined = {"x", "p"}
    statements = _statements(written)
    for index, (name, text, place) in enumerate(statements):
        if (name is None) != (index == len(statements) - 1):
            rule = "A formula is one expression, or lines of `name = expression` and then one `return expression`."
            summary = "the formula has no result" if name else "more lines follow the formula's result"
            raise SpecError(summary, rule, "End it with its only `return`.", place)
        if name in defined:
            raise SpecError(f"{show_text(name)} has a value already", "", "Choose another name.", place)
        expression = parse_expression(text, place, budget=budget)
        budget.spend(4 * len(values), place)
        value = evaluate(expression, values, place, budget)
        shape = _shape(expression, shapes, place, budget)
        if shape.depth > _MAX_DEPTH:
            rule = f"With its names expanded, it may nest {_MAX_DEPTH} deep."
            raise SpecError("the formula is nested too deeply", rule, "Use fewer steps.", place)
        if name is not None:
            defined.add(name)
            shapes[name], values[name] = shape.bracketed(), value
    return shape, value


def _statements(written: Text) -> list[tuple[str | None, str, Place]]:
    """The name, if any, and the expression of each statement. A line that starts none continues the one before."""
    statements: list[tuple[str | None, list[str], Place]] = []
    for number, full_line in enumerate(written.text.split("\n")):
        line = full_line.partition("#")[0]
        if start := _STATEMENT.match(line):
            statements.append((start[1] and start[1].lower(), [line[start.end() :]], written.place.below(number)))
        elif statements:
            statements[-1][1].append(line)
        elif line.strip():
            statements.append((None, [line], written.place.below(number)))
    return [(name, " ".join(lines), place) for name, lines, place in statements] or [(None, "", written.place)]


def _shape(expression: Expression, names: dict[str, Shape], place: Place, budget: Budget) -> Shape:
    def constant(node: Expression, role: str) -> Fraction:
        part = shape(node)
        if part.degree or part.has_frobenius:
            rule = "The hard part is a polynomial in x and p."
            raise SpecError(f"{role} contains x or p", rule, "Write the quotient or power out.", place)
        return part.value(0, 0)

    def checked(part: Shape, repeats: int = 1) -> Shape:
        size = repeats * max((term.seed + term.frobenius + len(term.factors) for term in part.terms), default=0)
        budget.spend(size >> 4, place)
        if size > MAX_POLYNOMIAL_DEGREE:
            rule = f"A term may have {MAX_POLYNOMIAL_DEGREE} factors."
            raise SpecError("a term's degree is too large", rule, "Check its exponents.", place)
        return part

    def shape(node: Expression) -> Shape:
        match node:
            case Number(number):
                return as_shape(number)
            case Name(name):
                return names[name]
            case Negate(operand):
                return -shape(operand)
            case Reciprocal(operand):
                return as_shape(1 / constant(operand, "a divisor"))
            case Sum(terms):
                return sum_of(shape(term).bracketed() for term in terms)
            case Product(factors):
                return reduce(lambda left, right: checked(mul(left, right)), map(shape, factors))
            case Shift(operand, amount):
                return shape(operand) * (1 << int(constant(amount, "a shift")))
            case Power(base, exponent):
                count = int(constant(exponent, "an exponent"))
                part = as_shape(1 / constant(base, "a divisor")) if count < 0 else shape(base).bracketed()
                return checked(part, abs(count)) ** abs(count)

    return shape(expression)
