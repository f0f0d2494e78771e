"""Spec to blueprint for y^2 = x^3 - x + b over GF(3^n)."""

from collections.abc import Iterator
from itertools import chain, combinations, count, islice, product
from math import gcd
from typing import Any

from pairsmith.curve.hashing_model import Expansion
from pairsmith.curve.model import Group, Pairing, Point, Step, Tower, Twist
from pairsmith.curve.parameters import is_prime, smallest_factor
from pairsmith.curve.resolved import framed, resolved_generators
from pairsmith.curve.supersingular_model import SupersingularBlueprint, SupersingularCurve, Terms, code_of, trits_of
from pairsmith.errors import InvalidCurve, Problem, SpecError, raise_if_any, show_number
from pairsmith.sagemath import pari
from pairsmith.spec.limits import MAX_P_BITS
from pairsmith.spec.load import CHARACTERISTIC_3_FAMILY
from pairsmith.spec.model import PointSpec, Spec
from pairsmith.spec.values import Formula

BROKEN = (
    "This curve is for study only. Discrete logarithms in fields of characteristic 3 take quasi-polynomial time, and "
    "have been computed in fields as large as GF(3^(6*509)). It gives no security."
)
_LARGEST_DEGREE = max(n for n in range(MAX_P_BITS) if 3**n < 1 << MAX_P_BITS)
_COFACTOR_PRIME_LIMIT = 1 << 16
_SHA256_UP_TO_BITS = 300


