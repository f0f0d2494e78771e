"""The twist that carries G2, and its number of points."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import gcd, isqrt

from pairsmith.curve.elements import read_element
from pairsmith.curve.field import Field, Value
from pairsmith.curve.model import Group, Tower, Twist
from pairsmith.curve.parameters import Parameters, trace_over_extension
from pairsmith.errors import InvalidCurve, Place
from pairsmith.sagemath import pari
from pairsmith.spec.model import Spec, TwistSpec

_OR_DEFAULT = "or leave `twist` out to have it derived."


def largest_twist_degree(k: int, g1: Group) -> int:
    return gcd(k, g1.automorphisms)


def wanted_twist_degree(spec: Spec, k: int, g1: Group) -> int:
    """The degree that a default tower must provide for."""
    largest = largest_twist_degree(k, g1)
    if not isinstance(spec.twist, TwistSpec) or spec.twist.degree == 1:
        return largest
    if largest % spec.twist.degree:
        raise InvalidCurve(
            f"this curve has no twist of degree {spec.twist.degree} over a subfield",
            f"The degree divides both k and the number of automorphisms, so it divides {largest}.",
            f"Correct it, {_OR_DEFAULT}",
            spec.twist.place("degree"),
        )
    return spec.twist.degree


def derive_twist(spec: Spec, parameters: Parameters, top: Field, g1: Group) -> Twist:
    twists, place = _Twists(parameters, top, g1), spec.place("twist")
    if isinstance(spec.twist, TwistSpec):
        wanted_twist_degree(spec, parameters.k, g1)
        degree, c = twists.verified(spec.twist)
    elif spec.twist == "none":
        degree, c = 1, top.one
    elif spec.twist is not None:
        degree, c = twists.of_type(spec.twist, place)
    else:
        degree = twists.degrees[0]
        c = next(c for c in twists.candidates(degree) if twists.carries_g2(degree, c))
    return Twist(degree, top.coefficients(c))


def twist_type(tower: Tower, twist: Twist, g1: Group) -> str | None:
    """M, D or none, where a spec can name the twist so."""
    if twist.degree == 1:
        return "none"
    top = Field.of(tower)
    if twist.degree != _typed_degree(top, _possible_degrees(top, g1)):
        return None
    c = top.value(twist.c)
    return "D" if c == top.generator else "M" if c * top.generator == 1 else None


def _possible_degrees(top: Field, g1: Group) -> list[int]:
    largest = largest_twist_degree(top.degree, g1)
    return [d for d in range(largest, 0, -1) if largest % d == 0 and top.degree // d in top.levels]


def _typed_degree(top: Field, degrees: list[int]) -> int:
    """What M and D mean: the largest degree d for which the top generator's d-th power is in the twist's field."""
    return next((d for d in degrees if not any(top.coefficients(top.generator**d)[top.degree // d :])), 1)


@dataclass(frozen=True)
class _Twists:
    parameters: Parameters
    top: Field
    g1: Group

    @property
    def degrees(self) -> list[int]:
        return _possible_degrees(self.top, self.g1)

    def eigenvalue(self, degree: int) -> int:
        """The root of unity z for which the right c has c^q = z c, where q = p^(k/degree).

        Then the q-th power Frobenius acts on untwisted points as (x, y) -> (z^2 x, z^3 y), and must act as q.
        That map's eigenvalues on G1 and G2 are inverses, so it can be recognised on G1.
        """
        p, r, k = self.parameters.p, self.parameters.r, self.parameters.k
        (x,), (y,) = self.g1.generator
        image = pari.ellinit([*self.g1.a, *self.g1.b], p).ellmul([x, y], pow(p, -(k // degree), r))
        image_x, image_y = (int(c.lift()) for c in image)
        roots = (pow(n, (p - 1) // degree, p) for n in count(1))
        return next(z for z in roots if (z * z * x - image_x) % p == 0 and (z**3 * y - image_y) % p == 0)

    def carries_g2(self, degree: int, c: Value) -> bool:
        return bool(c) and bool(self.top.frobenius(c, self.top.degree // degree) == c * self.eigenvalue(degree))

    def candidates(self, degree: int) -> Iterator[Value]:
        top = self.top
        if degree == 1:
            yield top.one
        yield from (1 / top.generator, top.generator)
        inverse = pow(self.eigenvalue(degree), -1, top.p)
        for index in range(top.degree):  # Lagrange resolvents, one of which is not 0
            conjugate, total = top.basis_element(index), top.zero
            for step in range(degree):
                total += conjugate * pow(inverse, step, top.p)
                conjugate = top.frobenius(conjugate, top.degree // degree)
            yield total / degree

    def of_type(self, kind: str, place: Place) -> tuple[int, Value]:
        degree = _typed_degree(self.top, self.degrees)
        if degree == 1:
            raise InvalidCurve(
                f"this tower has no twist of type {kind}",
                "M and D need a twist whose field is a level of the tower and holds a power of the top generator."
                if largest_twist_degree(self.top.degree, self.g1) > 1
                else f"This curve has no twist over a subfield of GF(p^{self.top.degree}).",
                f"Write `{{degree: d, untwist: c}}` or `none`, {_OR_DEFAULT}",
                place,
            )
        c = self.top.generator if kind == "D" else 1 / self.top.generator
        if not self.carries_g2(degree, c):
            other = f"Write `twist: {'M' if kind == 'D' else 'D'}`" if self.carries_g2(degree, 1 / c) else "Correct it"
            tower = ", ".join(step.text for step in self.top.steps)
            rule = f"With the tower [{tower}], its number of points is not a multiple of r."
            raise InvalidCurve(f"the twist of type {kind} does not hold G2", rule, f"{other}, {_OR_DEFAULT}", place)
        return degree, c

    def verified(self, spec: TwistSpec) -> tuple[int, Value]:
        degree, below, place = spec.degree, self.top.degree // spec.degree, spec.place("untwist")
        if degree not in self.degrees:
            rule = f"A twist of degree {degree} is defined over GF(p^{below}), and that must be a level."
            way_out = f"Reorder the tower's steps, {_OR_DEFAULT}"
            raise InvalidCurve(f"the tower has no level of degree {below}", rule, way_out, spec.place("degree"))
        c = self.top.value(read_element(spec.untwist, self.top, place))
        if degree == 1 and c != 1:
            raise InvalidCurve("c is not 1", "A twist of degree 1 is the curve itself.", "Write `twist: none`.", place)
        if not c or any(self.top.coefficients(c**degree)[below:]):
            rule = f"c^{degree} must be a nonzero element of the twist's field, GF(p^{below})."
            raise InvalidCurve("c does not define a twist", rule, f"Correct it, {_OR_DEFAULT}", place)
        if not self.carries_g2(degree, c):
            rule = "r must divide its number of points, and those of order r must lie outside the twist's field."
            rule += " The inverse of c would do." if self.carries_g2(degree, 1 / c) else ""
            raise InvalidCurve("this twist does not hold G2", rule, f"Correct c, {_OR_DEFAULT}", place)
        return degree, c


def twist_order(parameters: Parameters, degree: int) -> int:
    """The number of points on the twist of this degree that holds G2; without a twist, on E(GF(p^k))."""
    q = int(parameters.p ** (parameters.k // degree))
    t = trace_over_extension(parameters.p, parameters.trace, parameters.k // degree)
    if degree <= 2:
        traces = [t if degree == 1 else -t]
    elif degree == 4:
        traces = [sign * isqrt(4 * q - t * t) for sign in (1, -1)]
    else:
        root = isqrt(3 * (4 * q - t * t))
        traces = [((t if degree == 6 else -t) + sign * root) // 2 for sign in (1, -1)]
    (order,) = (q + 1 - trace for trace in traces if (q + 1 - trace) % parameters.r == 0)
    return order
