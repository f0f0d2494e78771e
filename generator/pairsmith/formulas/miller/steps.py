"""Defines the routines that a Miller loop calls: the steps of its point, their lines, and endomorphisms."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from pairsmith.curve.model import Curve
from pairsmith.formulas.code import Code, Record
from pairsmith.formulas.field import Element, price_of
from pairsmith.formulas.lines import Affine, Coefficients, Coordinates, Step, applicable_coordinates
from pairsmith.formulas.miller.units import Unit, automorphisms
from pairsmith.formulas.miller.values import LineValues, PointP, Value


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
        self.values = self.stored_values = LineValues(code, self.c, fq, monic=False)
        members = dict.fromkeys(["of_y", "of_x", "of_z"], fq)
        self.line = self.stored_line = Record(f"{prefix}_line", members)
        if curve.twist.degree % 2 == 0:  # a stored line is divided by its coefficient of y, which makes it sparser
            self.stored_values = LineValues(code, self.c, fq, monic=True)
            self.line, self.stored_line = (
                Record("miller_line", members),
                Record(f"{prefix}_line", {"of_x": fq, "of_z": fq}),
            )
        self._define_points()
        self._define_lines()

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

        systems = applicable_coordinates(a, b, root, (self.c**self.curve.twist.degree).over(fq)[0], self.is_exact)
        return systems[0] if len(systems) == 1 else min(systems, key=price)

    def _define_points(self) -> None:
        code, fq = self.code, self.twist_field
        code.routine("miller_start", self.coordinates.start, self.t, q=self.q)
        code.routine("miller_z", lambda t: t[2], fq, "r = T's z.", t=self.t)
        code.routine("miller_affine", self.coordinates.affine, self.q, t=self.t, inverse=fq)
        code.routine("miller_one", lambda: code.top.one, code.top, "r = 1.")

    def _define_lines(self) -> None:
        code, fq, q, line, value = self.code, self.twist_field, self.q, self.line, self.values.kind

        def vertical_at(a: Coefficients, p: PointP) -> Value:
            """r = a vertical's value at P; at the identity, where that would be 0, it is 1."""
            return self.values.at((fq.one * p[2], fq.one, a[2]), p)

        def monic(a: Coefficients, inverse: Element) -> Affine:
            """r = the line a, given the inverse of its coefficient of y, which that makes 1."""
            return a[1] * inverse, a[2] * inverse

        code.routine("miller_vertical", lambda q: (fq.zero, fq.one, -q[0]), line, "r = the vertical through Q.", q=q)
        code.routine("miller_horizontal", lambda q: (fq.one, fq.zero, -q[1]), line, "r = the line y = y(Q).", q=q)
        code.routine("miller_scale", lambda t: (t[2], fq.zero, fq.zero), line, "r = T's z, as a line.", t=self.t)
        code.routine("miller_of_y", lambda a: a[0], fq, "r = the line's coefficient of y.", a=line)
        code.routine("miller_monic", monic, self.stored_line, a=line, inverse=fq)
        code.routine("miller_vertical_at", vertical_at, value, a=line, p=self.p)
        for values, kind in ((self.values, line), (self.stored_values, self.stored_line)):
            code.routine(f"miller_{values.noun}_at", values.at, values.kind, a=kind, p=self.p)

    def step(self, kind: str, points: int) -> str:
        """Doubles T or adds Q to it. It gives the line's value at each point, or the line if there are none."""
        formula: Callable[..., Step] = getattr(self.coordinates, kind)
        operands = {"t": self.t, **({"q": self.q} if kind == "add" else {})}

        def traced(*arguments: Any) -> list[Any]:
            (point, line), at = formula(*arguments[: len(operands)]), arguments[len(operands) :]
            if points == 1 and self.curve.twist.degree <= 2:
                return [point, self.values.bracketed_at(line, *at)]
            coefficients = line.expanded()
            return [point, *([self.values.at(coefficients, p) for p in at] or [coefficients])]

        labels = [str(i) if points > 1 else "" for i in range(points)]
        name = f"miller_{kind}" + ("" if points == 0 else "_at" if points == 1 else f"_at{points}")
        outputs = {"sum": self.t, **({f"value{label}": self.values.kind for label in labels} or {"line": self.line})}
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


def _label(unit: Unit) -> str:
    words = ["minus"] * (unit.sign < 0) + [f"frobenius{unit.power}"] * (unit.power > 0)
    return "_".join(words + [f"turn{unit.turn}"] * (unit.turn > 0))
