"""Defines the values of lines at P, which are sparse elements of the top field, and the products by them."""

from collections.abc import Sequence
from functools import cached_property

from pairsmith.formulas.code import Code, Record
from pairsmith.formulas.field import Element, Field, price_of
from pairsmith.formulas.lines import Line
from pairsmith.formulas.products import adjugate
from pairsmith.ir.function import Paired

# P as (x/y, z/y), so that at the identity a line is its coefficient of y. For odd k, also 1 at the identity, else 0.
PointP = tuple[Element, ...]
Value = Element | tuple[Element, ...]  # a whole element, or those of its parts over the twist's field that can vary


class _Sparse:
    """Elements that share the constant parts of an example. Only the other parts are stored."""

    def __init__(self, struct: str, example: Element, subfield: Field) -> None:
        self._top, self._subfield, self._parts = example.field, subfield, example.over(subfield)
        self._places = [i for i, part in enumerate(self._parts) if not part.is_constant]
        self.is_dense = len(self._places) == len(self._parts)
        self.kind = self._top if self.is_dense else Record(struct, {f"c{i}": subfield for i in self._places})

    def stored(self, value: Element) -> Value:
        return value if self.is_dense else tuple(value.over(self._subfield)[i] for i in self._places)

    def loaded(self, value: Value) -> Element:
        if isinstance(value, Element):
            return value
        varying = dict(zip(self._places, value, strict=True))
        return self._top.join(varying.get(i, part) for i, part in enumerate(self._parts))


class LineValues:
    """With `monic`, for lines that are given without their coefficient of y, which is 1."""

    def __init__(self, code: Code, c: Element, twist_field: Field, monic: bool) -> None:
        self.code, self.twist_field, self.monic = code, twist_field, monic
        self.noun = "monic_line" if monic else "line"
        self._basis = self._cheapest_basis(c, shifts=4 if code.top.degree > twist_field.degree else 1)
        self._value = _Sparse(f"miller_{self.noun}_value", _combine(self._any_line(), self._basis), twist_field)
        self.kind = self._value.kind

    @cached_property
    def multiplications(self) -> tuple[str, Paired | None]:
        """The routines that multiply by one line and, if that is cheaper, by two."""
        return (f"{self.code.top.name}_mul", None) if self._value.is_dense else self._single_and_paired("mul")

    @cached_property
    def divisions(self) -> tuple[str, Paired | None]:
        """Likewise for a cubic twist, up to a norm, which the final exponentiation removes."""
        return self._single_and_paired("div")

    def at(self, line: Sequence[Element], p: PointP) -> Value:
        """r = the line's value at P, divided by P's y."""
        return self._value.stored(self._at([self.twist_field.one, *line] if self.monic else line, p))

    def bracketed_at(self, line: Line, p: PointP) -> Value:
        if line.factor is None or line.bracket is None:
            return self.at(line.plain, p)
        return self._value.stored(self._at(line.plain, p) + self._at(line.bracket, p) * line.factor)

    def _cheapest_basis(self, c: Element, shifts: int) -> list[Element]:
        """1, c and c^3, times the power of c that makes products by a line cheapest."""
        bases = [[c ** (i - shift) for i in (0, 1, 3)] for shift in range(shifts)]
        small = [basis for basis in bases if all(element.is_small for element in basis)] or bases
        line = self._any_line()

        def price(basis: list[Element]) -> float:
            return price_of(lambda f, *parts: f * _combine(parts, basis), self.code.top.symbolic(), *line)

        return small[0] if len(small) == 1 else min(small, key=price)

    def _any_line(self) -> list[Element]:
        fq = self.twist_field
        return [fq.one if self.monic else fq.symbolic(), fq.symbolic(), fq.symbolic()]

    def _single_and_paired(self, verb: str) -> tuple[str, Paired | None]:
        code, value, noun = self.code, self._value, self.noun
        example = _combine(self._any_line(), self._basis) * _combine(self._any_line(), self._basis)
        pair = _Sparse(f"miller_{noun}_pair", example, self.twist_field)

        def product(a: Value, b: Value) -> Value:
            """r = a b, for the values of two lines."""
            return pair.stored(value.loaded(a) * value.loaded(b))

        def define_times(name: str, sparse: _Sparse, what: str) -> str:
            def times(f: Element, a: Value) -> Element:
                return f * (adjugate(sparse.loaded(a)) if verb == "div" else sparse.loaded(a))

            if sparse.is_dense and verb == "mul":
                return f"{code.top.name}_mul"
            summary = f"r = f {'/ ' * (verb == 'div')}a, for {what}."
            return code.routine(name, times, code.top, summary, f=code.top, a=sparse.kind)

        single = define_times(f"miller_{verb}_{noun}", value, "a line's value a")
        paired = Paired(
            code.routine(f"miller_{noun}_product", product, pair.kind, a=value.kind, b=value.kind),
            define_times(f"miller_{verb}_{noun}s", pair, "the product a of two lines' values"),
        )
        return single, paired if sum(map(code.price, paired)) < 2 * code.price(single) else None

    def _at(self, line: Sequence[Element], p: PointP) -> Element:
        return _combine((line[0], line[1] * p[0], line[2] * p[1]), self._basis)


def _combine(line: Sequence[Element], basis: list[Element]) -> Element:
    return basis[0] * line[0] + basis[1] * line[1] + basis[2] * line[2]
