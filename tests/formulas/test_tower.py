"""Every formula for a step of a tower, chosen or not, against Sage."""

from dataclasses import replace
from operator import add, mul, neg, sub

import pytest

from pairsmith.formulas import products
from pairsmith.formulas.tower import invert_all
from pairsmith.ir.interpret import Interpreter
from support.bare import Bare, Case, check_interpreted
from support.towers import sage_tower

STYLES = ("small", "medium", "large", "trinomial", "dense")
# Primes with no room above them, with no spare bit, and with 1 and 9.
STARTS = (2**128, 0xB64 << 116, 2**127, 2**119)
SHAPES = [(2,), (3,), (5,), (7,), (11,), (13,), (2, 2), (2, 3), (3, 2), (2, 5)]
TOWERS = [
    (steps, style, STARTS[(i + j) % len(STARTS)]) for i, steps in enumerate(SHAPES) for j, style in enumerate(STYLES)
]
each_tower = pytest.mark.parametrize(
    "tower", TOWERS, indirect=True, ids=lambda t: f"{'x'.join(map(str, t[0]))}-{t[1]}-{t[2].bit_length()}"
)


@pytest.fixture
def tower(request):
    return sage_tower(*request.param)


@each_tower
def test_every_candidate_for_products_and_squares(tower):
    code, top, k = tower.code, tower.code.top, tower.top.degree
    for formula in products.multiplications(top):
        name = code.routine(formula.__name__, formula, top, a=top, b=top)
        check_interpreted(code, tower.cases(name, mul, k, k, k, count=3))
    for formula in products.squarings(top):
        name = code.routine(formula.__name__, formula, top, a=top)
        check_interpreted(code, tower.cases(name, lambda a: a * a, k, k, count=3))


