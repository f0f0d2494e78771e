"""Adds, doubles and maps multiples of Q together with their Miller functions.

A sum of points +-(pi^i Q) has a divisor D = sum +-((pi^i Q) - (O)) and a value T. Its function has the divisor
D - (T) + (O) on side 1, or D + (-T) - (O) on side -1; the two differ by the vertical through T. Adding two sums on one
side takes a single line and no vertical, and lands on the other side: from side 1 multiply by the line through the two
points, and from side -1 divide by the line through their negatives (Boxall, El Mrabet, Laguillaumie and Le). Two steps
are thus the quadrupling or the doubling-addition of Dai, Zhang and Zhao. For even k the sides do not differ.

The multiples are known here, so every exceptional sum is settled before any code exists.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from pairsmith.formulas.miller.quotients import Quotient, Quotients
from pairsmith.formulas.miller.steps import MillerSteps
from pairsmith.formulas.miller.units import Unit, units
from pairsmith.formulas.tower import invert_all
from pairsmith.ir.function import Variable
from pairsmith.ir.program import Recorder

# Each line waits on the stack for the shared inversion.
_LINES_PER_INVERSION = 12


@dataclass(frozen=True, eq=False)
class Sum:
    multiple: int  # T = [multiple]Q, from 0 to r - 1
    point: Variable | None  # None where the lines are stored, and for the identity
    functions: dict[int, Quotient]  # by turn: the value at P of the function's image under that automorphism
    side: int = 1
    # With exact lines, the function of a projective point is its quotient times Z^side.
    is_projective: bool = False


class Walk:
    """Works from Q and P; or from Q alone, listing the lines; or from P and such a list."""

    def __init__(
        self,
        run: Recorder,
        steps: MillerSteps,
        q: Variable | None,
        p: Variable | None,
        stored: Iterator[Variable] | None = None,
    ) -> None:
        self.run, self.steps, self.q, self.p, self.stored = run, steps, q, p, stored
        self.r, self.units = steps.curve.r, units(steps.curve)
        values = steps.values if stored is None else steps.stored_values
        self.quotients, self._line_at = Quotients(run, steps, values), f"miller_{values.noun}_at"
        self._lines: list[Variable] = []
        self._finished_lines: list[Variable] = []
        self._preimage = cache(self._fresh_preimage)

    def start(self, turns: Sequence[int] = (0,)) -> Sum:
        return Sum(1, self.q, dict.fromkeys(turns if self.p else (), Quotient()))

    def double(self, a: Sum) -> Sum:
        functions = {turn: self.quotients.square(f) for turn, f in a.functions.items()}
        return self._step(replace(a, functions=functions), None) if a.multiple else replace(a, functions=functions)

    def add(self, a: Sum, b: Sum) -> Sum:
        if not a.multiple or not b.multiple:
            return self._times(a, b) if a.multiple else self._times(b, a)
        a, b = (b, a) if b.is_projective and not a.is_projective else (a, b)
        if (a.multiple + b.multiple) % self.r == 0:
            b = self._on_side(b, -a.side)
            return Sum(0, None, self._times(self._settled(a), self._settled(b)).functions)
        b = self._on_side(self.affine(b), a.side)
        if a.multiple == b.multiple:
            return self._step(self._times(b, self._settled(a)), None)
        if self._share_y(a, b):
            a = self._with_line(self._times(self._settled(a), b), "miller_horizontal", b.point, a.side, a.side)
            return self._known((a.multiple + b.multiple) % self.r, replace(a, side=self._other(a.side)))
        return self._step(self._times(a, b), b)

    def mapped(self, a: Sum, sign: int, power: int) -> Sum:
        """sign * pi^power of a sum."""
        functions = {turn: self.quotients.frobenius(f, power) for turn, f in a.functions.items()}
        if sign < 0:
            functions = {turn: self.quotients.invert(f) for turn, f in functions.items()}
        multiple = sign * a.multiple * pow(self.steps.curve.p, power, self.r) % self.r
        point = self._image(Unit(sign, power % self.steps.curve.k), a.point, a.is_projective)
        return Sum(multiple, point, functions, a.side if sign > 0 else self._other(a.side), a.is_projective)

    def turned(self, a: Sum, turn: int) -> Sum:
        """The image of a sum under an automorphism, with its one function. An endomorphism must give its point."""
        a = self._settled(a)
        functions = {0: a.functions[turn]} if a.functions else {}
        multiple = a.multiple * self.steps.automorphisms[turn].eigenvalue % self.r
        return self._known(multiple, replace(a, functions=functions))

    def power(self, a: Sum, exponent: int) -> Sum:
        """A multiple of a sum whose point is the identity."""
        assert a.multiple == 0
        return replace(a, functions={turn: self.quotients.power(f, exponent) for turn, f in a.functions.items()})

    def flushed(self, a: Sum) -> Sum:
        """The same sum, ready to be used more than once."""
        return replace(a, functions={turn: self.quotients.flushed(f) for turn, f in a.functions.items()})

    def affine(self, a: Sum) -> Sum:
        if not a.is_projective:
            return a
        if a.multiple in self.units:
            return self._known(a.multiple, self._settled(a))
        point = a.point
        if point is not None:
            inverse = self.run(f"{self.steps.twist_field.name}_inv", self.run("miller_z", point))
            point = self.run("miller_affine", point, inverse)
        return replace(self._settled(a), point=point)

    def lines_to_store(self) -> list[Variable]:
        """All lines so far, in the form that a later walk takes."""
        lines, self._lines = self._lines, []
        if lines and self.steps.stored_values.monic:
            inverses = invert_all(self.run, self.steps.twist_field, [self.run("miller_of_y", line) for line in lines])
            lines = [self.run("miller_monic", *operands) for operands in zip(lines, inverses, strict=True)]
        self._finished_lines += lines
        return self._finished_lines

    def _keep(self, line: Variable) -> None:
        if self.p is None:
            self._lines.append(line)
        if len(self._lines) == _LINES_PER_INVERSION:
            self.lines_to_store()

    def _other(self, side: int) -> int:
        return -side if self.steps.has_verticals else side

    def _times(self, a: Sum, b: Sum) -> Sum:
        """a's point, with the product of the functions."""
        return replace(a, functions={t: self.quotients.multiply(f, b.functions[t]) for t, f in a.functions.items()})

    def _share_y(self, a: Sum, b: Sum) -> bool:
        """Whether the points differ by an automorphism of order 3, and an endomorphism gives their sum."""
        m, n = a.multiple, b.multiple
        return len(self.steps.automorphisms) == 3 and (m * m + m * n + n * n) % self.r == 0 and m in self.units

    def _known(self, multiple: int, a: Sum) -> Sum:
        return Sum(multiple, self._image(self.units[multiple], self.q, False), a.functions, a.side)

    def _image(self, unit: Unit, point: Variable | None, projective: bool) -> Variable | None:
        return point if point is None or unit == Unit() else self.run(self.steps.image(unit, projective), point)

    def _fresh_preimage(self, sign: int, turn: int) -> Variable:
        assert self.p is not None
        return self.p if (sign, turn) == (1, 0) else self.run(self.steps.preimage(Unit(sign, 0, turn)), self.p)

    def _settled(self, a: Sum) -> Sum:
        """The function without its factor Z. The point is no longer of use."""
        if not a.is_projective:
            return a
        if self.steps.is_exact:
            a = self._with_line(a, "miller_scale", a.point, a.side)
        return replace(a, point=None, is_projective=False)

    def _on_side(self, a: Sum, side: int) -> Sum:
        if a.side == side or not self.steps.has_verticals:
            return a
        a = self.affine(a)
        return replace(self._with_line(a, "miller_vertical", a.point, a.side), side=side)

    def _with_line(self, a: Sum, routine: str, point: Variable | None, exponent: int, sign: int = 1) -> Sum:
        """Multiplies or divides by a line that a routine makes from a point; with sign -1, by its mirror image."""
        if self.stored is not None:
            line = next(self.stored)
        else:
            assert point is not None
            self._keep(line := self.run(routine, point))
        evaluate = "miller_vertical_at" if routine == "miller_vertical" else self._line_at
        values = [self.run(evaluate, line, self._preimage(sign, turn)) for turn in a.functions]
        return _with_values(a, values, exponent)

    def _step(self, a: Sum, b: Sum | None) -> Sum:
        """Doubles a's point, or adds b's affine one. a's functions lack only the line."""
        points = [self._preimage(a.side, turn) for turn in a.functions]
        if self.stored is not None:
            point, line = None, next(self.stored)
            values = [self.run(self._line_at, line, p) for p in points]
        else:
            assert a.point is not None
            operands = [a.point if a.is_projective else self.run("miller_start", a.point)]
            operands += [b.point] if b and b.point else []
            fused = points if len(points) <= 2 - (b is not None) else []  # a routine takes six pointers at most
            point, *values = self.run.several(self.steps.step("add" if b else "double", len(fused)), *operands, *fused)
            if not fused:
                self._keep(values[0])
                values = [self.run(self._line_at, values[0], p) for p in points]
        multiple = (a.multiple + (b or a).multiple) % self.r
        return Sum(multiple, point, _with_values(a, values, a.side).functions, self._other(a.side), is_projective=True)


def _with_values(a: Sum, values: Sequence[Variable], exponent: int) -> Sum:
    pairs = zip(a.functions.items(), values, strict=True)
    return replace(a, functions={turn: f.with_line(value, exponent) for (turn, f), value in pairs})
