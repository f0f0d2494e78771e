"""The header's bound on the stack holds, and so does the bound of each function that it comes from."""

import re

import pytest

from pairsmith.emit.c_sizes import Sizes
from pairsmith.emit.stack import stack_bounds
from pairsmith.harness.build import build_shim
from pairsmith.harness.stack import measure_peaks, measure_stack, stack_report, stated_bound
from pairsmith.harness.toolchain import Toolchain, run_tool
from support.stack import assert_stack_is_bounded
from support.stack_table import PAGE, listed_calls, rewritten, table
from support.targets import TOY, library, needs, planted


def test_the_bound_holds_and_is_not_far_off():
    subject = library("bls12_381")
    assert assert_stack_is_bounded(subject, Toolchain()) > stated_bound(subject) / 8


def exported(subject):
    """The public functions as the linker sees them, which owes nothing to the harness's reading of the headers."""
    needs("nm")
    symbols = run_tool(["nm", "-g", build_shim(subject, Toolchain())])
    return sorted(re.findall(rf" T _?{subject.name}_(?!asm_)(\w+)", symbols))


@pytest.mark.parametrize("curve", [TOY, pytest.param("toy_supersingular3", marks=pytest.mark.slow)])
def test_every_public_function_is_measured(curve):
    subject = library(curve, "bls")
    for peaks in measure_peaks(subject, Toolchain()).values():
        assert sorted(peaks) == exported(subject)
        assert all(peaks.values())


def test_the_manual_gives_every_public_function_once():
    names = {*exported(library("bls12_381")), *(n for n in exported(library(TOY, "bls")) if n.startswith("bls_"))}
    assert sorted(listed_calls(PAGE.read_text(encoding="utf-8"))) == sorted(names), "run `make stack`"


def test_a_row_has_like_calls_and_their_largest_figure():
    slow = {"g1_add": 1000, "g1_neg": 900, "g1_mul": 4096, "g1_hash": 4096, "pairing": 4096}
    lines = table({"slow": slow, "fast": slow | {"g1_hash": 9000}}, dict.fromkeys(slow, 10_000))
    assert lines[2:] == [
        "| | `pairing` | 4.0 | 4.0 | 9.8 |",
        "| `g1_` | `add`, `neg` | 1.0 | 1.0 | 9.8 |",
        "| `g1_` | `mul` | 4.0 | 4.0 | 9.8 |",
        "| `g1_` | `hash` | 4.0 | 8.8 | 9.8 |",
    ]
    page = rewritten("before\n<!-- stack:begin -->\nold\n<!-- stack:end -->\nafter\n", lines)
    assert page.startswith("before\n") and page.endswith("\nafter\n") and "old" not in page
    assert sorted(listed_calls(page)) == sorted(slow)


def test_a_product_of_ten_thousand_pairings_takes_no_more_stack_than_a_short_one():
    functions = ["pairing_product", "pairing_check_prepared"]
    few, many = (measure_stack(library(TOY), Toolchain(), items=n, only=functions) for n in (100, 10_000))
    for backend, peaks in many.items():
        for function in functions:
            # A frame that is aligned at run time moves by less than this.
            assert 0 < peaks[function] <= min(few[backend][function] + 64, stated_bound(library(TOY)))


def test_a_new_array_raises_the_bound_and_fails_the_old_one():
    subject, size = library(TOY), 2 * stated_bound(library(TOY))
    head = f"void {TOY}_gt_one(gt_element *out)\n{{\n"
    subject = planted(subject, ".c", head, f"{head}    uint8_t big[{size}];\n    {TOY}_wipe(big, sizeof big);\n")
    assert stack_bounds(TOY, subject.files)[f"{TOY}_gt_one"] > size
    peaks = measure_stack(subject, Toolchain(cflags=("-O0",)), ["portable"], only=["gt_one", "gt_inv"])
    assert [result.name for result in stack_report(subject, peaks).failures] == ["portable/stack/gt_one"]


def test_sizes_of_declarations():
    sizes = Sizes("#define N (2 + M)\nenum { M = 3 };\ntypedef struct {\n uint64_t limb[N];\n int *p, q;\n} big;\n")
    body = """enum { K = 1 << 2 };
        static const uint64_t table[] = {1, 2, 3};
        big a[K][2], *b = f(1, 2), c = { {0, 0} };
        uint8_t d[sizeof r->limb], e[sizeof *r / sizeof(uint64_t)], g[sizeof table / sizeof *table];
        for (size_t i = 0; i < 3; i++) h((const big *)a);"""
    found = {name: variable.size for name, variable in sizes.variables(body, "const big *r, size_t n")}
    assert found == {"table": 24, "a": 448, "b": 8, "c": 56, "d": 40, "e": 7, "g": 3, "i": 8}
    with pytest.raises(ValueError, match="plain arithmetic"):
        list(sizes.variables("big a[n];", "size_t n"))
