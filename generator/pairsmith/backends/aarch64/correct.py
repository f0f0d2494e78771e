"""Subtracts the multiple of p that makes a value fit to store."""

from collections.abc import Sequence

from pairsmith.backends.aarch64.machine import ZERO, Limb, Writer, carrying
from pairsmith.integers import WORD_BITS
from pairsmith.ir.kernels import Correction
from pairsmith.ir.layout import Layout

SPARE_REGISTERS = 4


def _estimate_quotient(write: Writer, layout: Layout, value: Sequence[Limb], quotient: str, spare: str) -> None:
    estimate = layout.estimate(len(value))
    limb, shift = divmod(estimate.position, WORD_BITS)
    leading, *above = write.each(value[limb : limb + 1 + bool(shift)])
    if shift:
        write("extr", quotient, above[0] if above else ZERO, leading, shift)
    write.constant(spare, estimate.multiplier)
    write("umulh", quotient, quotient if shift else leading, spare)
    write("lsr", quotient, quotient, estimate.shift)


def correct(write: Writer, layout: Layout, correction: Correction, value: Sequence[Limb], spare: Sequence[str]) -> None:
    """Corrects the value where it lies, in registers or memory. With enough spare registers, p is loaded only once."""
    if not correction:
        return
    pointer, factor, term, through, *others = spare
    n = layout.limbs
    modulus: list[Limb] = [*write.table(pointer, "modulus").limbs(n)]
    if len(others) >= n:
        write.load(others, modulus)
        modulus = [*others[:n]]
    if correction.estimate:
        _estimate_quotient(write, layout, value, factor, term)
        kept = value if correction.subtract else value[:n]
        for half, limbs in (("mul", kept), ("umulh", kept[1:])):
            for i, word in enumerate(write.each(modulus[: len(limbs)])):
                write(half, term, word, factor)
                write.update(carrying("sub", i > 0), limbs[i], term, through)
            for limb in limbs[n:]:
                write.update("sbcs", limb, ZERO, through)
    if correction.subtract:
        for i, (limb, subtrahend) in enumerate(zip(value, [*modulus, ZERO], strict=False)):
            write(carrying("sub", i > 0), ZERO, *write.each([limb]), *write.each([subtrahend]))
        write("csetm", factor, "cs")
        for i, word in enumerate(write.each(modulus)):
            write("and", term, word, factor)
            write.update(carrying("sub", i > 0), value[i], term, through)
