"""Builds the Catch2 program of runtime/harness, which is the same for every curve."""

import shlex
from pathlib import Path

from pairsmith.harness.cache import cached, digest, digest_files
from pairsmith.harness.toolchain import STRICT_WARNINGS, BuildFailed, Toolchain, ToolMissing, run_tool, version_of
from pairsmith.resources import RUNTIME

# Cross compilers and Homebrew keep Catch2 off the compiler's own path; these are searched last.
_PREFIXES = ("/usr", "/usr/local", "/opt/homebrew", "/home/linuxbrew/.linuxbrew")


def build_harness(toolchain: Toolchain) -> Path:
    source = RUNTIME / "harness" / "main.cpp"
    command = [*toolchain.cxx, "-std=c++17", *STRICT_WARNINGS, *toolchain.cxxflags]

    def compile_in(folder: Path) -> None:
        run_tool([*command, source, "-o", "harness", *_catch_flags(command, folder), "-ldl"], folder)

    sources = digest_files([*source.parent.iterdir(), RUNTIME / "shim" / "abi.h"])
    return cached("harness", digest(*command, version_of(toolchain.cxx), sources), compile_in) / "harness"


def _catch_flags(command: list[str], folder: Path) -> list[str]:
    """Version 3 is a library, and version 2 a single header."""
    probe = folder / "probe.cpp"
    for header, libraries in (("catch_session.hpp", ["-lCatch2"]), ("catch.hpp", [])):
        probe.write_text(f"#if !__has_include(<catch2/{header}>)\n#error\n#endif\nint probe;\n")
        for flags in _search_paths(header):
            try:
                run_tool([*command, *flags, "-w", "-fsyntax-only", probe])
            except BuildFailed:
                continue
            return [*flags, *libraries]
    raise ToolMissing(
        f"{shlex.join(command[:1])} cannot find Catch2",
        "The test harness needs Catch2, version 2 or 3.",
        "Install it (`apt-get install catch2` or `brew install catch2`), or give its -I and -L flags in CXXFLAGS.",
    )


def _search_paths(header: str) -> list[list[str]]:
    found = [prefix for prefix in _PREFIXES if Path(prefix, "include", "catch2", header).exists()]
    return [[], *(["-idirafter", f"{prefix}/include", f"-L{prefix}/lib"] for prefix in found)]
