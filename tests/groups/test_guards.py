"""The harness notices a missing membership test, and multi-scalar multiplication takes a million points."""

import re
from dataclasses import replace
from random import Random

import pytest

from pairsmith.harness.run import run_harness
from pairsmith.harness.toolchain import Toolchain
from pairsmith.reference.encodings import byte_length, encode_integers
from pairsmith.reference.records import number

CURVE = "toy_bls12"


def test_a_membership_test_that_accepts_everything_fails(compiled):
    library, source = compiled(CURVE).library, f"{CURVE}.c"
    text, count = re.subn(
        r"static uint64_t g[12t]_in_subgroup\(.*\)\n\{", r"\g<0> return UINT64_MAX;", library.files[source]
    )
    assert count == 3
    gullible = replace(library, files=library.files | {source: text})
    failed = {
        result.name for result in run_harness(gullible, Toolchain(cflags=("-O0",)), ["points", "target"]).failures
    }
    assert failed >= {f"portable/{g}_{function}" for g in ("g1", "g2", "gt") for function in ("in_subgroup", "decode")}


@pytest.mark.parametrize(
    ("name", "group", "n"),
    [
        (CURVE, "g1", 1 << 20),
        (CURVE, "g2", 70_000),
        (CURVE, "g2", 5_000),
        pytest.param("bls12_381", "g1", 1 << 20, marks=pytest.mark.slow),
    ],
)
def test_a_sum_of_many_multiples(compiled, name, group, n):
    c, random = compiled(name), Random(n)
    reference, p, r, size = getattr(c.oracle, group), c.curve.p, c.curve.r, byte_length(c.curve.r)
    logarithms = [0, *(random.randrange(r) for _ in range(255))]
    pool = [
        b"".join(encode_integers(reference.field.coefficients(v), p) for v in log * reference.generator)
        for log in logarithms
    ]
    picks, scalars = random.randbytes(n), random.randbytes(n * size)
    total = sum(
        logarithms[pick] * int.from_bytes(scalars[i * size : (i + 1) * size], "big") for i, pick in enumerate(picks)
    )
    x, y = reference.coordinates(total % r * reference.generator)
    assert c.shim.run(f"{group}_msm_vartime", number(256), *pool, picks, scalars) == [
        number(0),
        encode_integers(x + y, p),
    ]
