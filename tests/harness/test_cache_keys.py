import os
import subprocess
import sys

from pairsmith.harness.library import _blueprint_key
from pairsmith.spec.load import load_spec, parse_spec


def test_another_process_finds_the_same_blueprint():
    script = (
        "from pairsmith.harness.library import _blueprint_key; from pairsmith.spec.load import load_spec;"
        "print(_blueprint_key(load_spec('bn254')))"
    )
    for seed in ("1", "2"):
        environment = {**os.environ, "PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)}
        key = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
        assert key.strip() == _blueprint_key(load_spec("bn254"))


def test_specs_that_differ_share_no_blueprint():
    endings = ("seed: 1", "seed: 2", "seed: 1\nb: 2", "seed: 1\nname: other", "seed: 1\nwith: [bls]")
    assert len({_blueprint_key(parse_spec(f"family: bn\n{ending}\n")) for ending in endings}) == len(endings)
