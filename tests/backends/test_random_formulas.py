"""Random and extreme formulas, compiled for every backend, against Python's integers."""

import random

import pytest

from support.awkward import BASICS, LADDERS, PRIME_SHAPES, define_with_cases, prime, random_formula
from support.bare import AARCH64, NATIVE, Bare, Machine, check_interpreted, prime_field_code

# Limbs, the shape of p, and the degree of the tower, which decides the layout and the digits of the vector backends.
SPREAD = [
    (1, "one_over", 2),
    (1, "full", 12),
    (2, "one_over", 12),
    (3, "spare1", 6),
    (4, "spare2", 12),
    (4, "full", 12),
    (5, "nearly_full", 24),
    (6, "spare3", 12),
    (7, "spare40", 48),
    (8, "half", 2),
    (10, "spare2", 18),
    (13, "spare0", 6),
    (16, "spare0", 12),
    (21, "barely_full", 4),
    (32, "one_over", 8),
]
ALL = [
    (limbs, shape, (2, 6, 12, 24, 54)[(limbs + i) % 5])
    for limbs in range(1, 33)
    for i, shape in enumerate(PRIME_SHAPES)
    if (3 * limbs + i) % len(PRIME_SHAPES) < (3 if limbs <= 12 else 1)
]


def check(folder, limbs, shape, degree, machine, random_count):
    machine.require()
    rng = random.Random(f"{limbs} {shape} {degree} {machine.compiler}")
    code = prime_field_code(prime(limbs, shape), operand_terms=1 << degree.bit_length())
    formulas = [*BASICS, *LADDERS, *(random_formula(f"random{i}", code.layout.p, rng) for i in range(random_count))]
    cases, plain = define_with_cases(code, formulas, rng, degree=degree)
    check_interpreted(code, plain[::7])
    bare = Bare(code, [formula.name for formula in formulas], folder, machine, degree=degree)
    return bare, bare.check(cases)


@pytest.mark.parametrize(("limbs", "shape", "degree"), SPREAD)
def test_native_backends(tmp_path, limbs, shape, degree):
    bare, backends = check(tmp_path, limbs, shape, degree, NATIVE, random_count=4 if limbs <= 10 else 1)
    assert "portable" in backends
    if limbs >= 4:
        assert all(bare.has(backend, "layers_1_11") for backend in ("avx2", "avx512_ifma"))


@pytest.mark.parametrize(("limbs", "shape"), [(1, "full"), (4, "spare0"), (6, "spare3"), (13, "one_over")])
def test_aarch64(tmp_path, limbs, shape):
    assert "aarch64" in check(tmp_path, limbs, shape, 12, AARCH64, random_count=2)[1]


@pytest.mark.slow
@pytest.mark.parametrize(("limbs", "shape", "degree"), ALL)
def test_native_backends_at_every_size(tmp_path, limbs, shape, degree):
    check(tmp_path, limbs, shape, degree, NATIVE, random_count=4)


@pytest.mark.slow
@pytest.mark.parametrize(("limbs", "shape", "degree"), ALL[::3])
def test_aarch64_at_every_size(tmp_path, limbs, shape, degree):
    check(tmp_path, limbs, shape, degree, AARCH64, random_count=3)


@pytest.mark.slow
@pytest.mark.parametrize("compiler", [("clang", "-O2"), ("gcc", "-O2"), ("gcc", "-O1", "-U__SIZEOF_INT128__")], ids=str)
@pytest.mark.parametrize(("limbs", "shape"), [(1, "spare0"), (4, "full"), (9, "spare2")])
def test_optimised_portable_code(tmp_path, limbs, shape, compiler):
    check(tmp_path, limbs, shape, 12, Machine(compiler), random_count=2)
