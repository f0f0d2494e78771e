"""What every level of the tower has besides its formulas: comparison, selection, bytes, and the inversion in GF(p)."""

from pairsmith.emit.context import Library, Part
from pairsmith.emit.modinv import modinv_context

ORDER = 10

_TESTED = ("add", "sub", "neg", "mul", "sqr", "inv", "equal", "is_zero", "select")


def build(library: Library) -> Part:
    layout, levels = library.layout, library.code.levels
    library.constant("fp_one", [1])
    library.constant("montgomery_radix_inverse", [pow(layout.radix, -1, layout.p)])
    source = library.render(
        "field/elements.c.j2",
        levels=levels,
        inversion=modinv_context("fp", layout.p, layout.limbs, layout.radix**2),
    )
    tested = [f"{level.name}_{operation}" for level in levels for operation in _TESTED]
    tested += [f"{level.name}_frobenius1" for level in levels[1:]]
    return Part(source=source, tested=[*tested, "fp_from_bytes", "fp_to_bytes", "fp_from_integer"])
