import json
import pickle
import random
from functools import cache

import pytest

from fresh_curves import SHAPES, UNSHIPPED_FAMILIES, cocks_pinch_spec, fresh_spec
from pairsmith.curve.derive import derive_curve
from pairsmith.curve.lookalikes import lookalike_warnings
from pairsmith.curve.parameters import derive_parameters
from pairsmith.curve.resolved import resolved_spec
from pairsmith.sagemath import sage
from pairsmith.spec.load import load_spec, parse_spec, spec_from_seed
from pairsmith.spec.shipped import curve_names, toy_names
from support.curve_checks import check_curve

TOY_BN = "family: bn\nseed: -15\n"
TOY_BLS12 = "family: bls12\nseed: -38\n"
QUICK_TOYS = ["bn", "bls12", "bls15", "bls24", "bw6", "fm20", "fst22_66", "kss16", "mnt6", "mnt6_h2", "sg18"]


def ordinary(names):
    return [name for name in names if not load_spec(name).in_characteristic_3]


@cache
def derived(name):
    return derive_curve(load_spec(name))


def round_trip(spec, curve):
    text = resolved_spec(spec, curve)
    again = parse_spec(text, "other_name.yaml")
    assert derive_curve(again) == curve
    assert resolved_spec(again, curve) == text


def checked(text):
    spec = parse_spec(text)
    curve = derive_curve(spec)
    check_curve(curve)
    round_trip(spec, curve)
    return curve


@pytest.mark.parametrize("family", QUICK_TOYS)
def test_toys_agree_with_sage(family):
    check_curve(derived(f"toy_{family}"))


@pytest.mark.parametrize(
    "name", [*ordinary(toy_names()), *(pytest.param(name, marks=pytest.mark.slow) for name in ordinary(curve_names()))]
)
def test_the_resolved_spec_gives_the_same_curve(name):
    round_trip(load_spec(name), derived(name))


@pytest.mark.parametrize("name", ordinary(curve_names()))
def test_shipped_seeds_give_the_size_in_their_name(name):
    assert str(derive_parameters(load_spec(name)).p.bit_length()) in name


@pytest.mark.parametrize("name", ["BLS12_381", "BN462", "BLS48_581"])
def test_the_cfrg_draft(name, third_party_vectors):
    published = json.loads((third_party_vectors / "ietf_pairing_friendly_curves/curves.json").read_text())
    draft, curve = published["curves"][name], derived(name)
    assert [step.text for step in curve.tower.steps] == [step["modulus"] for step in draft["tower"]]
    numbers = {"p": curve.p, "r": curve.r, "g1_cofactor": curve.g1.cofactor, "g2_cofactor": curve.g2.cofactor}
    assert numbers == {key: int(draft[key], 16) for key in numbers}
    assert curve.g1.generator == tuple((int(draft["g1"][key], 16),) for key in "xy")
    assert curve.g2.generator == tuple(tuple(int(c, 16) for c in draft["g2"][key]) for key in "xy")


def test_the_defaults_and_b_give_the_usual_tower_and_twist():
    curve, shipped = derive_curve(parse_spec("family: bls12\nseed: -0xd201000000010000\nb: 4")), derived("bls12_381")
    assert (curve.name, curve.tower, curve.twist) == (shipped.name, shipped.tower, shipped.twist)
    assert (curve.g2.b, curve.g2.cofactor) == ((4, 4), shipped.g2.cofactor)
    assert pickle.loads(pickle.dumps(curve)) == curve


def test_a_standard_seed_without_its_pins_gets_a_warning():
    spec = spec_from_seed("BLS12", "-0xd201000000010000")
    (warning,) = lookalike_warnings(spec, derive_curve(spec))
    assert "generate the shipped bls12_381" in warning
    for name in ("bls12_381", "bn254_w3", "toy_bn"):
        assert lookalike_warnings(load_spec(name), derived(name)) == ()


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("family", ["bn", "bls12"])
def test_fresh_seeds(family, shape):
    wanted = SHAPES[shape]
    curve = checked(fresh_spec(family, rng=random.Random(shape), **wanted))
    assert curve.p % 4 == wanted["p_mod_4"] if "p_mod_4" in wanted else curve.p.bit_length() in wanted["p_bits"]


