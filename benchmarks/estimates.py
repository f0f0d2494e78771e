"""python -m benchmarks.estimates CURVE...: llvm-mca's estimates for the AArch64 kernels. They are not measurements."""

import re
import tempfile
from pathlib import Path

import click

from pairsmith.harness.library import library_of
from pairsmith.harness.toolchain import run_tool
from pairsmith.spec.load import load_spec

_CPUS = ("cortex-a55", "cortex-a72", "thunderx2t99", "apple-m1")
_ITERATIONS = 10
_SUBROUTINE = re.compile(r"(\w+):?\n +\.cfi_startproc\n(.*?)\.cfi_endproc", re.DOTALL)


def _inlined(bodies: dict[str, str], name: str) -> list[str]:
    """llvm-mca follows no calls, so each is replaced by its kernel."""
    lines = []
    for line in map(str.strip, bodies[name].splitlines()):
        if line.startswith("bl "):
            lines += _inlined(bodies, line.removeprefix("bl "))
        elif line and not line.startswith((".", "ret", "hint")):
            lines.append(re.sub(r"address_of (\w+), \w+", r"adrp \1, 0\nadd \1, \1, #0", line))
    return lines


def _cycles(lines: list[str], cpu: str) -> int:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "code.s").write_text("\n".join([*lines, ""]), encoding="utf-8")
        options = [
            "-mtriple=aarch64",
            f"-mcpu={cpu}",
            f"-iterations={_ITERATIONS}",
            "-all-views=false",
            "-summary-view",
        ]
        (total,) = re.findall(r"Total Cycles: +(\d+)", run_tool(["llvm-mca", *options, "code.s"], Path(folder)))
    return round(int(total) / _ITERATIONS)


@click.command()
@click.argument("curves", nargs=-1, required=True)
@click.option("--cpu", "cpus", multiple=True, default=_CPUS, help="One of llvm-mca's models.")
def main(curves: tuple[str, ...], cpus: tuple[str, ...]) -> None:
    """Prints estimated cycles for each call, when calls follow each other, as a Markdown table."""
    click.echo(f"| Curve | Routine | Instructions | {' | '.join(f'{cpu}, estimated' for cpu in cpus)} |")
    click.echo("|---" * (3 + len(cpus)) + "|")
    for curve in curves:
        library = library_of(load_spec(curve))
        text = library.files[f"{library.name}_asm.S"].partition(".macro address_of")[2]
        bodies = {name.removeprefix(f"{library.name}_asm_"): body for name, body in _SUBROUTINE.findall(text)}
        for routine in ("fp_mul", "fp_sqr", "g1_add", f"fp{library.blueprint.curve.k}_mul"):
            if routine in bodies:
                lines = _inlined(bodies, routine)
                figures = " | ".join(str(_cycles(lines, cpu)) for cpu in cpus)
                click.echo(f"| {library.name} | `{routine}` | {len(lines)} | {figures} |")


if __name__ == "__main__":
    main()
