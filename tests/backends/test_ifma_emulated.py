"""The text of the `avx512_ifma` backend, run by an emulator, so that it is checked on CPUs that lack it too."""

import random
import re

import pytest

from pairsmith.emit.context import Library
from pairsmith.emit.library import build_parts
from pairsmith.harness.library import library_of
from pairsmith.ir.interpret import Interpreter
from pairsmith.spec.load import load_spec
from support.awkward import (
    BASICS,
    LADDERS,
    LIMIT_RUNGS,
    column_values,
    ladder,
    limit_fields,
    limit_formulas,
    prime,
    random_formula,
    stored_values,
)
from support.bare import Case, WrongResult, _objects, check_outputs, prime_field_code, render
from support.ifma_emulator import Emulator, Fault

slow = pytest.mark.slow


def check(assembly, layout, cases):
    """Runs the cases whose routine the backend has, and returns the names of those routines."""
    emulator, alike = Emulator(assembly), {}
    for case in cases:
        if case.function in emulator.entries:
            objects, places = _objects(case, junk=None)
            alike.setdefault((case.function, tuple(places)), []).append((case, objects))
    for (name, places), members in alike.items():
        group, calls = zip(*members, strict=True)
        expected, inputs = group[0].expected, group[0].inputs
        spans = [(*place, len(values)) for place, values in zip(places, [*expected, *inputs], strict=True)]
        results = emulator.call(name, layout.limbs, calls, spans[: len(expected)], spans[len(expected) :])
        for case, outputs in zip(group, results, strict=True):
            check_outputs(layout, case, outputs, "emulated avx512_ifma")
    return {name for name, _ in alike}


def rendered(p, formulas, degree=12, overlaps=1):
    """The arguments of `check` for these formulas."""
    code, rng = prime_field_code(p), random.Random(p)
    cases = []
    for formula in formulas:
        formula.define(code)
        cases += formula.cases(code.layout, rng, 16, degree) + formula.overlapping_cases(code.layout, rng, overlaps)
    return render(code, [formula.name for formula in formulas], degree)["bare_asm.S"], code.layout, cases


@pytest.mark.parametrize(
    ("limbs", "shape", "degree"),
    [
        (4, "full", 12),
        (7, "spare1", 54),
        pytest.param(9, "one_over", 2, marks=slow),
        pytest.param(5, "barely_full", 12, marks=slow),
        pytest.param(6, "spare3", 12, marks=slow),
        pytest.param(8, "spare0", 24, marks=slow),
        pytest.param(13, "half", 16, marks=slow),
        pytest.param(19, "spare40", 6, marks=slow),
        pytest.param(32, "full", 2, marks=slow),
    ],
)
def test_awkward_formulas(limbs, shape, degree):
    p, rng = prime(limbs, shape), random.Random(limbs)
    randoms = [random_formula(f"random_{i}", p, rng) for i in range(4)]
    ran = check(*rendered(p, [*BASICS, *LADDERS, *randoms], degree))
    assert ran >= {formula.name for formula in (*BASICS[:2], *LADDERS[2::2])}
    assert ran & {formula.name for formula in randoms}


@limit_fields(quick_limbs=(6,))
def test_a_routine_at_every_distance_from_the_vector_limits(limbs, shape, degree):
    ran = check(*rendered(prime(limbs, shape), limit_formulas(), degree, overlaps=0))
    assert ran >= {f"{rung}_1" for rung in LIMIT_RUNGS}


