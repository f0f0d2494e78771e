import json
import re
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from pairsmith.cli import main
from pairsmith.harness.library import library_of
from pairsmith.resources import RUNTIME
from pairsmith.spec.load import load_spec
from pairsmith.spec.shipped import curve_names

CURVE = "toy_bls12"
INVALID = "family: bls12\nseed: 5\n"
# The rows of Table 17 in "A short-list of pairing-friendly curves resistant to the Special TNFS algorithm at the
# 192-bit security level".
TABLE_17 = {
    *(f"{name}{suffix}" for name in ("g1_mul", "g2_mul", "gt_pow") for suffix in ("", "_vartime")),
    *("g1_hash", "g2_hash", "g1_in_subgroup", "g2_in_subgroup", "gt_in_subgroup"),
    *("miller_loop", "final_exp", "pairing"),
}


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(command_line):
    return CliRunner().invoke(main, command_line, catch_exceptions=False)


@pytest.mark.parametrize("argument", ["--help", "list"])
def test_help_and_list_do_not_import_sage(argument):
    command = [sys.executable, "-X", "importtime", "-m", "pairsmith", argument]
    done = subprocess.run(command, cwd=RUNTIME.parent / "generator", capture_output=True, text=True, check=True)
    assert "click" in done.stderr
    assert "passagemath" not in done.stderr and " sage." not in done.stderr


def test_list_names_every_shipped_curve():
    listed = json.loads(run("list --json").stdout)
    assert [curve["name"] for curve in listed] == list(curve_names())
    assert next(curve for curve in listed if curve["name"] == "bls12_381")["seed"] == "-0xd201000000010000"


def test_check_fails_until_generate_has_run_and_after_an_edit(tmp_path):
    assert run(f"generate {CURVE} --check").exit_code == 1
    assert not (tmp_path / "out").exists()
    assert run(f"generate {CURVE}").stdout == f"out/{CURVE}\n"
    folder = tmp_path / "out" / CURVE
    names = {f"{CURVE}{suffix}" for suffix in (".h", ".c", "_asm.S", ".yaml")} | {"CMakeLists.txt"}
    assert {path.name for path in folder.iterdir()} == names
    assert run(f"generate out/{CURVE}/{CURVE}.yaml --check").exit_code == 0

    with (folder / f"{CURVE}.h").open("a") as header:
        header.write("\n")
    result = run(f"generate {CURVE} --check")
    assert (result.exit_code, result.stdout) == (1, f"stale: out/{CURVE}/{CURVE}.h\n")


def test_a_family_and_a_seed_stand_in_for_a_spec():
    assert run("generate --family BN --seed '-2^5 - 9' -o lib").stdout == "lib/bn_27\n"


def test_one_invalid_curve_stops_generate_before_it_writes(tmp_path):
    (tmp_path / "bad.yaml").write_text(INVALID)
    result = run(f"generate {CURVE} bad.yaml")
    assert (result.exit_code, result.stdout) == (1, "")
    assert result.stderr.startswith("bad.yaml:2: seed")
    assert not (tmp_path / "out").exists()


def test_junit_has_the_passes_and_the_invalid_curve(tmp_path):
    (tmp_path / "bad.yaml").write_text(INVALID)
    result = run(f"test bad.yaml {CURVE} --junit reports/junit.xml")
    assert result.exit_code == 1
    assert "bad: FAILED" in result.stdout and f"{CURVE}: passed" in result.stdout
    bad, good = ElementTree.parse(tmp_path / "reports" / "junit.xml").getroot()
    assert (bad.get("failures"), good.get("failures")) == ("1", "0")
    assert {"portable/fp12_mul", "portable/pairing"} <= {case.get("name") for case in good}


def test_bench_has_every_row_of_table_17():
    (result,) = json.loads(run(f"bench {CURVE} --json --rounds 1 --backend portable").stdout)
    assert result["name"] == CURVE
    assert set(result["microseconds"]["portable"]) >= TABLE_17


def test_bench_times_every_function_of_the_bls_module():
    command = f"bench {CURVE} --with bls --json --rounds 1 --backend portable --operation 'bls_*'"
    (result,) = json.loads(run(command).stdout)
    header = library_of(load_spec(CURVE).with_modules(["bls"])).files[f"{CURVE}_bls.h"]
    timed = {name.removesuffix("_8") for name in result["microseconds"]["portable"]}
    assert timed == set(re.findall(rf"{CURVE}_(bls_\w+)\(", header))


def test_bench_prints_the_chosen_operations():
    lines = run(f"bench {CURVE} --rounds 1 --operation 'final*' --operation pairing").stdout.splitlines()
    assert [line.split()[0] for line in lines] == [CURVE, "pairing", "final_exp"]


def test_export_has_constants_and_vectors(compiled):
    exported, curve = json.loads(run(f"export {CURVE}").stdout), compiled(CURVE)
    assert (exported["k"], int(exported["p"], 16)) == (12, curve.curve.p)
    x, y = (int(exported["g1"]["generator"][axis][0], 16) for axis in "xy")
    assert (y * y - x**3 - int(exported["b"], 16)) % curve.curve.p == 0
    case = next(case for case in exported["vectors"]["pairings"] if case["label"] == "generators")
    (value,) = curve.shim.run(case["operation"], *map(bytes.fromhex, case["inputs"]))
    assert [value.hex()] == case["outputs"]
    assert value == b"".join(int(c, 16).to_bytes(len(value) // 12, "big") for c in exported["gt_generator"])


@pytest.mark.parametrize(
    ("command_line", "message"),
    [
        ("genrate", "No such command"),
        ("generate", "Give a spec file"),
        ("generate missing.yaml", "neither a spec file nor a shipped curve"),
        ("generate .", "neither a spec file nor a shipped curve"),
        ("generate --family bn", "go together"),
        (f"generate {CURVE} --name other", "--name goes with"),
        ("generate --family bn --seed 2^^3", "--seed"),
        ("generate --family bn --seed -41 --name ../up", "cannot be a curve's name"),
        (f"generate {CURVE} --family bn --seed -41 --name {CURVE}", "two different specs"),
        (f"generate {CURVE} --with nothing", "--with"),
        (f"generate {CURVE} -o file", "is a file"),
        (f"generate {CURVE} -o file/below", "cannot write"),
        (f"test {CURVE} --area nothing", "no area is called"),
        (f"test {CURVE} --backend portable --backend nothing", "nothing"),
        (f"test {CURVE} --area fields --junit file/junit.xml", "file"),
        (f"bench {CURVE} --operation nothing", "no operation matches"),
        (f"export {CURVE} toy_bn", "takes one curve"),
    ],
)
def test_mistakes_get_a_message_and_status_2(tmp_path, command_line, message):
    (tmp_path / "file").touch()
    result = run(command_line)
    assert result.exit_code == 2
    assert message in result.stderr
