"""The Miller loop for any vector, shared by all pairs of a product.

The pairing's function has the divisor sum c_i ((pi^i Q) - (O)), so any addition chain for sum c_i pi^i(Q) = O gives it,
and every simplification of the optimal ate formula is a choice of chain. The cheapest of three is used.
"""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

from pairsmith.curve.model import Curve
from pairsmith.formulas.code import Batch, Code, Record, Table, shape_of
from pairsmith.formulas.field import Element
from pairsmith.formulas.lines import Affine, Projective
from pairsmith.formulas.miller.steps import MillerSteps
from pairsmith.formulas.miller.units import units
from pairsmith.formulas.miller.values import PointP
from pairsmith.formulas.miller.walk import Sum, Walk
from pairsmith.integers import signed_digits
from pairsmith.ir.function import Variable
from pairsmith.ir.program import Recorder

# The pairs of a product run side by side in batches of about this much state.
_BATCH_BYTES = 24 << 10

Plan = Callable[[Walk], Sum]


class Term(NamedTuple):
    """multiple * pi^power(base)"""

    multiple: int
    power: int
    base: Sum


def double_and_add(walk: Walk, terms: Sequence[Term]) -> Sum:
    """The sum of the terms, with one doubling for each bit of the longest multiple."""

    @cache
    def addend(term: Term, sign: int) -> Sum:
        return walk.mapped(term.base, sign, term.power)

    digits = [(position, term, sign) for term in terms for position, sign in signed_digits(term.multiple)]
    total = None
    for bit in range(max(position for position, _, _ in digits), -1, -1):
        total = total and walk.double(total)
        # An addition needs an affine point, but the first and the last point of the whole sum are not added.
        addends = sorted((addend(t, sign) for position, t, sign in digits if position == bit), key=_is_projective)
        if total is None:
            total = addends.pop(-1 if addends[-1].is_projective else 0)
        for point in addends:
            total = walk.add(total, point)
    assert total is not None
    return total


def _is_projective(point: Sum) -> bool:
    return point.is_projective


def by_integers(walk: Walk, vector: Sequence[int]) -> Sum:
    q = walk.start()
    return double_and_add(walk, [Term(c, i, q) for i, c in enumerate(vector)])


def by_powers_of_seed(walk: Walk, vector: Sequence[Sequence[int]], seed: int) -> Sum:
    """Computes [x]Q, [x^2]Q and so on, each by the seed's digits, and adds up their images."""
    bases = [walk.start()]
    while len(bases) < max(map(len, vector)):
        bases[-1] = walk.flushed(walk.affine(bases[-1]))
        bases.append(walk.flushed(double_and_add(walk, [Term(seed, 0, bases[-1])])))
    return _combine(walk, vector, bases)


def by_endomorphism(walk: Walk, vector: Sequence[Sequence[int]], seed: int) -> Sum:
    """Where an endomorphism e acts as the seed, the loop for [x]e(Q) is the loop for [x]Q at another point.

    So one loop, evaluated at two points, gives the function of [x^2]Q (Dai, Zhang and Zhao, Theorem 1).
    """
    maps = [walk.units[pow(seed, degree, walk.r)] for degree in range(1, max(map(len, vector)) - 1)]
    q = walk.start(sorted({0, *(unit.turn for unit in maps)}))
    first = walk.flushed(walk.affine(double_and_add(walk, [Term(seed, 0, q)])))
    bases = [walk.turned(q, 0), walk.turned(first, 0)]
    for unit in maps:
        difference = walk.add(bases[-1], walk.mapped(walk.turned(q, unit.turn), -unit.sign, unit.power))
        image = walk.mapped(walk.turned(first, unit.turn), unit.sign, unit.power)
        bases.append(walk.flushed(walk.add(image, walk.power(difference, seed))))
    return _combine(walk, vector, bases)


def _combine(walk: Walk, vector: Sequence[Sequence[int]], bases: Sequence[Sum]) -> Sum:
    terms = [Term(c, i, base) for i, entry in enumerate(vector) for c, base in zip(entry, bases, strict=False)]
    return double_and_add(walk, terms)