def library_cases(library, interpreter, entry, rng):
    """Extreme, awkward and random operands, and the first output on an input of its size."""
    name, items = re.fullmatch(r"(\w+?)(?:_x(\d))?", entry).groups(1)
    layout, routine = library.layout, library.code.module[name]

    def case(pick, overlaps=()):
        inputs = [[[pick() for _ in range(a.shape.size)] for a in routine.inputs] for _ in range(int(items))]
        outputs = [[map(layout.from_montgomery, r) for r in interpreter.run(name, *item)] for item in inputs]
        arrays = (
            [[x for part in parts for x in part] for parts in zip(*each, strict=True)] for each in (inputs, outputs)
        )
        return Case(entry, *arrays, overlaps)

    def choosing(values):
        return lambda: rng.choice(values)

    def uniform():
        return rng.randint(0, layout.stored_max)

    largest, fullest = layout.stored_max, column_values(layout, library.curve.k)[-1]
    pools = [[0], [largest], [fullest], [0, largest], [0, fullest], stored_values(layout, rng, library.curve.k)]
    same_size = [i for i, a in enumerate(routine.inputs) if a.shape.size == routine.outputs[0].shape.size]
    return [*map(case, map(choosing, pools)), case(uniform), *(case(uniform, ((0, i, 0),)) for i in same_size[:1])]


@pytest.mark.parametrize(
    "curve",
    ["bls12_381", *(pytest.param(c, marks=slow) for c in ("bn254", "bls24_315", "bw6_761", "bw13_310", "fm18_768"))],
)
def test_every_entry_of_a_library(curve):
    generated, rng = library_of(load_spec(curve)), random.Random(curve)
    library, assembly = Library(generated.blueprint), generated.files[f"{curve}_asm.S"]
    build_parts(library)
    module = library.code.module
    # Some routines are defined only when the program that calls them is built.
    module.closure(word for word in dict.fromkeys(re.findall(r"\w+", generated.files[f"{curve}.c"])) if word in module)
    interpreter = Interpreter(module, library.layout)
    entries = sorted(set(re.findall(rf"{curve}_asm_avx512_ifma_(\w+)", assembly)))
    cases = [case for entry in entries for case in library_cases(library, interpreter, entry, rng)]
    assert entries
    assert check(assembly, library.layout, cases) == set(entries)
    assert curve != "bls12_381" or {"_x2", "_x4"} <= {entry[-3:] for entry in entries}


@pytest.fixture(scope="module")
def sound():
    arguments = rendered(prime(6, "spare3"), [ladder("layers", (3,))])
    assert check(*arguments) == {"layers_3"}
    return arguments


@pytest.mark.parametrize(
    ("pattern", "replacement", "error", "message"),
    [
        ("vpmadd52huq", "vpmadd52luq", WrongResult, "layers_3 gives"),
        ("vpsraq", "vpsrlq", WrongResult, "layers_3 gives"),
        ("0xdd", "0xd8", AssertionError, "layers_3 gives|unwritten memory"),
        ("vpaddq", "vpaddd", Fault, "unknown instruction"),
        (r"(vpaddq zmm\d+)", r"\1{k1}", Fault, "unknown operand"),
        ("and rsp, -64", "and rsp, -16", Fault, "misaligned"),
        ("vmovdqu64", "vmovdqa64", Fault, "misaligned"),
        (r"\.p2align 6", ".p2align 3", Fault, "misaligned"),
        (r"vmovdqa64 \[rsi \+ 0\], zmm\d+", "", Fault, "unwritten memory"),
        (r"vextracti32x4 \[rax.*", "", Fault, "unwritten memory"),
        (r"vmovdqu64 ymm", "vmovdqu64 zmm", Fault, "access outside"),
        (r"(vpsrlvq .*)\]", r"\1 + 8]", Fault, "access outside"),
        (r"lea rbx, \[rsp \+ \d+\]", "lea rbx, [rsp - 64]", Fault, "below the stack pointer"),
        ("mov r10, rdi", "mov r10, rsi", Fault, "write outside the outputs"),
        ("mov r11, rsi", "", Fault, "unknown value"),
        (r"mov rbx, \[rbp - 8\]", "", Fault, "preserved register"),
        ("leave", "", Fault, "return address"),
    ],
)
def test_a_planted_fault_is_caught(sound, pattern, replacement, error, message):
    assembly, layout, cases = sound
    start = assembly.index("/* ---- avx512_ifma")
    with pytest.raises(error, match=message):
        check(assembly[:start] + re.sub(pattern, replacement, assembly[start:]), layout, cases)
