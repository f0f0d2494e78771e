"""The bls module: published vectors, py_ecc in both directions, and the forgeries that each scheme must stop."""

import json

import pytest
from py_ecc.bls import G2Basic, G2MessageAugmentation, G2ProofOfPossession

from pairsmith.harness.library import library_of
from pairsmith.harness.run import run_harness
from pairsmith.reference.signatures import key_gen
from pairsmith.spec.load import load_spec
from support.signatures import Refused, Signatures

PEERS = {"BASIC": G2Basic, "AUGMENTED": G2MessageAugmentation, "POP": G2ProofOfPossession}
BAD_LENGTH, BAD_KEY = "1", "7"


@pytest.fixture
def minpk(compiled):
    return Signatures(compiled("bls12_381"), "minpk")


@pytest.fixture(params=["minpk", "minsig"])
def bls(compiled, request):
    return Signatures(compiled("bls12_381"), request.param)


def unhex(value):
    if isinstance(value, dict):
        return {key: unhex(item) for key, item in value.items()}
    if isinstance(value, list):
        return [unhex(item) for item in value]
    return bytes.fromhex(value.removeprefix("0x")) if isinstance(value, str) else value


PUBLISHED = {
    "sign": lambda bls, i: bls.sign(int.from_bytes(i["privkey"]), i["message"], "POP"),
    "verify": lambda bls, i: bls.verify(i["pubkey"], i["message"], i["signature"], "POP"),
    "aggregate": lambda bls, i: bls.aggregate(i),
    "aggregate_verify": lambda bls, i: bls.aggregate_verify(i["pubkeys"], i["messages"], i["signature"], "POP"),
    "fast_aggregate_verify": lambda bls, i: bls.fast_aggregate_verify(i["pubkeys"], i["message"], i["signature"]),
    "batch_verify": lambda bls, i: bls.batch_verify(i["pubkeys"], i["messages"], i["signatures"]),
}


@pytest.mark.parametrize("file", PUBLISHED)
def test_published_vectors(minpk, third_party_vectors, file):
    cases = unhex(json.loads((third_party_vectors / f"bls_signatures/{file}.json").read_text()))
    assert cases
    for name, case in cases.items():
        try:
            result = PUBLISHED[file](minpk, case["input"])
        except Refused:
            result = None
        assert result == case["output"], name


@pytest.mark.parametrize("scheme", PEERS)
def test_py_ecc_both_ways(minpk, scheme):
    peer, ikm = PEERS[scheme], scheme.encode() * 11
    secret = minpk.keygen(ikm, b"info")
    key, signature = minpk.public_key(secret), minpk.sign(secret, b"ours", scheme)
    assert (secret, key) == (peer.KeyGen(ikm, b"info"), peer.SkToPk(secret))
    assert peer.Verify(key, b"ours", signature)
    assert minpk.verify(key, b"theirs", peer.Sign(secret, b"theirs"), scheme)
    assert not minpk.verify(key, b"theirs", signature, scheme)


def test_py_ecc_proves_possession_alike(minpk):
    proof = G2ProofOfPossession.PopProve(42)
    assert minpk.pop_prove(42) == proof
    assert minpk.pop_verify(minpk.public_key(42), proof)
    assert not minpk.pop_verify(minpk.public_key(43), proof)


def test_minsig_has_the_drafts_tags(compiled):
    tags = Signatures(compiled("bls12_381"), "minsig").tags
    assert tags["BASIC"] == b"BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_"
    assert tags["PROOF"] == b"BLS_POP_BLS12381G1_XMD:SHA-256_SSWU_RO_POP_"


def test_other_curves_have_tags_of_the_same_form():
    header = library_of(load_spec("toy_bls12").with_modules(["bls"])).files["toy_bls12_bls.h"]
    assert '_MINPK_TAG_POP "BLS_SIG_TOYBLS12G2_XMD:SHA-256_SWIFTEC_RO_POP_"' in header


@pytest.mark.parametrize("salt", [b"", b"salt", bytes(64), bytes(range(65))])
def test_salted_keys(minpk, salt):
    assert minpk.keygen(bytes(40), b"info", salt) == key_gen("sha256", minpk.c.curve.r, bytes(40), b"info", salt)


