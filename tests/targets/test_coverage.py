"""The comparison with Sage reaches at least 90% of the lines of the generated C. `make coverage` prints the figures."""

import json

import pytest

from pairsmith.harness.replay import build_replay, run_replay
from pairsmith.harness.toolchain import Toolchain, run_tool
from support.targets import assert_passed, library, needs


@pytest.mark.slow
@pytest.mark.parametrize("curve", ["bls12_381", "toy_mnt6"])
def test_line_coverage_of_the_generated_c(tmp_path, monkeypatch, curve):
    needs("llvm-profdata", "llvm-cov")
    subject = library(curve, "bls")
    toolchain = Toolchain(
        cc=("clang",), cflags=("-O1", "-fprofile-instr-generate", "-fcoverage-mapping", "-fcoverage-compilation-dir=.")
    )
    monkeypatch.setenv("LLVM_PROFILE_FILE", str(tmp_path / "raw"))
    assert_passed(run_replay(subject, toolchain))
    program = build_replay(subject, toolchain)
    run_tool(["llvm-profdata", "merge", "raw", "-o", "profile"], tmp_path)
    summary = run_tool(
        ["llvm-cov", "export", "--summary-only", program, f"--instr-profile={tmp_path}/profile"], program.parent
    )
    files = {
        file["filename"].rpartition("/")[2]: file["summary"]["lines"]
        for file in json.loads(summary)["data"][0]["files"]
    }
    for name in (name for name in subject.files if name.endswith(".c")):
        print(f"{name}: {files[name]['percent']:.1f}% of {files[name]['count']} lines")
        assert files[name]["percent"] >= 90
