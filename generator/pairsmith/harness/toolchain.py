"""The compilers that build the harness, and how to run what they build."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from pairsmith.errors import PairsmithError

STRICT_WARNINGS = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")


class ToolMissing(PairsmithError):
    """A compiler or a library that the command needs is not installed."""


class BuildFailed(PairsmithError):
    exit_status = 1


def _compiler(variable: str, candidates: Sequence[str]) -> tuple[str, ...]:
    installed = next((name for name in candidates if shutil.which(name)), candidates[0])
    return _words(variable) or (installed,)


def _words(variable: str) -> tuple[str, ...]:
    try:
        return tuple(shlex.split(os.environ.get(variable, "")))
    except ValueError as error:
        raise PairsmithError(f"cannot read the environment variable {variable}: {error}") from None


@dataclass(frozen=True)
class Toolchain:
    """By default CC, CFLAGS, CXX and CXXFLAGS, or else Clang, then GCC. For another CPU, name its emulator."""

    cc: tuple[str, ...] = field(default_factory=lambda: _compiler("CC", ("clang", "gcc", "cc")))
    cflags: tuple[str, ...] = field(default_factory=lambda: ("-O2", *_words("CFLAGS")))
    cxx: tuple[str, ...] = field(default_factory=lambda: _compiler("CXX", ("clang++", "g++", "c++")))
    cxxflags: tuple[str, ...] = field(default_factory=lambda: _words("CXXFLAGS"))
    emulator: tuple[str, ...] = ()


@cache
def version_of(compiler: tuple[str, ...]) -> str:
    return run_tool([*compiler, "--version"])


def run_program(
    command: Sequence[str | Path], folder: Path | None = None, *, text_in: str | None = None, way_out: str = ""
) -> subprocess.CompletedProcess[str]:
    """With its output captured, whatever its exit status. `way_out` is the advice for when it cannot start."""
    try:
        return subprocess.run(
            command, cwd=folder, input=text_in, capture_output=True, text=True, errors="replace", check=False
        )
    except OSError as error:
        raise ToolMissing(f"cannot run {command[0]}: {error.strerror}", way_out=way_out) from None


def run_tool(command: Sequence[str | Path], folder: Path | None = None) -> str:
    done = run_program(command, folder, way_out="Install Clang or GCC, or name yours in CC and CXX.")
    if done.returncode:
        raise BuildFailed(
            f"this command failed: {shlex.join(map(str, command))}",
            f"In {folder or Path.cwd()}:\n" + "\n".join(done.stderr.splitlines()[:40]),
        )
    return done.stdout