@each_tower
def test_the_functions_of_a_level(tower):
    k, below, flat = tower.top.degree, tower.code.top.below.degree, tower.top

    def embedded(element):
        return flat.element(tower.fields[below].coefficients(element))

    def norm(a):
        product = a
        for i in range(below, k, below):
            product *= flat.frobenius(a, i)
        coefficients = flat.coefficients(product)
        assert not any(coefficients[below:])
        return tower.fields[below].element(coefficients[:below])

    truths = {
        "add": (add, k, k, k),
        "sub": (sub, k, k, k),
        "neg": (neg, k, k),
        "scale": (lambda a, s: a * embedded(s), k, k, below),
        "norm": (norm, below, k),
        "inv": (lambda a: 1 / a if a else a, k, k),
        **{f"frobenius{i}": (lambda a, i=i: flat.frobenius(a, i), k, k) for i in (0, 1, k // 2, k - 1)},
    }
    cases = [case for name, truth in truths.items() for case in tower.cases(f"fp{k}_{name}", *truth, count=0)[::3]]
    cases += [Case(f"fp{k}_inv", [[zero] * k], [[0] * k]) for zero in (0, tower.layout.p) if zero in tower.pool]
    check_interpreted(tower.code, cases)


@pytest.mark.parametrize("start", [2**128, 2**126, 2**112], ids=["full", "spare2", "spare16"])
@pytest.mark.parametrize("steps", [(2, 3, 2), (2, 2, 2, 2)], ids=str)
def test_a_non_residue_of_thousands_in_every_step(steps, start):
    tower = sage_tower(steps, "medium", start)
    k = tower.top.degree
    cases = tower.cases(f"fp{k}_mul", mul, k, k, k, count=0) + tower.cases(f"fp{k}_sqr", lambda a: a * a, k, k, count=0)
    check_interpreted(tower.code, cases + tower.cases(f"fp{k}_inv", lambda a: 1 / a if a else a, k, k, count=0)[:1])


@pytest.mark.parametrize("steps", [(3,), (5,), (7,), (2, 3, 2)], ids=str)
def test_every_candidate_on_operands_with_zeros_and_constants(steps):
    tower = sage_tower(steps, "small")
    code, top, k, rng = tower.code, tower.code.top, tower.top.degree, tower.rng
    fp = code.levels[0]
    for trial in range(4):
        known = [[rng.choice([None, None, 0, 0, 1, -3, rng.randrange(fp.p)]) for _ in range(k)] for _ in range(2)]

        def sparse(a, known):
            return top.join(x if c is None else fp.constant(c) for x, c in zip(a.over(fp), known, strict=True))

        def in_sage(a, known):
            pairs = zip(tower.top.coefficients(a), known, strict=True)
            return tower.top.element([x if c is None else c for x, c in pairs])

        def apply(formula, convert, known=known):
            return lambda *operands: formula(*map(convert, operands, known))

        for formula in [mul, *products.multiplications(top)]:
            name = code.routine(f"{formula.__name__}_{trial}", apply(formula, sparse), top, a=top, b=top)
            check_interpreted(code, tower.cases(name, apply(mul, in_sage), k, k, k, count=3))
        for formula in products.squarings(top):
            name = code.routine(f"{formula.__name__}_{trial}", apply(formula, sparse), top, a=top)
            check_interpreted(code, tower.cases(name, apply(lambda a: a * a, in_sage), k, k, count=3))


@pytest.mark.parametrize(("steps", "style"), [((2, 3), "small"), ((5,), "dense"), ((3, 2), "trinomial")], ids=str)
def test_constants_fold_as_sage_computes(steps, style):
    tower = sage_tower(steps, style)
    flat, a, b = tower.top, tower.top.random(tower.rng), tower.top.random(tower.rng)
    x, y = (tower.code.top.constant(flat.coefficients(element)) for element in (a, b))
    assert (3 - x * y + x**5 * y**-2).coefficients == flat.coefficients(3 - a * b + a**5 / b**2)
    assert x.frobenius(2).coefficients == flat.coefficients(flat.frobenius(a, 2))


def test_one_inversion_for_several_values():
    tower = sage_tower((2, 3), "small")
    code, top, flat = tower.code, tower.code.top, tower.top
    outputs, inputs = dict.fromkeys("rst", top), dict.fromkeys("abc", top)
    name = code.program("invert_three", lambda run, *values: invert_all(run, top, values), outputs, **inputs)
    values, run = [flat.random(tower.rng) for _ in range(3)], Interpreter(code.module, code.layout)
    assert run(name, *map(flat.coefficients, values)) == [list(flat.coefficients(1 / value)) for value in values]
    assert run(name, flat.coefficients(values[0]), [0] * 6, flat.coefficients(values[1])) == [[0] * 6] * 3
    assert code.count(name).inversions == 1


@pytest.mark.parametrize(
    ("steps", "style", "start"),
    [
        ((2, 3, 2), "small", 0xB64 << 244),
        ((2, 3), "medium", 2**254),
        ((3, 2), "dense", 2**256),
        ((13,), "small", 2**310),
        pytest.param((2, 2, 3, 2), "small", 2**509, marks=pytest.mark.slow),
        pytest.param((3, 3, 2), "small", 2**638, marks=pytest.mark.slow),
        pytest.param((2, 2, 2, 2), "medium", 2**766, marks=pytest.mark.slow),
        pytest.param((2, 3, 2), "large", 2**1024 - 2**1020, marks=pytest.mark.slow),
        pytest.param((2, 2, 2, 3, 2), "small", 2**575, marks=pytest.mark.slow),
        pytest.param((11,), "trinomial", 2**321, marks=pytest.mark.slow),
    ],
    ids=lambda value: str(value.bit_length() if isinstance(value, int) else value),
)
def test_compiled_with_every_coefficient_at_its_bound(tmp_path, steps, style, start):
    tower = sage_tower(steps, style, start)
    k = tower.top.degree
    cases = tower.cases(f"fp{k}_mul", mul, k, k, k, count=45)
    cases += tower.cases(f"fp{k}_sqr", lambda a: a * a, k, k, count=45)
    cases += tower.cases(f"fp{k}_frobenius1", tower.top.frobenius, k, k)
    cases += [replace(case, overlaps=((0, len(case.inputs) - 1, 0),)) for case in cases[::5]]
    Bare(tower.code, dict.fromkeys(case.function for case in cases), tmp_path, degree=k).check(cases)
