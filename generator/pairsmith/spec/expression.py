"""Arithmetic expressions: their syntax tree, their parser, and their exact values.

The tree keeps the shape that was written. a - b is Sum(a, Negate(b)), and a / b is Product(a, Reciprocal(b)).
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from pairsmith.errors import Place, SpecError, show_number, show_text
from pairsmith.spec.limits import MAX_DEPTH, Budget
from pairsmith.spec.polynomial import Algebra, Polynomial, Terms
from pairsmith.spec.tokens import Token, tokenize


@dataclass(frozen=True)
class Number:
    value: int  # never negative


@dataclass(frozen=True)
class Name:
    name: str


@dataclass(frozen=True)
class Negate:
    operand: "Expression"


@dataclass(frozen=True)
class Reciprocal:
    operand: "Expression"


@dataclass(frozen=True)
class Sum:
    terms: tuple["Expression", ...]


@dataclass(frozen=True)
class Product:
    factors: tuple["Expression", ...]


@dataclass(frozen=True)
class Power:
    base: "Expression"
    exponent: "Expression"


@dataclass(frozen=True)
class Shift:
    operand: "Expression"
    amount: "Expression"


Expression = Number | Name | Negate | Reciprocal | Sum | Product | Power | Shift

_CLOSING: dict[Token, str] = {"(": ")", "{": "}"}
_END = ""


def parse_expression(text: str, place: Place | None = None, *, budget: Budget | None = None) -> Expression:
    """Reads one expression, or raises SpecError. Names come out in lower case."""
    return _Parser(text, place, budget or Budget()).parse()


class _Parser:
    def __init__(self, text: str, place: Place | None, budget: Budget) -> None:
        self.text, self.place, self.budget = text, place, budget
        self.tokens = tokenize(text, place)
        self.depth = 0
        self.token: Token = next(self.tokens, _END)

    def parse(self) -> Expression:
        expression = self.sum()
        if self.token != _END:
            raise self.unexpected()
        return expression

    def take(self) -> Token:
        self.budget.spend(8, self.place)
        taken, self.token = self.token, next(self.tokens, _END)
        return taken

    def sum(self) -> Expression:
        operators: list[Token] = []
        terms = [self.term(operators)]
        while self.token in ("+", "-"):
            terms.append(self.term(operators))
        if "<<" in operators and set(operators) != {"<<"}:
            raise self.error(
                "mixes << with + - * or /",
                "Languages disagree on whether 1 << 4 + 1 is 17 or 32.",
                "Put the shift in parentheses, as in (1 << 4) + 1, or write 2^4.",
            )
        return terms[0] if len(terms) == 1 else Sum(tuple(terms))

    def term(self, operators: list[Token]) -> Expression:
        negative = self.signs(operators)
        factors = [self.power()]
        outer_depth = self.depth
        while self.token in ("*", "/", "<<") or self.starts_factor():
            if self.starts_factor():
                if isinstance(factors[-1], Reciprocal):
                    raise self.error(
                        "has a product with no * after a division",
                        "Some read 1/2x as x/2, others as 1/(2x).",
                        "Add * or parentheses.",
                    )
                operators.append("*")
                factors.append(self.power())
                continue
            operator = self.take()
            operators.append(operator)
            operand = Negate(self.power()) if self.signs(operators) else self.power()
            if operator == "<<":
                self.descend()
                factors = [Shift(_product(factors), operand)]
            else:
                factors.append(Reciprocal(operand) if operator == "/" else operand)
        self.depth = outer_depth
        return Negate(_product(factors)) if negative else _product(factors)

    def signs(self, operators: list[Token]) -> bool:
        negative = False
        while self.token in ("+", "-"):
            operators.append(self.token)
            negative ^= self.take() == "-"
        return negative

    def starts_factor(self) -> bool:
        return isinstance(self.token, str) and (self.token.isidentifier() or self.token in ("(", "{", "\\frac"))

    def power(self) -> Expression:
        base = self.atom()
        if self.token != "^":
            return base
        self.take()
        self.descend()
        exponent = Negate(self.power()) if self.signs([]) else self.power()
        self.depth -= 1
        return Power(base, exponent)

    def atom(self) -> Expression:
        token = self.token
        if isinstance(token, int):
            self.take()
            return Number(token)
        if token.isidentifier():
            self.take()
            return Name(token.lower())
        if token == "\\frac":
            self.take()
            return Product((self.group(), Reciprocal(self.group())))
        return self.group()

    def group(self) -> Expression:
        if self.token not in _CLOSING:
            raise self.unexpected()
        closing = _CLOSING[self.take()]
        self.descend()
        inner = self.sum()
        self.depth -= 1
        if self.token == _END:
            raise self.error(f"lacks a closing {closing}", "", "Balance the parentheses.")
        if self.token != closing:
            raise self.unexpected()
        self.take()
        return inner

    def descend(self) -> None:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.error("is nested too deeply", f"The limit is {MAX_DEPTH} levels.", "Use fewer parentheses.")

    def unexpected(self) -> SpecError:
        if isinstance(self.token, int):
            return self.error(
                f"has no operator before {show_number(self.token)}",
                "Text copied from a PDF often loses its exponents, so that 2^62 becomes 2 62.",
                "Add the missing ^ or *, or remove the space from the number.",
            )
        if self.token == _END:
            return self.error("ends too early", "", "Complete the expression.")
        return self.error(f"has an unexpected {show_text(self.token)}", "", "Check the operators and parentheses.")

    def error(self, fault: str, rule: str, way_out: str) -> SpecError:
        return SpecError(f"{show_text(self.text)} {fault}", rule, way_out, self.place)


def _product(factors: list[Expression]) -> Expression:
    return factors[0] if len(factors) == 1 else Product(tuple(factors))


def names_in(expression: Expression) -> Iterator[str]:
    """Every name, in the order written, with repeats."""
    match expression:
        case Name(name):
            yield name
        case Negate(operand) | Reciprocal(operand):
            yield from names_in(operand)
        case Sum(parts) | Product(parts):
            for part in parts:
                yield from names_in(part)
        case Power(left, right) | Shift(left, right):
            yield from names_in(left)
            yield from names_in(right)


def evaluate(
    expression: Expression,
    values: Mapping[str, int | Fraction] | None = None,
    place: Place | None = None,
    budget: Budget | None = None,
) -> Fraction:
    """The exact value, given the value of each name."""
    algebra = Algebra(0, place, budget or Budget())
    bound = {name: algebra.constant(value) for name, value in (values or {}).items()}
    return algebra.fractions(_evaluate(expression, bound, algebra)).get((), Fraction(0))


def evaluate_integer(
    expression: Expression,
    values: Mapping[str, int | Fraction] | None = None,
    place: Place | None = None,
    budget: Budget | None = None,
) -> int:
    value = evaluate(expression, values, place, budget)
    if value.denominator != 1:
        raise SpecError(f"{show_number(value)} is not an integer", "", "Check the divisions in it.", place)
    return value.numerator


def evaluate_polynomial(
    expression: Expression, values: Mapping[str, Polynomial], place: Place | None = None, budget: Budget | None = None
) -> Polynomial:
    """The value as a polynomial in one variable, given each name's: {"x": X} for a polynomial in x. Zero is ()."""
    algebra = Algebra(1, place, budget or Budget())
    bound = {name: algebra.univariate(value) for name, value in values.items()}
    terms = algebra.fractions(_evaluate(expression, bound, algebra))
    degree = max((power for (power,) in terms), default=-1)
    return tuple(terms.get((power,), Fraction(0)) for power in range(degree + 1))


