"""The compiled pairing against third parties. Bilinearity cannot tell a pairing from its powers; these can."""

import pytest

from pairsmith.reference.encodings import encode_element, encode_integers
from support.published import cfrg_curve, cfrg_pairing, py_ecc_pairing


def pairings(curve, g1, g2):
    """The distinct results of the backends, for affine points given as lists of coefficients."""
    points = [encode_integers([*point, 1, *[0] * (len(point) // 2 - 1)], curve.curve.p) for point in (g1, g2)]
    return {curve.shim.run("pairing", *points)[0] for _ in curve.each_backend()}


@pytest.mark.parametrize("name", ["bls12_381", "bn254"])
def test_py_ecc(compiled, name):
    curve = compiled(name)
    g1, g2, value = py_ecc_pairing(curve.curve, 0xC0FFEE, 2**200 + 1)
    assert pairings(curve, g1, g2) == {encode_integers(value, curve.curve.p)}


@pytest.mark.parametrize("name", ["bls12_381", "bn462", pytest.param("bls48_581", marks=pytest.mark.slow)])
def test_cfrg_draft(third_party_vectors, compiled, name):
    curve, draft = compiled(name), cfrg_curve(third_party_vectors, name)
    g1 = [int(draft["g1"][axis], 16) for axis in "xy"]
    g2 = [int(c, 16) for axis in "xy" for c in draft["g2"][axis]]
    assert (g1, g2) == tuple([*x, *y] for x, y in (curve.curve.g1.generator, curve.curve.g2.generator))
    assert pairings(curve, g1, g2) == {encode_element(cfrg_pairing(third_party_vectors, curve.oracle), curve.oracle.gt)}
