"""The Miller loop for any vector, shared by all pairs of a product.

The pairing's function has the divisor sum c_i ((pi^i Q) - (O)), so any addition chain for sum c_i pi^i(Q) = O gives it.
This one doubles once per bit of the longest c_i, and adds a signed pi^i(Q) for each digit.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial

from pairsmith.curve.model import Curve
from pairsmith.formulas import lines
from pairsmith.formulas.code import Batch, Code, Record, Table
from pairsmith.formulas.digits import signed_digits
from pairsmith.formulas.field import Element, price_of
from pairsmith.ir.function import Variable
from pairsmith.ir.program import Recorder

# The pairs of a product run side by side in batches of about this much state.
_BATCH_BYTES = 24 << 10


@dataclass(frozen=True)
class Move:
    """T becomes 2T, or gains sign pi^power(Q), or starts as that point."""

    kind: str
    power: int = 0
    sign: int = 1


def plan_moves(curve: Curve) -> list[list[Move]]:
    """The moves for each bit. T's multiple of Q is known, so every exceptional sum is settled here."""
    digits = [(position, i, sign) for i, c in enumerate(curve.pairing.vector) for position, sign in signed_digits(c)]
    rounds, multiple = [], 0
    for bit in range(max(digits)[0], -1, -1):
        moves = [Move("double")] if multiple else []
        multiple = 2 * multiple % curve.r
        for _, power, sign in (digit for digit in digits if digit[0] == bit):
            addend = sign * pow(curve.p, power, curve.r) % curve.r
            if multiple == addend:
                moves.append(Move("double"))
            elif (multiple + addend) % curve.r:
                moves.append(Move("add" if multiple else "start", power, sign))
            multiple = (multiple + addend) % curve.r
        rounds.append(moves)
    return rounds


