"""Which map takes field elements to a group's curve, and its constants. docs/hashing.md states the defaults."""

from collections.abc import Iterator
from itertools import count, islice
from math import isqrt

from pairsmith.curve.elements import read_element
from pairsmith.curve.field import Field, Value
from pairsmith.curve.hashing.isogeny import Equation, connect, find_domain
from pairsmith.curve.hashing_model import CurveMap, Isogeny
from pairsmith.curve.model import Coefficients, Group
from pairsmith.curve.roots import even_root, is_square
from pairsmith.errors import InvalidCurve, SpecError
from pairsmith.sagemath import pari
from pairsmith.spec.model import IsogenySpec, MapSpec
from pairsmith.spec.values import missing_key

_LARGEST_SEARCHED_DEGREE = 47
_MOST_CANDIDATES = 4096
_USE_DEFAULT = "Remove `map` to get one that applies."


def derive_map(written: MapSpec | None, group: Group, r: int, field: Field, nonresidue: Coefficients) -> CurveMap:
    curve = (field.value(group.a), field.value(group.b))
    two_inputs = None if field.size % 3 != 1 else "koshelev" if curve[0] else "swiftec"
    name = (written and written.map) or _implied_name(written) or two_inputs or "svdw"
    if written and written.isogeny and name != "sswu":
        raise SpecError(f"{name} uses no isogeny", "Only sswu does.", "Remove the key.", written.place("isogeny"))
    if name == "svdw":
        z = _constant(written, field, curve, name)
        return CurveMap(name, field.coefficients(z), even_root(field, _svdw_square(curve, z)), None)
    if written and name == "sswu":
        isogeny = _isogeny(written, field, curve, field.size + 1 - group.cofactor * r)
        z = _constant(written, field, (field.value(isogeny.a), field.value(isogeny.b)) if isogeny else curve, name)
        return CurveMap(name, field.coefficients(z), even_root(field, z**3 * field.value(nonresidue)), isogeny)
    if written and name != two_inputs:
        rule = f"It needs a {'=' if name == 'swiftec' else '!='} 0, and a square root of -3 in the field."
        raise InvalidCurve(f"{name} does not apply to this curve", rule, _USE_DEFAULT, written.place("map"))
    if written and written.z is not None:
        raise SpecError(f"{name} has no constant Z", "Only sswu and svdw do.", "Remove the key.", written.place("z"))
    return CurveMap(name, None, even_root(field, -3 * field.one), None)


def _implied_name(written: MapSpec | None) -> str | None:
    if written and written.z is not None and not written.isogeny:
        raise missing_key("map", "Z means one thing in sswu and another in svdw.", written.place())
    return "sswu" if written and written.isogeny else None


def _cubic(curve: Equation, x: Value) -> Value:
    return x**3 + curve[0] * x + curve[1]


def _svdw_square(curve: Equation, z: Value) -> Value:
    return -_cubic(curve, z) * (3 * z**2 + 4 * curve[0])


def _svdw_faults(field: Field, curve: Equation, z: Value) -> Iterator[str]:
    square = _svdw_square(curve, z)
    if not square or not is_square(field, square):
        yield "-g(Z) (3 Z^2 + 4 a) must be a nonzero square, where the curve is y^2 = g(x)"
    if not any(is_square(field, _cubic(curve, x)) for x in (z, -z / 2)):
        yield "g(Z) or g(-Z/2) must be a square, where the curve is y^2 = g(x)"


def _sswu_faults(field: Field, curve: Equation, z: Value) -> Iterator[str]:
    if is_square(field, z) or z == -1:
        yield "Z must be neither a square nor -1"


def _is_standard_for_sswu(field: Field, curve: Equation, z: Value) -> bool:
    """RFC 9380's other two conditions. Deployed suites break each, so a given Z need not meet them."""
    a, b = curve
    shifted = pari.Polrev([b - z, a, field.zero, field.one])
    return is_square(field, _cubic(curve, b / (z * a))) and bool(shifted.polisirreducible())


def _constant(written: MapSpec | None, field: Field, curve: Equation, name: str) -> Value:
    """Z, by the conditions and in the order of RFC 9380."""
    faults = _sswu_faults if name == "sswu" else _svdw_faults
    if written and written.z is not None:
        z = field.value(read_element(written.z, field, written.place("z")))
        if fault := next(faults(field, curve, z), None):
            rule = f"{fault}."
            raise InvalidCurve(
                f"this Z does not suit {name}", rule, "Remove it to get the default.", written.place("z")
            )
        return z
    start = field.generator if name == "sswu" and field.below else field.one
    for z in islice((sign * (start + step) for step in count() for sign in (1, -1)), _MOST_CANDIDATES):
        if not any(faults(field, curve, z)) and (name != "sswu" or _is_standard_for_sswu(field, curve, z)):
            return z
    raise InvalidCurve(
        f"no small Z suits {name}", "", "Give `z`, or another `map`.", written.place() if written else None
    )


def _isogeny(written: MapSpec, field: Field, curve: Equation, trace: int) -> Isogeny | None:
    if written.isogeny:
        return _pinned_isogeny(written.isogeny, field, curve)
    if all(curve):
        return None
    # Only an isogeny whose degree divides Frobenius's conductor leads away from j = 0 or 1728.
    conductor = isqrt((4 * field.size - trace**2) // (4 if curve[0] else 3))
    for degree in map(int, pari.primes([2, min(_LARGEST_SEARCHED_DEGREE, field.p // 4 - 1)])):
        if conductor % degree == 0 and (domain := find_domain(field, curve, degree)):
            return connect(field, domain, curve, degree, field.one / degree)
    raise InvalidCurve(
        "sswu does not apply to this curve",
        f"It needs an isogenous curve with a b != 0, and no degree up to {_LARGEST_SEARCHED_DEGREE} gives one.",
        _USE_DEFAULT,
        written.place("map"),
    )


def _pinned_isogeny(written: IsogenySpec, field: Field, curve: Equation) -> Isogeny:
    degree, way_out = written.degree, "Correct it, or remove `isogeny` to have one searched for."
    if not pari(degree).isprime() or 4 * degree + 3 >= field.p:
        rule = "The degree is a prime, and well below p / 4."
        raise InvalidCurve(f"{degree} cannot be the isogeny's degree", rule, way_out, written.place("degree"))
    given = {
        key: field.value(read_element(value, field, written.place(key)))
        for key, value in (("a", written.a), ("b", written.b), ("scale", written.scale))
        if value is not None
    }
    if given and (missing := sorted({"a", "b"} - set(given))):
        raise missing_key(missing[0], "An isogeny is given by its degree alone, or with both a and b.", written.place())
    if not all(given.values()):
        raise InvalidCurve("a, b and scale may not be 0", "Simplified SWU needs a b != 0.", way_out, written.place())
    domain = (given["a"], given["b"]) if given else find_domain(field, curve, degree)
    isogeny = domain and connect(field, domain, curve, degree, given.get("scale", field.one / degree))
    if not isogeny:
        rule = "Velu's isogeny and then (x, y) -> (scale^2 x, scale^3 y) must lead from a and b to the group's curve."
        raise InvalidCurve(f"there is no such isogeny of degree {degree}", rule, way_out, written.place())
    return isogeny
