"""a and b of y^2 = x^3 + a x + b: verified where the spec gives them, else the first that fit."""

from collections.abc import Iterable, Iterator
from itertools import chain

from pairsmith.curve.candidates import small_integers
from pairsmith.curve.elements import residue
from pairsmith.curve.order import count_points, has_order, is_singular
from pairsmith.curve.parameters import Parameters
from pairsmith.errors import InvalidCurve, show_number
from pairsmith.sagemath import pari
from pairsmith.spec.model import Spec
from pairsmith.spec.polynomial import signed
from pairsmith.spec.values import missing_key

_LARGEST_DISCRIMINANT = 10**6
_LARGEST_CLASS_NUMBER = 64


def derive_coefficients(spec: Spec, parameters: Parameters) -> tuple[int, int]:
    """a and b in [0, p), for a curve with exactly the parameters' number of points."""
    p = parameters.p
    a, b = (residue(c.value(parameters.bindings()), p, c.place) if c else None for c in (spec.a, spec.b))
    if a is None or b is None:
        _check_derivable(spec, parameters, a, b)
    found = _first_curve(parameters, a, b)
    if found is None:
        raise _wrong_coefficients(spec, parameters, a, b)
    return found


def _check_derivable(spec: Spec, parameters: Parameters, a: int | None, b: int | None) -> None:
    key = "a" if a is None else "b"
    if parameters.family and parameters.family.discriminant is None:
        raise missing_key(key, "In a family with no fixed D, a and b are required.", spec.place("family"))
    if not _has_small_class_number(parameters.discriminant):
        rule = f"a and b are derived only for D up to {_LARGEST_DISCRIMINANT:,} of class number up to "
        raise missing_key(key, f"{rule}{_LARGEST_CLASS_NUMBER}.", spec.place("D"))


def fundamental_discriminant(d: int) -> int:
    return -d if d % 4 == 3 else -4 * d


def _has_small_class_number(d: int | None) -> bool:
    return (
        d is not None
        and d <= _LARGEST_DISCRIMINANT
        and pari(fundamental_discriminant(d)).qfbclassno() <= _LARGEST_CLASS_NUMBER
    )


def _first_curve(parameters: Parameters, a: int | None, b: int | None) -> tuple[int, int] | None:
    p, d = parameters.p, parameters.discriminant
    candidates: Iterable[tuple[int, int]]
    if a is not None and b is not None:
        candidates = [(a, b)]
    elif d == 3:
        candidates = [] if a else ((0, c) for c in (small_integers(p) if b is None else [b]))
    elif d == 1:
        candidates = [] if b else ((c, 0) for c in (small_integers(p) if a is None else [a]))
    else:
        assert d is not None
        candidates = _cm_curves(p, d, a, b)
    return next(((a % p, b % p) for a, b in candidates if has_order(p, a % p, b % p, parameters.order)), None)


def _cm_curves(p: int, d: int, a: int | None, b: int | None) -> Iterator[tuple[int, int]]:
    """Curves whose j is a root of the Hilbert class polynomial, so that 27 j b^2 = 4 (1728 - j) a^3."""
    for j in _roots(pari.polclass(fundamental_discriminant(d)), p):
        if j * (1728 - j) % p == 0:
            continue
        ratio = 4 * (1728 - j) * pow(27 * j, -1, p) % p
        if b is not None:
            yield from ((root, b) for root in _roots(pari.Pol([ratio, 0, 0, -b * b]), p))
            continue
        for c in chain([-3], small_integers(p)) if a is None else [a]:
            yield from ((c, root) for root in _roots(pari.Pol([1, 0, -ratio * c**3]), p))


def _roots(polynomial: object, p: int) -> list[int]:
    return sorted(int(root.lift()) for root in pari.polrootsmod(polynomial, p))


def _wrong_coefficients(spec: Spec, parameters: Parameters, a: int | None, b: int | None) -> InvalidCurve:
    p = parameters.p

    def shown(a: int | None, b: int | None) -> str:
        return " and ".join(f"{key} = {show_number(signed(c, p))}" for key, c in (("a", a), ("b", b)) if c is not None)

    rule = f"The curve must have p + 1 - t = {show_number(parameters.order)} points."
    if is_singular(p, a or 0, b or 0):
        rule = "The curve is singular: 4a^3 + 27b^2 is 0 mod p."
    elif a is not None and b is not None and (counted := count_points(p, a, b)):
        rule = f"{rule[:-1]}, and this one has {show_number(counted)}."
    elif a and b and has_order(p, a, b, 2 * p + 2 - parameters.order):
        rule += " This is the quadratic twist of such a curve."
    way_out = "Check a and b against their source, and give both."
    derivable = not parameters.family or parameters.family.discriminant
    if (
        derivable
        and _has_small_class_number(parameters.discriminant)
        and (default := _first_curve(parameters, None, None))
    ):
        way_out = f"Correct it, or leave a and b out to get {shown(*default)}."
    return InvalidCurve(f"{shown(a, b)} gives the wrong curve", rule, way_out, spec.place("a" if b is None else "b"))
