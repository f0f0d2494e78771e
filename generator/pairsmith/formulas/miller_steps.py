"""Defines the routines that a Miller loop calls: steps of the point, values of lines, and products by them."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import Any

from pairsmith.curve.model import Curve
from pairsmith.formulas.code import Code, Record
from pairsmith.formulas.field import Element, Field, price_of
from pairsmith.formulas.lines import Coefficients, Coordinates, Line, Step, applicable_coordinates
from pairsmith.formulas.miller_units import Unit, automorphisms
from pairsmith.formulas.products import adjugate

# P as (x/y, z/y), so that at the identity a line is its coefficient of y. For odd k, also 1 at the identity, else 0.
PointP = tuple[Element, ...]
Value = Element | tuple[Element, ...]  # of a line: an element of the top field, or its nonzero coefficients


class MillerSteps:
    """Each method that returns a name also defines that routine."""

    def __init__(self, code: Code, curve: Curve, prefix: str) -> None:
        self.code, self.curve = code, curve
        fp, fq = code.levels[0], code.field(curve.g2.degree)
        self.twist_field = fq
        # For even k, x(Q) lies in a proper subfield, and the final exponentiation removes every vertical line.
        self.has_verticals = curve.k % 2 == 1
        self.is_exact = self.has_verticals and curve.twist.degree == 1
        self.automorphisms = automorphisms(curve)
        self.c = code.top.constant(curve.twist.c)
        self.p = Record("miller_p", dict.fromkeys(["x_over_y", "z_over_y", *["is_identity"] * self.has_verticals], fp))
        self.q = Record("miller_q", {"x": fq, "y": fq})
        self.t = Record("miller_t", dict.fromkeys(self.coordinates.members, fq))
        self.line = Record(f"{prefix}_line", dict.fromkeys(["of_y", "of_x", "of_z"], fq))
        self._basis = self._cheapest_basis()
        self._places = [i for i in range(curve.twist.degree) if any(b.over(fq)[i] for b in self._basis)]
        self._is_dense = len(self._places) == curve.twist.degree
        self.value: Field | Record = (
            code.top if self._is_dense else Record("miller_value", {f"c{i}": fq for i in self._places})
        )
        self._define_points()
        self._define_values()

    @cached_property
    def coordinates(self) -> Coordinates:
        fq = self.twist_field
        a, b, root = fq.constant(self.curve.g2.a), fq.constant(self.curve.g2.b), None
        if self.curve.g1.a == (self.curve.p - 3,):  # a general curve's twist has a / c^4, with c^2 in its field
            square = self.c**-2
            root = square.over(fq)[0] if square.lies_in(fq) else None

        def price(system: Coordinates) -> float:
            def outputs(*t: Element) -> list[Element]:
                point, line = system.double(t)
                return [*point, *line.expanded()]

            return price_of(outputs, *(fq.symbolic() for _ in system.members))

        systems = applicable_coordinates(a, b, root, self.is_exact)
        return systems[0] if len(systems) == 1 else min(systems, key=price)

    def _cheapest_basis(self) -> list[Element]:
        """1, c and c^3, times the power of c that makes products by a line cheapest."""
        bases = [[self.c ** (i - shift) for i in (0, 1, 3)] for shift in range(4 if self.curve.twist.degree > 1 else 1)]
        small = [basis for basis in bases if all(element.is_small for element in basis)] or bases

        def price(basis: list[Element]) -> float:
            operands = (self.code.top.symbolic(), *[self.twist_field.symbolic()] * 3)
            return price_of(lambda f, *line: f * _combine(line, basis), *operands)

        return small[0] if len(small) == 1 else min(small, key=price)

    def _define_points(self) -> None:
        code, fq, q, t, line = self.code, self.twist_field, self.q, self.t, self.line
        code.routine("miller_start", self.coordinates.start, t, q=q)
        code.routine("miller_z", lambda t: t[2], fq, "r = T's z.", t=t)
        code.routine("miller_affine", self.coordinates.affine, q, t=t, inverse=fq)
        code.routine("miller_vertical", lambda q: (fq.zero, fq.one, -q[0]), line, "r = the vertical through Q.", q=q)
        code.routine("miller_horizontal", lambda q: (fq.one, fq.zero, -q[1]), line, "r = the line y = y(Q).", q=q)
        code.routine("miller_scale", lambda t: (t[2], fq.zero, fq.zero), line, "r = T's z, as a line.", t=t)

    def _define_values(self) -> None:
        code, top, value = self.code, self.code.top, self.value

        def vertical(line: Coefficients, p: PointP) -> Value:
            """r = the vertical's value at P; at the identity, where that would be 0, it is 1."""
            return self._stored(self._at((self.twist_field.one * p[2], self.twist_field.one, line[2]), p))

        def times(f: Element, *values: Value, divide: bool) -> Element:
            product = self._loaded(values[0]) * self._loaded(values[1]) if values[1:] else self._loaded(values[0])
            return f * (adjugate(product) if divide else product)

        summary = "r = the line's value at P, divided by P's y."
        code.routine(
            "miller_evaluate", lambda a, p: self._stored(self._at(a, p)), value, summary, a=self.line, p=self.p
        )
        code.routine("miller_evaluate_vertical", vertical, value, a=self.line, p=self.p)
        code.routine("miller_one", lambda: top.one, top, "r = 1.")
        for verb, sign, divide in (("mul", "", False), ("div", "/ ", True)):
            formula = partial(times, divide=divide)
            code.routine(f"miller_{verb}_line", formula, top, f"r = f {sign}a, for a line a.", f=top, a=value)
            summary = f"r = f {sign}(a b), for lines a and b."
            code.routine(f"miller_{verb}_lines", formula, top, summary, f=top, a=value, b=value)

    @cached_property
    def multiplications(self) -> tuple[str, str | None]:
        """The routines that multiply by one line and, if that is cheaper, by two."""
        return (f"{self.code.top.name}_mul", None) if self._is_dense else self._single_and_paired("mul")

    @cached_property
    def divisions(self) -> tuple[str, str | None]:
        """Likewise for a cubic twist, up to a norm, which the final exponentiation removes."""
        return self._single_and_paired("div")

    def _single_and_paired(self, verb: str) -> tuple[str, str | None]:
        single, paired = f"miller_{verb}_line", f"miller_{verb}_lines"
        return single, paired if self.code.price(paired) < 1.97 * self.code.price(single) else None

    def step(self, kind: str, points: int) -> str:
        """Doubles T or adds Q to it. It gives the line's value at each point, or the line if there are none."""
        formula: Callable[..., Step] = getattr(self.coordinates, kind)
        operands = {"t": self.t, **({"q": self.q} if kind == "add" else {})}

        def traced(*arguments: Any) -> list[Any]:
            (point, line), at = formula(*arguments[: len(operands)]), arguments[len(operands) :]
            if points == 1 and self.curve.twist.degree <= 2:
                return [point, self._stored(self._factored_at(line, *at))]
            coefficients = line.expanded()
            return [point, *([self._stored(self._at(coefficients, p)) for p in at] or [coefficients])]

        labels = [str(i) if points > 1 else "" for i in range(points)]
        name = f"miller_{kind}" + ("" if points == 0 else "_at" if points == 1 else f"_at{points}")
        outputs = {"sum": self.t, **({f"value{label}": self.value for label in labels} or {"line": self.line})}
        summary = "sum = 2T, with the tangent at T" if kind == "double" else "sum = T + Q, with the line through them"
        summary += ", evaluated at P." if points else "."
        return self.code.routine(name, traced, outputs, summary, **operands, **{f"p{i}": self.p for i in labels})

    def image(self, unit: Unit, projective: bool) -> str:
        """The endomorphism of the twist that multiplies G2 as the unit does."""
        fq, kind = self.twist_field, self.t if projective else self.q

        def formula(point: Sequence[Element]) -> list[Element]:
            ratio = self.c.frobenius(unit.power) * self.c.inverse() * (unit.sign * self.automorphisms[unit.turn].u)
            factors = [(ratio**weight).over(fq)[0] for weight in (2, 3, 0, 0)]
            return [part.frobenius(unit.power) * factor for part, factor in zip(point, factors, strict=False)]

        name = f"miller_{_label(unit)}_{'t' if projective else 'q'}"
        turned = ", turned by an automorphism" if unit.turn else ""
        return self.code.routine(name, formula, kind, f"r = [{'-' * (unit.sign < 0)}p^{unit.power}]A{turned}.", a=kind)

    def preimage(self, unit: Unit) -> str:
        """The point at which a function has the value that its image under an automorphism has at P."""
        u = unit.sign * self.automorphisms[unit.turn].u

        def formula(p: PointP) -> PointP:
            return (p[0] * u, p[1] * u**3, *p[2:])

        summary = "r = P under the inverse of an automorphism."
        return self.code.routine(f"miller_{_label(unit)}_p", formula, self.p, summary, p=self.p)

    def _at(self, line: Coefficients, p: PointP) -> Element:
        return _combine((line[0], line[1] * p[0], line[2] * p[1]), self._basis)

    def _factored_at(self, line: Line, p: PointP) -> Element:
        plain = self._at(line.plain, p)
        return plain if line.factor is None or line.bracket is None else plain + self._at(line.bracket, p) * line.factor

    def _stored(self, value: Element) -> Value:
        return value if self._is_dense else tuple(value.over(self.twist_field)[i] for i in self._places)

    def _loaded(self, value: Value) -> Element:
        if isinstance(value, Element):
            return value
        parts = dict(zip(self._places, value, strict=True))
        return self.code.top.join(parts.get(i, self.twist_field.zero) for i in range(self.curve.twist.degree))


def _label(unit: Unit) -> str:
    words = ["minus"] * (unit.sign < 0) + [f"frobenius{unit.power}"] * (unit.power > 0)
    return "_".join(words + [f"turn{unit.turn}"] * (unit.turn > 0))


def _combine(line: Sequence[Element], basis: list[Element]) -> Element:
    return basis[0] * line[0] + basis[1] * line[1] + basis[2] * line[2]
