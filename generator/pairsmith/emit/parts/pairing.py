"""The pairing, products of pairings, and prepared points."""

from pairsmith.emit.context import Library, Part
from pairsmith.formulas.miller.loop import MillerLoop

ORDER = 80


def build(library: Library) -> Part:
    loop = MillerLoop(library.code, library.curve, library.name)
    context = {"loop": loop, "fq": loop.twist_field, "fk": library.code.top}
    return Part(
        public_types=library.render("pairing/types.h.j2", **context),
        header=library.render("pairing/api.h.j2", **context),
        source=library.render("pairing/api.c.j2", **context),
    )
