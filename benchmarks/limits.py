"""How close a pairing comes to the speed of the multiplier alone, and how large its library is.

`python -m benchmarks.limits CURVE...` prints the table of docs/performance.md. It needs x86-64 Linux.
"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.loops import build_loops
from pairsmith.backends.lanes.avx2 import Avx2
from pairsmith.backends.lanes.ifma import Ifma
from pairsmith.backends.lanes.routines import choose_digits
from pairsmith.curve.blueprint_model import Blueprint
from pairsmith.formulas.pairing import PairingCode
from pairsmith.harness.library import Library, library_of
from pairsmith.harness.timings import Bench, race
from pairsmith.harness.toolchain import Toolchain, run_tool
from pairsmith.ir.function import Routine
from pairsmith.spec.load import load_spec

_UNROLLED = 240
_MULTIPLIERS = {
    "avx512_ifma": [f"vpmadd52luq zmm{i % 12}, zmm14, zmm15" for i in range(_UNROLLED)] + ["vzeroupper"],
    "avx2": ["vpmuldq ymm0, ymm1, ymm2"] * _UNROLLED + ["vzeroupper"],
    "x86_64_adx": ["mulx rax, rbx, rcx"] * _UNROLLED,
}


def _multiplier_instructions(library: Library) -> dict[str, float]:
    """What one pairing's products and reductions take by the schoolbook method, with every lane in use."""
    if not isinstance(library.blueprint, Blueprint):
        raise SystemExit(f"{library.name}: characteristic 3 uses no multiplier")
    curve = library.blueprint.curve
    code = PairingCode(curve, library.blueprint.hard_part).code
    counts, n = code.count("miller_product") + code.count("final_exponentiation"), code.layout.limbs
    result = {"x86_64_adx": (counts.products + counts.reductions) * n * n + counts.squares * n * (n + 1) / 2}
    product = code.module[f"{code.top.name}_mul"]
    for target, per_pair_of_digits in ((Ifma, 2), (Avx2, 1)):
        digits = choose_digits(target, code.layout, curve.k, product if isinstance(product, Routine) else None)
        each = per_pair_of_digits * digits.count**2 / target.lanes
        result[target.name] = (counts.multiplications + counts.reductions) * each
    return result


def _kibibytes(library: Library, file: str) -> int:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        library.write(folder)
        run_tool([*Toolchain().cc, "-O2", "-c", file, "-o", "code.o"], folder)
        return int(run_tool(["size", "code.o"], folder).splitlines()[1].split()[0]) >> 10


def _row(name: str) -> list[str]:
    library = library_of(load_spec(name))
    bench, instructions, loops = Bench(library), _multiplier_instructions(library), build_loops(_MULTIPLIERS, {})
    shares = dict.fromkeys(_MULTIPLIERS, "")
    for backend in shares.keys() & bench.backends:
        times = race({"pairing": partial(bench.nanoseconds, backend, "pairing"), "multiplier": loops[backend]}, 21)
        shares[backend] = f"{instructions[backend] * times['multiplier'] / _UNROLLED / times['pairing']:.0%}"
    return [name, *shares.values(), *(str(_kibibytes(library, library.name + end)) for end in (".c", "_asm.S"))]


def main() -> None:
    header = ["Curve", *_MULTIPLIERS, "C, KiB", "Assembly, KiB"]
    for cells in (header, ["---", *["---:"] * (len(header) - 1)], *map(_row, sys.argv[1:] or ["bls12_381"])):
        print(f"| {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
