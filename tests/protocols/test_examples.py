"""Each example succeeds, and refuses altered input, on a curve of each kind of twist."""

import json
import re

import pytest
from click.testing import CliRunner

from pairsmith.cli import main
from pairsmith.harness.protocols import PROTOCOLS, build_protocol, run_protocol

CURVES = {
    "sextic M": "bls12_381",
    "sextic D": "bn254",
    "quartic": "toy_fm20",
    "cubic": "toy_bls21",
    "quadratic": "toy_mnt6",
    "none": "toy_bw13",
    "supersingular": "toy_supersingular3",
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


def test_compare_protocols_in_characteristic_3():
    arguments = ["compare", "--protocols", "--rounds", "1", "--json", "toy_supersingular3", "toy_mnt6"]
    supersingular, _ = json.loads(CliRunner().invoke(main, arguments).stdout)
    assert list(supersingular["protocols"]) == list(PROTOCOLS)
    sizes = supersingular["protocols"]["bls_signature"]["bytes"]
    assert sizes["minpk signature"] == sizes["minsig signature"] == 7


def test_compare_protocols(tmp_path):
    arguments = ["compare", "--protocols", "--rounds", "1", "bls12_381", "bn254"]
    first, second = json.loads(CliRunner().invoke(main, [*arguments, "--json"]).stdout)
    assert (first["name"], list(first["protocols"])) == ("bls12_381", list(PROTOCOLS))
    assert first["protocols"]["bls_signature"]["bytes"]["minpk signature"] == 96
    assert second["protocols"]["boneh_franklin"]["bytes"]["ciphertext of 32 bytes"] == 33 + 64
    assert set(second["protocols"]["blind_signature"]["microseconds"]) == {"blind", "sign", "unblind", "verify"}
    table = CliRunner().invoke(main, [*arguments, "--plot", str(tmp_path / "protocols.svg")]).stdout
    assert re.search(r"bls_signature +minsig signature +48 +33\n", table)
    assert "chen_kudla" in (tmp_path / "protocols.svg").read_text()
