"""A supersingular curve y^2 = x^3 - x + b over GF(q), q = 3^n, as plain integers.

GF(q) is GF(3)[z]/(modulus). The element sum c_i z^i, with each c_i in {-1, 0, 1}, has the code sum c_i 3^i mod q. So
0, 1 and -1 have their usual codes, negation takes a code to q minus it, and the byte formats of prime fields carry
over with q in the place of p.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from pairsmith.curve.hashing_model import Expansion
from pairsmith.curve.model import Curve
from pairsmith.spec.polynomial import format_power, format_sum

# A polynomial in z: its nonzero coefficients, each 1 or -1, by rising exponent.
Terms = tuple[tuple[int, int], ...]


def trits_of(code: int, degree: int) -> list[int]:
    trits = []
    for _ in range(degree):
        code, digit = divmod(code + 1, 3)
        trits.append(digit - 1)
    return trits


def code_of(trits: Iterable[int], degree: int) -> int:
    """The trits may be any representatives modulo 3."""
    code = 0
    for trit in reversed(list(trits)):
        code = 3 * code + (trit + 1) % 3 - 1
    return code % int(3**degree)


@dataclass(frozen=True)
class SupersingularCurve(Curve):
    """Here `p` is q, and every coefficient is a code. The pairing is Tate's, so its vector is just [r]."""

    degree: int
    modulus: Terms  # z^degree, and these

    @property
    def b(self) -> int:
        return 1 if self.g1.b == (1,) else -1

    @property
    def modulus_text(self) -> str:
        return format_sum((sign, format_power("z", i)) for i, sign in ((self.degree, 1), *reversed(self.modulus)))


@dataclass(frozen=True)
class SupersingularBlueprint:
    curve: SupersingularCurve
    cube_roots: tuple[int, int]  # of z and of z^2, as codes
    smallest_factors: dict[str, int | None]  # of the cofactors "g1" and "gt", if below 2^16
    hashing: Expansion
    resolved_spec: str
    warnings: tuple[str, ...]
