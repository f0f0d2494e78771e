"""Statuses, the curve's primes and the other things that belong to no group."""

from typing import Any

from pairsmith.curve.model import Curve
from pairsmith.emit.context import Library, Part
from pairsmith.integers import big_endian

ORDER = 0
_FLAG_BITS = 3

# The numbers follow this order, so a new status goes last.
STATUSES = {
    "OK": "success",
    "BAD_LENGTH": "the input has the wrong length",
    "BAD_ENCODING": "the input is not a canonical encoding",
    "NOT_ON_CURVE": "the point is not on the curve",
    "NOT_IN_GROUP": "the element is not in the group",
    "BAD_TAG": "the domain separation tag is empty",
    "SCRATCH_TOO_SMALL": "the scratch space is too small",
    "BAD_KEY": "the key is zero or the identity",
}


def flag_bytes_for(p: int) -> int:
    """1 where a point's flags do not fit in the spare bits of its first byte, and else 0."""
    return int(-p.bit_length() % 8 < _FLAG_BITS)


def common_context(curve: Curve) -> dict[str, Any]:
    return {"statuses": STATUSES, "p_bytes": big_endian(curve.p), "r_bytes": big_endian(curve.r)}


def build(library: Library) -> Part:
    context = common_context(library.curve)
    return Part(
        public_types=library.render("common/types.h.j2", **context),
        header=library.render("common/api.h.j2", **context),
        source=library.render("common/api.c.j2", **context),
    )
