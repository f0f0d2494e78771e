"""Names and descriptions for the kernels and constants that a backend's routines share."""

from collections import Counter

from pairsmith.ir.kernels import Add, Combine, Correction, Kernel, Multiply, Span, coefficients_of
from pairsmith.ir.layout import Layout
from pairsmith.ir.lower import Literal

OPERAND_NAMES = "abcdef"


def _suffix(correction: Correction) -> str:
    return "_store" if correction else ""


def _stem(kernel: Kernel) -> str:
    if isinstance(kernel, Multiply):
        return "square" if kernel.square else "multiply"
    if not isinstance(kernel, Combine):
        return f"reduce{kernel.source_width}{_suffix(kernel.correction)}"
    actions = (("m" if a.negated else "p") if isinstance(a, Add) else f"x{a.factor}" for a in kernel.actions)
    return f"sum{kernel.width}_{''.join(actions)}{_suffix(kernel.correction)}"


def _multiple_name(multiple: int) -> str:
    return f"p_times_{multiple}" if multiple < 10_000 else "wide_offset"


def _term(coefficient: int, name: str, span: Span) -> str:
    factor = abs(coefficient) if abs(coefficient) != 1 else ""
    return f"{'-' if coefficient < 0 else '+'} {factor}{name}" + (f" 2^{64 * span.start}" if span.start else "")


def describe(kernel: Kernel) -> str:
    if isinstance(kernel, Multiply):
        return "r = a^2, at double width." if kernel.square else "r = a b, at double width."
    if isinstance(kernel, Combine):
        terms = map(_term, coefficients_of(kernel), OPERAND_NAMES, kernel.spans)
        text = f"r = {' '.join(terms).removeprefix('+ ')}, in {kernel.width} limbs"
    else:
        text = "r = a / R mod p, by Montgomery's method"
    return text + (", less the multiple of p that makes it fit to store." if kernel.correction else ".")


class Names:
    """Hands out names in the order of first use."""

    def __init__(self, layout: Layout) -> None:
        self._p = layout.p
        self._stems: Counter[str] = Counter()
        self.kernels: dict[Kernel, str] = {}
        self.literals: dict[Literal, str] = {}

    def _fresh(self, stem: str) -> str:
        self._stems[stem] += 1
        return stem if self._stems[stem] == 1 else f"{stem}_{self._stems[stem]}"

    def kernel(self, kernel: Kernel) -> str:
        if kernel not in self.kernels:
            self.kernels[kernel] = self._fresh(_stem(kernel))
        return self.kernels[kernel]

    def literal(self, literal: Literal) -> str:
        if literal not in self.literals:
            multiple, rest = divmod(literal.value, self._p)
            self.literals[literal] = self._fresh("constant" if rest else _multiple_name(multiple))
        return self.literals[literal]
