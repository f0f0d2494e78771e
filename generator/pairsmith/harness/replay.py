"""Compares a library with the reference in one C program, for sanitizers and targets without C++ or dlopen."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from pairsmith.errors import PairsmithError
from pairsmith.harness.build import build_with_shim
from pairsmith.harness.library import Library
from pairsmith.harness.run import Report, Result
from pairsmith.harness.toolchain import Toolchain, run_program
from pairsmith.harness.vectors import vector_files
from pairsmith.resources import RUNTIME

_NO_BACKEND = 3
_SANITIZERS = ("-O1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-fno-omit-frame-pointer")


def build_replay(library: Library, toolchain: Toolchain) -> Path:
    return build_with_shim(library, toolchain, "replay", [RUNTIME / "shim" / "replay.c"])


def run_replay(
    library: Library, toolchain: Toolchain, areas: Sequence[str] = (), backends: Sequence[str] = ()
) -> Report:
    command = [*toolchain.emulator, str(build_replay(library, toolchain)), *backends]
    vectors = "".join(path.read_text(encoding="utf-8") for path in vector_files(library.blueprint, areas).values())
    done = run_program(command, text_in=vectors)
    if done.returncode == _NO_BACKEND:
        raise PairsmithError(f"this build and this CPU have no backend among: {','.join(backends)}")
    failures: dict[str, str | None] = {}
    lines = [line.partition("\t") for line in done.stdout.splitlines()]
    for name, _, failure in lines:
        failures[name] = failures.get(name) or failure or None
    if done.returncode or not lines:
        failures["replay"] = f"the program ended with status {done.returncode}\n{done.stderr[:4000]}"
    return Report(library.name, tuple(Result(name, failure=text) for name, text in failures.items()), len(lines))


def check_sanitized(
    library: Library, toolchain: Toolchain, areas: Sequence[str] = (), backends: Sequence[str] = ()
) -> Report:
    """With AddressSanitizer, UndefinedBehaviorSanitizer and the assertions on the proved bounds."""
    cflags = (*toolchain.cflags, *_SANITIZERS, f"-D{library.name.upper()}_CHECK_BOUNDS")
    report = run_replay(library, replace(toolchain, cflags=cflags), areas, backends)
    return replace(report, results=tuple(replace(r, name=f"{r.name} (sanitized)") for r in report.results))
