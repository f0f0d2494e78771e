"""How a curve hashes and clears cofactors, as plain integers."""

from collections.abc import Mapping
from dataclasses import dataclass

from pairsmith.chains.model import Chain
from pairsmith.curve.model import Coefficients
from pairsmith.curve.toolbox_model import Endomorphism
from pairsmith.integers import divide_up

# A polynomial in x, psi and phi: its nonzero coefficients, by the exponent of each.
Terms = Mapping[tuple[int, int, int], int]
# A polynomial over a tower level, lowest coefficient first.
FieldPolynomial = tuple[Coefficients, ...]


@dataclass(frozen=True)
class Clearing:
    """The endomorphism that takes every point of the curve into the group."""

    text: str
    factors: tuple[Terms, ...]
    multiple: int  # what it multiplies members of the group by, modulo r
    chain: Chain
    maps: Mapping[int, Endomorphism]  # for the chain's Frobenius links
    powers: Mapping[int, Chain]  # for its Power links


@dataclass(frozen=True)
class Isogeny:
    """From y^2 = x^3 + a x + b to the group's curve: Velu's isogeny, and then (x, y) -> (scale^2 x, scale^3 y).

    In all, (x, y) -> (x_numerator / kernel^e, y y_numerator / kernel^(e + 1)), where e is 2, or 1 in degree 2.
    """

    degree: int
    a: Coefficients
    b: Coefficients
    scale: Coefficients
    kernel: FieldPolynomial
    x_numerator: FieldPolynomial
    y_numerator: FieldPolynomial


@dataclass(frozen=True)
class CurveMap:
    name: str  # sswu, svdw, swiftec or koshelev
    z: Coefficients | None
    # The map's one square root: of Z^3 nonresidue (sswu), of -g(Z) (3 Z^2 + 4 a) (svdw), or of -3. Its sgn0 is 0.
    root: Coefficients
    isogeny: Isogeny | None

    @property
    def inputs(self) -> int:
        """How many field elements it takes. A map of two needs only one evaluation to be indifferentiable."""
        return 2 if self.z is None else 1


@dataclass(frozen=True)
class GroupHash:
    map: CurveMap
    clearing: Clearing


@dataclass(frozen=True)
class Expansion:
    """How a message becomes field elements."""

    expand: str  # sha256 or sha512
    security: int

    def bytes_per_element(self, modulus: int) -> int:
        """L of RFC 9380."""
        return divide_up(modulus.bit_length() + self.security, 8)


@dataclass(frozen=True)
class Hashing(Expansion):
    g1: GroupHash
    g2: GroupHash
    resolved: str  # the `hash:` block of the resolved spec
