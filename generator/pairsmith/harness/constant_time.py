"""Looks for branches and addresses that depend on secrets: in the running library, and in the text of its assembly."""

import re
import shutil
from collections.abc import Iterator, Sequence

from pairsmith.harness.leaks.flow import assembly_leaks
from pairsmith.harness.library import Library
from pairsmith.harness.probe import build_probe, probe_backends, run_probe
from pairsmith.harness.run import Report, Result
from pairsmith.harness.toolchain import Toolchain, ToolMissing

_VALGRIND = ("valgrind", "--quiet", "--error-limit=no", "--leak-check=no", "--num-callers=8")
_BEYOND_VALGRIND = "avx512"
_ITEMS = 3
_LINES_SHOWN = 18
# KeyGen is defined to start again when it derives the key 0. That one branch is about a key that is thrown away.
_PERMITTED = {"bls_keygen": 1, "bls_keygen_salted": 1}


def check_assembly(library: Library) -> Iterator[Result]:
    """Nothing for a library of plain C, whose assembly file has no code."""
    text = library.files[f"{library.name}_asm.S"]
    if ".text" not in text:
        return
    for architecture, leaks in assembly_leaks(text).items():
        yield Result(f"{architecture} assembly/constant time", failure="\n".join(leaks[:_LINES_SHOWN]) or None)


def check_under_valgrind(
    library: Library, toolchain: Toolchain, backends: Sequence[str] = (), only: Sequence[str] = ()
) -> Iterator[Result]:
    """`only` names functions, which then run even if they make no claim."""
    if not shutil.which(_VALGRIND[0]):
        raise ToolMissing("the constant-time check needs Valgrind", way_out="Install it: `apt-get install valgrind`.")
    probe = build_probe(library, toolchain, "-DUNDER_VALGRIND", "-g0")
    for backend in probe_backends([probe], backends):
        if backend.startswith(_BEYOND_VALGRIND):
            continue
        errors, log = run_probe([*_VALGRIND, probe, "secrets", backend, str(_ITEMS), *only])
        pieces = re.split(r"^calling (\w+)\n", re.sub(r"(?m)^==\d+== ", "", log), flags=re.MULTILINE)
        accounts = dict(zip(pieces[1::2], pieces[2::2], strict=True))
        for name, count in errors.items():
            # Valgrind describes a place only the first time that it is reached.
            account = accounts[name].splitlines()[:_LINES_SHOWN] or ["(at a place shown for an earlier function)"]
            failure = "\n".join([f"{count} branches or addresses depend on a secret", *account])
            yield Result(
                f"{backend}/constant time/{name}", failure=failure if count > _PERMITTED.get(name, 0) else None
            )


def check_constant_time(library: Library, toolchain: Toolchain, backends: Sequence[str] = ()) -> Report:
    results = (*check_under_valgrind(library, toolchain, backends), *check_assembly(library))
    return Report(library.name, results, len(results))
