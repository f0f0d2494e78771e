"""Routines on four items at once, one to a lane, against Python's integers."""

import random

import pytest

from pairsmith.backends.lanes.avx2 import Avx2
from pairsmith.backends.lanes.batches import all_rows
from pairsmith.backends.lanes.graph import Kind
from pairsmith.backends.lanes.machine import Machine
from pairsmith.backends.lanes.routines import choose_digits
from pairsmith.formulas.code import Batch
from support.awkward import BASICS, LADDERS, define_with_cases, limit_formulas, prime, random_formula
from support.bare import Bare, Case, array, prime_field_code

slow = pytest.mark.slow


def define_on_arrays(code, formula):
    def batches(stem, sizes):
        return {f"{stem}{i}": Batch(array(code, size)) for i, size in enumerate(sizes)}

    def body(run, *operands):
        return run.several(formula.name, *operands)

    outputs, inputs = batches("r", formula.output_sizes), batches("a", formula.input_sizes)
    return code.program(f"all_{formula.name}", body, outputs, "", 4, **inputs)


def four_at_a_time(formula, cases):
    def joined(per_item):
        return [[value for values in parameter for value in values] for parameter in zip(*per_item, strict=True)]

    own = [case for case in cases if case.function == formula.name]
    in_place = ((0, 0, 0),) * (formula.output_sizes[0] == formula.input_sizes[0])
    for start in range(0, len(own), 4):
        items = [own[(start + i) % len(own)] for i in range(4)]
        inputs, expected = joined(item.inputs for item in items), joined(item.expected for item in items)
        yield Case(f"all_{formula.name}", inputs, expected, in_place if start % 8 else (), n=4)


def check(folder, code, formulas, degree):
    _, cases = define_with_cases(code, formulas, random.Random(degree), degree=degree)
    bare = Bare(code, [define_on_arrays(code, formula) for formula in formulas], folder, degree=degree)
    bare.check([case for formula in formulas for case in four_at_a_time(formula, cases)])
    return bare


@pytest.mark.parametrize(
    ("limbs", "shape", "degree"),
    [
        (4, "full", 12),
        (5, "spare2", 24),
        (8, "spare3", 24),
        *(pytest.param(n, ("spare1", "full", "spare9", "one_over")[n % 4], 12, marks=slow) for n in range(4, 17)),
    ],
)
def test_random_formulas(tmp_path, limbs, shape, degree):
    code, rng = prime_field_code(prime(limbs, shape)), random.Random(limbs)
    formulas = [*BASICS, *LADDERS, *(random_formula(f"random{i}", code.layout.p, rng) for i in range(3))]
    assert check(tmp_path, code, formulas, degree).has("avx2", "layers_1_11_x4")


@pytest.mark.parametrize(
    ("limbs", "shape", "degree"),
    [(6, "spare3", 12), pytest.param(7, "spare2", 12, marks=slow), pytest.param(8, "spare3", 24, marks=slow)],
)
def test_every_distance_from_the_limits(tmp_path, limbs, shape, degree):
    code, formulas = prime_field_code(prime(limbs, shape)), limit_formulas(largest=256)
    bare = check(tmp_path, code, formulas, degree)
    assert all(bare.has("avx2", f"{formula.name}_x4") for formula in formulas if formula.name.endswith("_1"))


def test_the_limit_formulas_carry_digits_and_columns():
    code = prime_field_code(prime(6, "spare3"))
    machine = Machine(Avx2, choose_digits(Avx2, code.layout, 12))
    graphs = [machine.graph(code.module[formula.define(code)]) for formula in limit_formulas(largest=64)]
    assert {row.wide for graph in graphs for row in all_rows(graph.outputs) if row.kind is Kind.CARRY} == {False, True}


def test_a_tested_size_needs_a_halving():
    assert choose_digits(Avx2, prime_field_code(prime(8, "spare3")).layout, 24).halvings
