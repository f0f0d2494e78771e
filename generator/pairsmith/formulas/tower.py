"""Defines the arithmetic of every level of the tower: F_add, F_mul, F_inv, F_frobenius1 and the rest."""

from collections.abc import Sequence
from functools import partial
from itertools import accumulate
from operator import add, mul, neg, sub

from pairsmith.formulas import products
from pairsmith.formulas.code import Code
from pairsmith.formulas.field import Element, Field
from pairsmith.ir.function import Parameter, Routine, Shape, Variable
from pairsmith.ir.layout import Layout
from pairsmith.ir.program import Recorder
from pairsmith.ir.value import Input, Reduction, Trace


def frobenius_name(field: Field, power: int) -> str:
    return f"{field.name}_frobenius{power % field.degree}"


def _norm_and_adjugate(run: Recorder, a: Variable, field: Field) -> tuple[Variable, Variable]:
    cofactor = run(f"{field.name}_adjugate", a)
    norm = run(f"{field.name}_norm", a) if field.step == 2 else run(f"{field.name}_lowest_part", a, cofactor)
    return norm, cofactor


def _invert(run: Recorder, a: Variable, field: Field) -> Variable:
    """r = 1 / a, through the norm to the level below. 0 gives 0."""
    norm, cofactor = _norm_and_adjugate(run, a, field)
    return run(f"{field.name}_scale", cofactor, run(f"{field.below.name}_inv", norm))


def _conjugates(run: Recorder, a: Variable, field: Field) -> Variable:
    def frobenius(value: Variable, power: int) -> Variable:
        return run(frobenius_name(field, power), value)

    return products.product_of_conjugates(a, field, partial(run, f"{field.name}_mul"), frobenius)


def _define_extension(code: Code, field: Field) -> None:
    name, below = field.name, field.below
    code.routine(f"{name}_scale", mul, field, "r = a s, for s of the level below.", a=field, s=below)
    summary = "r = norm(a) / a, for the norm to the level below."
    if products.has_short_adjugate(field):
        code.routine(f"{name}_adjugate", products.adjugate, field, summary, a=field)
    else:
        code.program(f"{name}_adjugate", partial(_conjugates, field=field), field, summary, a=field)
    summary = "r = the lowest coefficient of a b over the level below."
    code.routine(f"{name}_lowest_part", products.lowest_part_of_product, below, summary, a=field, b=field)
    summary = "r = the norm of a to the level below."
    if field.step == 2:
        code.routine(f"{name}_norm", products.quadratic_norm, below, summary, a=field)
    else:
        code.program(f"{name}_norm", lambda run, a: _norm_and_adjugate(run, a, field)[0], below, summary, a=field)
    code.program(f"{name}_inv", partial(_invert, field=field), field, a=field)


def _to_montgomery(layout: Layout) -> Routine:
    trace = Trace(layout.p)
    product = trace.product(Input(trace, False, 1, 0, unbounded=True), trace.constant(layout.radix))
    summary, r, a = (
        "r = a R mod p, where a's limbs hold any integer.",
        Parameter("r", Shape(1)),
        Parameter("a", Shape(1)),
    )
    return Routine("fp_to_montgomery", summary, (r,), (a,), [Reduction(trace, False, product)])


def define_tower(code: Code) -> None:
    p = code.layout.p
    code.module.define("fp_to_montgomery", partial(_to_montgomery, code.layout))
    for field in code.levels:
        name = field.name
        code.routine(f"{name}_add", add, field, "r = a + b.", a=field, b=field)
        code.routine(f"{name}_sub", sub, field, "r = a - b.", a=field, b=field)
        code.routine(f"{name}_neg", neg, field, "r = -a.", a=field)
        code.routine(f"{name}_mul", mul, field, "r = a b.", a=field, b=field)
        code.routine(f"{name}_sqr", Element.square, field, "r = a^2.", a=field)
        for power in range(field.degree):
            formula = partial(Element.frobenius, power=power)
            code.routine(frobenius_name(field, power), formula, field, f"r = a^(p^{power}).", a=field)
        if field.base is None:
            code.primitive("fp_inv", field, lambda a: [[pow(a[0], p - 2, p)]], 1, a=field)
        else:
            _define_extension(code, field)


def invert_all(run: Recorder, field: Field, values: Sequence[Variable]) -> list[Variable]:
    """The inverses, with one inversion (Montgomery's trick). If any value is 0, all results are."""
    multiply = partial(run, f"{field.name}_mul")
    prefixes = list(accumulate(values, multiply))
    remaining, inverses = run(f"{field.name}_inv", prefixes.pop()), []
    for value in reversed(values[1:]):
        inverses.append(multiply(remaining, prefixes.pop()))
        remaining = multiply(remaining, value)
    return [remaining, *reversed(inverses)]
