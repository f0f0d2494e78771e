"""The harness notices faults that are planted in a library."""

import re
from dataclasses import replace

import pytest

from pairsmith.emit.library import render_library
from pairsmith.harness.run import run_harness
from pairsmith.harness.toolchain import Toolchain, ToolMissing
from pairsmith.harness.vectors import read_cases, vector_files

CURVE = "toy_bls12"
NO_ARITHMETIC = "backend|status_text|wipe|g._(identity|generator|one|msm_scratch_bytes)"
INSIDE_OTHER_OPERATIONS = {"scalar_encode", "g1_from_affine", "g2_from_affine", "g2_prepare"}


def failures(library, files, area):
    report = run_harness(replace(library, files=files), Toolchain(cflags=("-O0",)), [area])
    return {result.name: result.failure for result in report.failures}


def with_statement(library, function, statement):
    """The files with a statement put first in a function; {0}, {1}, ... stand for its parameters."""
    name = f"{library.name}.c"
    head = re.search(rf"^\w[^\n;]*\b{function}\(([^)]*)\)\s*\{{", library.files[name], re.MULTILINE)
    parameters = [re.findall(r"[a-z_]\w*", parameter)[-1] for parameter in head[1].split(",")]
    return library.files | {name: library.files[name].replace(head[0], head[0] + statement.format(*parameters))}


def test_one_corrupted_frobenius_constant_fails_on_every_backend(compiled):
    honest = compiled(CURVE)
    blueprint, tower = honest.library.blueprint, honest.curve.tower
    *others, last = tower.frobenius
    corrupted = replace(tower, frobenius=(*others, tuple(c and c % (tower.p - 1) + 1 for c in last)))
    files = render_library(replace(blueprint, curve=replace(blueprint.curve, tower=corrupted)))
    for area, operation in (("fields", "fp12_frobenius1"), ("pairings", "pairing")):
        failed = failures(honest.library, files, area)
        assert {f"{backend}/{operation}" for backend in honest.shim.backends()} <= set(failed)


def test_a_fault_in_place_is_named_and_a_crash_is_a_failure(compiled):
    library = compiled(CURVE).library
    files = with_statement(library, f"{CURVE}_pairing_check", "if (!{2}) __builtin_trap();")
    assert failures(library, files, "pairings").keys() & {"portable/pairing_check", "harness"}

    files = with_statement(library, f"{CURVE}_miller_mul", "if ({0} == {1} && {1} == {2}) return;")
    assert "with out = a = b" in failures(library, files, "pairings")["portable/miller_mul"]


def test_every_operation_of_the_shim_has_vectors(compiled):
    curve = compiled(CURVE)
    covered = {case.operation for path in vector_files(curve.library.blueprint).values() for case in read_cases(path)}
    assert {name for name in curve.shim.operations if not name.startswith("time_")} <= covered


def test_every_public_function_that_computes_is_tested_and_timed(compiled):
    curve = compiled(CURVE)
    public = set(re.findall(rf"^\w.*\b{CURVE}_(\w+)\(", curve.library.files[f"{CURVE}.h"], re.MULTILINE))
    computing = {name for name in public if not re.fullmatch(NO_ARITHMETIC, name)}
    timed = {re.sub(r"^time_|_\d+", "", name) for name in curve.shim.operations if name.startswith("time_")}
    assert len(computing) > 80
    assert computing - timed == set()
    assert computing - set(curve.shim.operations) <= INSIDE_OTHER_OPERATIONS


def test_a_missing_compiler_is_named(compiled):
    with pytest.raises(ToolMissing, match="cannot run no-such-compiler"):
        run_harness(compiled(CURVE).library, Toolchain(cc=("no-such-compiler",)))
