"""The constants that square roots need at run time, as plain integers."""

from dataclasses import dataclass

from pairsmith.curve.model import Coefficients, Curve
from pairsmith.integers import odd_part


@dataclass(frozen=True)
class RootLevel:
    """The reciprocal square root w of a has w^2 a = 1, or else w^2 a nonresidue = 1.

    A quadratic step, by a root of t^2 = beta, has two constants of the level below, where that nonresidue is nu.
    """

    nonresidue: Coefficients
    twist_root: Coefficients = ()  # a square root of beta nu
    norm_root: Coefficients = ()  # a square root of nu / norm(nonresidue)


def root_exponents(curve: Curve) -> set[int]:
    """The exponents for which square roots use a chain of the spec's own."""
    p, odd = curve.p, odd_part(curve.p - 1)
    has_odd_step = odd_part(curve.g2.degree) > 1
    return {odd // 2, *([(p + 1) // 4] if p % 4 == 3 else []), *([p // 2] if has_odd_step else [])}
