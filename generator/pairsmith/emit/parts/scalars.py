"""Arithmetic modulo r, and the digits of scalars."""

from typing import Any

from pairsmith.emit.context import Library, Part
from pairsmith.emit.modinv import modinv_context
from pairsmith.emit.windows import scalar_initializer
from pairsmith.integers import WORD_BITS, WORD_MASK, words_for

ORDER = 30


def scalar_context(r: int) -> dict[str, Any]:
    limbs = words_for(r.bit_length())
    return {
        "limbs": limbs,
        "order": scalar_initializer(r, r),
        "radix": scalar_initializer(pow(2, WORD_BITS * limbs, r), r),
        "radix_squared": scalar_initializer(pow(2, 2 * WORD_BITS * limbs, r), r),
        "negated_inverse": f"0x{-pow(r, -1, 1 << WORD_BITS) & WORD_MASK:016x}",
        "modinv": modinv_context("scalar", r, limbs),
    }


def build(library: Library) -> Part:
    scalars, toolbox = scalar_context(library.curve.r), library.blueprint.toolbox
    splittings = (toolbox.g1.splitting, toolbox.g2.splitting, toolbox.gt.splitting)
    digits = {
        "rounding_limbs": toolbox.gt.splitting.shift // WORD_BITS,  # it depends on r alone
        "most_part_limbs": max(words_for(splitting.bits) for splitting in splittings),
    }
    return Part(
        public_types=library.render("scalars/types.h.j2", scalars=scalars),
        header=library.render("scalars/api.h.j2"),
        source=library.render("scalars/api.c.j2", scalars=scalars)
        + "\n"
        + library.render("scalars/digits.c.j2", digits=digits),
    )
