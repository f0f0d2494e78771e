"""How well a curve suits an implementation."""

from typing import Any

from pairsmith.audit.numbers import spare_bits, valuation, words
from pairsmith.audit.supersingular import supersingular_fitness
from pairsmith.curve.blueprint_model import AnyBlueprint, Blueprint
from pairsmith.curve.hard_part import cheaper_powers
from pairsmith.curve.hashing_model import CurveMap
from pairsmith.curve.supersingular_model import SupersingularBlueprint
from pairsmith.formulas.pairing import PairingCode
from pairsmith.integers import naf_weight
from pairsmith.spec.model import Spec

_COUNTED = {"miller_loop": "miller_product", "final_exponentiation": "final_exponentiation"}


def describe_fitness(spec: Spec, blueprint: AnyBlueprint) -> dict[str, Any]:
    if isinstance(blueprint, SupersingularBlueprint):
        return supersingular_fitness(blueprint.curve)
    curve, hashing = blueprint.curve, blueprint.hashing
    return {
        "seed_weight": None if curve.seed is None else naf_weight(curve.seed),
        "words": words(curve.p),
        "spare_bits": spare_bits(curve.p),
        "p_two_adicity": valuation(curve.p - 1, 2),
        "r_two_adicity": valuation(curve.r - 1, 2),
        "tower": [step.text for step in curve.tower.steps],
        "hash": {"expand": hashing.expand, "g1": _hash_map(hashing.g1.map), "g2": _hash_map(hashing.g2.map)},
        "operations": _operation_counts(blueprint),
        "cheaper_powers": [
            {"power": power.text, "saving": round(power.saving, 3)}
            for power in (() if _pins_a_power(spec) else cheaper_powers(curve, blueprint.hard_part))
        ],
    }


def _hash_map(curve_map: CurveMap) -> dict[str, Any]:
    return {"map": curve_map.name, "isogeny_degree": curve_map.isogeny and curve_map.isogeny.degree}


def _operation_counts(blueprint: Blueprint) -> dict[str, dict[str, int]]:
    """Operations in GF(p), counted in the very code that `generate` emits."""
    code = PairingCode(blueprint.curve, blueprint.hard_part).code
    counts = {name: code.count(function) for name, function in _COUNTED.items()}
    return {
        name: {kind: round(getattr(count, kind)) for kind in ("multiplications", "reductions", "inversions")}
        for name, count in counts.items()
    }


def _pins_a_power(spec: Spec) -> bool:
    return any(part and part.pairing and part.pairing.power for part in (spec, spec.family))
