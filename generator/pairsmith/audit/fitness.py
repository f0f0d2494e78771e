"""How well a curve suits an implementation."""

from typing import Any

from pairsmith.audit.numbers import naf_weight, spare_bits, valuation, words
from pairsmith.curve.blueprint_model import Blueprint


def describe_fitness(blueprint: Blueprint) -> dict[str, Any]:
    curve = blueprint.curve
    return {
        "seed_weight": None if curve.seed is None else naf_weight(curve.seed),
        "words": words(curve.p),
        "spare_bits": spare_bits(curve.p),
        "p_two_adicity": valuation(curve.p - 1, 2),
        "r_two_adicity": valuation(curve.r - 1, 2),
        "tower": [step.text for step in curve.tower.steps],
    }
