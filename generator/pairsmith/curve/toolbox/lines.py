"""Lines that meet a curve in no rational point. Formulas whose exceptions lie on such a line have none."""

from collections.abc import Iterator
from itertools import islice, product

from pairsmith.curve.candidates import small_integers
from pairsmith.curve.field import Field, Value
from pairsmith.curve.model import Coefficients, Group
from pairsmith.errors import InvalidCurve
from pairsmith.sagemath import pari

_INTEGERS_TRIED = 400


def pointless_y(field: Field, group: Group) -> Coefficients:
    """A small y that no point has; 0 on a curve of odd order."""
    if group.cofactor % 2:
        return field.coefficients(field.zero)
    a, b = field.value(group.a), field.value(group.b)
    cubics = ((y, pari.Polrev([b - y * y, a, field.zero, field.one])) for y in _small_values(field) if y)
    return _first(field, (y for y, cubic in cubics if cubic.polisirreducible()))


def pointless_x(field: Field, group: Group) -> Coefficients:
    """A small x that no point has."""
    a, b = field.value(group.a), field.value(group.b)
    return _first(field, (x for x in _small_values(field) if not field.is_power(x**3 + a * x + b, 2)))


def _small_values(field: Field) -> Iterator[Value]:
    """Integers, and beside them values that lie in no lower level, where every integer may fail."""
    shifts = (field.zero, field.generator, field.generator + field.basis_element(1)) if field.below else (field.zero,)
    return (shift + n for n, shift in product(islice(small_integers(field.p), _INTEGERS_TRIED), shifts))


def _first(field: Field, values: Iterator[Value]) -> Coefficients:
    for value in values:
        return field.coefficients(value)
    raise InvalidCurve(
        f"GF({field.p}) is too small",
        "Complete addition formulas need a line that misses every point of the curve.",
        "Choose a curve with p above 13.",
    )
