"""docs/curves.md is current, and its counts are near the published ones except where it explains why not."""

import pytest

from benchmarks.counts import PAGE, PUBLISHED, ordinary_curves, table_row
from pairsmith.harness.comparison import count_operations
from pairsmith.spec.load import load_spec
from support.marks import quick_and_slow

QUICK = ("bls12_381", "kss18_638", "afg16_766", "bls27_426", "bw13_310")
EXPLAINED = {
    "miller_loop": {"fm20_670", "sg20_670", "gg20b_575", "fst28_510", "gg22_457"},
    "final_exponentiation": {"bls15_894", "fm20_670", "sg20_670"},
}


@pytest.mark.parametrize("name", quick_and_slow(QUICK, ordinary_curves()))
def test_counts(name):
    entry = count_operations(load_spec(name))
    table, explanations = PAGE.read_text().split("## Where ours is more than 5% above")
    assert table_row(entry) in table.splitlines(), "run: python -m benchmarks.counts"
    for (part, explained), published in zip(EXPLAINED.items(), PUBLISHED.get(name, ()), strict=False):
        assert (getattr(entry.counts, part) > 1.05 * published) == (name in explained)
        assert name in explanations or name not in explained


def test_every_curve_is_listed():
    assert all(f"\n| {name} |" in PAGE.read_text() for name in ordinary_curves())
