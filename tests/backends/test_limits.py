"""Inputs built to reach the limits of columns, factors, carries and quotient estimates."""

import random
from itertools import product

import gmpy2
import pytest

from pairsmith.backends.lanes.avx2 import Avx2
from pairsmith.backends.lanes.ifma import Ifma
from pairsmith.backends.lanes.routines import choose_digits
from pairsmith.formulas.tower import define_tower
from support.awkward import (
    BASICS,
    LIMIT_RUNGS,
    PRIME_SHAPES,
    Formula,
    define_with_cases,
    ladder,
    limit_fields,
    limit_formulas,
    prime,
    stored_values,
)
from support.bare import AARCH64, NATIVE, Bare, Case, prime_field_code

slow = pytest.mark.slow


@limit_fields(quick_limbs=(4, 6, 8))
def test_a_routine_at_every_distance_from_the_vector_limits(tmp_path, limbs, shape, degree):
    code, formulas = prime_field_code(prime(limbs, shape)), limit_formulas()
    _, cases = define_with_cases(code, formulas, random.Random(limbs), degree=degree)
    bare = Bare(code, [formula.name for formula in formulas], tmp_path, degree=degree)
    bare.check(cases)
    assert all(bare.has(backend, f"{rung}_1") for backend in ("avx2", "avx512_ifma") for rung in LIMIT_RUNGS)


@slow
@pytest.mark.parametrize("limbs", range(4, 33))
def test_every_way_to_split_a_value_into_digits(tmp_path, limbs):
    ways = {}
    for shape, degree in product(PRIME_SHAPES[2:], (2, 12, 54)):
        code = prime_field_code(prime(limbs, shape))
        digits = (choose_digits(target, code.layout, degree) for target in (Avx2, Ifma))
        ways.setdefault(tuple((d.bits, d.count) for d in digits), (code, degree))
    formula = ladder("layers", (1, 3))
    for code, degree in ways.values():
        cases, _ = define_with_cases(code, [formula], random.Random(limbs), degree=degree)
        bare = Bare(code, [formula.name], tmp_path, degree=degree)
        bare.check(cases)
        assert all(bare.has(target.name, formula.name) for target in (Avx2, Ifma))


@pytest.mark.parametrize(("limbs", "shape"), [(4, "spare2"), (6, "full"), pytest.param(8, "spare2", marks=slow)])
def test_the_limits_of_the_narrowest_digits(tmp_path, monkeypatch, limbs, shape):
    code = prime_field_code(prime(limbs, shape))
    for digits in Avx2.digit_options(code.layout, 12)[-2:]:
        monkeypatch.setattr(Avx2, "digit_options", staticmethod(lambda *_, digits=digits: [digits]))
        formulas = limit_formulas(["both_factors", "products_up"], 1024)
        _, cases = define_with_cases(code, formulas, random.Random(limbs))
        bare = Bare(code, [formula.name for formula in formulas], tmp_path)
        bare.check(cases)
        assert bare.has("avx2", "both_factors_127")


def test_a_reduced_factor_may_exceed_every_stored_value(tmp_path):
    """Just under the radix stored values stay below p, but a factor that a routine reduces does not."""
    code = prime_field_code(int(gmpy2.next_prime(2**1024 - 2**1008)))
    formula, one = Formula("triple", (1,), (3,), lambda x, _: [x[0] * x[1] * x[2]]), code.layout.to_montgomery(1)
    cases = [formula.case(code.layout, [[k << 1006, one, 3]]) for k in range(1, 17)]
    bare = Bare(code, [formula.define(code)], tmp_path)
    bare.check(cases)
    assert bare.has("avx2", "triple")


def factors_with_low_half(layout, low, rng):
    """Stored values whose product ends in these limbs, as far as their size allows."""
    modulus = 1 << layout.p.bit_length() - 1
    for _ in range(40):
        a = rng.randrange(1, layout.stored_max, 2)
        b = low * pow(a, -1, layout.radix) % layout.radix
        if b <= layout.stored_max:
            break
    return [[a], [b if b <= layout.stored_max else b % modulus]]


def check_products(folder, limbs, shape, machine):
    code, rng = prime_field_code(prime(limbs, shape)), random.Random(limbs)
    layout, (multiply, square) = code.layout, BASICS[:2]
    define_tower(code)
    values = stored_values(layout, rng)
    cases, _ = define_with_cases(code, [multiply, square], rng, count=120)
    # These make the low half, or the multiple of p that clears it, all ones or nearly all zeros.
    lows = (-1, 1, layout.p, -layout.p, layout.radix >> 64, (layout.radix >> 64) - 1)
    cases += [multiply.case(layout, factors_with_low_half(layout, low, rng)) for low in lows for _ in range(3)]
    integers = [*values, *(layout.radix - 1 - value for value in values)]
    cases += [Case("fp_to_montgomery", [[value]], [[value % layout.p]]) for value in integers]
    Bare(code, [multiply.name, square.name, "fp_to_montgomery"], folder, machine).check(cases)


@pytest.mark.parametrize("limbs", [*range(1, 13), 17, 18, 19, 28])
def test_products_and_reductions(tmp_path, limbs):
    check_products(tmp_path, limbs, ("spare2", "full")[limbs % 2], NATIVE)


@slow
@pytest.mark.parametrize(("shape", "machine"), [("full", NATIVE), ("spare2", NATIVE), ("full", AARCH64)])
@pytest.mark.parametrize("limbs", range(1, 33))
def test_products_and_reductions_at_every_size(tmp_path, limbs, shape, machine):
    check_products(tmp_path, limbs, shape, machine)
