"""A curve's constants and vectors as JSON values, for other implementations to test against."""

from typing import Any

from pairsmith.curve.blueprint_model import AnyBlueprint
from pairsmith.harness.library import storage_of
from pairsmith.harness.plain import plain
from pairsmith.harness.vectors import read_cases, vector_files
from pairsmith.reference.choice import oracle_for


def constants_of(blueprint: AnyBlueprint) -> dict[str, Any]:
    oracle, parts = oracle_for(blueprint.curve), plain(blueprint)
    del parts["warnings"]
    return {
        **parts.pop("curve"),
        "gt_generator": plain(oracle.gt.coefficients(oracle.gt_generator)),
        **parts,
        "storage": plain(storage_of(blueprint)),
    }


def vectors_of(blueprint: AnyBlueprint) -> dict[str, Any]:
    return {area: plain(read_cases(path)) for area, path in vector_files(blueprint).items()}
