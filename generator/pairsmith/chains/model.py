"""A straight-line computation of one power in an abelian group, written multiplicatively.

Value 0 is the input, and link i defines value i + 1 from earlier values. The last value is the result.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Multiply:
    left: int
    right: int


@dataclass(frozen=True)
class Square:
    source: int
    times: int = 1


@dataclass(frozen=True)
class Invert:
    source: int


@dataclass(frozen=True)
class Frobenius:
    """Raises to p^power; on a curve, applies the endomorphism that acts so."""

    source: int
    power: int


@dataclass(frozen=True)
class Power:
    """Raises to a positive exponent that has a routine of its own, as the seed's absolute value does."""

    source: int
    exponent: int


Link = Multiply | Square | Invert | Frobenius | Power


@dataclass(frozen=True)
class Chain:
    links: tuple[Link, ...]


@dataclass(frozen=True)
class Costs:
    """The price of each link in one unit. Where `invert` is None, a chain may not invert."""

    multiply: float
    square: float
    invert: float | None = None
    frobenius: float = 0.0


def operands(link: Link) -> tuple[int, ...]:
    """The values that a link reads."""
    return (link.left, link.right) if isinstance(link, Multiply) else (link.source,)
