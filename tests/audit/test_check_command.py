import json

import pytest
from click.testing import CliRunner

from pairsmith.cli import main
from pairsmith.curve.derive import derive_curve
from pairsmith.spec.load import spec_from_seed


def check(*arguments):
    return CliRunner().invoke(main, ["check", "--ecm-curves", "0", *arguments], catch_exceptions=False)


def test_json_of_a_valid_curve():
    result = check("bn254_ss", "--json", "--prove", "--require", "subgroup-secure", "--min-security", "96")
    report = json.loads(result.stdout)
    assert result.exit_code == 0
    assert (report["valid"], report["problems"], report["name"], report["k"]) == (True, [], "bn254_ss", 12)
    u = 2**62 + 2**59 + 2**55 + 2**15 + 2**10 - 1
    p = 36 * u**4 + 36 * u**3 + 24 * u**2 + 6 * u + 1
    assert [int(report[key], 16) for key in "prab"] == [p, p - 6 * u**2, 0, 5]
    assert report["subgroup_secure"] is report["primes_proved"] is True
    security = report["security"]
    assert security["bits"] == security["field_bits"] == pytest.approx(103, abs=5)
    assert security["curve_bits"] == pytest.approx(126, abs=0.5)
    assert (report["fitness"]["seed_weight"], report["fitness"]["spare_bits"]) == (6, 2)


def test_unmet_requirements_exit_with_1_and_leave_the_curve_valid():
    result = check("toy_bn", "--json", "--min-security", "128", "--require", "gt-strong")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["valid"], len(report["unmet"])) == (1, True, 2)
    assert "below 128" in result.stderr and "not gt-strong" in result.stderr


@pytest.mark.parametrize("name", ["toy_kss16", "toy_mnt6", "toy_bw13"])
def test_the_readable_report_has_every_section(name):
    result = check(name)
    assert result.exit_code == 0
    for text in (
        "is valid",
        "estimates",
        "Guillevic-Singh",
        "G2-strong",
        "GT-strong",
        "quadratic",
        "hash to G2",
        "Miller",
    ):
        assert text in result.stdout


def test_a_mistyped_seed_gets_the_intended_one_among_valid_suggestions():
    result = check("--family", "bls12", "--seed", "-0xd201000000020000", "--json")
    report = json.loads(result.stdout)
    assert (result.exit_code, report["valid"]) == (1, False)
    assert "1 (mod 3)" in report["problems"][0]
    seeds = [row["seed"] for row in report["suggestions"]]
    assert "-0xd201000000010000" in seeds
    assert {derive_curve(spec_from_seed("bls12", seed)).p.bit_length() for seed in seeds} == {381}


def test_every_problem_is_listed():
    result = check("--family", "bn", "--seed", "2^30 + 2")
    assert result.exit_code == 1
    assert result.stdout.count("is not prime") == 2 and "Valid seeds nearby" in result.stdout


@pytest.mark.parametrize("seed", ["0", "-1", "2"])
def test_tiny_seeds_end_in_a_report(seed):
    assert "valid" in check("--family", "bls12", "--seed", seed).stdout


def test_a_good_seed_with_a_wrong_coefficient_gets_no_suggestions(tmp_path):
    (tmp_path / "wrong.yaml").write_text("family: bls12\nseed: -0xd201000000010000\nb: 1\n")
    report = json.loads(check(str(tmp_path / "wrong.yaml"), "--json").stdout)
    assert (report["valid"], report["suggestions"]) == (False, [])


def test_an_unreadable_spec_exits_with_2():
    assert check("--family", "bn", "--seed", "2^^3").exit_code == 2


def test_generate_warns_of_a_weak_curve_on_standard_error_and_in_the_header(tmp_path):
    result = CliRunner().invoke(main, ["generate", "toy_bn", "-o", str(tmp_path)])
    assert result.exit_code == 0 and "curve is weak" in result.stderr
    assert "curve is weak" in (tmp_path / "toy_bn" / "toy_bn.h").read_text()


def test_a_cheaper_power_is_named_where_none_is_pinned(tmp_path):
    family = "{k: 12, D: 3, p: (x-1)^2*(x^4-x^2+1)/3 + x, r: x^4 - x^2 + 1, t: x + 1}"
    path, text = tmp_path / "mine.yaml", f"family: {family}\nseed: -0xd201000000010000\n"
    path.write_text(text)
    before = json.loads(check(str(path), "--json").stdout)["fitness"]
    path.write_text(text + f"pairing:\n  power: {before['cheaper_powers'][0]['power']}\n")
    after = json.loads(check(str(path), "--json").stdout)["fitness"]
    assert after["cheaper_powers"] == []
    costs = [fitness["operations"]["final_exponentiation"]["multiplications"] for fitness in (before, after)]
    assert costs[1] < costs[0]
