"""The report of `pairsmith check`, as the object that --json prints."""

from dataclasses import dataclass
from typing import Any

from pairsmith.audit.factoring import DEFAULT_CURVES, Factorisation
from pairsmith.audit.fitness import describe_fitness
from pairsmith.audit.parameters import describe_parameters
from pairsmith.audit.security import describe_security
from pairsmith.audit.subgroups import Cofactor, TwistOrder, audit_subgroups, audit_twists
from pairsmith.curve.blueprint import derive_any_blueprint
from pairsmith.curve.model import Curve
from pairsmith.curve.supersingular_model import SupersingularCurve
from pairsmith.curve.weakness import rho_bits
from pairsmith.errors import InvalidCurve, Problem, raise_if_any
from pairsmith.sagemath import pari
from pairsmith.spec.model import Spec

Report = dict[str, Any]

# The twists and Cheon's attack get this part of the curves: they decide no verdict.
_SIDE_SHARE = 4


@dataclass(frozen=True)
class Effort:
    prove: bool = False
    ecm_curves: int = DEFAULT_CURVES
    random_seed: int = 0


def invalid_report(error: InvalidCurve) -> Report:
    return {"valid": False, "problems": [str(problem) for problem in error.problems]}


def full_report(spec: Spec, effort: Effort) -> Report:
    """Derives all that `generate` would, so the two agree on what is valid. Raises InvalidCurve."""
    blueprint = derive_any_blueprint(spec)
    curve = blueprint.curve
    if effort.prove:
        prove_primes({"p": 3 if isinstance(curve, SupersingularCurve) else curve.p, "r": curve.r})
    subgroups = audit_subgroups(curve, effort.ecm_curves)
    side_curves = effort.ecm_curves // _SIDE_SHARE
    return {
        "valid": True,
        "problems": [],
        "warnings": list(blueprint.warnings),
        **describe_parameters(curve),
        "primes_proved": effort.prove,
        "subgroup_secure": subgroups.secure,
        "g2_strong": subgroups.h2.strong,
        "gt_strong": subgroups.ht.strong,
        "cofactors": {"h1": _cofactor(subgroups.h1), "h2": _cofactor(subgroups.h2), "hT": _cofactor(subgroups.ht)},
        "ecm_curves": effort.ecm_curves,
        "twists": [_twist(twist, curve) for twist in audit_twists(curve, side_curves)],
        "security": describe_security(curve, side_curves, effort.random_seed),
        "fitness": describe_fitness(spec, blueprint),
    }


def prove_primes(numbers: dict[str, int]) -> None:
    rule = "It passes the Baillie-PSW test, but the proof fails."
    raise_if_any(Problem(f"{name} is not prime", rule) for name, n in numbers.items() if not pari(n).isprime())


def unmet_requirements(report: Report, min_security: float | None, required: tuple[str, ...]) -> list[str]:
    """A property that the budget did not settle is not met."""
    unmet = []
    if min_security is not None and report["security"]["bits"] < min_security:
        unmet.append(f"the estimated security, {report['security']['bits']} bits, is below {min_security:g}")
    for name in dict.fromkeys(required):
        verdict = report[name.replace("-", "_")]
        if not verdict:
            unmet.append(f"the curve is {'not known to be' if verdict is None else 'not'} {name}")
    return unmet


def describe_factors(factors: Factorisation) -> Report:
    return {
        "value": hex(factors.value),
        "bits": factors.value.bit_length(),
        "shape": factors.shape(),
        "factors": str(factors),
        "primes": list(map(hex, factors.primes)),
        "composites": list(map(hex, factors.composites)),
    }


def _cofactor(cofactor: Cofactor) -> Report:
    return describe_factors(cofactor.factors) | {"exempt": hex(cofactor.exempt)}


def _twist(twist: TwistOrder, curve: Curve) -> Report:
    factors = twist.factors
    bits = rho_bits(max(factors.primes + factors.composites, default=1), curve.g1.automorphisms)
    return {"degree": twist.degree, **describe_factors(factors), "rho_bits_at_most": round(bits, 1)}
