"""The search against plain loops, with Sage's primality test and the spec's own validity rules."""

from math import isqrt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pairsmith.audit.numbers import format_naf
from pairsmith.audit.subgroups import audit_subgroups
from pairsmith.curve.derive import derive_curve
from pairsmith.curve.family import derive_family
from pairsmith.curve.parameters import seed_problems
from pairsmith.integers import naf_weight
from pairsmith.sagemath import sage
from pairsmith.search import naf
from pairsmith.search.complex_multiplication import curve_coefficients
from pairsmith.search.model import Constraints, Find, Unit
from pairsmith.search.pell import pell_solutions
from pairsmith.search.plan import plan_search
from pairsmith.search.runner import run_search
from pairsmith.search.workers import local_workers
from pairsmith.spec.expression import evaluate_integer, parse_expression
from pairsmith.spec.load import spec_from_seed
from pairsmith.spec.shipped import load_family


def textbook_weight(n):
    weight = 0
    while n:
        if n % 2:
            n, weight = n - (2 - n % 4), weight + 1
        n //= 2
    return weight


def search(family, constraints, **limits):
    with local_workers(1) as workers:
        events = run_search(plan_search(load_family(family), constraints, **limits), workers)
        return [event for event in events if isinstance(event, Find)]


def brute_force(name, seeds, wanted):
    family = derive_family(load_family(name))
    p_of, r_of = (sage.PolynomialRing(sage.QQ, "x")([str(c) for c in f]) for f in (family.p, family.r))
    for x in seeds:
        p, r = p_of(x), r_of(x)
        primes = all(value.is_integer() and sage.ZZ(value).is_pseudoprime() for value in (p, r))
        if primes and wanted(int(p), int(r)) and not seed_problems(family, x):
            yield x


def in_search_order(seeds):
    return sorted(seeds, key=lambda x: (textbook_weight(x), abs(x), -x))


@given(st.integers(-(2**70), 2**70))
def test_naf_text_and_weight(n):
    assert evaluate_integer(parse_expression(format_naf(n))) == n
    assert naf_weight(n) == textbook_weight(n)


@given(st.integers(1, 5), st.integers(-700, 700), st.integers(0, 500))
def test_counting_and_listing_by_weight(weight, start, length):
    stop = start + length
    expected = [n for n in range(start, stop) if textbook_weight(n) == weight]
    assert naf.count_between(weight, start, stop) == len(expected)
    assert [value for value, _ in naf.heads(weight, start, stop, 12)] == expected
    assert naf.advance(weight, start, stop, 3) == [*expected, stop, stop, stop, stop][3]


@pytest.mark.parametrize(
    ("family", "bits", "reach"),
    [
        ("bn", (1, 56), 1 << 13),
        ("bls12", (1, 80), 1 << 14),
        ("kss16", (1, 140), 1 << 15),
        ("kss18", (60, 115), 1 << 15),
        ("fm16", (1, 190), 1 << 12),
        ("sg18", (20, 125), 1 << 12),
        ("bw13", (1, 330), 1 << 12),
    ],
)
def test_it_equals_brute_force(family, bits, reach):
    expected = brute_force(family, range(-reach - 9, reach + 9), lambda p, r: bits[0] <= p.bit_length() <= bits[1])
    found = [find.seed for find in search(family, Constraints(bits))]
    assert found == in_search_order(expected) and found


