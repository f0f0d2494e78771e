"""The checks of compiled code can fail: each fault planted here is caught, on the backend that has it."""

import random
from dataclasses import replace

import pytest

from pairsmith.backends.lanes.graph import Graph
from pairsmith.backends.x86_64 import routines as x86_64
from pairsmith.ir import lower
from pairsmith.ir.layout import Layout
from support.awkward import BASICS, define_with_cases, ladder, limit_formulas, prime
from support.bare import Bare, Case, WrongResult, prime_field_code


def check(folder, formulas, limbs=4, shape="spare2"):
    code = prime_field_code(prime(limbs, shape))
    cases, _ = define_with_cases(code, formulas, random.Random(0))
    return Bare(code, [formula.name for formula in formulas], folder).check(cases)


@pytest.fixture(scope="module")
def backends(tmp_path_factory):
    return check(tmp_path_factory.mktemp("sound"), BASICS[:1])


def after(monkeypatch, owner, name, change):
    original = getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: change(original(*arguments)))


@pytest.mark.parametrize("wide", [False, True])
def test_a_dropped_offset(tmp_path, monkeypatch, wide):
    def drop(placements):
        return {node: replace(p, offset=0) if node.wide == wide else p for node, p in placements.items()}

    after(monkeypatch, lower, "prove_bounds", drop)
    with pytest.raises(WrongResult):
        check(tmp_path, [ladder("layers", (1, 3))])


def test_a_quotient_estimate_that_overshoots_by_a_sliver(tmp_path, monkeypatch):
    after(monkeypatch, Layout, "estimate", lambda e: replace(e, multiplier=e.multiplier + (e.multiplier >> 22)))
    with pytest.raises(WrongResult):
        check(tmp_path, [ladder("sums", (1, 2, 7))])


def test_an_output_written_before_the_input_under_it_is_read(tmp_path, monkeypatch):
    after(monkeypatch, lower, "last_reads", lambda reads: dict.fromkeys(reads, -1))
    with pytest.raises(WrongResult, match=r"overlaps \(\("):
        check(tmp_path, BASICS[3:])


@pytest.mark.parametrize("backend", ["avx2", "avx512_ifma"])
def test_a_column_limit_that_is_twice_too_generous(tmp_path, monkeypatch, backends, backend):
    if backend not in backends:
        pytest.skip(f"this CPU lacks {backend}")
    load = Graph._load

    def halved(self, *arguments, **options):
        return load(self, *arguments, **options) / (2 if self.target.name == backend else 1)

    monkeypatch.setattr(Graph, "_load", halved)
    with pytest.raises(WrongResult, match=f"^{backend}:"):
        check(tmp_path, limit_formulas(["products_up"], 512), 6, "spare3")


def test_a_scratch_area_that_is_too_small(tmp_path, monkeypatch, backends):
    if "x86_64_adx" not in backends:
        pytest.skip("this CPU lacks ADX")
    after(monkeypatch, x86_64, "scratch_bytes", lambda size: size // 2)
    with pytest.raises(WrongResult):
        check(tmp_path, [ladder("layers", (1,))], 20)


@pytest.mark.parametrize("word", ["((const uint64_t *)a)[-1]", "a[1].limb[0]"])
def test_a_read_next_to_an_operand(tmp_path, word):
    code = prime_field_code(prime(2, "spare2"))
    code.primitive("stray", code.top, a=code.top)
    text = f"static void stray(fp *r, const fp *a)\n{{\n    volatile uint64_t w = {word};\n    (void)w, *r = *a;\n}}\n"
    with pytest.raises(WrongResult, match="status -"):
        Bare(code, ["stray"], tmp_path, types=text).check([Case("stray", [[0]], [[0]])])
