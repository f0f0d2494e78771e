"""Upstream SageMath, in place of the passagemath wheels, gives the same files and the same vectors."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import pairsmith

PYTHON = os.environ.get("PAIRSMITH_SAGE_PYTHON", "")
CURVES = ["bls12_381", "toy_bn", "toy_kss16", "toy_mnt6"]

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(not PYTHON, reason="PAIRSMITH_SAGE_PYTHON does not name the Python of an upstream SageMath"),
]


def run(python, cache, *arguments):
    environment = {
        **os.environ,
        "PATH": f"{Path(python).parent}{os.pathsep}{os.environ['PATH']}",
        "PYTHONPATH": str(Path(pairsmith.__file__).parent.parent),
        "PAIRSMITH_CACHE": str(cache),
    }
    done = subprocess.run([python, *arguments], env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr[-2000:]
    return done.stdout


def test_it_is_upstream(tmp_path):
    assert run(PYTHON, tmp_path, "-c", "from pairsmith.sagemath import sage; print(sage.__name__)") == "sage.all\n"


@pytest.mark.parametrize("curve", CURVES)
def test_the_same_bytes(tmp_path, curve):
    outputs = []
    for label, python in (("wheels", sys.executable), ("upstream", PYTHON)):
        run(python, tmp_path / label, "-m", "pairsmith", "generate", curve, "-o", tmp_path / label / "out")
        outputs.append({path.name: path.read_bytes() for path in (tmp_path / label / "out" / curve).iterdir()})
    assert [name for name in outputs[0] if outputs[0][name] != outputs[1][name]] == []


def test_the_library_agrees_with_upstream_as_the_reference(tmp_path):
    assert "passed" in run(
        PYTHON, tmp_path, "-m", "pairsmith", "test", "toy_bn", "--area", "pairings", "--area", "fields"
    )
