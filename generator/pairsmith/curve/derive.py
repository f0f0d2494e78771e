"""Spec to Curve. What the spec gives is verified, and what it omits is derived."""

from collections.abc import Callable
from typing import TypeVar

from pairsmith.curve.coefficients import derive_coefficients
from pairsmith.curve.generators import derive_g1, derive_g2
from pairsmith.curve.given_chains import verify_chains
from pairsmith.curve.model import Curve, Family, Group, Tower, Twist
from pairsmith.curve.parameters import Parameters, derive_parameters
from pairsmith.curve.tower import default_tower, given_tower
from pairsmith.curve.twist import derive_twist, wanted_twist_degree
from pairsmith.curve.vector import derive_pairing
from pairsmith.errors import InvalidCurve, Problem, raise_if_any
from pairsmith.spec.model import Spec

T = TypeVar("T")


def derive_curve(spec: Spec) -> Curve:
    """Raises InvalidCurve with every problem that does not follow from another."""
    parameters = derive_parameters(spec)
    problems: list[Problem] = []
    # The quick checks come first, so that a spec that cannot be read is refused before the long work.
    pairing = _attempt(problems, lambda: derive_pairing(spec, parameters))
    chains = _attempt(problems, lambda: verify_chains(spec, parameters.bindings()))
    groups = _derive_groups(spec, parameters, problems)
    raise_if_any(sorted(problems, key=lambda problem: (problem.place and problem.place.line) or 0))
    assert pairing is not None and chains is not None and groups is not None
    tower, twist, g1, g2 = groups
    family = parameters.family
    return Curve(
        name=curve_name(spec, parameters),
        description=spec.description,
        family=family and Family(family.name, family.p, family.r, family.t),
        seed=parameters.seed,
        k=parameters.k,
        p=parameters.p,
        r=parameters.r,
        trace=parameters.trace,
        discriminant=parameters.discriminant,
        tower=tower,
        twist=twist,
        g1=g1,
        g2=g2,
        pairing=pairing,
        chains=chains,
        modules=spec.modules,
    )


def curve_name(spec: Spec, parameters: Parameters) -> str:
    family = parameters.family.name if parameters.family else None
    return spec.name or f"{family or 'curve'}_{parameters.p.bit_length()}"


def _derive_groups(
    spec: Spec, parameters: Parameters, problems: list[Problem]
) -> tuple[Tower, Twist, Group, Group] | None:
    p, k, place = parameters.p, parameters.k, spec.place("generators")
    given_g1, given_g2 = (spec.generators.g1, spec.generators.g2) if spec.generators else (None, None)
    coefficients = _attempt(problems, lambda: derive_coefficients(spec, parameters))
    steps = spec.tower
    pinned = None if steps is None else _attempt(problems, lambda: given_tower(p, k, steps, spec.place("tower")))
    if coefficients is None:
        return None
    # After a wrong generator of G1, the default one lets the other checks go on.
    g1 = _attempt(problems, lambda: derive_g1(given_g1, parameters, *coefficients, place))
    g1 = g1 or derive_g1(None, parameters, *coefficients, place)
    if steps is not None and pinned is None:
        return None

    def derive_rest() -> tuple[Tower, Twist, Group, Group]:
        top = pinned or default_tower(p, k, wanted_twist_degree(spec, k, g1), spec.place())
        twist = derive_twist(spec, parameters, top, g1)
        return top.tower(), twist, g1, derive_g2(given_g2, parameters, top, twist, g1, place)

    return _attempt(problems, derive_rest)


def _attempt(problems: list[Problem], derive: Callable[[], T]) -> T | None:
    try:
        return derive()
    except InvalidCurve as error:
        problems += error.problems
        return None
