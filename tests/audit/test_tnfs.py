from math import exp, log

import numpy as np
import pytest

from pairsmith.audit.polynomials import is_irreducible_modulo
from pairsmith.audit.tnfs.base_field import BaseField, base_fields
from pairsmith.audit.tnfs.dickman import log_rho
from pairsmith.audit.tnfs.estimate import estimate_field_security
from pairsmith.audit.tnfs.links import Link, irreducible_link, shapes
from pairsmith.audit.tnfs.norms import sides
from pairsmith.audit.tnfs.pairs import Pair, general_pairs, special_pairs
from pairsmith.curve.family import to_pari
from pairsmith.curve.parameters import derive_parameters
from pairsmith.sagemath import pari
from pairsmith.spec.load import load_spec

# Table 5 of the 192-bit short list; its Table 2 has 195 for the size of bls21_511. 140 is quoted for BW13-310.
PUBLISHED = {
    "bls12_1150": 193, "bls15_894": 190, "fm15_762": 191, "kss16_766": 194, "fm16_765": 196, "afg16_766": 196,
    "kss18_638": 193, "sg18_638": 187, "sg18_669": 191, "sg18_704": 194, "fm18_768": 197, "fm20_574": 182,
    "fm20_636": 189, "fm20_670": 193, "sg20_670": 203, "gg20b_575": 196, "bls24_509": 193, "bls24_505_snark": 193,
    "bls24_509_snark": 193, "bls21_511": 195, "bls27_426": 212, "bls27_427": 212, "fst28_510": 208, "gg28_500": 223,
    "bw13_310": 140,
}  # fmt: skip
ONE_OF_EACH_VARIANT = ("kss16_766", "fst28_510", "gg28_500", "bls27_427", "bw13_310", "bls21_511")


def parameters(name):
    return derive_parameters(load_spec(name))


def estimate(name, random_seed=0):
    curve = parameters(name)
    return estimate_field_security(curve.p, curve.k, curve.r, curve.family.p, curve.seed, random_seed)


@pytest.mark.parametrize(
    "name", [name if name in ONE_OF_EACH_VARIANT else pytest.param(name, marks=pytest.mark.slow) for name in PUBLISHED]
)
def test_field_security_is_within_five_bits_of_the_published_figure(name):
    result = estimate(name)
    assert abs(result.guillevic_singh.bits - PUBLISHED[name]) <= 5
    assert 0 < result.guillevic_singh.bits - result.barbulescu_duquesne_bits < 12


def test_the_estimate_is_seeded():
    first, again, other = estimate("bn254"), estimate("bn254"), estimate("bn254", random_seed=1)
    assert first == again
    assert 0 < abs(first.guillevic_singh.bits - other.guillevic_singh.bits) < 1


def test_without_its_family_a_field_is_harder():
    curve = parameters("bn254")
    general = estimate_field_security(curve.p, curve.k, curve.r)
    assert general.attack.pair.variant.startswith(("conjugation", "Sarkar-Singh"))
    assert general.guillevic_singh.bits > 103 + 3  # the published cost of the special variant


@pytest.mark.parametrize(("u", "rho"), [(0.5, 1), (2, 1 - log(2)), (5, 3.5472470e-4), (10, 2.7701718e-11)])
def test_dickman_rho(u, rho):
    assert exp(log_rho(np.array([u]))[0]) == pytest.approx(rho, rel=1e-3)


@pytest.mark.parametrize("name", ["bn254", "bw13_310", "fm20_574", "kss18_638", "fst22_63_544"])
def test_each_pair_has_its_common_root(name):
    curve = parameters(name)
    for pair in special_pairs(curve.p, curve.family.p, curve.seed) + general_pairs(curve.p):
        first, second = to_pari(pair.first), to_pari(pair.second)
        assert first(pair.root) % curve.p == 0 and second(pair.root) % curve.p == 0
        assert first.polresultant(second) != 0


def exact_log_norm(polynomial, field, link, a, b):
    f = pari.polresultant(to_pari(polynomial, "u"), link.at(pari("u")), "u")
    a, b = to_pari(a, "y"), to_pari(b, "y")
    degree = link.degree * (len(polynomial) - 1)
    value = sum(f.polcoef(i, "x") * a**i * b ** (degree - i) for i in range(degree + 1))
    return log(abs(int(pari.polresultant(to_pari(field.h, "y"), value, "y"))))


@pytest.mark.parametrize("base_degree", [1, 2, 3, 4, 6, 12])
def test_sampled_norms_equal_exact_resultants(base_degree):
    curve = parameters("bn254")
    field = base_fields(curve.p, base_degree)[0]
    assert (to_pari(field.h) * pari.Mod(1, curve.p)).polisirreducible()
    samples = np.random.default_rng(1).integers(-50, 50, (2, 2, base_degree))
    compared = 0
    for pair in special_pairs(curve.p, curve.family.p, curve.seed)[0], general_pairs(curve.p)[1]:
        for link in filter(None, (irreducible_link(s, field, pair.root, curve.p) for s in shapes(12 // base_degree))):
            both = sides(pair, field, link, samples.astype(float))
            for side, polynomial in zip(both, (pair.first, pair.second), strict=True):
                exact = [exact_log_norm(polynomial, field, link, *sample) for sample in samples.tolist()]
                assert side.log_norms == pytest.approx(exact, abs=1e-6)
                compared += 1
    assert compared


def test_a_shift_that_cancels_in_doubles_is_applied_exactly():
    pair, field = Pair("conjugation", (1, -1, 1), (2**300, 2**300 + 2**200), 0), BaseField((0, 1))
    link = Link((0, 0, 0, 0, 0, 0, 1), (-1,), 2, shift=(1,))
    side = sides(pair, field, link, np.array([[[1.0], [4096.0]]]))[1]
    assert side.log_norms[0] == pytest.approx(exact_log_norm(pair.second, field, link, [1], [4096]))


def test_the_parity_shortcut_rejects_no_irreducible_polynomial():
    for coefficients in np.random.default_rng(2).integers(0, 13, (200, 6)).tolist():
        polynomial = to_pari((*coefficients[: 2 + coefficients[-1] % 4], 1))
        assert is_irreducible_modulo(polynomial, 13) == bool((polynomial * pari.Mod(1, 13)).polisirreducible())
