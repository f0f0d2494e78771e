"""Squaring and compression in the cyclotomic subgroup, against Sage."""

from functools import partial

import pytest

from pairsmith.formulas.code import Record
from pairsmith.formulas.cyclotomic import SexticView, cyclotomic_square, unitary_square, unitary_square_by_product
from pairsmith.ir.interpret import Interpreter
from pairsmith.sagemath import sage
from support.towers import sage_tower

SEXTIC = [(2, 3), (3, 2), (2, 3, 2), (2, 2, 3), (3, 3, 2), (3, 2, 3)]


def cyclotomic_elements(tower):
    p, k = tower.layout.p, tower.top.degree
    cofactor = (p**k - 1) // int(sage.pari.polcyclo(k, p))
    return [tower.top.random(tower.rng) ** cofactor for _ in range(2)] + [tower.top.field.one()]


def check_square(tower, name, formula):
    code, flat = tower.code, tower.top
    code.routine(name, formula, code.top, a=code.top)
    run = Interpreter(code.module, code.layout)
    for a in cyclotomic_elements(tower):
        assert run(name, flat.coefficients(a)) == [list(flat.coefficients(a * a))]


@pytest.mark.parametrize("style", ["small", "radical", "large", "trinomial"])
@pytest.mark.parametrize("steps", [(2,), (3,), (2, 2), (5, 2), (2, 5), *SEXTIC], ids=str)
def test_the_chosen_square(steps, style):
    tower = sage_tower(steps, style, 2**64)
    check_square(tower, "chosen", partial(cyclotomic_square, view=SexticView.find(tower.code.levels)))


@pytest.mark.parametrize("formula", [unitary_square, unitary_square_by_product])
@pytest.mark.parametrize("style", ["small", "large"])
@pytest.mark.parametrize("steps", [(2,), (2, 2), (5, 2)], ids=str)
def test_both_unitary_squares(steps, style, formula):
    check_square(sage_tower(steps, style, 2**64), formula.__name__, formula)


@pytest.mark.parametrize(("steps", "style"), [*((steps, "radical") for steps in SEXTIC), ((2, 3, 2), "small")], ids=str)
def test_compressed_squares_decompress(steps, style):
    tower = sage_tower(steps, style, 2**64)
    code, flat, view = tower.code, tower.top, SexticView.find(tower.code.levels)
    short = Record("compressed", {"a1": view.quadratic, "a2": view.quadratic})
    code.routine("compress", view.compress, short, a=code.top)
    code.routine("square", view.compressed_square, short, a=short)
    code.routine("denominator", view.denominator, view.base, a=short)
    code.routine("decompress", view.decompress, code.top, a=short, inverse=view.base)

    def eighth_power(run, a):
        squared = run("square", run("compress", a), times=3)
        return run("decompress", squared, run(f"{view.base.name}_inv", run("denominator", squared)))

    name, run = code.program("eighth_power", eighth_power, code.top, a=code.top), Interpreter(code.module, code.layout)
    for a in cyclotomic_elements(tower):
        assert run(name, flat.coefficients(a)) == [list(flat.coefficients(a**8))]
