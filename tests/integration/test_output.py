"""The generated files as a user builds them."""

import subprocess

import pytest

from pairsmith.emit.folder import stale_files
from pairsmith.harness.library import library_of
from pairsmith.harness.toolchain import STRICT_WARNINGS, run_tool
from pairsmith.resources import RUNTIME
from pairsmith.spec.load import load_spec

SAMPLE = "bls12_381"


@pytest.mark.parametrize(("compiler", "portable"), [("clang", False), ("gcc", False), ("gcc", True)])
def test_the_example_builds_without_a_warning_and_runs(tmp_path, compiler, portable):
    name = "toy_bls12" if portable else SAMPLE
    library_of(load_spec(name)).write(tmp_path)
    sources = [
        RUNTIME / "examples" / "pairing.c",
        f"{name}.c",
        f"-D{name.upper()}_PORTABLE" if portable else f"{name}_asm.S",
    ]
    curve = [f"-DCURVE={name}", f'-DCURVE_HEADER="{name}.h"', "-I."]
    run_tool([compiler, "-O2", *STRICT_WARNINGS, *curve, *sources, "-o", "example"], tmp_path)
    output = subprocess.run([tmp_path / "example"], capture_output=True, text=True, check=True).stdout
    assert " holds, " in output
    assert "portable" in output or not portable


def test_the_committed_sample_is_current():
    stale = stale_files(RUNTIME.parent / "out" / SAMPLE, library_of(load_spec(SAMPLE)).files)
    assert not stale, "run `make sample`"
