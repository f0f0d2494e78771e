"""Spec to Blueprint: the curve, and everything that is derived from it."""

from dataclasses import replace

from pairsmith.curve.blueprint_model import AnyBlueprint, Blueprint
from pairsmith.curve.derive import derive_curve
from pairsmith.curve.hard_part import derive_hard_part
from pairsmith.curve.hashing import derive_hashing
from pairsmith.curve.lookalikes import lookalike_warnings
from pairsmith.curve.resolved import resolved_spec
from pairsmith.curve.roots import derive_roots
from pairsmith.curve.supersingular import derive_supersingular
from pairsmith.curve.toolbox import derive_toolbox
from pairsmith.curve.unused_chains import unused_chain_warnings
from pairsmith.curve.weakness import weakness_warnings
from pairsmith.spec.model import Spec


def derive_any_blueprint(spec: Spec) -> AnyBlueprint:
    return derive_supersingular(spec) if spec.in_characteristic_3 else derive_blueprint(spec)


def derive_blueprint(spec: Spec) -> Blueprint:
    curve = derive_curve(spec)
    roots = derive_roots(curve)
    hashing = derive_hashing(spec, curve, roots)
    blueprint = Blueprint(
        curve=curve,
        hard_part=derive_hard_part(spec, curve),
        roots=roots,
        hashing=hashing,
        toolbox=derive_toolbox(curve),
        resolved_spec=resolved_spec(spec, curve, hashing.resolved),
        warnings=(*weakness_warnings(curve), *lookalike_warnings(spec, curve)),
    )
    return replace(blueprint, warnings=(*blueprint.warnings, *unused_chain_warnings(spec, blueprint)))