def expand(
    expression: Expression,
    letters: Sequence[str],
    values: Mapping[str, int | Fraction] | None = None,
    place: Place | None = None,
    budget: Budget | None = None,
) -> dict[tuple[int, ...], Fraction]:
    """The nonzero coefficients of a polynomial in several letters, keyed by the exponent of each letter."""
    algebra = Algebra(len(letters), place, budget or Budget())
    bound = {name: algebra.constant(value) for name, value in (values or {}).items()}
    bound |= {letter: algebra.variable(index) for index, letter in enumerate(letters)}
    return algebra.fractions(_evaluate(expression, bound, algebra))


def _evaluate(expression: Expression, values: Mapping[str, Terms], algebra: Algebra) -> Terms:
    def value(node: Expression) -> Terms:
        match node:
            case Number(number):
                return algebra.constant(number)
            case Name(name):
                if name not in values:
                    raise unknown_name(name, list(values), algebra.place)
                return values[name]
            case Negate(operand):
                return algebra.multiply(algebra.constant(-1), value(operand))
            case Reciprocal(operand):
                return algebra.reciprocal(value(operand))
            case Sum(terms):
                return algebra.sum(map(value, terms))
            case Product(factors):
                return algebra.product(map(value, factors))
            case Power(base, exponent):
                return algebra.power(value(base), value(exponent))
            case Shift(operand, amount):
                return algebra.shift(value(operand), value(amount))

    return value(expression)


def unknown_name(name: str, known: Sequence[str], place: Place | None) -> SpecError:
    if name[0] in known and name[1:].isdigit():
        way_out = f"If an exponent was lost in copying, write {name[0]}^{name[1:9]}."
    elif len(name) < 9 and set(name) <= set(known):
        way_out = f"For a product, write {'*'.join(name)}."
    elif len(name) > 1 and set(name.lower()) <= set("0123456789abcdef"):
        way_out = "If this is part of a hexadecimal number, start the number with 0x."
    else:
        way_out = "Correct it, or write its value."
    rule = f"The names that can be used here are {', '.join(known[:12])}." if known else "A number is needed here."
    return SpecError(f"the name {show_text(name)} is unknown", rule, way_out, place)
