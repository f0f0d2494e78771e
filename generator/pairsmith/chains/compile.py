"""Chains for exponents that are polynomials in the seed and p, or vectors of integers over powers of p.

The chains hold Frobenius links, and Power links for the seed and for integers near it such as (x - 1)/2.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum
from fractions import Fraction
from itertools import groupby
from math import gcd, inf
from typing import NamedTuple

from pairsmith.chains.combine import combine
from pairsmith.chains.evaluate import peak_live_values
from pairsmith.chains.group import Group, Setting, Value
from pairsmith.chains.model import Chain
from pairsmith.chains.schedule import consume_early, recompute_maps
from pairsmith.chains.shape import Rational, Shape, Term, monomial, sum_of
from pairsmith.integers import balanced_digits

MAX_TERMS = 20_000  # applications of a term in one chain
MAX_WRITTEN_BITS = 1 << 15  # of all the constants that a written formula applies
_BUDGET = 6_000  # applications of a term, over all the orders that are tried
_MAX_LIVE_VALUES = 24


class ShapeError(ValueError):
    """The shape has no chain: it is 0, too long, divides inexactly, or inverts where it may not."""


class _Form(Enum):
    LADDER = "each term by itself, from shared powers of the seed"
    HORNER = "Horner's rule in the seed"
    INTEGER = "one Power link"


class _SumPlan(NamedTuple):
    form: _Form = _Form.LADDER
    positive: bool = False


class _TermPlan(NamedTuple):
    factors: tuple[Shape, ...]
    seed_first: bool = False


_Plans = dict[Shape | Term, _SumPlan | _TermPlan]


def chain_for_shape(shape: Shape, setting: Setting, *, thorough: bool = True, written: bool = False) -> Chain:
    """Keeps the brackets, and searches for the order of factors and the form of sums that share the most.

    A `written` shape is a user's, whose constants could take hours to find chains for, so they are limited.
    """
    options = dict(_options(shape, setting))
    plans: _Plans = {part: choices[0] for part, choices in options.items()}
    compiler = _Compiler(setting, plans, written)
    best = compiler.run(shape)
    cost, work, improved = setting.cost(best), compiler.work, thorough
    while improved:
        improved = False
        for part, choice in ((part, choice) for part, choices in options.items() for choice in choices):
            if choice != plans[part] and work < _BUDGET:
                compiler = _Compiler(setting, plans | {part: choice}, written)
                chain = compiler.run(shape)
                work += compiler.work
                if (other := setting.cost(chain)) < cost - 1e-9:
                    best, cost, plans, improved = chain, other, compiler.plans, True
    if cost == inf:
        raise ShapeError("the exponent has a negative part, and the chain may not invert")
    best = min(best, consume_early(best), key=peak_live_values)
    if peak_live_values(best) <= _MAX_LIVE_VALUES:
        return best
    return min(best, recompute_maps(best, inversions=not setting.inversion_is_dear), key=peak_live_values)


def chain_for_vector(vector: Sequence[int], setting: Setting) -> Chain:
    """For sum vector[i] p^i: a joint multi-exponentiation or, if that is cheaper, one from digits in base x."""
    chains = [chain_for_shape(_polynomial_shape([[entry] for entry in vector]), setting, thorough=False)]
    if setting.seed is not None and abs(setting.seed) > 2:
        digits = [balanced_digits(entry, setting.seed) for entry in vector]
        size = sum(digit.bit_length() for entry in digits for digit in entry)
        if 2 * size <= sum(entry.bit_length() for entry in vector) and setting.costs.invert is not None:
            chains.append(chain_for_shape(_polynomial_shape(digits), setting))
    return min(chains, key=setting.cost)


def _polynomial_shape(polynomials: Sequence[Sequence[Rational]]) -> Shape:
    return sum_of(monomial(c, j, i) for i, polynomial in enumerate(polynomials) for j, c in enumerate(polynomial))


def _seed(setting: Setting) -> int:
    if setting.seed is None:
        raise ShapeError("the exponent depends on a seed, and there is none")
    return setting.seed


def _options(root: Shape, setting: Setting) -> Iterator[tuple[Shape | Term, Sequence[_SumPlan | _TermPlan]]]:
    """The choices for each sum and each term, the likeliest first."""
    uses = Counter({root: 1})
    shapes = [root]
    for shape in shapes:
        for inner in shape.brackets:
            shapes += [] if uses[inner] else [inner]
            uses[inner] += 1
    for shape in shapes:
        for term in shape.terms:
            likeliest = tuple(sorted(term.factors, key=lambda factor: -uses[factor]))
            fronted = [(first, *likeliest[:i], *likeliest[i + 1 :]) for i, first in enumerate(likeliest[:8])]
            orders = dict.fromkeys([likeliest, term.factors, likeliest[::-1], *fronted])
            places = (False, True) if term.seed and term.factors else (False,)
            yield term, [_TermPlan(order, place) for order in orders for place in places]
    for shape in shapes:
        forms = [_Form.LADDER]
        if len({term.seed for term in shape.terms}) > 1:
            forms.append(_Form.HORNER)
        if not shape.has_frobenius and setting.seed is not None:
            whole = shape.value(setting.seed, 0).denominator == 1
            if whole and any(term.coefficient.denominator > 1 and not term.factors for term in shape.terms):
                forms = [_Form.INTEGER]
            elif whole and shape.degree == 1:
                forms.append(_Form.INTEGER)
        signs = (False, True) if setting.inversion_is_dear else (False,)
        yield shape, [_SumPlan(form, positive) for form in forms for positive in signs]


class _Compiler:
    def __init__(self, setting: Setting, plans: _Plans, written: bool) -> None:
        self.bits_left = MAX_WRITTEN_BITS if written else inf
        self.setting, self.plans = setting, plans
        self.group = Group(setting)
        self.known: dict[tuple[Shape, int], Value | None] = {}
        self.terms_left = MAX_TERMS
        self.work = 0

    def run(self, shape: Shape) -> Chain:
        result = self.sum(shape, self.group.input)
        if result is None:
            raise ShapeError("the exponent is 0")
        self.work += len(self.group.builder.links) // 4
        return self.group.finish(result)

    def sum(self, shape: Shape, base: Value) -> Value | None:
        if (shape, base.number) not in self.known:
            self.known[shape, base.number] = self.fresh_sum(shape, Value(base.number))
        result = self.known[shape, base.number]
        return result and self.group.mapped(result, base.frobenius, base.sign)

    def fresh_sum(self, shape: Shape, base: Value) -> Value | None:
        plan = self.plans[shape]
        assert isinstance(plan, _SumPlan)
        if plan.form is _Form.INTEGER:
            return self.group.power(base, self.paid_for(int(shape.value(_seed(self.setting), 0))))

        def shared_degree(term: Term) -> int:
            return term.seed if plan.form is _Form.HORNER and term.coefficient.denominator == 1 else 0

        total, degree = None, 0
        for lower, terms in groupby(sorted(shape.terms, key=shared_degree, reverse=True), key=shared_degree):
            parts = [(1, self.seed_power(total, degree - lower))]
            parts += [self.term(term, base, term.seed - lower) for term in terms]
            total = combine(self.group, ((multiple, value) for multiple, value in parts if value), plan.positive)
            degree = lower
        return self.seed_power(total, degree)

    def seed_power(self, value: Value | None, degree: int) -> Value | None:
        for _ in range(degree):
            value = value and self.group.power(value, _seed(self.setting))
        return value

    def term(self, term: Term, base: Value, degree: int) -> tuple[int, Value | None]:
        """The term as a multiple of a value, with `degree` in place of its own degree in the seed."""
        self.work += 1 + degree // 4
        if self.terms_left <= 0:
            raise ShapeError("the exponent takes too many operations")
        self.terms_left -= 1 + degree // 4
        multiple = self.paid_for(term.coefficient.numerator)
        plan = self.plans[term]
        assert isinstance(plan, _TermPlan)
        seeds: list[Shape | int] = [_seed(self.setting) for _ in range(degree)]
        steps = [*seeds, *plan.factors] if plan.seed_first else [*plan.factors, *seeds]
        value: Value | None = self.group.mapped(base, term.frobenius)
        for step in self.divided(steps, term.coefficient.denominator):
            value = value and (self.sum(step, value) if isinstance(step, Shape) else self.group.power(value, step))
        return multiple, value

    def paid_for(self, constant: int) -> int:
        self.work += constant.bit_length() // 8
        self.bits_left -= constant.bit_length() if abs(constant) > 1 else 0
        if self.bits_left < 0:
            raise ShapeError(f"its constants have more than {MAX_WRITTEN_BITS} bits in all")
        return constant

    def divided(self, steps: list[Shape | int], divisor: int) -> list[Shape | int]:
        """Shares a divisor out among the steps that are integers, to the shortest and latest first."""
        if divisor == 1:
            return steps
        numbers = {
            index: Fraction(step) if isinstance(step, int) else step.value(self.setting.seed or 0, 0)
            for index, step in enumerate(steps)
            if isinstance(step, int) or not step.has_frobenius
        }
        for index in sorted(numbers, key=lambda index: (abs(numbers[index]), -index)):
            if numbers[index].denominator == 1 and (share := gcd(int(numbers[index]), divisor)) > 1:
                steps[index], divisor = self.paid_for(int(numbers[index]) // share), divisor // share
        if divisor > 1:
            raise ShapeError("a divisor does not divide those factors beside it that are free of p")
        return steps
