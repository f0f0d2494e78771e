"""How well a curve suits an implementation."""

from typing import Any

from pairsmith.audit.numbers import naf_weight, spare_bits, valuation, words
from pairsmith.curve.blueprint_model import Blueprint
from pairsmith.curve.hard_part import cheaper_powers
from pairsmith.emit.context import Library
from pairsmith.emit.library import build_parts
from pairsmith.spec.model import Spec

_COUNTED = {"miller_loop": "miller_product", "final_exponentiation": "final_exponentiation"}


def describe_fitness(spec: Spec, blueprint: Blueprint) -> dict[str, Any]:
    curve = blueprint.curve
    return {
        "seed_weight": None if curve.seed is None else naf_weight(curve.seed),
        "words": words(curve.p),
        "spare_bits": spare_bits(curve.p),
        "p_two_adicity": valuation(curve.p - 1, 2),
        "r_two_adicity": valuation(curve.r - 1, 2),
        "tower": [step.text for step in curve.tower.steps],
        "operations": _operation_counts(blueprint),
        "cheaper_powers": [
            {"power": power.text, "saving": round(power.saving, 3)}
            for power in (() if _pins_a_power(spec) else cheaper_powers(curve, blueprint.hard_part))
        ],
    }


def _operation_counts(blueprint: Blueprint) -> dict[str, dict[str, int]]:
    """Operations in GF(p), counted in the very code that `generate` emits."""
    library = Library(blueprint)
    build_parts(library)
    counts = {name: library.code.count(function) for name, function in _COUNTED.items()}
    return {
        name: {kind: round(getattr(count, kind)) for kind in ("multiplications", "reductions", "inversions")}
        for name, count in counts.items()
    }


def _pins_a_power(spec: Spec) -> bool:
    return any(part and part.pairing and part.pairing.power for part in (spec, spec.family))
