"""Multiples and encodings that other people computed."""

import json
from itertools import product
from random import Random

import pytest

from pairsmith.reference.encodings import encode_integers
from pairsmith.reference.records import number
from support.published import cfrg_curve

SLOW = pytest.mark.slow
STATUS_OF = {"too_few": 1, "too_many": 1, "not_in_curve": 3, "not_in_G": 4}


def coefficients(coordinate):
    return [int(c, 16) for c in ([coordinate] if isinstance(coordinate, str) else coordinate.values())]


@pytest.mark.parametrize(
    ("file", "name"),
    [
        ("BN254_Snarks", "bn254"),
        pytest.param("BN254_Nogami", "bn254_w3", marks=SLOW),
        pytest.param("BLS12_377", "bls12_377", marks=SLOW),
        pytest.param("BW6_761", "bw6_761", marks=SLOW),
    ],
)
@pytest.mark.parametrize("group", ["g1", "g2"])
def test_scalar_multiples(third_party_vectors, compiled, file, name, group):
    c = compiled(name)
    vectors = json.loads((third_party_vectors / "scalar_mul" / f"{file}_{group.upper()}.json").read_text())["vectors"]
    assert vectors
    for _ in c.each_backend():
        for vector in vectors:
            point, multiple = (coefficients(vector[key]["x"]) + coefficients(vector[key]["y"]) for key in "PQ")
            given = encode_integers([*point, 1, *[0] * (len(point) // 2 - 1)], c.curve.p)
            scalar = encode_integers([int(vector["scalar"], 16) % c.curve.r], c.curve.r)
            assert c.shim.run(f"{group}_in_subgroup", given) == [number(True)]
            for operation in ("mul", "mul_vartime", "mul_on_curve"):
                assert c.shim.run(f"{group}_{operation}", given, scalar) == [encode_integers(multiple, c.curve.p)]


@pytest.mark.parametrize("group", ["g1", "g2"])
def test_deserialisation(third_party_vectors, compiled, group):
    c = compiled("bls12_381")
    cases = json.loads((third_party_vectors / "bls_signatures" / f"deserialization_{group.upper()}.json").read_text())
    assert cases
    for _ in c.each_backend():
        for label, case in cases.items():
            (data,) = map(bytes.fromhex, case["input"].values())
            status = getattr(c, f"{group}_decode")(c.new(), data, len(data))
            assert (status == 0) == case["output"], label
            assert all(status == expected for reason, expected in STATUS_OF.items() if reason in label), label


def test_encodings_agree_with_py_ecc(compiled):
    from py_ecc import optimized_bls12_381 as peer
    from py_ecc.bls.g2_primitives import G1_to_pubkey, G2_to_signature

    c, random = compiled("bls12_381"), Random(0)
    ours, theirs, scalar, out = c.new(), c.new(), c.new(), c.new(96)
    for group, generator, encode in (("g1", peer.G1, G1_to_pubkey), ("g2", peer.G2, G2_to_signature)):
        for n in (0, 1, c.curve.r - 1, *(random.randrange(c.curve.r) for _ in range(5))):
            expected = bytes(encode(peer.multiply(generator, n)))
            c.scalar_reduce(scalar, n.to_bytes(32, "big"), 32)
            getattr(c, f"{group}_mul_generator")(ours, scalar)
            getattr(c, f"{group}_encode")(out, ours)
            assert bytes(out)[: len(expected)] == expected
            assert getattr(c, f"{group}_decode")(theirs, expected, len(expected)) == 0
            assert getattr(c, f"{group}_equal")(ours, theirs)


@pytest.mark.parametrize("name", ["bls12_381", pytest.param("bls48_581", marks=SLOW)])
def test_the_cfrg_drafts_compressed_points(third_party_vectors, compiled, name):
    c, published = compiled(name), cfrg_curve(third_party_vectors, name)["compressed"]
    for group, (suffix, maker) in product(("g1", "g2"), (("", "generator"), ("_identity", "identity"))):
        expected = bytes.fromhex(published[group + suffix])
        point, out = c.new(), c.new(len(expected))
        getattr(c, f"{group}_{maker}")(point)
        getattr(c, f"{group}_encode")(out, point)
        assert bytes(out)[: len(expected)] == expected