def plans(curve: Curve) -> list[Plan]:
    found: list[Plan] = [partial(by_integers, vector=curve.pairing.vector)]
    in_seed, seed = curve.pairing.vector_in_seed, curve.seed
    if not in_seed or not seed or any(c.denominator != 1 for entry in in_seed for c in entry):
        return found
    vector = [[int(c) for c in entry] for entry in in_seed]
    if sum(bool(c) for entry in vector for c in entry[1:]) > 1 or max(map(len, vector)) > 2:
        found.append(partial(by_powers_of_seed, vector=vector, seed=seed))
    if max(map(len, vector)) > 2 and seed % curve.r in units(curve):
        found.append(partial(by_endomorphism, vector=vector, seed=seed))
    return found


class MillerLoop:
    """Defines miller_product, and miller_lines with miller_product_prepared for a Q that is used again."""

    def __init__(self, code: Code, curve: Curve, prefix: str, plan: Plan | None = None) -> None:
        self.code, self.steps = code, MillerSteps(code, curve, prefix)
        steps, fp, fq, top = self.steps, code.levels[0], self.steps.twist_field, code.top
        self.twist_field = fq
        self.capacity = max(2, min(16, _BATCH_BYTES // (14 * fq.degree * 8 * code.layout.limbs) // 2 * 2))
        self.plan = plan or self._cheapest(plans(curve))
        self.line_count = len(self._lines(Recorder(code.module), Variable(shape_of(steps.q))))
        g1 = Record(f"{prefix}_g1", dict.fromkeys("xyz", fp))
        g2 = Record(f"{prefix}_g2", dict.fromkeys("xyz", fq))
        prepared = Table(f"{prefix}_g2_prepared", steps.stored_line, self.line_count)
        code.routine("miller_denominator", lambda p, q: q[2] * p[1], fq, "r = P's y times Q's z.", p=g1, q=g2)
        code.routine("miller_normalize", self._normalize, {"p_out": steps.p, "q_out": steps.q}, p=g1, q=g2, inverse=fq)
        self._define_product("miller_product", self.plan)
        code.program("miller_lines", self._lines, prepared, q=steps.q)
        batch = {"p": Batch(steps.p), "q": Batch(prepared)}
        code.program("miller_product_prepared", self._prepared, top, None, self.capacity, **batch)

    def _cheapest(self, candidates: list[Plan]) -> Plan:
        if len(candidates) == 1:
            return candidates[0]
        prices = [self.code.price(self._define_product(f"miller_plan{i}", plan)) for i, plan in enumerate(candidates)]
        return candidates[prices.index(min(prices))]

    def _define_product(self, name: str, plan: Plan) -> str:
        def product(run: Recorder, p: Variable, q: Variable) -> Variable:
            """r = the product of the Miller functions of n pairs."""
            return _value(Walk(run, self.steps, q, p), plan)

        batch = {"p": Batch(self.steps.p), "q": Batch(self.steps.q)}
        return self.code.program(name, product, self.code.top, None, self.capacity, **batch)

    def _lines(self, run: Recorder, q: Variable) -> list[Variable]:
        """r = every line of Q's Miller function."""
        walk = Walk(run, self.steps, q, None)
        self.plan(walk)
        return walk.lines_to_store()

    def _prepared(self, run: Recorder, p: Variable, q: list[Variable]) -> Variable:
        """r = the product of the Miller functions of n pairs, from their stored lines."""
        return _value(Walk(run, self.steps, None, p, iter(q)), self.plan)

    def _normalize(self, p: Projective, q: Projective, inverse: Element) -> tuple[PointP, Affine]:
        """Brings a pair into the Miller loop's form, given the inverse of its miller_denominator."""
        fp = p[1].field
        over_y, over_z = (inverse * q[2]).over(fp)[0].reduced(), (inverse * p[1]).reduced()
        flag = [fp.zero] * self.steps.has_verticals
        return (p[0] * over_y, p[2] * over_y, *flag), (q[0] * over_z, q[1] * over_z)


def _value(walk: Walk, plan: Plan) -> Variable:
    total = plan(walk)
    assert total.multiple == 0
    return walk.quotients.collapsed(total.functions[0])
