"""The value of a Miller function at P, multiplied over all pairs, up to factors from proper subfields."""

from functools import partial
from typing import NamedTuple

from pairsmith.chains.model import Costs
from pairsmith.chains.search import search_chain
from pairsmith.formulas.code import GroupCalls, run_chain
from pairsmith.formulas.miller.steps import MillerSteps
from pairsmith.formulas.miller.values import LineValues
from pairsmith.formulas.tower import frobenius_name
from pairsmith.ir.function import Paired, Variable
from pairsmith.ir.program import Recorder


class Quotient(NamedTuple):
    """None is 1. Lines wait until the next squaring, so that they can be multiplied in pairs."""

    numerator: Variable | None = None
    denominator: Variable | None = None  # only for odd k with no twist, where no line is sparse
    lines_above: tuple[Variable, ...] = ()
    lines_below: tuple[Variable, ...] = ()

    def with_line(self, value: Variable, exponent: int) -> "Quotient":
        if exponent > 0:
            return self._replace(lines_above=(*self.lines_above, value))
        return self._replace(lines_below=(*self.lines_below, value))


class Quotients:
    """Arithmetic on quotients, recorded as calls. Nothing is truly inverted: an adjugate will do."""

    def __init__(self, run: Recorder, steps: MillerSteps, values: LineValues) -> None:
        self.run, self.steps, self.values, self.top = run, steps, values, steps.code.top
        self._adjugate = f"{self.top.name}_adjugate"
        if not steps.has_verticals:
            self._adjugate = frobenius_name(self.top, self.top.degree // 2)

    def flushed(self, f: Quotient) -> Quotient:
        numerator, denominator = f.numerator, f.denominator
        if f.lines_above:
            numerator = self._fold(self.values.multiplications, numerator, f.lines_above)
        if f.lines_below and self.steps.is_exact:
            denominator = self._fold(self.values.multiplications, denominator, f.lines_below)
        elif f.lines_below:
            numerator = self._fold(self.values.divisions, numerator, f.lines_below)
        return Quotient(numerator, denominator)

    def multiply(self, f: Quotient, g: Quotient) -> Quotient:
        numerator, denominator = self._times(f.numerator, g.numerator), self._times(f.denominator, g.denominator)
        return Quotient(numerator, denominator, f.lines_above + g.lines_above, f.lines_below + g.lines_below)

    def square(self, f: Quotient) -> Quotient:
        return self._mapped(f"{self.top.name}_sqr", f)

    def frobenius(self, f: Quotient, power: int) -> Quotient:
        return self._mapped(frobenius_name(self.top, power), f) if power % self.top.degree else f

    def invert(self, f: Quotient) -> Quotient:
        if self.steps.is_exact:
            return Quotient(f.denominator, f.numerator, f.lines_below, f.lines_above)
        return self._mapped(self._adjugate, f)

    def power(self, f: Quotient, exponent: int) -> Quotient:
        calls = GroupCalls(f"{self.top.name}_mul", f"{self.top.name}_sqr", self._adjugate)
        price = self.steps.code.price
        costs = Costs(price(calls.multiply), price(calls.square), price(self._adjugate))
        base = self.collapsed(f if exponent > 0 else self.invert(f))
        return Quotient(run_chain(self.run, search_chain(abs(exponent), costs), calls, base))

    def collapsed(self, f: Quotient) -> Variable:
        numerator, denominator, *_ = self.flushed(f)
        return self._times(numerator, denominator and self.run(self._adjugate, denominator)) or self.run("miller_one")

    def _mapped(self, function: str, f: Quotient) -> Quotient:
        (numerator, denominator, *_), call = self.flushed(f), partial(self.run, function)
        return Quotient(numerator and call(numerator), denominator and call(denominator))

    def _times(self, a: Variable | None, b: Variable | None) -> Variable | None:
        return self.run(f"{self.top.name}_mul", a, b) if a and b else a or b

    def _fold(self, names: tuple[str, Paired | None], f: Variable | None, lines: tuple[Variable, ...]) -> Variable:
        return self.run.fold(*names, f or self.run("miller_one"), *lines)