@pytest.mark.parametrize("count", [1, 7, 8, 15, 17])
@pytest.mark.parametrize("scheme", PEERS)
def test_aggregates(bls, scheme, count):
    secrets, messages = range(100, 100 + count), [b"m" * i for i in range(count)]
    keys = [bls.public_key(secret) for secret in secrets]
    signature = bls.aggregate([bls.sign(*signed, scheme) for signed in zip(secrets, messages, strict=True)])
    assert bls.aggregate_verify(keys, messages, signature, scheme)
    assert not bls.aggregate_verify(keys, [b"x", *messages[1:]], signature, scheme)
    assert not bls.aggregate_verify(keys, [*messages[:-1], b"x"], signature, scheme)


def test_only_the_basic_scheme_refuses_a_repeated_message(bls):
    keys, messages = [bls.public_key(secret) for secret in (1, 2, 3)], [b"same", b"samf", b"same"]
    for scheme in PEERS:
        signature = bls.aggregate([bls.sign(i + 1, message, scheme) for i, message in enumerate(messages)])
        assert bls.aggregate_verify(keys, messages, signature, scheme) == (scheme != "BASIC")


def test_a_batch_sees_errors_that_cancel(bls):
    keys, messages = [bls.public_key(secret) for secret in range(1, 11)], [b"m"] * 10
    signatures = [bls.sign(secret, b"m", "POP") for secret in range(1, 11)]
    assert bls.batch_verify(keys, messages, signatures)
    assert not bls.batch_verify(keys, messages, signatures, random=bytes(31))
    for i, j in ((0, 1), (1, 9)):
        swapped = list(signatures)
        swapped[i], swapped[j] = swapped[j], swapped[i]
        assert bls.fast_aggregate_verify(keys, b"m", bls.aggregate(swapped))
        assert not bls.batch_verify(keys, messages, swapped)


def test_a_point_of_small_order_added_in_g1_is_refused(bls):
    """The pairing ignores it, so only the check of the group can tell."""
    order_3, key, signature = b"\x80".ljust(48, b"\0"), bls.public_key(5), bls.sign(5, b"m", "POP")
    assert bls.batch_verify([key], [b"m"], [signature])
    if bls.keys == "g1":
        key = bls.aggregate_keys([key, order_3])
    else:
        signature = bls.aggregate([signature, order_3])
    assert not bls.verify(key, b"m", signature, "POP")
    assert not bls.aggregate_verify([key], [b"m"], signature, "POP")
    assert not bls.fast_aggregate_verify([key], b"m", signature)
    assert not bls.batch_verify([key], [b"m"], [signature])


def test_zero_keys_and_empty_lists_are_refused(bls):
    key, opposite, signature = bls.public_key(5), bls.public_key(bls.c.curve.r - 5), bls.sign(5, b"m", "POP")
    identity, no_signature = bls.aggregate_keys([key, opposite]), b"\xc0".ljust(len(signature), b"\0")
    for status, call, *arguments in (
        (BAD_KEY, bls.public_key, 0),
        (BAD_KEY, bls.pop_prove, 0),
        (BAD_KEY, bls.sign, 0, b"m", "BASIC"),
        (BAD_KEY, bls.aggregate_keys, [key, identity]),
        (BAD_LENGTH, bls.aggregate_keys, []),
        (BAD_LENGTH, bls.aggregate, []),
        (BAD_LENGTH, bls.keygen, bytes(31)),
    ):
        with pytest.raises(Refused, match=status):
            call(*arguments)
    assert not bls.pop_verify(identity, no_signature)
    assert not bls.fast_aggregate_verify([key, opposite], b"m", no_signature)
    assert not bls.fast_aggregate_verify([key, identity], b"m", signature)
    assert not bls.batch_verify([key, identity], [b"m", b"m"], [signature, no_signature])
    assert not bls.batch_verify([], [], [])


def test_the_module_matches_the_reference_on_another_curve():
    library = library_of(load_spec("toy_bls12").with_modules(["bls"]))
    assert {"toy_bls12_bls.c", "toy_bls12_bls.h"} <= set(library.files)
    assert not run_harness(library, areas=["signatures"]).failures
