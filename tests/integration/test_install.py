"""An installed pairsmith does all that a checkout does."""

import os
import subprocess
import sys

import pytest

from pairsmith.resources import RUNTIME

CHECKOUT = RUNTIME.parent
UV = (sys.executable, "-m", "uv", "--quiet")


@pytest.mark.slow
@pytest.mark.parametrize("source", ["wheel", "git"])
def test_installed_outside_the_checkout(tmp_path, source):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["PAIRSMITH_CACHE"] = str(tmp_path / "cache")

    def run(*command):
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    if source == "wheel":
        run(*UV, "build", "--wheel", "--out-dir", "dist", CHECKOUT)
        (package,) = (tmp_path / "dist").glob("*.whl")
    elif (CHECKOUT / ".git").exists():
        package = f"git+{CHECKOUT.as_uri()}"
    else:
        pytest.skip("this copy is not a git repository")
    run(*UV, "venv", "--python", sys.executable, "venv")
    run(*UV, "pip", "install", "--python", "venv", "--constraints", CHECKOUT / "constraints.txt", package)

    run("venv/bin/pairsmith", "generate", "bls24_509")
    assert "bls24_509_pairing(" in (tmp_path / "out" / "bls24_509" / "bls24_509.h").read_text()
    assert run("venv/bin/pairsmith", "test", "bn254").startswith("bn254: passed")
