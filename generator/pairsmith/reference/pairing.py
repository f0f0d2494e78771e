"""The optimal ate pairing by its definition: affine lines in GF(p^k), verticals included."""

from collections.abc import Sequence

from pairsmith.reference.fields import FieldElement, FlatField
from pairsmith.reference.groups import CurvePoint
from pairsmith.sagemath import sage


def miller_value(vector: Sequence[int], field: FlatField, r: int, at: CurvePoint, q: CurvePoint) -> FieldElement:
    """prod f_{c_i,Q}(P)^(p^i) * prod l_{[s_(i+1)]Q,[c_i p^i]Q}(P) / v_{[s_i]Q}(P), for points of E(GF(p^k))."""
    value, partial_sum = field.field.one(), q.curve()(0)
    for i in reversed(range(len(vector))):
        value *= field.frobenius(_miller_function(vector[i], q, at), i)
        term = _least_residue(vector[i] * field.p**i, r) * q
        value *= _line(partial_sum, term, at) / _vertical(partial_sum + term, at)
        partial_sum += term
    return value


def final_exponentiation(value: FieldElement, field: FlatField, r: int) -> FieldElement:
    """value^((p^k - 1)/r), with the factor (p^k - 1)/Phi_k(p) applied through Sage's p-th power."""
    ring = sage.PolynomialRing(sage.ZZ, "p")
    cyclotomic = ring(sage.pari.polcyclo(field.degree).Vecrev())
    easy = field.field.one()
    for coefficient in ((ring.gen() ** field.degree - 1) // cyclotomic).list():
        easy *= value**coefficient
        value = field.frobenius(value)
    return easy ** (cyclotomic(field.p) // r)


def _least_residue(n: int, r: int) -> int:
    return (n + r // 2) % r - r // 2


def _miller_function(n: int, q: CurvePoint, at: CurvePoint) -> FieldElement:
    value, multiple = q.curve().base_ring().one(), q
    if n == 0:
        return value
    for bit in f"{abs(n):b}"[1:]:
        doubled = multiple + multiple
        value, multiple = value**2 * _line(multiple, multiple, at) / _vertical(doubled, at), doubled
        if bit == "1":
            added = multiple + q
            value, multiple = value * _line(multiple, q, at) / _vertical(added, at), added
    return value if n > 0 else 1 / (value * _vertical(multiple, at))


def _vertical(point: CurvePoint, at: CurvePoint) -> FieldElement:
    return at.curve().base_ring().one() if point.is_zero() else at[0] - point[0]


def _line(first: CurvePoint, second: CurvePoint, at: CurvePoint) -> FieldElement:
    if first.is_zero():
        return _vertical(second, at)
    if second.is_zero() or first == -second:
        return _vertical(first, at)
    (x1, y1), (x2, y2) = first.xy(), second.xy()
    slope = (3 * x1**2 + first.curve().a4()) / (2 * y1) if first == second else (y2 - y1) / (x2 - x1)
    return at[1] - y1 - slope * (at[0] - x1)
