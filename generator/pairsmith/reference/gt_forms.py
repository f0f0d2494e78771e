"""The two half-size encodings of GT, from their definitions."""

from pairsmith.reference.encodings import encode_element, encode_integers
from pairsmith.reference.fields import FieldElement
from pairsmith.reference.oracle import Oracle
from pairsmith.sagemath import sage


def has_half_form(oracle: Oracle) -> bool:
    top = oracle.curve.tower.steps[-1]
    return top.degree == 2 and not any(top.modulus[1])


def half_form(oracle: Oracle, element: FieldElement) -> bytes:
    half = oracle.fields[oracle.curve.k // 2]
    coefficients = oracle.gt.coefficients(element)
    c0, c1 = half.element(coefficients[: half.degree]), half.element(coefficients[half.degree :])
    return encode_element((1 + c0) / c1 if c1 else c1, half)


def has_trace_form(oracle: Oracle) -> bool:
    return oracle.curve.k % 2 == 0


def trace_form(oracle: Oracle, element: FieldElement) -> bytes:
    trace = oracle.gt.coefficients(element + 1 / element)
    return encode_integers([trace[i] for i in _trace_places(oracle)], oracle.curve.p)


def _trace_places(oracle: Oracle) -> list[int]:
    """The lowest coefficients that are independent on the subfield of index 2, which the powers of a trace span."""
    curve, field, generator = oracle.curve, oracle.gt, oracle.gt_generator
    if curve.tower.steps[-1].degree == 2:
        return list(range(curve.k // 2))
    trace, prime_field = generator + 1 / generator, oracle.fields[1].field
    return list(sage.matrix(prime_field, [field.coefficients(trace**i) for i in range(curve.k // 2)]).pivots())
