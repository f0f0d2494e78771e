"""Lowered formulas in the interpreter, which asserts each step's proved bound, against Python's integers."""

import random

import pytest

from pairsmith.ir.bounds import BoundError
from pairsmith.ir.kernels import Add, Multiply, Reduce, horner
from pairsmith.ir.lower import lower
from support.awkward import LADDERS, PRIME_SHAPES, Formula, prime, random_formula
from support.bare import check_interpreted, prime_field_code


@pytest.mark.parametrize("shape", PRIME_SHAPES)
@pytest.mark.parametrize("limbs", [1, 3])
def test_every_proved_bound_holds(limbs, shape):
    rng = random.Random(f"{limbs} {shape}")
    code = prime_field_code(prime(limbs, shape), operand_terms=rng.choice([2, 4, 16]))
    for formula in [*rng.sample(LADDERS, 3), *(random_formula(f"random{i}", code.layout.p, rng) for i in range(8))]:
        formula.define(code)
        check_interpreted(code, formula.cases(code.layout, rng, count=8))


def lowered(compute, inputs, shape="spare3"):
    code = prime_field_code(prime(4, shape))
    return lower(code.module[Formula("formula", (1,), (inputs,), compute).define(code)], code.layout)


def test_a_sum_of_products_is_reduced_once():
    kernels = [step.kernel for step in lowered(lambda x, _: [x[0] * x[1] - x[2] * x[3] + x[1] * x[0]], 4).steps]
    assert sum(isinstance(kernel, Multiply) for kernel in kernels) == 2
    assert sum(isinstance(kernel, Reduce) for kernel in kernels) == 1


def test_karatsubas_terms_cancel_in_the_bound():
    def largest(compute):
        return max(step.maximum for step in lowered(compute, 4).steps if isinstance(step.kernel, Reduce))

    karatsuba = largest(lambda x, _: [(x[0] + x[1]) * (x[2] + x[3]) - x[0] * x[2] - x[1] * x[3]])
    assert karatsuba == largest(lambda x, _: [x[0] * x[3] + x[1] * x[2]])


@pytest.mark.parametrize("shape", ["full", "spare2", "spare9", "spare40"])
def test_small_factors_may_pile_up(shape):
    """As they do in a tower with a non-residue of thousands in every step."""

    def nested(x, _):
        wide, narrow = x[0] * x[1], x[0]
        for _ in range(8):
            wide, narrow = 4095 * wide - x[0] * x[0], 4093 * narrow - x[1]
        return [wide, narrow, wide * narrow]

    code, formula = prime_field_code(prime(2, shape)), Formula("nested", (3,), (2,), nested)
    formula.define(code)
    check_interpreted(code, formula.cases(code.layout, random.Random(0), count=8))


def test_a_value_that_cannot_be_proved_to_fit_is_refused():
    def huge(x, _):
        total = x[0] * x[1]
        for _ in range(50):
            total = total + total + x[0] * x[0]
        return [total]

    with pytest.raises(BoundError):
        lowered(huge, 2)


def test_horners_rule_gives_the_coefficients():
    rng = random.Random(0)
    for _ in range(400):
        largest = rng.choice([3, 20, 4096])
        coefficients = [rng.randint(-largest, largest) for _ in range(rng.randint(1, 5 if largest < 100 else 3))]
        values, total = [rng.getrandbits(64) for _ in coefficients], 0
        for action in horner(coefficients):
            is_add = isinstance(action, Add)
            total = total + (-1) ** action.negated * values[action.operand] if is_add else total * action.factor
        assert total == sum(c * value for c, value in zip(coefficients, values, strict=True))