def curve_order(degree: int, b: int) -> int:
    sign = b if degree % 12 in (1, 11) else -b
    return int(3**degree + sign * 3 ** ((degree + 1) // 2) + 1)


def subgroup_order(degree: int, b: int) -> int | None:
    """The prime r, if the degree suits: r exceeds its cofactor, which has no prime factor above 2^16."""
    if degree < 5 or gcd(degree, 6) > 1:
        return None
    order = curve_order(degree, b)
    r = int(max(pari(order).factor(_COFACTOR_PRIME_LIMIT)[0]))
    largest_other = max(map(int, pari(order // r).factor()[0]), default=1) if r * r > order else order
    return r if largest_other < _COFACTOR_PRIME_LIMIT and is_prime(r) else None


def derive_supersingular(spec: Spec) -> SupersingularBlueprint:
    degree, b, r = _parameters(spec)
    q, order, modulus = 3**degree, curve_order(degree, b), _modulus(degree)
    field = _Field(degree, modulus)
    groups = (Group((q - 1,), (b % q,), order // r, point) for point in _generators(spec, field, b, r, order // r))
    steps = (
        Step("v", ((-b % q,), (q - 1,), (0,)), f"v^3 - v {'-' if b > 0 else '+'} 1"),
        Step("w", ((1, 0, 0), (0, 0, 0)), "w^2 + 1"),
    )
    curve = SupersingularCurve(
        name=spec.name or f"{CHARACTERISTIC_3_FAMILY}_{degree}",
        description=spec.description,
        family=None,
        seed=None,
        k=6,
        p=q,
        r=r,
        trace=q + 1 - order,
        discriminant=3,
        tower=Tower(q, steps, _frobenius(degree * b, q)),
        twist=Twist(6, (0, 0, 0, q - 1, 0, 0)),  # the distortion map scales by -w, and then adds v to x
        g1=next(groups),
        g2=next(groups),
        pairing=Pairing((r,), 1, None, None),
        chains={},
        modules=spec.modules,
        degree=degree,
        modulus=modulus,
    )
    cube_root = field.z ** (q // 3)
    cofactors = {"g1": order // r, "gt": (q * q - q + 1) // r}
    return SupersingularBlueprint(
        curve=curve,
        cube_roots=(field.code(cube_root), field.code(cube_root**2)),
        smallest_factors={name: smallest_factor(cofactor) for name, cofactor in cofactors.items()},
        hashing=Expansion("sha256", 128) if r.bit_length() <= _SHA256_UP_TO_BITS else Expansion("sha512", 256),
        resolved_spec=_resolved_spec(curve),
        warnings=(BROKEN,),
    )


def _parameters(spec: Spec) -> tuple[int, int, int]:
    assert spec.degree is not None and spec.b is not None
    degree, b = spec.degree, spec.b.integer()
    if degree > _LARGEST_DEGREE:
        rule = f"The field may have {MAX_P_BITS:,} bits, which is degree {_LARGEST_DEGREE}."
        raise SpecError(f"{degree} is too large", rule, "Choose a smaller degree.", spec.place("degree"))
    if b not in (1, -1):
        rule = "The curve is y^2 = x^3 - x + b."
        raise InvalidCurve(f"{show_number(b)} is neither 1 nor -1", rule, "Correct the value.", spec.place("b"))
    if (r := subgroup_order(degree, b)) is None:
        if degree < 5 or gcd(degree, 6) > 1:
            rule = "It must be at least 5, and prime to 6, for the embedding degree to be 6."
        else:
            rule = "The number of points must be a large prime times primes below 2^16."
        others = sorted(range(1, _LARGEST_DEGREE + 1), key=lambda n: abs(n - degree))
        suitable = (f"{n} with b = {sign}" for n in others for sign in (b, -b) if subgroup_order(n, sign))
        way_out = f"The nearest degrees that suit are {', '.join(islice(suitable, 3))}."
        raise InvalidCurve(f"{degree} does not give a usable curve with b = {b}", rule, way_out, spec.place("degree"))
    return degree, b, r


def _modulus(degree: int) -> Terms:
    """The first irreducible candidate."""
    one = pari.Mod(1, 3)
    return next(terms for terms in _modulus_candidates(degree) if (_polynomial(degree, terms) * one).polisirreducible())


def _modulus_candidates(degree: int) -> Iterator[Terms]:
    """Trinomials lead, and among them those whose two exponents agree modulo 3: there z has a sparse cube root."""
    trinomials = ((k,) for k in sorted(range(1, degree // 2 + 1), key=lambda k: (degree - k) % 3 != 0))
    longer = (
        (*lower, top)
        for extra in (1, 2)
        for top in range(1, degree // 2)
        for lower in combinations(range(1, top), extra)
    )
    for support in chain(trinomials, longer):
        for signs in product((1, -1), repeat=len(support) + 1):
            if (1 + sum(signs)) % 3:  # or 1 is a root
                yield tuple(zip((0, *support), signs, strict=True))


def _polynomial(degree: int, terms: Terms) -> Any:
    x = pari("x")
    return sum((sign * x**exponent for exponent, sign in terms), start=x**degree)


class _Field:
    def __init__(self, degree: int, modulus: Terms) -> None:
        self.degree = degree
        self.z = (_polynomial(degree, modulus) * pari.Mod(1, 3)).ffgen("z")

    def element(self, code: int) -> Any:
        return pari.Polrev(trits_of(code, self.degree)).subst("x", self.z) + 0 * self.z

    def code(self, element: Any) -> int:
        return code_of(map(int, pari("(a) -> Vecrev(a.pol)")(element)), self.degree)


def _generators(spec: Spec, field: _Field, b: int, r: int, cofactor: int) -> tuple[Point, Point]:
    curve, problems = pari.ellinit([-1, b], field.z), []

    def codes(point: Any) -> Point:
        return (field.code(point[0]),), (field.code(point[1]),)

    def default() -> Point:
        for code in count():
            x = field.element(code)
            if (
                len(ys := curve.ellordinate(x))
                and len(point := curve.ellmul([x, min(ys, key=field.code)], cofactor)) > 1
            ):
                return codes(point)
        raise AssertionError

    def given(written: PointSpec, key: str) -> Point:
        point = [field.element(_read_code(coordinate, 3**field.degree, spec)) for coordinate in (written.x, written.y)]
        if not curve.ellisoncurve(point) or len(curve.ellmul(point, r)) > 1:
            fault = "does not have order r" if curve.ellisoncurve(point) else "is not on the curve"
            rule = "A coordinate is the code of a field element, as in an encoded point."
            problems.append(Problem(f"{key} {fault}", rule, "Correct it, or remove the key.", spec.place("generators")))
        return codes(point)

    first, second = (spec.generators.g1, spec.generators.g2) if spec.generators else (None, None)
    g1 = given(first, "g1") if first else default()
    g2 = given(second, "g2") if second else g1
    raise_if_any(problems)
    return g1, g2


def _read_code(written: Formula | tuple[Formula, ...], q: int, spec: Spec) -> int:
    if not isinstance(written, Formula) or not -q < (code := written.integer()) < q:
        rule = "It is one integer below 3^degree: the code of a field element."
        raise InvalidCurve("a coordinate is out of range", rule, "Correct the value.", spec.place("generators"))
    return code % q


def _frobenius(shift: int, q: int) -> tuple[tuple[int, ...], ...]:
    """The q-th power takes v to v + shift, and w to -w."""
    s = (shift + 1) % 3 - 1
    images = ((1, 0, 0), (s, 1, 0), (1, -s, 1))
    return (
        *((*(c % q for c in image), 0, 0, 0) for image in images),
        *((0, 0, 0, *(-c % q for c in image)) for image in images),
    )


def _resolved_spec(curve: SupersingularCurve) -> str:
    parameters = [f"family: {CHARACTERISTIC_3_FAMILY}", f"degree: {curve.degree}", f"b: {curve.b}"]
    return framed(curve, [*parameters, *resolved_generators(curve)])
