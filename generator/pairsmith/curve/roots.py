"""Square roots of constants, and the constants that square roots need at run time."""

from itertools import count

from pairsmith.curve.candidates import small_integers
from pairsmith.curve.field import Field, Value, tower_level
from pairsmith.curve.model import Coefficients, Curve
from pairsmith.curve.roots_model import RootLevel
from pairsmith.integers import odd_part


def is_square(field: Field, value: Value) -> bool:
    return field.is_power(value, 2)


def even_root(field: Field, value: Value) -> Coefficients:
    """The square root whose lowest nonzero coefficient is even, taken in the lowest level that has it."""
    coefficients = field.coefficients(value)
    levels = (level for level in field.levels.values() if not any(coefficients[level.degree :]))
    values = ((level, level.value(coefficients[: level.degree])) for level in levels)
    level, square = next((level, square) for level, square in values if is_square(level, square))
    root = field.value(level.coefficients(square.sqrt()))
    return field.coefficients(-root if next((c % 2 for c in field.coefficients(root) if c), 0) else root)


def derive_roots(curve: Curve) -> dict[int, RootLevel]:
    """By degree, up to G2's field."""
    p = curve.p
    field = tower_level(curve.tower, curve.g2.degree)
    least = next(c for c in count(2) if pow(c, p // 2, p) != 1)
    levels = {1: RootLevel((pow(least, odd_part(p - 1), p),))}
    for level in field.levels.values():
        if below := level.below:
            nu = below.value(levels[below.degree].nonresidue)
            if level.degree == 2 * below.degree:
                levels[level.degree] = _quadratic_level(level, below, nu)
            else:
                levels[level.degree] = RootLevel(level.coefficients(level.value(below.coefficients(nu))))
    return levels


def _quadratic_level(level: Field, below: Field, nu: Value) -> RootLevel:
    constant, linear = map(below.value, level.steps[-1].modulus)
    norms = ((c, c * c - c * linear + constant) for c in small_integers(level.p))  # of the generator plus c
    shift, norm = next((c, norm) for c, norm in norms if not is_square(below, norm))
    return RootLevel(
        nonresidue=level.coefficients(level.generator + shift),
        twist_root=even_root(below, (linear**2 / 4 - constant) * nu),
        norm_root=even_root(below, nu / norm),
    )
