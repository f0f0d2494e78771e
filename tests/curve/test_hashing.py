"""The spec's hash block: its defaults, which may never drift, and what it verifies."""

from functools import cache
from pathlib import Path
from random import Random

import pytest

from fresh_curves import cocks_pinch_spec
from pairsmith.chains.model import Frobenius, Invert, Multiply, Power, Square
from pairsmith.curve.derive import derive_curve
from pairsmith.curve.hashing import derive_hashing
from pairsmith.curve.roots import derive_roots
from pairsmith.errors import InvalidCurve, SpecError
from pairsmith.reference.hashing import GroupHasher
from pairsmith.reference.oracle import Oracle
from pairsmith.spec.load import parse_spec
from support.compiled import spec_of

TOY = "family: bls12\nseed: -38\n"
BLS12_381 = "family: bls12\nseed: -0xd201000000010000\nb: 4\ntower: [u^2 + 1, v^3 - (u + 1), w^2 - v]\ntwist: M\n"


@cache
def curve_of(source):
    return derive_curve(spec_of(source))


def hashing_of(source, block=None):
    """With `block`, that hash block stands in for the spec's own."""
    curve = curve_of(source)
    spec = spec_of(source) if block is None else parse_spec(TOY + block)
    return derive_hashing(spec, curve, derive_roots(curve))


def run_chain(clearing, hasher, chain, point):
    level, values = hasher.level, [point]
    for link in chain.links:
        match link:
            case Multiply(left, right):
                values.append(values[left] + values[right])
            case Square(source, times):
                values.append(2**times * values[source])
            case Invert(source):
                values.append(-values[source])
            case Power(source, exponent):
                values.append(run_chain(clearing, hasher, clearing.powers[exponent], values[source]))
            case Frobenius(source, _) if values[source].is_zero():
                values.append(values[source])
            case Frobenius(source, key):
                endomorphism = clearing.maps[key]
                x, y = (level.frobenius(c, endomorphism.frobenius) for c in values[source].xy())
                factors = map(level.element, (endomorphism.x_factor, endomorphism.y_factor))
                values.append(hasher.group.curve(x * next(factors), y * next(factors)))
    return values[-1]


@pytest.mark.parametrize(
    "source",
    [
        *(f"toy_{family}" for family in ("bn", "bls12", "bls15", "kss16", "kss18", "sg20", "bw6", "mnt6_h2", "bw13")),
        pytest.param(TOY + "twist: none\n", id="unused twist"),
        *(
            pytest.param(cocks_pinch_spec(k, discriminant, r_bits=72 if k == 12 else 32), id=f"k={k}, D={discriminant}")
            for k, discriminant in ((2, 7), (3, 3), (4, 1), (5, 7), (6, 3), (8, 2), (10, 1), (12, 3))
        ),
    ],
)
def test_clearing_is_the_stated_multiple_of_the_projection(source):
    curve, hashing = curve_of(source), hashing_of(source)
    oracle, random = Oracle(curve), Random(1)
    for name in ("g1", "g2"):
        hasher, clearing = GroupHasher(oracle, hashing, name), getattr(hashing, name).clearing
        group = hasher.group
        point = group.random_point(random)
        image = run_chain(clearing, hasher, clearing.chain, point)
        assert getattr(oracle, f"in_{name}")(image)
        assert image == hasher.clear_cofactor(point)
        assert run_chain(clearing, hasher, clearing.chain, group.generator) == clearing.multiple * group.generator != 0
        if group.cofactor % curve.r:
            assert group.cofactor * image == clearing.multiple * (group.cofactor * point)
    assert hashing_of(source, hashing.resolved) == hashing


@pytest.mark.parametrize(
    ("name", "maps", "g1_cofactor", "g2_multiple"),
    [
        ("toy_bn", "swiftec swiftec", "1", None),
        ("toy_bls12", "swiftec swiftec", "x - 1", lambda x, p: (x * x - x - 1) + (x - 1) * p + 2 * p * p),
        ("toy_afg16", "koshelev koshelev", "x^4 + x", None),
        ("toy_sg18", "swiftec swiftec", "3*x^2 - 1", None),
        ("toy_bw13", "swiftec swiftec", "x^2 - x + 1", None),
        pytest.param("toy_gg22", "svdw svdw", "x^4 + 3*x^2 + 4", None, marks=pytest.mark.slow),
        ("toy_kss16", "svdw koshelev", "625 * (x - 2*phi + 1)", None),
        ("toy_mnt6", "koshelev koshelev", "1", lambda x, p: 2 * x * (p + 1)),
    ],
)
def test_defaults(name, maps, g1_cofactor, g2_multiple):
    curve, hashing = curve_of(name), hashing_of(name)
    assert f"{hashing.g1.map.name} {hashing.g2.map.name}" == maps
    assert hashing.g1.clearing.text == g1_cofactor
    if g2_multiple:
        assert hashing.g2.clearing.multiple == g2_multiple(curve.seed, curve.p) % curve.r


