"""Measures the x86-64 kernels at every limb count, and rewrites the table by which formulas are chosen.

Run it as `python -m benchmarks.prices` on a quiet machine with ADX. The table changes speed, never a result.
"""

import ctypes
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

from pairsmith.backends.x86_64.routines import kernel_body, shared_constants
from pairsmith.ir.count import PRICE_TABLE
from pairsmith.ir.kernels import Combine, Correction, Kernel, Multiply, Reduce, Span, horner
from pairsmith.ir.layout import WORD_BITS, Layout

LIMB_COUNTS = range(4, 33)
_CALLS, _ROUNDS = 500, 200
# A dependent chain of 3-cycle multiplications is the clock.
_CLOCK, _CLOCK_CYCLES = ["imul rax, rax"] * 100, 300
_SAVED = ("rbx", "rbp", "r12", "r13", "r14", "r15")


def _kernels(n: int) -> dict[str, Kernel]:
    return {
        "product": Multiply(square=False),
        "square": Multiply(square=True),
        "reduction": Reduce(2 * n, n, Correction(estimate=True)),
        "one_addition": Combine(n, (Span(0, n),) * 2, horner([1, 1]), Correction()),
        "four_additions": Combine(2 * n, (Span(0, 2 * n),) * 3, horner([1, -1, -1]), Correction()),
    }


def _looped(name: str, body: Sequence[str]) -> list[str]:
    """A function that calls the body many times on independent operands in its frame."""
    pointers = [f"lea {register}, [rsp + {1024 + 576 * i}]" for i, register in enumerate(("rdi", "rsi", "rcx", "r8"))]
    counter = "qword ptr [rsp + 1000]"
    return [
        *(f".p2align 6\n{name}_kernel:", *body, "ret", f".globl {name}\n{name}:"),
        *(f"push {register}" for register in _SAVED),
        *("sub rsp, 4008", f"mov {counter}, {_CALLS}", "1:", *pointers, f"call {name}_kernel"),
        *(f"dec {counter}", "jnz 1b", "add rsp, 4008"),
        *(f"pop {register}" for register in reversed(_SAVED)),
        "ret",
    ]


def _nanoseconds(function: Callable[[], object]) -> int:
    start = time.thread_time_ns()
    function()
    return time.thread_time_ns() - start


def _functions(n: int, folder: Path) -> dict[str, Callable[[], object]]:
    bits = WORD_BITS * n - 3
    layout = Layout.choose(Random(n).getrandbits(bits) | 1 << (bits - 1) | 1, operand_terms=8)
    bodies = {"clock": _CLOCK, **{name: kernel_body(layout, k) for name, k in _kernels(n).items()}}
    lines = [".intel_syntax noprefix", '.section .note.GNU-stack, "", @progbits', ".section .rodata"]
    lines += [f"{name}: .quad {', '.join(map(hex, words))}" for name, words in shared_constants(layout).items()]
    lines += [".text", *(line for name, body in bodies.items() for line in _looped(f"time_{name}", body))]
    source, target = folder / f"limbs{n}.s", folder / f"limbs{n}.so"
    source.write_text("\n".join(lines) + "\n")
    subprocess.run(["cc", "-shared", source, "-o", target], check=True)
    library = ctypes.CDLL(str(target))
    return {name: library[f"time_{name}"] for name in bodies}


def main() -> None:
    rows = ["limbs,product,square,reduction,addition"]
    with tempfile.TemporaryDirectory() as folder:
        functions = {n: _functions(n, Path(folder)) for n in LIMB_COUNTS}
    # Rounds over all sizes spread each one's samples in time, so that the fastest tenth is undisturbed.
    times: dict[tuple[int, str], list[int]] = defaultdict(list)
    for _ in range(_ROUNDS):
        for n, named in functions.items():
            for name, function in named.items():
                times[n, name].append(_nanoseconds(function))
    for n, named in functions.items():
        quiet = {name: sorted(times[n, name])[_ROUNDS // 10] for name in named}
        cycles = {name: _CLOCK_CYCLES * quiet[name] / quiet["clock"] for name in named}
        addition = (cycles["one_addition"] + cycles["four_additions"]) / 5
        rows.append(f"{n},{cycles['product']:.0f},{cycles['square']:.0f},{cycles['reduction']:.0f},{addition:.1f}")
    PRICE_TABLE.write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main()
