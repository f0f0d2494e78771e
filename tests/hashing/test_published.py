"""Generated hashing against published vectors and py_ecc."""

import hashlib
import json

import pytest
from py_ecc.bls import hash_to_curve
from py_ecc.optimized_bls12_381 import normalize

from pairsmith.reference.records import number
from pairsmith.resources import SPECS
from support.published import check_expansion

OK = number(0)


def encoded(library, integers):
    return b"".join(value.to_bytes((library.curve.p.bit_length() + 7) // 8, "big") for value in integers)


def point(library, coordinates):
    return encoded(library, [int(c, 16) for axis in "xy" for c in coordinates[axis].split(",")])


def check_suite(library, name, suite):
    operation = ("g1" if "G1" in name else "g2") + ("_hash" if "_RO" in name else "_hash_nonuniform")
    assert suite["vectors"]
    for _ in library.each_backend():
        for case in suite["vectors"]:
            outputs = library.shim.run(operation, case["msg"].encode(), suite["dst"].encode())
            assert list(outputs) == [OK, point(library, case["P"])]


@pytest.mark.parametrize("kind", ["RO", "NU"])
@pytest.mark.parametrize("group", ["G1", "G2"])
def test_rfc_9380_suites(compiled, third_party_vectors, group, kind):
    path = third_party_vectors / f"rfc9380/BLS12381{group}_XMD_SHA-256_SSWU_{kind}.json"
    check_suite(compiled("bls12_381"), path.name, json.loads(path.read_text()))


@pytest.mark.parametrize("file", ["SHA256_38", "SHA256_256"])
def test_rfc_9380_expansion(compiled, third_party_vectors, file):
    check_expansion(compiled("bls12_381"), third_party_vectors, file)


def test_bn254_matches_gnark_crypto(compiled, third_party_vectors):
    suites = json.loads((third_party_vectors / "bn254_hash_to_curve/svdw.json").read_text())
    assert len(suites) == 4
    for name, suite in suites.items():
        check_suite(compiled("bn254"), name, suite)


def test_svdw_on_bls12_381(compiled, third_party_vectors):
    curve = (SPECS / "curves/bls12_381.yaml").read_text().partition("hash:")[0]
    block = "hash: {g1: {map: svdw, z: -3, cofactor: 1 - x}, g2: {map: svdw, z: u}}\n"
    library = compiled(f"name: bls12_381_svdw\n{curve}{block}")
    for group in ("G1", "G2"):
        path = third_party_vectors / f"svdw_draft07/BLS12381{group}_XMD_SHA-256_SVDW_RO.json"
        check_suite(library, path.name, json.loads(path.read_text()))


def test_ethereum_hash_to_g2(compiled, third_party_vectors):
    cases = json.loads((third_party_vectors / "bls_signatures/hash_to_G2.json").read_text()).values()
    vectors = [{"msg": case["input"]["msg"], "P": case["output"]} for case in cases]
    suite = {"dst": "QUUX-V01-CS02-with-BLS12381G2_XMD:SHA-256_SSWU_RO_", "vectors": vectors}
    check_suite(compiled("bls12_381"), "G2_RO", suite)


@pytest.mark.parametrize(("file", "operation"), [("map_fp_to_G1", "g1_map"), ("map_fp2_to_G2", "g2_map")])
def test_eip_2537_maps(compiled, third_party_vectors, file, operation):
    library = compiled("bls12_381")

    def pieces(text):
        """Without the 16 bytes that pad each coefficient. Padding that is not zero stays, and so is refused."""
        data = bytes.fromhex(text)
        return [data[i : i + 64].removeprefix(bytes(16)) for i in range(0, len(data), 64)]

    for case in json.loads((third_party_vectors / f"eip2537/{file}_bls.json").read_text()):
        outputs = library.shim.run(operation, b"".join(reversed(pieces(case["Input"]))))
        assert list(outputs) == [OK, b"".join(pieces(case["Expected"]))], case["Name"]
    for case in json.loads((third_party_vectors / f"eip2537/fail-{file}_bls.json").read_text()):
        status = 2 if "invalid_fq" in case["Name"] else 1
        assert list(library.shim.run(operation, b"".join(reversed(pieces(case["Input"]))))) == [number(status)]


@pytest.mark.parametrize(("message", "tag"), [(b"", b"T"), (bytes(range(200)), b"long tag " * 28)])
def test_py_ecc_hashes_alike(compiled, message, tag):
    library = compiled("bls12_381")
    x, y = normalize(hash_to_curve.hash_to_G1(message, tag, hashlib.sha256))
    assert list(library.shim.run("g1_hash", message, tag)) == [OK, encoded(library, [int(x), int(y)])]
    x, y = normalize(hash_to_curve.hash_to_G2(message, tag, hashlib.sha256))
    assert list(library.shim.run("g2_hash", message, tag)) == [OK, encoded(library, [*x.coeffs, *y.coeffs])]