class MillerLoop:
    """Defines miller_product, and miller_lines with miller_product_prepared for a Q that is used again."""

    def __init__(self, code: Code, curve: Curve, prefix: str) -> None:
        self.code, self.curve = code, curve
        fp, fq, top = code.levels[0], code.field(curve.g2.degree), code.top
        self.twist_field = fq
        self.rounds = plan_moves(curve)
        self.line_count = sum(move.kind != "start" for moves in self.rounds for move in moves)
        self.capacity = max(2, min(16, _BATCH_BYTES // (14 * fq.degree * 8 * code.layout.limbs) // 2 * 2))
        p = Record("miller_p", {"x_over_y": fp, "z_over_y": fp})
        q = self.q = Record("miller_q", {"x": fq, "y": fq})
        t = Record("miller_t", {"x": fq, "y": fq, "z": fq})
        line = Record(f"{prefix}_line", {"of_y": fq, "of_x": fq, "of_z": fq})
        g1 = Record(f"{prefix}_g1", {"x": fp, "y": fp, "z": fp})
        g2 = Record(f"{prefix}_g2", {"x": fq, "y": fq, "z": fq})
        prepared = Table(f"{prefix}_g2_prepared", line, self.line_count)
        double = lines.doubling(fq.constant(curve.g2.a), fq.constant(curve.g2.b))

        def at_p(step: tuple[lines.Projective, lines.Line], p: lines.Affine) -> tuple[lines.Projective, lines.Line]:
            return step[0], lines.evaluate(step[1], p)

        step = {"sum": t, "line": line}
        code.routine("miller_start", lambda q: (*q, fq.one), t, "r = Q, in projective form.", q=q)
        code.routine("miller_double", double, step, "sum = 2T, with the tangent at T.", t=t)
        code.routine("miller_add", lines.add, step, "sum = T + Q, with the line through them.", t=t, q=q)
        summary = "sum = 2T, with the tangent's value at P."
        code.routine("miller_double_at", lambda t, p: at_p(double(t), p), step, summary, t=t, p=p)
        summary = "sum = T + Q, with the line's value at P."
        code.routine("miller_add_at", lambda t, q, p: at_p(lines.add(t, q), p), step, summary, t=t, q=q, p=p)
        code.routine("miller_evaluate", lines.evaluate, line, line=line, p=p)
        code.routine("miller_one", lambda: top.one, top, "r = 1.")
        code.routine("miller_mul_line", lambda f, a: f * self._embed(a), top, "r = f a, for a line a.", f=top, a=line)
        summary = "r = f a b, for lines a and b."
        code.routine(
            "miller_mul_lines",
            lambda f, a, b: f * (self._embed(a) * self._embed(b)),
            top,
            summary,
            f=top,
            a=line,
            b=line,
        )
        code.routine("miller_normalize", _normalize, {"p_out": p, "q_out": q}, p=g1, q=g2, inverse=fq)
        code.routine("miller_denominator", lambda p, q: q[2] * p[1], fq, "r = P's y times Q's z.", p=g1, q=g2)
        code.program("miller_product", self._product, top, None, self.capacity, p=Batch(p), q=Batch(q))
        code.program("miller_lines", self._lines, prepared, q=q)
        code.program("miller_product_prepared", self._prepared, top, None, self.capacity, p=Batch(p), q=Batch(prepared))

    @cached_property
    def _basis(self) -> list[Element]:
        """1, c and c^3, times the power of c that makes products by a line cheapest."""
        top = self.code.top
        c = top.constant(self.curve.twist.c)
        bases = [[c ** (i - shift) for i in (0, 1, 3)] for shift in range(4)]
        small = [basis for basis in bases if all(element.is_small for element in basis)]

        def price(basis: list[Element]) -> float:
            return price_of(
                lambda f, *line: f * _combine(line, basis), top.symbolic(), *[self.twist_field.symbolic()] * 3
            )

        return min(small or bases, key=price)

    def _embed(self, line: lines.Line) -> Element:
        return _combine(line, self._basis)

    @cached_property
    def _paired(self) -> str | None:
        return (
            "miller_mul_lines" if self.code.price("miller_mul_lines") < 2 * self.code.price("miller_mul_line") else None
        )

    def _endomorphism(self, power: int, sign: int) -> str:
        c, fq = self.code.top.constant(self.curve.twist.c), self.twist_field

        def formula(q: lines.Affine) -> lines.Affine:
            ratio = c.frobenius(power) * c.inverse()
            x_factor, y_factor = ((ratio**n).over(fq)[0] for n in (2, 3))
            return q[0].frobenius(power) * x_factor, sign * (q[1].frobenius(power) * y_factor)

        name = f"miller_{'minus_' if sign < 0 else ''}frobenius{power}"
        return self.code.routine(name, formula, self.q, f"r = [{'-' if sign < 0 else ''}p^{power}]Q.", q=self.q)

    def _walk(self, run: Recorder, q: Variable, *p: Variable) -> Iterator[list[Variable]]:
        """The lines of each bit; their values at P, if P is given."""
        suffix = "_at" if p else ""

        @cache
        def addend(power: int, sign: int) -> Variable:
            return q if (power, sign) == (0, 1) else run(self._endomorphism(power, sign), q)

        t = q
        for moves in self.rounds:
            found = []
            for move in moves:
                if move.kind == "start":
                    t = run("miller_start", addend(move.power, move.sign))
                    continue
                operands = [addend(move.power, move.sign)] if move.kind == "add" else []
                t, line = run.several(f"miller_{move.kind}{suffix}", t, *operands, *p)
                found.append(line)
            yield found

    def _accumulate(self, run: Recorder, rounds: Iterator[list[Variable]]) -> Variable:
        f = None
        for found in rounds:
            if f is not None:
                f = run(f"{self.code.top.name}_sqr", f)
            if found:
                f = run.fold("miller_mul_line", self._paired, f or run("miller_one"), *found)
        return f or run("miller_one")

    def _product(self, run: Recorder, p: Variable, q: Variable) -> Variable:
        """r = the product of the Miller functions of n pairs."""
        return self._accumulate(run, self._walk(run, q, p))

    def _lines(self, run: Recorder, q: Variable) -> list[Variable]:
        """r = every line of Q's Miller function."""
        return [line for found in self._walk(run, q) for line in found]

    def _prepared(self, run: Recorder, p: Variable, q: list[Variable]) -> Variable:
        """r = the product of the Miller functions of n pairs, from their stored lines."""
        stored = iter(q)
        evaluate: Callable[[Variable, Variable], Variable] = partial(run, "miller_evaluate")
        rounds = ([evaluate(next(stored), p) for move in moves if move.kind != "start"] for moves in self.rounds)
        return self._accumulate(run, rounds)


def _combine(line: tuple[Element, ...], basis: list[Element]) -> Element:
    return basis[0] * line[0] + basis[1] * line[1] + basis[2] * line[2]


def _normalize(p: lines.Projective, q: lines.Projective, inverse: Element) -> tuple[lines.Affine, lines.Affine]:
    """Brings a pair into the Miller loop's form, given the inverse of its miller_denominator."""
    over_y, over_z = (inverse * q[2]).over(p[1].field)[0].reduced(), (inverse * p[1]).reduced()
    return (p[0] * over_y, p[2] * over_y), (q[0] * over_z, q[1] * over_z)
