"""`make bench`, with a script standing in for a peer. Nothing here depends on a time."""

import sys

import pytest

from benchmarks.catalogue import RIVALS, Rival
from benchmarks.measure import Disagreement, Row, measure
from benchmarks.report import write_page

CURVE = "toy_bls12"
PEER = """
import sys
print("pairing", flush=True)
for line in sys.stdin:
    if line.startswith("pairing"):
        print(1000 * int(line.split()[1]), *sys.argv[1:], flush=True)
"""


def rival(*result):
    return Rival("script", (CURVE,), lambda _: [sys.executable, "-c", PEER, *result])


def test_a_peer_that_computes_something_else_is_not_timed():
    with pytest.raises(Disagreement, match="script computes another value for pairing"):
        list(measure(CURVE, [rival("00")], (), (), 1))


def test_a_peer_without_comparable_results_is_marked():
    (row,) = measure(CURVE, [rival()], (), ["portable"], 1)
    assert (row.operation, row.peers, row.not_compared) == ("pairing", {"script": 1}, ("script",))


def test_a_missing_toolchain_is_named_and_skipped(monkeypatch, capsys):
    monkeypatch.setenv("PATH", "")
    monkeypatch.delenv("RELIC_PREFIX", raising=False)
    assert list(measure(CURVE, RIVALS, (), (), 1)) == []
    notes = capsys.readouterr().err
    assert all(reason in notes for reason in ("blst: cargo", "gnark-crypto: go is", "RELIC: RELIC_PREFIX is not set"))


def test_only_the_marked_part_of_the_page_is_replaced(tmp_path):
    page = tmp_path / "performance.md"
    page.write_text("before\n<!-- bench:begin -->\nold\n<!-- bench:end -->\nafter\n")
    write_page(page, [Row("c", "pairing", {"fast": 200, "slow": 600}, {"a": 300, "b": 400}, ("b",))])
    text = page.read_text()
    assert text.startswith("before\n<!-- bench:begin -->") and text.endswith("<!-- bench:end -->\nafter\n")
    assert "| `pairing` | 200 (1.50) | 600 (0.50) | 300 | ~400 |" in text and "\nold\n" not in text
    assert "1.50 x a" in page.with_suffix(".svg").read_text()
