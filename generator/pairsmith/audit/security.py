"""The security section of a report."""

from typing import Any

from pairsmith.audit.generic import cheon_attacks, curve_bits
from pairsmith.audit.supersingular import supersingular_security
from pairsmith.audit.tnfs.cost import automorphisms
from pairsmith.audit.tnfs.estimate import FINAL_SAMPLES, estimate_field_security
from pairsmith.curve.model import Curve
from pairsmith.curve.supersingular_model import SupersingularCurve
from pairsmith.spec.polynomial import format_power, format_sum


def describe_security(curve: Curve, ecm_curves: int, random_seed: int) -> dict[str, Any]:
    if isinstance(curve, SupersingularCurve):
        return supersingular_security(curve)
    p_in_seed = curve.family.p if curve.family else None
    estimate = estimate_field_security(curve.p, curve.k, curve.r, p_in_seed, curve.seed, random_seed)
    attack, cost = estimate.attack, estimate.guillevic_singh
    bits = min(curve_bits(curve), cost.bits)
    return {
        "bits": round(bits, 1),
        "curve_bits": round(curve_bits(curve), 1),
        "field_bits": round(cost.bits, 1),
        "field_bits_barbulescu_duquesne": round(estimate.barbulescu_duquesne_bits, 1),
        "estimate": True,
        "curve_automorphisms": curve.g1.automorphisms,
        "field_attack": {
            "variant": attack.pair.variant,
            "h": format_sum((c, format_power("y", i)) for i, c in reversed(list(enumerate(attack.field.h)))),
            "h_degree": attack.field.degree,
            "f_degree": attack.link.degree * (len(attack.pair.first) - 1),
            "g_degree": attack.link.degree * (len(attack.pair.second) - 1),
            "automorphisms": automorphisms(attack.field, attack.link),
            "log2_smoothness_bound": round(cost.smoothness_bits, 1),
            "log2_sieve_bound": round(cost.sieve_bound_bits, 1),
            "samples": FINAL_SAMPLES,
            "random_seed": random_seed,
        },
        "cheon": [
            {
                "divides": f"r {'-' if cheon.offset < 0 else '+'} 1",
                "divisor": cheon.divisor,
                "powers": cheon.powers,
                "bits": round(cheon.bits, 1),
            }
            for cheon in cheon_attacks(curve, ecm_curves)
            if cheon.bits < bits - 1
        ],
    }
