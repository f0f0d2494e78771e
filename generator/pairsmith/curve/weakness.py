"""A quick warning about a curve that is plainly too small. `pairsmith check` has the careful estimate."""

from math import log, log2, pi

from pairsmith.curve.model import Curve

WEAK_BELOW_BITS = 100

# The constant c of L(1/3, c), and the bits to take off so that it follows the simulation of `check` near 100 bits.
_SPECIAL_SIEVE = (32 / 9) ** (1 / 3), 8.0
_GENERAL_SIEVE = (48 / 9) ** (1 / 3), 14.0
_SPECIAL_FROM_DEGREE = 3


def rho_bits(order: int, automorphisms: int) -> float:
    """Pollard's rho on classes under the automorphisms takes sqrt(pi order / (2 automorphisms)) steps."""
    return max(0.0, (log2(order) + log2(pi / (2 * automorphisms))) / 2)


def rough_field_bits(curve: Curve) -> float:
    special = curve.family is not None and len(curve.family.p) > _SPECIAL_FROM_DEGREE
    constant, offset = _SPECIAL_SIEVE if special else _GENERAL_SIEVE
    size = curve.k * log(curve.p)
    return max(0.0, float(constant * size ** (1 / 3) * log(size) ** (2 / 3)) / log(2) - offset)


def weakness_warnings(curve: Curve) -> tuple[str, ...]:
    on_curve, in_field = rho_bits(curve.r, curve.g1.automorphisms), rough_field_bits(curve)
    if min(on_curve, in_field) >= WEAK_BELOW_BITS:
        return ()
    if on_curve <= in_field:
        cause = f"r has only {curve.r.bit_length()} bits"
    else:
        cause = f"GF(p^{curve.k}) has only {(curve.p**curve.k).bit_length()} bits"
    return (
        f"This curve is weak: {cause}, which gives roughly {int(min(on_curve, in_field))} bits of security."
        " Use it for tests and study only; `pairsmith check` gives a closer estimate.",
    )
