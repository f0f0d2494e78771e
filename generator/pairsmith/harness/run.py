"""Compares a library with the reference, and reads the harness's JUnit report."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from pairsmith.errors import PairsmithError
from pairsmith.harness.build import build_shim
from pairsmith.harness.catch import build_harness
from pairsmith.harness.library import Library
from pairsmith.harness.toolchain import Toolchain, run_program
from pairsmith.harness.vectors import vector_files

_HARNESS_REFUSED = 2


@dataclass(frozen=True)
class Result:
    name: str  # BACKEND/OPERATION
    seconds: float = 0.0
    failure: str | None = None


@dataclass(frozen=True)
class Report:
    curve: str
    results: tuple[Result, ...]
    comparisons: int = 0

    @property
    def failures(self) -> list[Result]:
        return [result for result in self.results if result.failure is not None]

    @property
    def backends(self) -> list[str]:
        return list(dict.fromkeys(result.name.partition("/")[0] for result in self.results if "/" in result.name))


def run_harness(
    library: Library, toolchain: Toolchain | None = None, areas: Sequence[str] = (), backends: Sequence[str] = ()
) -> Report:
    """Tests the given areas on the given backends; none given means all."""
    toolchain = toolchain or Toolchain()
    harness = build_harness(toolchain)
    vectors = vector_files(library.blueprint, areas)
    arguments = [build_shim(library, toolchain), ",".join(backends) or "all", *vectors.values()]
    with tempfile.TemporaryDirectory() as folder:
        junit = Path(folder, "junit.xml")
        options = ["--reporter", "junit", "--out", str(junit), "--order", "decl"]
        command = [*toolchain.emulator, str(harness), *map(str, arguments), "--", *options]
        done = run_program(command)
        if done.returncode == _HARNESS_REFUSED and not junit.exists():
            raise PairsmithError(done.stderr.strip())
        results, comparisons = _read_junit(junit)
    if not results or (done.returncode and all(result.failure is None for result in results)):
        results.append(Result("harness", failure=f"the harness ended with status {done.returncode}\n{done.stderr}"))
    return Report(library.name, tuple(results), comparisons)


def _read_junit(path: Path) -> tuple[list[Result], int]:
    try:
        root = ElementTree.parse(path).getroot()
    except (OSError, ElementTree.ParseError):
        return [], 0
    results = []
    for case in root.iter("testcase"):
        faults = [_account(child) for child in case if child.tag in ("failure", "error")]
        results.append(Result(case.get("name", ""), float(case.get("time", 0)), "\n".join(faults) if faults else None))
    return results, sum(int(suite.get("tests", 0)) for suite in root.iter("testsuite"))


def _account(fault: ElementTree.Element) -> str:
    """Catch2's message, without the lines that only place it in the harness's source."""
    lines = (fault.text or "").strip().splitlines()
    return "\n".join(line for line in lines if line != "FAILED:" and not line.startswith("at ")) or "failed"
