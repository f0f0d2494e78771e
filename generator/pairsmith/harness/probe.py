"""Builds and runs runtime/probe, which calls every public function that the headers declare."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from pairsmith.errors import PairsmithError
from pairsmith.harness.api import Parameter, PublicFunction, public_functions, size_macros
from pairsmith.harness.build import build_shim
from pairsmith.harness.cache import cached, digest, digest_files
from pairsmith.harness.library import Library
from pairsmith.harness.toolchain import STRICT_WARNINGS, Toolchain, run_program, run_tool
from pairsmith.resources import RUNTIME

_PROBE = RUNTIME / "probe"
# Otherwise the dynamic linker's stack would count towards the first call of each function.
_BIND_AT_START = () if sys.platform == "darwin" else ("-Wl,-z,now",)
_PLAIN_ARGUMENTS = {"bool": "secret.flag", "uint64_t": "secret.word", "status": "MACRO(OK)"}


def _argument(function: PublicFunction, parameter: Parameter, length: str) -> str:
    if parameter.type == "size_t":
        return {"n": "count", "scratch_len": "scratch_len"}.get(parameter.name, length)
    if not parameter.is_pointer:
        return _PLAIN_ARGUMENTS[parameter.type]
    if not parameter.is_const:
        return "scratch" if parameter.name == "scratch" else "output"
    earlier = function.parameters[: function.parameters.index(parameter)]
    array = "bytes" if parameter.type == "uint8_t" else parameter.type
    return f"inputs.{array} + {sum(other.is_const and other.type == parameter.type for other in earlier)}"


def _calls(library: Library, function: PublicFunction) -> Iterator[str]:
    """One call, or for a function that reads an encoding, one with each size that its type has."""
    lengths = ["MESSAGE_BYTES"]
    if {"in", "len"} <= {parameter.name for parameter in function.parameters}:
        subject, _, action = function.name.upper().partition("_")
        forms = "MAP_" if action == "MAP" else "(?!MAP|COORDINATE).*"
        lengths += [
            f"MACRO({macro})" for macro in size_macros(library) if re.fullmatch(f"{subject}_{forms}BYTES", macro)
        ]
    for length in lengths:
        call = f"API({function.name})({', '.join(_argument(function, p, length) for p in function.parameters)})"
        yield f"sink = (uintptr_t){call};" if function.returns_value else f"{call};"


def build_probe(library: Library, toolchain: Toolchain, *flags: str) -> Path:
    """Links the very shared object that the comparison with Sage loads."""
    shim, functions = build_shim(library, toolchain), public_functions(library)
    subject = [f'#include "{name}"' for name in library.files if name.endswith(".h")]
    subject += [f"#define API(name) {library.name}_##name", f"#define MACRO(name) {library.name.upper()}_##name"]
    subject += [f"#define HAS_{function.name} 1" for function in functions]
    calls = [f"FUNCTION({f.name}, {int(f.claims_constant_time)}, {' '.join(_calls(library, f))})" for f in functions]
    headers = {"probe-subject.h": "\n".join([*subject, ""]), "probe-functions.h": "\n".join([*calls, ""])}
    command = [*toolchain.cc, "-std=c99", *STRICT_WARNINGS, *toolchain.cflags, "-O0", *flags, "-I.", f"-I{shim.parent}"]

    def compile_in(folder: Path) -> None:
        for name, text in headers.items():
            (folder / name).write_text(text, encoding="utf-8")
        run_tool([*command, _PROBE / "probe.c", shim, "-pthread", *_BIND_AT_START, "-o", "probe"], folder)

    return cached("probe", digest(*command, *headers.values(), digest_files(_PROBE.iterdir())), compile_in) / "probe"


def run_probe(command: Sequence[str | Path]) -> tuple[dict[str, int], str]:
    """The figure that the probe prints for each function, and its standard error."""
    done = run_program(command)
    if done.returncode:
        raise ProbeFailed(f"the probe ended with status {done.returncode}", done.stderr[-2000:])
    return {name: int(figure) for name, figure in map(str.split, done.stdout.splitlines())}, done.stderr


def probe_backends(prefix: Sequence[str | Path], wanted: Sequence[str]) -> list[str]:
    """Those of the wanted backends, or of all, that the CPU under this command can run."""
    found = [name for name, runs in run_probe([*prefix, "backends"])[0].items() if runs]
    if chosen := [name for name in found if name in wanted or not wanted]:
        return chosen
    raise PairsmithError(f"this build and this CPU have no backend among: {','.join(wanted)}")


class ProbeFailed(PairsmithError):
    exit_status = 1