def test_the_searches_find_the_constants_of_rfc_9380():
    pinned = hashing_of("bls12_381")
    p = curve_of(BLS12_381).p
    a, b = pinned.g1.map.isogeny.a[0], pinned.g1.map.isogeny.b[0]
    block = f"hash:\n  g1: {{isogeny: {{degree: 11, a: {a}, b: {b}}}}}\n  g2: {{map: sswu}}\n"
    found = hashing_of(BLS12_381, block)
    assert found.g1.map == pinned.g1.map
    assert (found.g2.map.isogeny.degree, found.g2.map.isogeny.a, found.g2.map.z) == (3, (0, 240), (p - 2, p - 1))
    assert hashing_of(BLS12_381, "hash: {g1: {map: sswu}}").g1.map.isogeny.degree == 11
    assert hashing_of(BLS12_381, "hash: {g1: {map: svdw}}").g1.map.z == (p - 3,)
    assert hashing_of(BLS12_381, pinned.resolved) == pinned


@pytest.mark.parametrize(
    ("source", "block", "expected"),
    [
        (TOY, "", ("sha256", 128)),
        (TOY, "hash: {security: 192}", ("sha512", 192)),
        (TOY, "hash: {expand: sha512}", ("sha512", 128)),
        ("bn446", "", ("sha512", 256)),
        ("bn446", "hash: {expand: sha256}", ("sha256", 128)),
    ],
)
def test_expansion(source, block, expected):
    hashing = hashing_of(source, block)
    assert (hashing.expand, hashing.security) == expected


def test_the_manuals_example_and_rfc_9380s_integer_give_the_shipped_g2():
    shipped, curve = hashing_of("bls12_381").g2, curve_of(BLS12_381)
    manual = (Path(__file__).parents[2] / "docs/hashing.md").read_text()
    example = hashing_of(manual.partition("```yaml\n")[2].partition("```")[0]).g2
    h_eff = 3 * (curve.seed**2 - 1) * curve.g2.cofactor
    assert example == shipped
    assert (
        hashing_of(BLS12_381, f"hash: {{g2: {{cofactor: {h_eff}}}}}").g2.clearing.multiple == shipped.clearing.multiple
    )


def test_a_plain_integer_is_a_cofactor_multiple():
    curve = curve_of(TOY)
    hashing = hashing_of(TOY, f"hash: {{g1: {{cofactor: (x - 1)^2/3}}, g2: {{cofactor: {-5 * curve.g2.cofactor}}}}}")
    assert hashing.g1.clearing.multiple == curve.g1.cofactor
    assert hashing.g2.clearing.multiple == -5 * curve.g2.cofactor % curve.r


@pytest.mark.parametrize(
    ("block", "error", "message"),
    [
        ("{expand: sha256, security: 192}", InvalidCurve, "cannot give 192 bits"),
        ("{g1: {map: koshelev}}", InvalidCurve, "does not apply"),
        ("{g1: {map: swiftec, z: 3}}", SpecError, "has no constant Z"),
        ("{g1: {z: 3}}", SpecError, "'map' is missing"),
        ("{g1: {map: svdw, z: 0}}", InvalidCurve, "nonzero square"),
        ("{g1: {map: sswu, z: 4}}", InvalidCurve, "neither a square"),
        ("{g2: {map: svdw, z: [1, 2, 3]}}", InvalidCurve, "3 coefficients"),
        ("{g1: {map: svdw, isogeny: {degree: 3}}}", SpecError, "uses no isogeny"),
        ("{g1: {isogeny: {degree: 9}}}", InvalidCurve, "cannot be the isogeny's degree"),
        ("{g1: {isogeny: {degree: 7}}}", InvalidCurve, "no such isogeny"),
        ("{g1: {isogeny: {degree: 3, a: 1}}}", SpecError, "'b' is missing"),
        ("{g1: {isogeny: {degree: 3, a: 0, b: 1}}}", InvalidCurve, "may not be 0"),
        ("{g1: {isogeny: {degree: 13, a: 1, b: 1}}}", InvalidCurve, "no such isogeny"),
        ("{g1: {cofactor: (x - 1)/3}}", InvalidCurve, "Multiply it by 3,"),
        ("{g1: {cofactor: x/7}}", SpecError, "not whole"),
        ("{g1: {cofactor: psi}}", SpecError, "'psi' is unknown"),
        ("{g1: {cofactor: 0}}", InvalidCurve, "kills G1"),
        ("{g2: {cofactor: psi - x}}", InvalidCurve, "kills G2"),
        ("{g2: {cofactor: x - 1}}", InvalidCurve, "does not clear"),
        ("{g2: {cofactor: 2^100000}}", SpecError, "too large"),
    ],
)
def test_refusals_give_the_line(block, error, message):
    with pytest.raises(error, match=message) as caught:
        hashing_of(TOY, f"hash: {block}")
    assert caught.value.problems[0].place.line == 3
