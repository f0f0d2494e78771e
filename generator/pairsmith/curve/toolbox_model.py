"""What makes the group operations fast, as plain integers: endomorphisms, lattices, membership tests and tables."""

from collections.abc import Mapping
from dataclasses import dataclass

from pairsmith.chains.model import Chain
from pairsmith.curve.model import Coefficients, Point


@dataclass(frozen=True)
class Endomorphism:
    """(x, y) -> (x_factor x^(p^frobenius), y_factor y^(p^frobenius)), which multiplies the group by `eigenvalue`."""

    frobenius: int
    x_factor: Coefficients
    y_factor: Coefficients
    eigenvalue: int


@dataclass(frozen=True)
class Splitting:
    """Writes a scalar s as sum part[i] eigenvalue^i (mod r), each part in [-2^(bits-1), 2^(bits-1)).

    The parts are (s, 0, ..., 0) - sum c[j] basis[j], where c[j] is s rounding[j] / 2^shift to the nearest integer.
    """

    eigenvalue: int
    basis: tuple[tuple[int, ...], ...]
    rounding: tuple[int, ...]
    shift: int
    bits: int
    shortest: int  # every nonzero vector of the lattice has an entry at least this large in absolute value

    @property
    def dimension(self) -> int:
        return len(self.basis)

    def parts(self, scalar: int) -> tuple[int, ...]:
        multiples = [(scalar * factor + (1 << self.shift - 1)) >> self.shift for factor in self.rounding]
        return tuple(
            (scalar if i == 0 else 0) - sum(c * row[i] for c, row in zip(multiples, self.basis, strict=True))
            for i in range(self.dimension)
        )


@dataclass(frozen=True)
class FixedBase:
    """tables[t] holds the odd multiples, below 2^window, of 2^(window passes t) times the generator."""

    window: int
    rounds: int  # windows in a part of the scalar
    passes: int
    tables: tuple[tuple[Point, ...], ...]


@dataclass(frozen=True)
class CurveToolbox:
    """A point is in the group exactly when every chain of `membership` takes it to the identity.

    Each such chain ends in a Multiply link. On a member other than the identity, no earlier link gives the identity
    or adds two points that are equal or opposite.
    """

    maps: Mapping[int, Endomorphism]  # the powers of one endomorphism, for the splitting and for Frobenius links
    splitting: Splitting
    membership: tuple[Chain, ...]
    powers: Mapping[int, Chain]  # for the Power links of `membership`
    fixed_base: FixedBase
    pointless_x: Coefficients  # no point of the curve has this x
    pointless_y: Coefficients  # nor this y


@dataclass(frozen=True)
class TargetToolbox:
    """An element of the cyclotomic subgroup is in GT exactly when every chain of `membership` takes it to 1."""

    frobenius: int  # the splitting's eigenvalue is p^frobenius
    splitting: Splitting
    membership: tuple[Chain, ...]
    cyclotomic: tuple[int, ...]  # the coefficients of the k-th cyclotomic polynomial, lowest first


@dataclass(frozen=True)
class Toolbox:
    g1: CurveToolbox
    g2: CurveToolbox
    gt: TargetToolbox
    smallest_factors: Mapping[str, int | None]  # of the index of "g1", "g2" and "gt", where trial division finds one
