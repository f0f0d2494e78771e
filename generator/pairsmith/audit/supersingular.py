"""The report on a supersingular curve in characteristic 3. Its field is broken, so there is nothing to simulate."""

from typing import Any

from pairsmith.audit.generic import curve_bits
from pairsmith.audit.numbers import valuation
from pairsmith.curve.supersingular_model import SupersingularCurve
from pairsmith.integers import words_for
from pairsmith.spec.load import CHARACTERISTIC_3_FAMILY


def supersingular_parameters(curve: SupersingularCurve) -> dict[str, Any]:
    """Where the report differs from that of a curve over a prime field."""
    return {
        "family": CHARACTERISTIC_3_FAMILY,
        "degree": curve.degree,
        "p": hex(3),
        "q": hex(curve.p),
        "a": hex(-1),
        "b": hex(curve.b),
    }


def supersingular_security(curve: SupersingularCurve) -> dict[str, Any]:
    return {"bits": 0, "curve_bits": round(curve_bits(curve), 1), "field_bits": 0, "broken": True}


def supersingular_fitness(curve: SupersingularCurve) -> dict[str, Any]:
    return {
        "words": 2 * words_for(curve.degree),
        "r_two_adicity": valuation(curve.r - 1, 2),
        "modulus": curve.modulus_text,
        "tower": [step.text for step in curve.tower.steps],
    }
