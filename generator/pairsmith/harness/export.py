"""A curve's constants and vectors as JSON values, for other implementations to test against.

Keys are public, so they are spelled out here. Only `internal` follows the generator's own models.
"""

from typing import Any

from pairsmith.audit.parameters import describe_parameters
from pairsmith.curve.blueprint_model import AnyBlueprint
from pairsmith.curve.hashing_model import Expansion, GroupHash, Hashing
from pairsmith.curve.model import Curve, Group
from pairsmith.curve.supersingular_model import SupersingularCurve
from pairsmith.harness.library import storage_of
from pairsmith.harness.plain import plain
from pairsmith.harness.vectors import read_cases, vector_files
from pairsmith.reference.choice import oracle_for


def constants_of(blueprint: AnyBlueprint) -> dict[str, Any]:
    curve, oracle = blueprint.curve, oracle_for(blueprint.curve)
    return {
        **describe_parameters(curve),
        "description": curve.description,
        "family_polynomials": curve.family and _members(curve.family, "p", "r", "t"),
        **_fields(curve),
        "twist": {"degree": curve.twist.degree, "untwist": plain(curve.twist.c)},
        "g1": _group(curve.g1),
        "g2": _group(curve.g2),
        "pairing": plain({"vector": curve.pairing.vector, "power": curve.pairing.power}),
        "gt_generator": plain(oracle.gt.coefficients(oracle.gt_generator)),
        "hash": _hash(blueprint.hashing),
        "resolved_spec": blueprint.resolved_spec,
        "internal": _internal(blueprint),
    }


def vectors_of(blueprint: AnyBlueprint) -> dict[str, Any]:
    keys = ("operation", "label", "inputs", "outputs", "internal")
    return {
        area: [_members(case, *keys) for case in read_cases(path)] for area, path in vector_files(blueprint).items()
    }


def _members(model: object, *keys: str) -> dict[str, Any]:
    return {key: plain(getattr(model, key)) for key in keys}


def _fields(curve: Curve) -> dict[str, Any]:
    steps = [{"polynomial": step.text, "coefficients": plain(step.modulus)} for step in curve.tower.steps]
    base = {"modulus": curve.modulus_text} if isinstance(curve, SupersingularCurve) else {}
    return {**base, "tower": steps, "frobenius": plain(curve.tower.frobenius)}


def _group(group: Group) -> dict[str, Any]:
    x, y = group.generator
    return _members(group, "a", "b", "cofactor") | {"generator": plain({"x": x, "y": y})}


def _hash(hashing: Expansion) -> dict[str, Any]:
    maps = {"g1": _map(hashing.g1), "g2": _map(hashing.g2)} if isinstance(hashing, Hashing) else {}
    return {"expand": hashing.expand, "security": hashing.security, **maps}


def _map(group_hash: GroupHash) -> dict[str, Any]:
    curve_map, isogeny = group_hash.map, group_hash.map.isogeny
    keys = ("a", "b", "scale", "kernel", "x_numerator", "y_numerator")
    return {
        "map": curve_map.name,
        "z": plain(curve_map.z),
        "isogeny": isogeny and {"degree": isogeny.degree, **_members(isogeny, *keys)},
        "cofactor": group_hash.clearing.text,
    }


def _internal(blueprint: AnyBlueprint) -> dict[str, Any]:
    parts = {name: part for name, part in vars(blueprint).items() if name not in ("curve", "resolved_spec", "warnings")}
    return {"chains": plain(blueprint.curve.chains), **plain(parts), "storage": plain(storage_of(blueprint))}