@pytest.mark.parametrize("family", UNSHIPPED_FAMILIES)
def test_inline_families(family):
    curve = checked(fresh_spec(UNSHIPPED_FAMILIES[family], p_bits=range(60, 400)))
    assert (curve.family.name, curve.pairing.power) == (None, 1)
    assert curve.pairing.vector_in_seed is not None


@pytest.mark.parametrize(
    ("k", "discriminant", "twist_degree"),
    [
        *[(2, 3, 2), (3, 3, 3), (4, 1, 4), (5, 2, 1), (6, 3, 6), (6, 1, 2), (7, 23, 1), (8, 5, 2), (9, 7, 1)],
        *[(10, 11, 2), (12, 19, 2), (15, 1, 1)],
        *(pytest.param(k, d, 2 - k % 2, marks=pytest.mark.slow) for k in (14, 18, 20, 21, 25, 30) for d in (2, 7)),
    ],
)
def test_cocks_pinch_curves(k, discriminant, twist_degree):
    curve = checked(cocks_pinch_spec(k, discriminant, r_bits=20, rng=random.Random(k)))
    assert (curve.k, curve.discriminant, curve.twist.degree) == (k, discriminant, twist_degree)
    assert sage.EllipticCurve(sage.GF(curve.p), [*curve.g1.a, *curve.g1.b]).order() == curve.g1.cofactor * curve.r


@pytest.mark.parametrize(("discriminant", "r_bits"), [(3, 24), (3, 96), (23, 24), (23, 96)])
def test_p_r_a_and_b_are_enough(discriminant, r_bits):
    curve = derive_curve(parse_spec(cocks_pinch_spec(6, discriminant, r_bits)))
    bare = f"{{name: {curve.name}, p: {curve.p}, r: {curve.r}, a: {curve.g1.a[0]}, b: {curve.g1.b[0]}}}"
    assert derive_curve(parse_spec(bare)) == curve


@pytest.mark.parametrize(
    ("keys", "twist_degree"),
    [
        ("twist: none", 1),
        ("twist: {degree: 2, untwist: w}", 2),
        ("twist: {degree: 6, untwist: 3*u*w}", 6),
        ("tower: [i^2 = -1, J^3 = i + 6, k^2 = j]", 6),
        ("tower: [u^2 + 1, v^2 - u - 6, w^3 - v]", 6),
        ("tower: [u^2 + 1, v^2 - u - 6, w^3 - v]\ntwist: {degree: 3, untwist: w}", 3),
        ("tower: [u^2 + 1, v^3 - u - 6, (w + u)^2 - v]", 6),
        ("tower: [u^2 + 1, (v + 1)^3 - u - 6, w^2 - v - 1]", 6),
        ("tower: [v^3 - 3, u^2 + 1, w^2 - u - 6]", 2),
    ],
)
def test_other_towers_and_twists(keys, twist_degree):
    assert checked(TOY_BN + keys).twist.degree == twist_degree


def test_chains_and_formulas_are_carried_into_the_resolved_spec():
    text = TOY_BLS12 + (
        "description: 'a \"*/\": #b \\'\nwith: bls\npairing:\n  hard_part: |\n    a = x - 1\n    return a^2\n"
        "chains:\n  x: |\n    t = (1 << 4) + 2*1 + 1  # 19\n    return 2*t\n  2^3 - 1: (1 << 3) - 1\n"
    )
    curve = checked(text)
    assert list(curve.chains) == [38, 7]
    assert parse_spec(resolved_spec(parse_spec(text), curve)).hard_part.text == "a = x - 1\nreturn a^2\n"
