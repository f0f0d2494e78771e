from dataclasses import replace
from math import prod

import pytest

from pairsmith.audit.factoring import DEFAULT_CURVES, Factorisation, factor
from pairsmith.audit.generic import cheon_attacks, curve_bits
from pairsmith.audit.subgroups import audit_subgroups, audit_twists
from pairsmith.curve.derive import derive_curve
from pairsmith.curve.weakness import rough_field_bits, weakness_warnings
from pairsmith.sagemath import sage
from pairsmith.spec.load import load_spec, parse_spec, spec_from_seed

slow = pytest.mark.slow


def shipped(name):
    return derive_curve(load_spec(name))


def shapes(subgroups):
    return subgroups.h2.factors.shape(), subgroups.ht.factors.shape()


@pytest.mark.parametrize(
    ("name", "table_1", "forced"),
    [
        ("bn254_ss", ("p254", "p762"), 1),
        ("bls12_635_ss", ("p845", "p2114"), 1),
        ("kss18_508_ss", ("3 p1146", "p2671"), 3),
        ("bls24_629_ss", ("p2010", "p4524"), 1),
    ],
)
def test_the_four_examples_are_subgroup_secure(name, table_1, forced):
    subgroups = audit_subgroups(shipped(name), 0)
    assert subgroups.secure is subgroups.h2.strong is subgroups.ht.strong is True
    assert shapes(subgroups) == table_1
    assert subgroups.h2.exempt == forced


@pytest.mark.parametrize(
    ("family", "seed", "table_1"),
    [
        ("bn", "1868033^3", ("c17 p239", "c74 c692")),
        pytest.param("bn", "-(2^62 + 2^55 + 1)", ("c96 p158", "c79 c681"), marks=slow),
        pytest.param("bls12", "-2^107 + 2^105 + 2^93 + 2^5", ("c48 c802", "c58 c2068"), marks=slow),
        pytest.param("kss18", "-(2^64 + 2^51 - 2^46 - 2^12)", ("c85 c1063", "c15 c2656"), marks=slow),
    ],
)
def test_the_small_factors_of_table_1(family, seed, table_1):
    subgroups = audit_subgroups(derive_curve(spec_from_seed(family, seed)), DEFAULT_CURVES)
    assert shapes(subgroups) == table_1
    assert subgroups.secure is False


@pytest.mark.parametrize("name", ["toy_bn", "toy_kss16", "toy_bls15", "toy_bw13", "toy_mnt6_h2", "toy_bls27"])
def test_factors_multiply_to_the_cofactors(name):
    curve = shipped(name)
    subgroups = audit_subgroups(curve, 0)
    assert subgroups.h1.factors.value == curve.g1.cofactor
    assert subgroups.h2.factors.value == curve.g2.cofactor
    assert subgroups.ht.factors.value * curve.r == sage.cyclotomic_polynomial(curve.k)(curve.p)


def test_a_composite_that_the_budget_cannot_split_is_unknown():
    curve = shipped("bn254_ss")
    hard = int(sage.ZZ(2**300).next_prime() * sage.ZZ(3**200).next_prime())

    def verdict(cofactor):
        return audit_subgroups(replace(curve, family=None, g2=replace(curve.g2, cofactor=cofactor)), 1).h2.strong

    assert verdict(hard) is None
    assert verdict(1009 * hard) is False
    # Below r^2 a composite has a factor below r, whether or not it is found.
    assert verdict(int(sage.ZZ(2**200).next_prime() * sage.ZZ(3**150).next_prime())) is False


def test_a_curve_with_no_family_gets_no_verdict():
    curve = shipped("toy_bn")
    bare = parse_spec(f"{{name: bare, k: 12, p: {curve.p}, r: {curve.r}, cofactor: 1, b: {curve.g1.b[0]}}}")
    assert audit_subgroups(derive_curve(bare), 0).secure is None


@pytest.mark.parametrize(("name", "count"), [("toy_bn", 6), ("toy_fm20", 4), ("toy_mnt6", 2)])
def test_twist_orders_are_those_that_sage_counts(name, count):
    curve = shipped(name)
    twists = sage.EllipticCurve(sage.GF(curve.p), [curve.g1.a[0], curve.g1.b[0]]).twists()
    ours = [curve.g1.cofactor * curve.r, *(twist.factors.value for twist in audit_twists(curve, 0))]
    assert sorted(ours) == sorted(twist.order() for twist in twists)
    assert len(ours) == count


def test_factoring_uses_hints_trial_division_powers_and_ecm():
    small, medium, large, other = (int(sage.ZZ(2**bits).next_prime()) for bits in (19, 40, 200, 210))
    primes = (2, 2, small, medium, large, large)
    assert factor(prod(primes)) == Factorisation(primes)
    assert factor(prod(primes), 0) == Factorisation((2, 2, small), (medium * large**2,))
    assert factor(large * other, 0, [3 * large]) == Factorisation((large, other))
    assert str(factor(prod(primes))) == f"2^2 * {small} * {medium} * p201^2"
    assert factor(1).shape() == str(factor(1)) == "1"


def test_rho_and_cheon_on_bls12_381():
    curve = shipped("bls12_381")
    assert curve_bits(curve) == pytest.approx(float((sage.RDF.pi() * curve.r / 12).sqrt().log(2)))
    below, above = cheon_attacks(curve, 0)
    assert (below.divisor, below.powers) == (2**32, 2**32)
    assert below.bits == pytest.approx(254.86 / 2 - 16, abs=0.01)
    assert (curve.r + 1) % above.divisor == 0 and above.powers == 2 * above.divisor


@pytest.mark.parametrize(
    ("name", "weak"), [("bn254", False), ("bls12_381", False), ("mnt6_307", True), ("toy_bn", True)]
)
def test_only_weak_curves_get_the_quick_warning(name, weak):
    assert bool(weakness_warnings(shipped(name))) == weak


@pytest.mark.parametrize(("name", "published"), [("bn254", 103), ("bn254_w3", 102)])
def test_near_the_threshold_the_quick_estimate_follows_the_published_one(name, published):
    assert rough_field_bits(shipped(name)) == pytest.approx(published, abs=3)
