"""BLS signatures, in files of their own, where the spec asks for them."""

from pairsmith.curve.blueprint_model import Blueprint
from pairsmith.emit.bls import bls_files
from pairsmith.emit.context import Library, Part

ORDER = 90


def module_files(blueprint: Blueprint) -> dict[str, str]:
    curve, hashing = blueprint.curve, blueprint.hashing
    return bls_files(curve.name, curve.r, hashing.expand, {"g1": hashing.g1.map.name, "g2": hashing.g2.map.name})


def build(library: Library) -> Part:
    return Part(files=module_files(library.blueprint) if "bls" in library.curve.modules else {})
