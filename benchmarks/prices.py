"""Measures the x86-64 kernels at every limb count, and rewrites the table by which formulas are chosen.

Run it as `python -m benchmarks.prices` on a quiet machine with ADX. The table changes speed, never a result.
"""

from collections import defaultdict
from random import Random

from benchmarks.loops import Loop, build_loops
from pairsmith.backends.x86_64.routines import kernel_body, shared_constants
from pairsmith.integers import WORD_BITS
from pairsmith.ir.count import PRICE_TABLE
from pairsmith.ir.kernels import Combine, Correction, Kernel, Multiply, Reduce, Span, horner
from pairsmith.ir.layout import Layout

LIMB_COUNTS = range(4, 33)
_CALLS, _ROUNDS = 500, 200
# A dependent chain of 3-cycle multiplications is the clock.
_CLOCK, _CLOCK_CYCLES = ["imul rax, rax"] * 100, 300


def _kernels(n: int) -> dict[str, Kernel]:
    return {
        "product": Multiply(square=False),
        "square": Multiply(square=True),
        "reduction": Reduce(2 * n, n, Correction(estimate=True)),
        "one_addition": Combine(n, (Span(0, n),) * 2, horner([1, 1]), Correction()),
        "four_additions": Combine(2 * n, (Span(0, 2 * n),) * 3, horner([1, -1, -1]), Correction()),
    }


def _loops(n: int) -> dict[str, Loop]:
    bits = WORD_BITS * n - 3
    layout = Layout.choose(Random(n).getrandbits(bits) | 1 << (bits - 1) | 1, operand_terms=8)
    bodies = {"clock": _CLOCK, **{name: kernel_body(layout, k) for name, k in _kernels(n).items()}}
    return build_loops(bodies, shared_constants(layout))


def main() -> None:
    rows = ["limbs,product,square,reduction,addition"]
    loops = {n: _loops(n) for n in LIMB_COUNTS}
    # Rounds over all sizes spread each one's samples in time, so that the fastest tenth is undisturbed.
    times: dict[tuple[int, str], list[int]] = defaultdict(list)
    for _ in range(_ROUNDS):
        for n, named in loops.items():
            for name, loop in named.items():
                times[n, name].append(loop(_CALLS))
    for n, named in loops.items():
        quiet = {name: sorted(times[n, name])[_ROUNDS // 10] for name in named}
        cycles = {name: _CLOCK_CYCLES * quiet[name] / quiet["clock"] for name in named}
        addition = (cycles["one_addition"] + cycles["four_additions"]) / 5
        rows.append(f"{n},{cycles['product']:.0f},{cycles['square']:.0f},{cycles['reduction']:.0f},{addition:.1f}")
    PRICE_TABLE.write_text("\n".join(rows) + "\n")


if __name__ == "__main__":
    main()
