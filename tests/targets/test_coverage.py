"""The tests reach at least 90% of the lines of the generated C. `make coverage` prints the figures."""

import json
import sys
from pathlib import Path

import pytest

from pairsmith.harness.build import build_shim
from pairsmith.harness.protocols import build_signatures
from pairsmith.harness.run import run_harness
from pairsmith.harness.toolchain import Toolchain, run_tool
from support.targets import assert_passed, library, needs

pytestmark = pytest.mark.slow


@pytest.fixture
def assert_covered(tmp_path, monkeypatch):
    """Makes the default toolchain count lines, in this process and its children."""
    needs("llvm-profdata", "llvm-cov")
    monkeypatch.setenv("CC", "clang")
    monkeypatch.setenv("CFLAGS", "-O1 -fprofile-instr-generate -fcoverage-mapping -fcoverage-compilation-dir=.")
    monkeypatch.setenv("LLVM_PROFILE_FILE", str(tmp_path / "%m.raw"))

    def check(binary, source):
        run_tool(["llvm-profdata", "merge", *tmp_path.glob("*.raw"), "-o", tmp_path / "profile"])
        summary = run_tool(
            ["llvm-cov", "export", "--summary-only", binary, f"--instr-profile={tmp_path}/profile"], binary.parent
        )
        files = json.loads(summary)["data"][0]["files"]
        (lines,) = (file["summary"]["lines"] for file in files if Path(file["filename"]).name == source)
        print(f"{source}: {lines['percent']:.1f}% of {lines['count']} lines")
        assert lines["percent"] >= 90

    return check


@pytest.mark.parametrize("curve", ["bls12_381", "toy_mnt6"])
def test_the_comparison_with_sage_covers_the_library(assert_covered, curve):
    assert_passed(run_harness(library(curve)))
    assert_covered(build_shim(library(curve), Toolchain()), f"{curve}.c")


def test_the_tests_of_signatures_cover_their_module(assert_covered):
    tests = Path(__file__).parent.parent / "protocols" / "test_signatures.py"
    run_tool([sys.executable, "-m", "pytest", tests, "-k", "not another_curve"])
    assert_covered(build_signatures(library("bls12_381"), Toolchain()), "bls12_381_bls.c")
