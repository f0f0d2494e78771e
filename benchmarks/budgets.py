"""What it takes to generate and compile a library.

`python -m benchmarks.budgets CURVE...` prints the table of docs/performance.md. It needs Linux, Clang and GCC.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

_COMPILERS = {"Clang": "clang", "GCC": "gcc"}


def _seconds_and_mebibytes(command: Sequence[str], folder: Path) -> tuple[str, str]:
    """CPU time and peak memory, children included."""
    environment = {**os.environ, "PAIRSMITH_CACHE": str(folder / "empty_cache")}
    process = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise SystemExit(f"{' '.join(command)} failed")
    return f"{usage.ru_utime + usage.ru_stime:.0f}", str(usage.ru_maxrss >> 10)


def _row(name: str) -> list[str]:
    with tempfile.TemporaryDirectory() as temporary:
        generated = _seconds_and_mebibytes([sys.executable, "-m", "pairsmith", "generate", name], Path(temporary))
        arguments = ["-O2", "-c", f"{name}.c", f"{name}_asm.S"]
        folder = Path(temporary, "out", name)
        return [name, *generated, *(_seconds_and_mebibytes([cc, *arguments], folder)[0] for cc in _COMPILERS.values())]


def main() -> None:
    header = ["Curve", "Generate, s", "Generate, MiB", *(f"{compiler}, s" for compiler in _COMPILERS)]
    for cells in (header, ["---", *["---:"] * (len(header) - 1)]):
        print(f"| {' | '.join(cells)} |")
    for name in sys.argv[1:] or ["bls12_381"]:
        print(f"| {' | '.join(_row(name))} |", flush=True)


if __name__ == "__main__":
    main()
