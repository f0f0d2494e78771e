"""Message expansion, hashing to scalars and to both groups, and cofactor clearing."""

from typing import Any, Literal

from pairsmith.curve.hashing_model import CurveMap, Expansion, GroupHash
from pairsmith.curve.model import Curve, Group
from pairsmith.emit.context import Library, Part
from pairsmith.emit.sha2 import SHA2
from pairsmith.formulas.calls import define_by_calls
from pairsmith.formulas.field import Field
from pairsmith.formulas.maps import MapFormulas
from pairsmith.formulas.point_code import PointCode

ORDER = 60

MAX_EXPAND_BLOCKS = 255
_TITLES = {
    "sswu": "the simplified SWU map",
    "svdw": "the Shallue-van de Woestijne map",
    "swiftec": "SwiftEC",
    "koshelev": "Koshelev's map",
}
_CANDIDATES = ("n1", "d1", "n2", "d2", "n3", "d3")


def expansion_context(hashing: Expansion, curve: Curve) -> dict[str, Any]:
    sha, element_bytes = SHA2[hashing.expand], hashing.bytes_per_element(curve.p)
    return {
        "sha": sha,
        "security": hashing.security,
        "most_bytes": MAX_EXPAND_BLOCKS * sha.digest_bytes,
        "element_bytes": element_bytes,
        "most_coefficients": MAX_EXPAND_BLOCKS * sha.digest_bytes // element_bytes,
        "scalar_bytes": hashing.bytes_per_element(curve.r),
    }


def build(library: Library) -> Part:
    hashing, curve = library.blueprint.hashing, library.curve
    library.constant("fp_radix", [library.layout.radix % curve.p])
    context = expansion_context(hashing, curve) | {
        "groups": [_group(library, "g1", curve.g1, hashing.g1), _group(library, "g2", curve.g2, hashing.g2)],
    }
    templates = ("hashing/expand.c.j2", "hashing/to_field.c.j2", "hashing/maps.c.j2", "hashing/api.c.j2")
    return Part(
        header=library.render("hashing/api.h.j2", **context),
        source="\n".join(library.render(template, **context) for template in templates),
    )


def _group(library: Library, name: Literal["g1", "g2"], group: Group, choice: GroupHash) -> dict[str, Any]:
    field, clearing = library.code.field(group.degree), choice.clearing
    _define_map(library, name, field, group, choice.map)
    summary = f"r = the member of {name.upper()} that clearing the cofactor takes a to."
    points = PointCode(library.code, name, group, getattr(library.blueprint.toolbox, name))
    points.complete_chain(f"{name}_clear", clearing.chain, clearing.maps, clearing.powers, summary)
    return {
        "name": name,
        "field": field,
        "map": choice.map,
        "title": _TITLES[choice.map.name],
        "clearing": clearing,
    }


def _define_map(library: Library, name: str, field: Field, group: Group, curve_map: CurveMap) -> None:
    isogeny = curve_map.isogeny
    lands_on = isogeny or group
    formulas = MapFormulas(*map(field.constant, (lands_on.a, lands_on.b, curve_map.z or 0, curve_map.root)))

    def define(job: str, formula: Any, outputs: tuple[str, ...], *inputs: str) -> None:
        define_by_calls(library.code, f"{name}_map_{job}", formula, field, outputs, inputs)

    define("cubic", formulas.cubic, ("g", "d2", "gd"), "n", "d")
    if curve_map.name == "sswu":
        define("first", formulas.sswu, ("n", "d", "ratio"), "u")
        define("second", formulas.sswu_second, ("second_n", "second_y"), "u", "ratio", "n", "y")
        library.constant(f"{name}_map_exceptional_d", (formulas.z * formulas.a).coefficients)
        library.constant(f"{name}_map_nonresidue", library.blueprint.roots[field.degree].nonresidue)
    elif curve_map.name == "svdw":
        define("candidates", formulas.svdw, _CANDIDATES, "u")
        exceptional = (formulas.minus_half_z, formulas.minus_half_z, formulas.z)
        library.constant(f"{name}_map_exceptional_x", [c for x in exceptional for c in x.coefficients])
    else:
        define("candidates", getattr(formulas, curve_map.name), _CANDIDATES, "t1", "t2")
    for part in ("kernel", "x_numerator", "y_numerator") if isogeny else ():
        library.constant(f"{name}_isogeny_{part}", [c for term in getattr(isogeny, part) for c in term])
