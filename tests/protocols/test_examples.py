"""Each example succeeds, and refuses altered input, on a curve of each kind of twist."""

import pytest

from pairsmith.harness.protocols import PROTOCOLS, build_protocol, run_protocol

CURVES = {
    "sextic M": "bls12_381",
    "sextic D": "bn254",
    "quartic": "toy_fm20",
    "cubic": "toy_bls21",
    "quadratic": "toy_mnt6",
    "none": "toy_bw13",
}
REFUSALS = {
    "bls_signature": 4,
    "boneh_franklin": 4,
    "chen_kudla": 3,
    "blind_signature": 2,
    "x_only_signature": 3,
    "x_only_encryption": 4,
}


@pytest.mark.parametrize("protocol", PROTOCOLS)
@pytest.mark.parametrize("source", CURVES.values(), ids=CURVES)
def test_success_and_refusals(compiled, source, protocol):
    library = compiled(source)
    report = run_protocol(build_protocol(library.library, protocol))
    has_small_subgroups = protocol == "blind_signature" and library.curve.g1.cofactor > 1
    assert len(report.refused) == REFUSALS[protocol] + has_small_subgroups
    assert ("a request outside G1" in report.refused) == has_small_subgroups
    assert report.microseconds
    assert report.bytes
