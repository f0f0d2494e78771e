"""Defines the values of lines at P, which are sparse elements of the top field, and the products by them."""

from collections.abc import Sequence
from functools import cached_property, partial

from pairsmith.formulas.code import Code, Record
from pairsmith.formulas.field import Element, Field, price_of
from pairsmith.formulas.lines import Line
from pairsmith.formulas.products import adjugate

# P as (x/y, z/y), so that at the identity a line is its coefficient of y. For odd k, also 1 at the identity, else 0.
PointP = tuple[Element, ...]
Value = Element | tuple[Element, ...]  # a whole element, or those of its parts over the twist's field that can vary


class LineValues:
    """With `monic`, for lines that are given without their coefficient of y, which is 1."""

    def __init__(self, code: Code, c: Element, twist_field: Field, monic: bool) -> None:
        self.code, self.twist_field, self.monic = code, twist_field, monic
        self.noun = "monic_line" if monic else "line"
        top, degree = code.top, code.top.degree // twist_field.degree
        self._basis = self._cheapest_basis(c, shifts=4 if degree > 1 else 1)
        self._places = [i for i in range(degree) if any(b.over(twist_field)[i] for b in self._basis[monic:])]
        self._is_dense = len(self._places) == degree
        parts = {f"c{i}": twist_field for i in self._places}
        self.kind: Field | Record = top if self._is_dense else Record(f"miller_{self.noun}_value", parts)
        for verb, sign in (("mul", ""), ("div", "/ ")):
            name, formula = f"miller_{verb}_{self.noun}", partial(self._times, divide=bool(sign))
            code.routine(name, formula, top, f"r = f {sign}a, for a line's value a.", f=top, a=self.kind)
            summary = f"r = f {sign}(a b), for the values a and b of two lines."
            code.routine(f"{name}s", formula, top, summary, f=top, a=self.kind, b=self.kind)

    @cached_property
    def multiplications(self) -> tuple[str, str | None]:
        """The routines that multiply by one line and, if that is cheaper, by two."""
        return (f"{self.code.top.name}_mul", None) if self._is_dense else self._single_and_paired("mul")

    @cached_property
    def divisions(self) -> tuple[str, str | None]:
        """Likewise for a cubic twist, up to a norm, which the final exponentiation removes."""
        return self._single_and_paired("div")

    def at(self, line: Sequence[Element], p: PointP) -> Value:
        """r = the line's value at P, divided by P's y."""
        return self._stored(self._at([self.twist_field.one, *line] if self.monic else line, p))

    def bracketed_at(self, line: Line, p: PointP) -> Value:
        if line.factor is None or line.bracket is None:
            return self.at(line.plain, p)
        return self._stored(self._at(line.plain, p) + self._at(line.bracket, p) * line.factor)

    def _cheapest_basis(self, c: Element, shifts: int) -> list[Element]:
        """1, c and c^3, times the power of c that makes products by a line cheapest."""
        bases = [[c ** (i - shift) for i in (0, 1, 3)] for shift in range(shifts)]
        small = [basis for basis in bases if all(element.is_small for element in basis)] or bases
        line = [self.twist_field.one if self.monic else self.twist_field.symbolic(), *[self.twist_field.symbolic()] * 2]

        def price(basis: list[Element]) -> float:
            return price_of(lambda f, *parts: f * _combine(parts, basis), self.code.top.symbolic(), *line)

        return small[0] if len(small) == 1 else min(small, key=price)

    def _single_and_paired(self, verb: str) -> tuple[str, str | None]:
        single = f"miller_{verb}_{self.noun}"
        return single, f"{single}s" if self.code.price(f"{single}s") < 2 * self.code.price(single) else None

    def _times(self, f: Element, *values: Value, divide: bool) -> Element:
        product = self._loaded(values[0]) * self._loaded(values[1]) if values[1:] else self._loaded(values[0])
        return f * (adjugate(product) if divide else product)

    def _at(self, line: Sequence[Element], p: PointP) -> Element:
        return _combine((line[0], line[1] * p[0], line[2] * p[1]), self._basis)

    def _stored(self, value: Element) -> Value:
        return value if self._is_dense else tuple(value.over(self.twist_field)[i] for i in self._places)

    def _loaded(self, value: Value) -> Element:
        if isinstance(value, Element):
            return value
        parts = (self._basis[0] if self.monic else self.code.top.zero).over(self.twist_field)
        for place, part in zip(self._places, value, strict=True):
            parts[place] = part
        return self.code.top.join(parts)


def _combine(line: Sequence[Element], basis: list[Element]) -> Element:
    return basis[0] * line[0] + basis[1] * line[1] + basis[2] * line[2]
