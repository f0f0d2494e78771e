import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from pairsmith.cli import main
from pairsmith.formulas.pairing import PairingCounts
from pairsmith.harness.comparison import normalised

QUICK = "--no-security --no-timings"


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(arguments):
    return CliRunner().invoke(main, f"compare {arguments}", catch_exceptions=False)


def test_the_table_and_json_agree():
    header, *rows = run(f"bls12_381 bn254 {QUICK}").stdout.splitlines()[:3]
    assert header.split() == ["curve", "k", "p", "r", "p^k", "twist", "Miller", "easy", "hard", "total"]
    assert rows[0].split()[:6] == ["bls12_381", "12", "381", "255", "4569", "6"]
    for row, record in zip(rows, json.loads(run(f"bls12_381 bn254 {QUICK} --json").stdout), strict=True):
        *parts, total = record["multiplications"].values()
        assert list(map(int, row.split()[6:])) == [*parts, total]
        assert sum(parts) == total
        assert record["security_bits"] is record["microseconds"] is None


@pytest.mark.parametrize(
    ("p_bits", "table_10", "table_11"),
    [
        (1150, (19288, 245, 14176), (94455, 1200, 69421)),
        (768, (13410, 464, 33184), (29581, 1024, 73200)),
        (575, (17554, 507, 42017), (22072, 638, 52831)),
        (509, (15345, 658, 24310), (15345, 658, 24310)),
    ],
)
def test_normalising_reproduces_table_11_of_the_short_list(p_bits, table_10, table_11):
    counts = normalised(PairingCounts(*table_10), p_bits)
    assert (counts.miller_loop, counts.easy_part, counts.hard_part) == pytest.approx(table_11, abs=1)


def test_everything_at_once(tmp_path):
    (plain,) = json.loads(run(f"toy_bls12 {QUICK} --json").stdout)
    (record,) = json.loads(run("toy_bls12 --normalise --rounds 1 --json --plot chart.svg").stdout)
    assert record["multiplications"]["miller_loop"] == round(plain["multiplications"]["miller_loop"] * 3 / 136)
    assert 0 < record["security_bits"] < record["r_bits"] / 2
    assert all(record["microseconds"][operation] > 0 for operation in ("miller_loop", "final_exp", "pairing"))
    texts = {element.text for element in ElementTree.parse(tmp_path / "chart.svg").iter()}
    assert {"toy_bls12", "Miller loop", "multiplications of 512 bits", "microseconds"} <= texts


def test_a_plot_can_be_png(tmp_path):
    assert run(f"toy_bn {QUICK} --plot chart.PNG").exit_code == 0
    assert (tmp_path / "chart.PNG").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(("file", "words"), [("chart.pdf", "SVG or PNG"), ("absent/chart.svg", "no such folder")])
def test_a_bad_plot_file_is_refused_before_any_work(file, words):
    result = run(f"toy_bn --plot {file}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr
