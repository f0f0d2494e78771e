import json
import os
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from pairsmith.cli import main
from pairsmith.cli._progress import format_duration
from pairsmith.curve.derive import derive_curve
from pairsmith.search.model import Constraints, Find, Position
from pairsmith.search.plan import plan_search
from pairsmith.search.runner import Progress, run_search
from pairsmith.search.workers import cluster_workers, local_workers
from pairsmith.spec.load import load_spec
from pairsmith.spec.shipped import load_family

SMALL = ("--family", "bn", "--p-bits", "62:64")
# Long enough to be interrupted: about 16 million candidates.
LONG = ("--family", "bn", "--p-bits", "158", "--max-weight", "6", "--subgroup-secure")
INLINE = "{k: 12, D: 3, p: (x-1)^2*(x^4-x^2+1)/3 + x, r: x^4 - x^2 + 1, t: x + 1}"


def search(*arguments):
    return CliRunner().invoke(main, ["search", "--jobs", "1", *map(str, arguments)], catch_exceptions=False)


def rows(*arguments):
    result = search(*arguments, "--json")
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


@pytest.fixture(scope="module")
def uninterrupted():
    found = rows(*LONG)
    assert len(found) > 1
    return found


def test_limit_gives_the_first_seeds_by_weight():
    everything = rows(*SMALL)
    assert rows(*SMALL, "--limit", 3) == everything[:3]
    assert [row["weight"] for row in everything] == sorted(row["weight"] for row in everything)
    assert rows(*SMALL, "--min-weight", 5, "--max-weight", 5) == [row for row in everything if row["weight"] == 5]


def test_the_ranking_puts_fewer_words_first():
    table = search("--family", "bn", "--p-bits", "60:80", "--max-weight", 4).stdout.split("The cheapest:\n")[1]
    cells = [line.split() for line in table.splitlines()[1:]]
    assert [float(row[0]) for row in cells] == sorted(float(row[0]) for row in cells)
    assert cells[0][0] == "1.00" and int(cells[0][2]) <= 64


@pytest.mark.parametrize(
    "arguments",
    [SMALL, ("--family", INLINE, "--r-bits", "40:50"), ("--family", "mnt6", "--p-bits", "100:120")],
    ids=["shipped", "inline", "mnt"],
)
def test_written_specs_are_valid(tmp_path, arguments):
    for row in rows(*arguments, "--limit", 2, "--write-specs", tmp_path / "new"):
        curve = derive_curve(load_spec(row["spec"]))
        assert (curve.seed, curve.p.bit_length()) == (int(row["seed"], 16), row["p_bits"])
        assert rows(*arguments[2:], "--family", row["spec"], "--limit", 1) != []
    assert len(list((tmp_path / "new").iterdir())) == 2


def test_a_found_seed_goes_through_generate_and_test(tmp_path):
    (row,) = rows("--family", "bls12", "--p-bits", "100:110", "--limit", 1, "--write-specs", tmp_path)
    for command in (["generate", row["spec"], "-o", str(tmp_path / "out")], ["test", row["spec"]]):
        result = CliRunner().invoke(main, command, catch_exceptions=False)
        assert result.exit_code == 0, result.output
    assert len(list((tmp_path / "out").glob("bls12_*/*.c"))) == 1


def test_an_edited_spec_is_not_replaced(tmp_path):
    arguments = (*SMALL, "--limit", 1, "--write-specs", tmp_path)
    assert rows(*arguments) == rows(*arguments)
    (path,) = tmp_path.iterdir()
    path.write_text("my notes")
    assert search(*arguments).exit_code == 2
    assert path.read_text() == "my notes"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--family", "bn"), "--p-bits"),
        (("--family", "bn", "--p-bits", "64:"), "'--p-bits': '' ends too early"),
        (("--family", "bm", "--p-bits", "64"), "nearest is bn"),
        (("--family", "supersingular3", "--p-bits", "64"), "no seed"),
        (("--family", "{k: 12", "--p-bits", "64"), "--family"),
        (("--family", "bn", "--p-bits", "70:60"), "LO <= HI"),
        (("--family", "bn", "--p-bits", "5000"), "2048"),
        ((*SMALL, "--p-mod", "4:2"), "no large prime"),
        ((*SMALL, "--p-mod", "4"), "MODULUS:RESIDUE"),
        ((*SMALL, "--p-mod", "4:3", "--p-two-adicity", "5"), "contradict"),
        ((*SMALL, "--discriminant", "1000"), "does not apply"),
        ((*SMALL, "--min-weight", "5", "--max-weight", "4"), "above"),
    ],
)
def test_mistakes_get_a_message(arguments, message):
    result = search(*arguments)
    assert result.exit_code == 2 and message in result.stderr


def test_finding_nothing_is_no_error():
    result = search("--family", "bn", "--p-bits", "254", "--max-weight", 1)
    assert (result.exit_code, result.stdout) == (0, "") and "No seed" in result.stderr


def test_progress_counts_every_candidate():
    job = plan_search(load_family("bn"), Constraints((62, 64)))
    with local_workers(1) as workers:
        reports = [event for event in run_search(job, workers) if isinstance(event, Progress)]
    assert reports[0].seconds_left > 0 == reports[-1].seconds_left
    assert reports[-1].done == reports[-1].total == 2 * (job.stop - job.start)
    assert [format_duration(s) for s in (5, 600, 1e30)] == ["about 5 s", "about 10 min", "over 1000 years"]


def test_a_killed_search_resumes_with_the_same_seeds(tmp_path, uninterrupted):
    path = tmp_path / "search.json"
    command = [sys.executable, "-m", "pairsmith", "search", *LONG, "--jobs", "2", "--checkpoint", path]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
        while process.poll() is None and not (path.exists() and json.loads(path.read_text())["next"]["stage"]):
            time.sleep(0.02)
        process.kill()
        process.communicate(timeout=60)  # the pipe closes only when the workers have gone too
    assert json.loads(path.read_text())["next"]["stage"] > 0
    assert rows(*LONG, "--checkpoint", path) == uninterrupted


def test_a_checkpoint_serves_a_longer_or_a_shorter_search(tmp_path):
    saved = ("--checkpoint", tmp_path / "search.json")
    for limits in (("--limit", 2), ("--max-weight", 5), ("--max-weight", 7), ("--max-weight", 4), ()):
        assert rows(*SMALL, *saved, *limits) == rows(*SMALL, *limits)


FORMAT_1 = {
    "kind": "pairsmith search checkpoint",
    "format": 1,
    "search": {
        "family": {
            "k": 12,
            "p": ["0x1", "0x6", "0x18", "0x24", "0x24"],
            "r": ["0x1", "0x6", "0x12", "0x24", "0x24"],
            "t": ["0x1", "0x0", "0x6"],
        },
        "first": 1,
        "p_bits": [254, 254],
        "r_bits": None,
        "p_two_adicity": 0,
        "r_two_adicity": 0,
        "p_congruences": [],
        "spare_bits": 0,
        "subgroup_secure": False,
        "signs": [-1, 1],
    },
    "next": {"stage": 4, "value": "0x0"},
    "found": [{"seed": "-0x4080000000000001", "discriminant": None}],
}


def test_format_1_is_read_and_its_work_is_not_repeated(tmp_path):
    path = tmp_path / "search.json"
    path.write_text(json.dumps(FORMAT_1))
    arguments = ("--family", "bn", "--p-bits", 254, "--max-weight", 3)
    assert [row["seed"] for row in rows(*arguments, "--checkpoint", path)] == ["-0x4080000000000001"]
    assert len(rows(*arguments)) > 1
    assert json.loads(path.read_text()) == FORMAT_1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("my notes", "not a search checkpoint"),
        ("[]", "not a search checkpoint"),
        (json.dumps(FORMAT_1 | {"format": 2}), "Upgrade"),
        (json.dumps(FORMAT_1 | {"found": [{"seed": "0x5", "discriminant": None}]}), "damaged"),
        (json.dumps(FORMAT_1 | {"search": FORMAT_1["search"] | {"spare_bits": 1}}), "differs in spare_bits"),
    ],
)
def test_another_file_is_refused_and_kept(tmp_path, text, message):
    path = tmp_path / "search.json"
    path.write_text(text)
    result = search("--family", "bn", "--p-bits", 254, "--max-weight", 3, "--checkpoint", path)
    assert result.exit_code == 2 and message in result.stderr
    assert path.read_text() == text


def test_a_cluster_that_loses_a_worker_gives_the_same_seeds(uninterrupted):
    distributed = pytest.importorskip("distributed")
    job = plan_search(load_family("bn"), Constraints((158, 158), subgroup_secure=True), max_weight=6)
    loopback = {"host": "127.0.0.1", "scheduler_port": 0, "dashboard_address": None}
    loopback["scheduler_kwargs"] = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    seeds, killed = [], False
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **loopback) as cluster,
        cluster_workers(cluster.scheduler_address) as workers,
    ):
        for event in run_search(job, workers):
            if isinstance(event, Find):
                seeds.append(hex(event.seed))
            elif not killed and event.done > job.size(Position()) // 4:
                cluster.workers[0].process.process.kill()
                killed = True
        arguments = ["search", *SMALL, "--limit", "3", "--scheduler", cluster.scheduler_address]
        assert CliRunner().invoke(main, arguments).stdout == search(*SMALL, "--limit", 3).stdout
    assert killed and seeds == [row["seed"] for row in uninterrupted]
