import json
from dataclasses import replace

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from pairsmith.cli import main
from pairsmith.curve.supersingular import curve_order, derive_supersingular
from pairsmith.curve.supersingular_model import code_of, trits_of
from pairsmith.errors import InvalidCurve, SpecError
from pairsmith.harness.library import library_of
from pairsmith.harness.run import run_harness
from pairsmith.harness.toolchain import Toolchain
from pairsmith.reference.choice import oracle_for
from pairsmith.sagemath import sage
from pairsmith.spec.load import load_spec, parse_spec
from support.passing import assert_passes

TOY = "toy_supersingular3"


def spec(degree, b, more=""):
    return parse_spec(f"family: supersingular3\ndegree: {degree}\nb: {b}\n{more}")


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.mark.parametrize("degree", [5, 7, 11, 13])
@pytest.mark.parametrize("b", [1, -1])
def test_the_order_is_the_one_that_sage_counts(degree, b):
    assert curve_order(degree, b) == sage.EllipticCurve(sage.GF((3, degree), "z"), [-1, b]).order()


# The sizes are those of the MNT paper's Table 1, corrected where it is one short. The moduli may never change.
@pytest.mark.parametrize(
    ("degree", "r_bits", "cofactor", "modulus"),
    [
        (97, 151, 7, "z^97 - z^16 + 1"),
        (163, 259, 1, "z^163 - z^59 + 1"),
        (193, 306, 1, "z^193 - z^64 + 1"),
        (239, 379, 1, "z^239 - z^5 + 1"),
        pytest.param(353, 560, 1, "z^353 - z^142 + 1", marks=pytest.mark.slow),
    ],
)
def test_the_papers_curves(degree, r_bits, cofactor, modulus):
    curve = derive_supersingular(load_spec(f"ss3_{degree}")).curve
    assert (curve.r.bit_length(), curve.g1.cofactor, curve.modulus_text) == (r_bits, cofactor, modulus)
    assert curve.g1 == curve.g2


# These have both signs of b, sparse and dense cube roots, moduli of three and four terms, and one to three words.
@pytest.mark.parametrize(
    ("degree", "b", "more"),
    [
        (31, 1, "with: [bls]"),
        (11, -1, ""),
        *(
            pytest.param(*case, "", marks=pytest.mark.slow)
            for case in ((5, 1), (7, -1), (25, 1), (73, 1), (79, -1), (149, 1))
        ),
    ],
)
def test_the_library_agrees_with_sage(degree, b, more):
    assert_passes(library_of(spec(degree, b, more)), Toolchain(cflags=("-O1",)))


def test_the_harness_notices_the_inverse_pairing():
    library = library_of(spec(11, -1))
    name, line = f"{library.name}.c", "fp_mul(&ys, p->y, qy);"
    files = {**library.files, name: library.files[name].replace(line, f"{line} fp_neg(&ys, &ys);")}
    report = run_harness(replace(library, files=files), Toolchain(cflags=("-O0",)), areas=["pairings"])
    assert "portable/pairing" in [result.name for result in report.failures]


def test_the_references_tower_and_distortion_map_are_the_documented_ones():
    curve = derive_supersingular(load_spec(TOY)).curve
    oracle = oracle_for(curve)
    z, v, w = (oracle.gt.element(codes) for codes in ([3], [0, 1], [0, 0, 0, 1]))
    assert z**curve.degree + sum(sign * z**i for i, sign in curve.modulus) == 0
    assert (v**3 - v, w * w) == (curve.b, -1)
    assert oracle.gt.coefficients(z * z * v - w) == (0, 9, 0, curve.p - 1, 0, 0)
    units = [[int(i == j) for j in range(6)] for i in range(6)]
    assert tuple(oracle.gt.coefficients(oracle.gt.element(u) ** curve.p) for u in units) == curve.tower.frobenius
    point = oracle.g1.generator
    assert oracle.pairing(point, 5 * point) == oracle.pairing(5 * point, point) == oracle.gt_generator**5 != 1


@given(st.lists(st.sampled_from([-1, 0, 1]), min_size=7, max_size=7))
def test_codes_are_balanced_ternary(trits):
    code = code_of(trits, 7)
    assert code == sum(trit * 3**i for i, trit in enumerate(trits)) % 3**7
    assert trits_of(code, 7) == trits


def test_the_multiplications_that_stand_for_division_are_exact():
    assert all(value * 69043 >> 24 == value // 243 for value in range(243 * 256))
    assert all(value * 171 >> 9 == value // 3 for value in range(246))


def test_the_resolved_spec_gives_the_same_blueprint_and_generators_can_be_pinned():
    blueprint = derive_supersingular(load_spec(TOY))
    assert derive_supersingular(parse_spec(blueprint.resolved_spec)) == blueprint
    (x,), (y,) = blueprint.curve.g1.generator
    pinned = derive_supersingular(spec(31, 1, f"generators: {{g2: {{x: {x}, y: {-y}}}}}")).curve
    assert (pinned.g1.generator, pinned.g2.generator) == (((x,), (y,)), ((x,), (3**31 - y,)))


@pytest.mark.parametrize(
    ("degree", "b", "more", "message"),
    [
        (96, 1, "", "97 with b = 1"),
        (101, 1, "", "large prime"),
        (97, 2, "", "neither 1 nor -1"),
        (31, 1, "generators: {g1: {x: 0, y: 0}}", "not on the curve"),
        (31, 1, "generators: {g1: {x: 0, y: 1}}", "order r"),
        (31, 1, "generators: {g1: {x: 3^31, y: 1}}", "out of range"),
    ],
)
def test_mistakes_are_explained(degree, b, more, message):
    with pytest.raises(InvalidCurve, match=message):
        derive_supersingular(spec(degree, b, more))


def test_a_field_past_the_limit_is_refused():
    with pytest.raises(SpecError, match="2,048 bits"):
        derive_supersingular(spec(1297, 1))


def test_check_generate_and_the_header_say_that_it_is_for_study(tmp_path):
    assert "study only" in run("check", TOY).stdout
    assert "study only" in run("generate", TOY, "-o", tmp_path).stderr
    assert "study only" in (tmp_path / TOY / f"{TOY}.h").read_text()
    result = run("check", "ss3_97", "--json", "--prove", "--min-security", 1, "--ecm-curves", 0)
    report = json.loads(result.stdout)
    assert (result.exit_code, report["valid"], report["security"]["bits"]) == (1, True, 0)
    assert (report["p"], int(report["q"], 16), int(report["order"], 16)) == ("0x3", 3**97, 3**97 + 3**49 + 1)


def test_export_and_compare():
    assert json.loads(run("export", TOY, "--no-vectors").stdout)["degree"] == 31
    (record,) = json.loads(run("compare", TOY, "--json", "--rounds", 1).stdout)
    assert record["security_bits"] == 0 and record["microseconds"]["pairing"] > 0
