"""Builds and runs the protocol examples, which time their own steps and report the sizes of what they send."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from pairsmith.harness.build import build_shim
from pairsmith.harness.cache import cached, digest, digest_files
from pairsmith.harness.library import Library, module_files_of
from pairsmith.harness.toolchain import STRICT_WARNINGS, Toolchain, run_tool
from pairsmith.resources import RUNTIME

PROTOCOLS = (
    "bls_signature",
    "boneh_franklin",
    "chen_kudla",
    "blind_signature",
    "x_only_signature",
    "x_only_encryption",
)
_EXAMPLES = RUNTIME / "examples"


@dataclass
class ProtocolReport:
    microseconds: dict[str, float] = field(default_factory=dict)
    bytes: dict[str, int] = field(default_factory=dict)
    refused: list[str] = field(default_factory=list)


def build_signatures(library: Library, toolchain: Toolchain) -> Path:
    """The bls module as a shared object of its own, so that the library need not be compiled again to gain it."""
    shared, files = build_shim(library, toolchain), module_files_of(library)
    command = [*_compiler(toolchain, shared), "-shared", "-fPIC", f"{library.name}_bls.c", str(shared)]

    def compile_in(folder: Path) -> None:
        for name, text in files.items():
            (folder / name).write_text(text, encoding="utf-8")
        run_tool([*command, "-o", "bls.so"], folder)

    return cached("signatures", digest(*command, *files.values()), compile_in) / "bls.so"


def build_protocol(library: Library, protocol: str, toolchain: Toolchain | None = None) -> Path:
    toolchain, name = toolchain or Toolchain(), library.name
    objects = (build_signatures(library, toolchain), build_shim(library, toolchain))
    macros = [f"-DCURVE={name}", f"-DCURVE_UPPER={name.upper()}", f'-DCURVE_HEADER="{name}_bls.h"']
    command = [*_compiler(toolchain, *objects), *macros, str(_EXAMPLES / f"{protocol}.c"), *map(str, objects)]
    key = digest(*command, digest_files(_EXAMPLES.iterdir()))
    return cached("example", key, lambda folder: run_tool([*command, "-o", protocol], folder)) / protocol


def _compiler(toolchain: Toolchain, *objects: Path) -> list[str]:
    """Each shared object has its headers beside it."""
    return [*toolchain.cc, "-std=c99", *STRICT_WARNINGS, *toolchain.cflags, *(f"-I{path.parent}" for path in objects)]


def run_protocol(program: Path) -> ProtocolReport:
    """Raises BuildFailed if a step fails, or if altered input is accepted."""
    report = ProtocolReport()
    for kind, what, *value in (line.split("\t") for line in run_tool([program]).splitlines()):
        if kind == "microseconds":
            report.microseconds[what] = float(*value)
        elif kind == "bytes":
            report.bytes[what] = int(*value)
        else:
            report.refused.append(what)
    return report


def measure_protocols(
    libraries: Sequence[Library], rounds: int = 7, protocols: Sequence[str] = PROTOCOLS
) -> list[dict[str, ProtocolReport]]:
    """For each library, each protocol's median times. The libraries take turns, so that they see one machine."""
    results: list[dict[str, ProtocolReport]] = [{} for _ in libraries]
    for protocol in protocols:
        programs = [build_protocol(library, protocol) for library in libraries]
        turns = [[run_protocol(program) for program in programs] for _ in range(rounds)]
        for result, reports in zip(results, zip(*turns, strict=True), strict=True):
            first = reports[0]
            times = {step: median(report.microseconds[step] for report in reports) for step in first.microseconds}
            result[protocol] = ProtocolReport(times, first.bytes, first.refused)
    return results
