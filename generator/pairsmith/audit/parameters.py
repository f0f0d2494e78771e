"""A curve's parameters as JSON values, the same in `check` and in `export`."""

from typing import Any

from pairsmith.audit.supersingular import supersingular_parameters
from pairsmith.curve.model import Curve
from pairsmith.curve.supersingular_model import SupersingularCurve


def describe_parameters(curve: Curve) -> dict[str, Any]:
    return {
        "name": curve.name,
        "family": curve.family and (curve.family.name or "inline"),
        "seed": None if curve.seed is None else hex(curve.seed),
        "k": curve.k,
        "discriminant": None if curve.discriminant is None else hex(curve.discriminant),
        "p": hex(curve.p),
        "r": hex(curve.r),
        "t": hex(curve.trace),
        "a": hex(curve.g1.a[0]),
        "b": hex(curve.g1.b[0]),
        "p_bits": curve.p.bit_length(),
        "r_bits": curve.r.bit_length(),
        "field_size_bits": (curve.p**curve.k).bit_length(),
        "order": hex(curve.g1.cofactor * curve.r),
        "twist_order": hex(curve.g2.cofactor * curve.r),
        "twist_degree": curve.twist.degree,
    } | (supersingular_parameters(curve) if isinstance(curve, SupersingularCurve) else {})
