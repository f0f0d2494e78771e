"""`make papers`: its data, its arithmetic and its page. Nothing here depends on a time."""

import json

import pytest
from click.testing import CliRunner

from benchmarks.papers import __main__ as command
from benchmarks.papers.measure import Results
from benchmarks.papers.page import around_section, section
from benchmarks.papers.published import Comparison, label_of, load_comparisons, spec_of

COMPARISONS = load_comparisons()
SMALL = Comparison(
    source="A paper",
    unit="cycles",
    curves=["toy_supersingular3", "toy_mnt6"],
    ratios=[["toy_supersingular3", "toy_mnt6"]],
    times=[
        {"operation": "pairing", "published": [6, 4]},
        {"label": "Client", "protocol": "chen_kudla", "steps": ["client offer", "client finish"], "published": [1, 4]},
    ],
    sizes=[{"label": "Offer", "protocol": "chen_kudla", "item": "offer", "message": 5, "published": [2, 3]}],
)


@pytest.fixture
def page(tmp_path, monkeypatch):
    path = tmp_path / "papers.md"
    path.write_text("Intro\n<!-- mnt:begin -->\nstale\n<!-- mnt:end -->\n<!-- bw13:begin -->kept<!-- bw13:end -->\n")
    monkeypatch.setattr(command, "PAGE", path)
    monkeypatch.setitem(command._COMPARISONS, "mnt", SMALL)
    return path


@pytest.mark.parametrize("name", COMPARISONS)
def test_each_comparison_is_whole_and_has_its_place(name):
    comparison = COMPARISONS[name]
    assert {spec_of(curve).name for curve in comparison.curves} == {c for pair in comparison.ratios for c in pair}
    assert all(len(row.published) == len(comparison.curves) for row in (*comparison.times, *comparison.sizes))
    assert len({label_of(row) for row in comparison.times}) == len(comparison.times)
    assert around_section(command.PAGE, name)[1].startswith(f"<!-- {name}:end")


def test_the_figures_give_the_slowdowns_that_the_paper_prints():
    comparison = COMPARISONS["subgroup-security"]
    cycles = comparison.published(comparison.times[0])
    assert [round(cycles[a] / cycles[b], 2) for a, b in comparison.ratios] == [1.07, 1.02, 1.11, 1.13]


def test_the_short_list_adds_up():
    rows = {label_of(row): row.published for row in COMPARISONS["short-list"].times}
    totals = [loop + final for loop, final in zip(rows["miller_loop"], rows["final_exp"], strict=True)]
    assert totals == pytest.approx(rows["pairing"], rel=0.002)


def test_our_ratios_stand_beside_theirs():
    def both(*values):
        return dict(zip(SMALL.curves, values, strict=True))

    times = {"pairing": both(50, 4), "Client": both(3, 2)}
    text = section(SMALL, Results(times, {"Offer": both(14, 18)}, both(50, 61), both("portable", "avx2")), "Method.")
    assert "| pairing | 12.5 (1.50) |\n| Client | **1.50 (0.25)** |" in text
    assert "| toy_supersingular3 | 14 (18) |\n| toy_mnt6 | 18 (28) |" in text
    assert text.endswith("Method. Backend: `portable`; `avx2` for toy_mnt6.")


def test_the_command_rewrites_only_the_section_that_it_measures(page):
    before = page.read_text()
    printed = CliRunner().invoke(command.main, ["mnt", "--rounds", "1", "--no-write", "--json"]).stdout
    assert json.loads(printed)["mnt"]["bytes"]["Offer"]["toy_supersingular3"] == 14
    assert page.read_text() == before
    printed = CliRunner().invoke(command.main, ["mnt", "--rounds", "1"]).stdout
    assert "| Time | toy_supersingular3 / toy_mnt6 |" in printed
    assert page.read_text() == before.replace("stale\n", f"\n{printed}")


def test_a_page_without_markers_is_refused_and_kept(page):
    page.write_text("No markers\n")
    result = CliRunner().invoke(command.main, ["mnt"])
    assert (result.exit_code, page.read_text()) == (1, "No markers\n")
    assert "<!-- mnt:begin -->" in result.stderr
    assert "generating" not in result.stderr
