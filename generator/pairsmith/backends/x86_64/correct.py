"""Subtracts the multiple of p that makes a value fit to store."""

from collections.abc import Sequence

from pairsmith.backends.x86_64.machine import MODULUS, NEGATED_MODULUS
from pairsmith.integers import WORD_BITS
from pairsmith.ir.kernels import Correction
from pairsmith.ir.layout import Layout


def _estimate_quotient(layout: Layout, value: Sequence[str], spare: str) -> list[str]:
    estimate = layout.estimate(len(value))
    limb, shift = divmod(estimate.position, WORD_BITS)
    lines = [f"mov rdx, {value[limb]}"]
    if shift and limb + 1 < len(value):
        lines += [f"mov {spare}, {value[limb + 1]}", f"shrd rdx, {spare}, {shift}"]
    elif shift:
        lines.append(f"shr rdx, {shift}")
    return [
        *lines,
        f"mov {spare}, {estimate.multiplier:#x}",
        f"mulx rdx, {spare}, {spare}",
        f"shr rdx, {estimate.shift}",
    ]


def _compare_with_modulus(value: Sequence[str], spare: str) -> list[str]:
    """rdx = 1 if the value is at least p, else 0."""
    lines = ["xor edx, edx"]
    for i, limb in enumerate(value):
        lines += [f"mov {spare}, {limb}", f"{'sbb' if i else 'sub'} {spare}, {MODULUS.limb(i)}"]
    return [*lines, "setnc dl"]


def _subtract_multiple(value: Sequence[str], result: Sequence[str], spare: Sequence[str]) -> list[str]:
    """result = value - rdx p."""
    low, *highs = spare
    lines = [f"xor {low}, {low}"]
    for i, target in enumerate(result):
        lines += [f"mulx {highs[i % 2]}, {low}, {NEGATED_MODULUS.limb(i)}", f"adcx {low}, {value[i]}"]
        if i:
            lines.append(f"adox {low}, {highs[(i - 1) % 2]}")
        lines.append(f"mov {target}, {low}")
    return lines


def correct(
    layout: Layout, correction: Correction, value: Sequence[str], result: Sequence[str], spare: Sequence[str]
) -> list[str]:
    """The value's limbs, in registers or memory, may be overwritten. Needs rdx and three spare registers."""
    lines = []
    if correction.estimate:
        lines += _estimate_quotient(layout, value, spare[0])
        lines += _subtract_multiple(value, value if correction.subtract else result, spare[:3])
    if correction.subtract:
        lines += _compare_with_modulus(value, spare[0])
        lines += _subtract_multiple(value, result, spare[:3])
    return lines