@pytest.fixture(scope="module")
def small_bls12():
    seeds = brute_force("bls12", (x for x in range(-(1 << 17), 1 << 17) if x % 3 == 1), lambda p, r: p < 2**100)
    return {x: ((x - 1) ** 2 * (x**4 - x**2 + 1) // 3 + x, x**4 - x**2 + 1) for x in in_search_order(seeds)}


@pytest.mark.parametrize(
    ("keys", "wanted"),
    [
        ({"r_bits": (60, 63)}, lambda x, p, r: 60 <= r.bit_length() <= 63),
        ({"r_two_adicity": 8}, lambda x, p, r: r % 256 == 1),
        ({"p_two_adicity": 5, "r_two_adicity": 3}, lambda x, p, r: p % 32 == r % 8 == 1),
        ({"p_congruences": ((3, 4), (2, 5))}, lambda x, p, r: p % 20 == 7),
        ({"p_congruences": ((7, 9),)}, lambda x, p, r: p % 9 == 7),
        ({"spare_bits": 35}, lambda x, p, r: -p.bit_length() % 64 >= 35),
        ({"signs": (-1,)}, lambda x, p, r: x < 0),
    ],
)
def test_each_constraint_equals_its_filter(small_bls12, keys, wanted):
    expected = [x for x, (p, r) in small_bls12.items() if wanted(x, p, r)]
    assert [find.seed for find in search("bls12", Constraints((1, 100), **keys))] == expected
    assert 0 < len(expected) < len(small_bls12)


def test_subgroup_secure_seeds_are_those_with_prime_cofactors():
    def secure(p, r):
        return sage.ZZ(2 * p - r).is_pseudoprime() and sage.ZZ((p**4 - p**2 + 1) // r).is_pseudoprime()

    expected = brute_force("bn", range(-(1 << 16), 1 << 16), lambda p, r: 2**20 <= p < 2**69 and secure(p, r))
    found = [find.seed for find in search("bn", Constraints((21, 69), subgroup_secure=True))]
    assert found == in_search_order(expected) and found
    assert audit_subgroups(derive_curve(spec_from_seed("bn", found[0])), 0).secure


def test_a_forced_factor_does_not_hide_the_papers_kss18_seed():
    job = plan_search(load_family("kss18"), Constraints((508, 508), subgroup_secure=True))
    seed = 2**64 + 2**47 + 2**43 + 2**37 + 2**26 + 2**25 + 2**19 - 2**13 - 2**7
    assert [find.seed for find in job.run(Unit(9, seed - 2**18, seed + 2**18, 0))] == [seed]


def test_the_bls24_509_seed_is_found():
    seeds = [find.seed for find in search("bls24", Constraints((509, 509)), max_weight=4)]
    assert -(2**51) - 2**28 + 2**11 - 1 in seeds


@pytest.mark.slow
def test_the_subgroup_secure_bn_seed_is_found_and_none_is_lighter():
    seeds = [find.seed for find in search("bn", Constraints((254, 254), subgroup_secure=True), max_weight=6)]
    assert 2**62 + 2**59 + 2**55 + 2**15 + 2**10 - 1 in seeds
    assert {textbook_weight(seed) for seed in seeds} == {6}


@pytest.mark.parametrize("constant", [-8, -24, -44, -1, 1, 9, 12])
def test_pell_solutions_equal_brute_force(constant):
    for delta in range(1, 100):
        squares = {delta * y * y + constant for y in range(1, 1010)}
        assert pell_solutions(delta, constant, 1000) == {x for x in range(1001) if x * x in squares}


@pytest.mark.parametrize("family", ["mnt6", "mnt6_h2"])
def test_the_pell_search_equals_brute_force_and_its_curves_have_the_order(family):
    polynomials = derive_family(load_family(family))

    def trace(x):
        return int(sum(c * x**i for i, c in enumerate(polynomials.t)))

    def discriminant(x):
        return sage.ZZ(int(4 * sum(c * x**i for i, c in enumerate(polynomials.p))) - trace(x) ** 2).squarefree_part()

    seeds = brute_force(family, range(-isqrt(2**26), isqrt(2**26)), lambda p, r: p < 2**28)
    finds = search(family, Constraints((1, 28)), discriminants=range(1, 20_000))
    assert {(f.seed, f.discriminant) for f in finds} == {(x, d) for x in seeds if (d := discriminant(x)) < 20_000}
    assert len(finds) > 5
    for find in finds[:8]:
        curve = sage.EllipticCurve(sage.GF(find.p), curve_coefficients(find.p, trace(find.seed), find.discriminant))
        assert curve.order() == find.p + 1 - trace(find.seed)


@pytest.mark.parametrize(
    ("family", "discriminant", "p"),
    [
        ("mnt6", 1175123707, 0x8C72D321E48AA1419B22F914CB43C112B76D7AE5),
        ("mnt6_h2", 3371809, 0xBF52ED99D5808F126790D7DC18D901B076429F3A2FA78F65),
        ("mnt6", 56415963, 0xF6529C2A424A6332B1D5054E2F7B68AAEE7EF91874DD140C6919AF9B719ED905),
    ],
)
def test_the_mnt_papers_curves_are_found(family, discriminant, p):
    finds = search(family, Constraints((150, 310)), discriminants=range(discriminant - 500, discriminant + 500))
    assert [(find.p, find.discriminant) for find in finds] == [(p, discriminant)]
