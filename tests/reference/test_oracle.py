"""The oracle itself, against third parties and against Sage's Tate pairing."""

from dataclasses import replace
from random import Random

import pytest

from fresh_curves import cocks_pinch_spec
from pairsmith.curve.derive import derive_curve
from pairsmith.reference.encodings import encode_point
from pairsmith.reference.oracle import Oracle
from pairsmith.sagemath import sage
from pairsmith.spec.load import load_spec, parse_spec
from support.published import cfrg_curve, cfrg_pairing, py_ecc_pairing


def oracle_of(name):
    return Oracle(derive_curve(load_spec(name)))


@pytest.mark.parametrize("name", ["bls12_381", "bn462", pytest.param("bls48_581", marks=pytest.mark.slow)])
def test_pairing_is_the_cfrg_drafts(third_party_vectors, name):
    oracle = oracle_of(name)
    assert oracle.gt_generator == cfrg_pairing(third_party_vectors, oracle)


@pytest.mark.parametrize("name", ["bls12_381", "bn254"])
def test_pairing_is_py_eccs(name):
    oracle = oracle_of(name)
    value = oracle.pairing(5 * oracle.g1.generator, 7 * oracle.g2.generator)
    assert list(oracle.gt.coefficients(value)) == py_ecc_pairing(oracle.curve, 5, 7)[2]


@pytest.mark.parametrize("name", ["toy_bn", "toy_bls15", "toy_mnt6", "toy_fm20"])
def test_pairing_is_the_power_of_sages_tate_pairing_that_vercauteren_gives(name):
    """With m r = sum c_i p^i, e = t(Q, P)^(m - sum i c_i p^(i-1) (p^k - 1) / (r k p^(k-1)))."""
    oracle = oracle_of(name)
    curve = oracle.curve
    p, r, k, vector = curve.p, curve.r, curve.k, curve.pairing.vector
    q = oracle.untwist(oracle.g2.generator)
    at = q.curve()(*map(oracle.gt.element, curve.g1.generator))
    tate = q._miller_(at, sage.ZZ(r)) ** ((p**k - 1) // r)
    m = sum(c * p**i for i, c in enumerate(vector)) // r
    derivative = sum(i * c * p ** (i - 1) for i, c in enumerate(vector) if i)
    exponent = m - derivative * ((p**k - 1) // r) * pow(k * p ** (k - 1), -1, r)
    assert oracle.gt_generator == tate ** (exponent * curve.pairing.power % r) != 1


def test_no_frobenius_constant_of_the_generator_is_used():
    curve = derive_curve(load_spec("toy_bls12"))
    honest, blind = Oracle(curve), Oracle(replace(curve, tower=replace(curve.tower, frobenius=())))
    assert blind.gt.coefficients(blind.gt_generator) == honest.gt.coefficients(honest.gt_generator)


@pytest.mark.parametrize("name", ["toy_bls24", "toy_bls15", "toy_fst22_66"])
def test_each_generator_is_a_root_of_its_step_in_every_level_above(name):
    oracle = oracle_of(name)
    tower = oracle.curve.tower
    for below, step in zip(tower.degrees, tower.steps, strict=False):
        for field in (field for field in oracle.fields.values() if field.degree > below):
            root = field.element((0,) * below + (1,))
            assert root**step.degree + sum(field.element(c) * root**i for i, c in enumerate(step.modulus)) == 0


def test_without_a_twist_g2_is_only_one_of_the_subgroups_of_order_r():
    oracle = Oracle(derive_curve(parse_spec(cocks_pinch_spec(5))))
    mixed = oracle.g2.generator + oracle.g2.point(oracle.curve.g1.generator)
    assert oracle.in_g2(oracle.g2.random_member(Random(1)))
    assert oracle.g2.contains(mixed) and not oracle.in_g2(mixed)


def test_points_encode_as_in_py_ecc():
    from py_ecc.bls.g2_primitives import G1_to_pubkey, G2_to_signature
    from py_ecc.optimized_bls12_381 import G1, G2, multiply

    oracle = oracle_of("bls12_381")
    for n in range(8):
        for group, generator, encode in ((oracle.g1, G1, G1_to_pubkey), (oracle.g2, G2, G2_to_signature)):
            point = group.coordinates(n * group.generator)
            ours = encode_point(point, oracle.curve.p, group.field.degree, compressed=True)
            assert ours == encode(multiply(generator, n))


def test_g2_of_bls48_581_encodes_as_in_the_cfrg_draft(third_party_vectors):
    draft = cfrg_curve(third_party_vectors, "bls48_581")
    point = tuple(tuple(int(c, 16) for c in draft["g2"][axis]) for axis in "xy")
    assert encode_point(point, int(draft["p"], 16), 8, compressed=True).hex() == draft["compressed"]["g2"]


def test_flags_take_their_own_byte_when_p_leaves_fewer_than_three_bits():
    assert encode_point(((3,), (60,)), 61, 1, compressed=True) == bytes([0xA0, 3])
    assert encode_point(((3,), (30,)), 31, 1, compressed=True) == bytes([0xA3])
    assert encode_point(None, 61, 1, compressed=False) == bytes([0x40, 0, 0])
