"""Levels of a tower and their elements. The formulas for products are in `products.py`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

from pairsmith.curve.model import Coefficients, Tower
from pairsmith.formulas import products
from pairsmith.ir.count import Prices, count_nodes
from pairsmith.ir.value import Trace, Value

SparseRow = dict[int, int]


class Field:
    """GF(p) when `base` is None; else base[t] / (t^n + modulus[n-1] t^(n-1) + ... + modulus[0])."""

    def __init__(
        self,
        p: int,
        prices: Prices,
        base: Field | None = None,
        modulus: Sequence[Element] = (),
        frobenius: Sequence[Coefficients] = (),
    ) -> None:
        self.p, self.prices, self.base, self.modulus = p, prices, base, tuple(modulus)
        self.step = len(modulus) if base else 1
        self.degree: int = self.step * base.degree if base else 1
        self.name = f"fp{self.degree}" if base else "fp"
        first = [{j: c for j, c in enumerate(row) if c} for row in frobenius[: self.degree]]
        self._frobenius = [[{i: 1} for i in range(self.degree)], first]
        self._choices: dict[object, Callable[..., Element]] = {}

    @staticmethod
    def levels(tower: Tower, prices: Prices) -> list[Field]:
        levels = [Field(tower.p, prices)]
        for step in tower.steps:
            modulus = [levels[-1].constant(coefficient) for coefficient in step.modulus]
            levels.append(Field(tower.p, prices, levels[-1], modulus, tower.frobenius))
        return levels

    @property
    def below(self) -> Field:
        assert self.base is not None, "GF(p) has no level below it"
        return self.base

    @cached_property
    def nonresidue(self) -> Element | None:
        """The n-th power of the generator, where the modulus is a binomial."""
        return -self.modulus[0] if self.modulus and not any(self.modulus[1:]) else None

    @cached_property
    def zero(self) -> Element:
        return self.constant(0)

    @cached_property
    def one(self) -> Element:
        return self.constant(1)

    def constant(self, value: int | Sequence[int]) -> Element:
        return self.element(Value(self.p, c) for c in ([value] if isinstance(value, int) else value))

    def element(self, values: Iterable[Value]) -> Element:
        """The element with these lowest base-field coefficients."""
        given = tuple(values)
        assert len(given) <= self.degree
        return Element(self, given + (Value(self.p),) * (self.degree - len(given)))

    def symbolic(self) -> Element:
        """An element about which nothing is known, for pricing a formula."""
        trace = Trace(self.p)
        return self.element(trace.input(0, i) for i in range(self.degree))

    def join(self, parts: Iterable[Element]) -> Element:
        """The element with these coefficients over a lower level."""
        return self.element(value for part in parts for value in part.values)

    def monomials(self, subfield: Field) -> list[Element]:
        """The basis over a lower level."""
        return [self.constant([0] * i + [1]) for i in range(0, self.degree, subfield.degree)]

    def frobenius_rows(self, power: int) -> list[SparseRow]:
        power %= self.degree
        while len(self._frobenius) <= power:
            rows = []
            for row in self._frobenius[-1]:
                image: SparseRow = {}
                for i, factor in row.items():
                    for j, entry in self._frobenius[1][i].items():
                        image[j] = image.get(j, 0) + factor * entry
                rows.append({j: entry % self.p for j, entry in image.items() if entry % self.p})
            self._frobenius.append(rows)
        return self._frobenius[power]

    def cheapest(self, candidates: Sequence[Callable[..., Any]], *operands: Element) -> Any:
        """Applies whichever formula costs least on operands with these zeros and small constants."""
        if len(candidates) == 1:
            return candidates[0](*operands)
        key = (tuple(candidates), *(operand.pattern for operand in operands))
        if key not in self._choices:
            self._choices[key] = min(candidates, key=lambda formula: price_of(formula, *operands))
        return self._choices[key](*operands)


def price_of(formula: Callable[..., Element | Sequence[Element]], *operands: Element) -> float:
    """What a formula costs on fresh operands with the same zeros and constants as these."""
    field = operands[0].field
    trace = Trace(field.p)
    fresh = [
        Element(operand.field, tuple(v if v.is_constant else trace.input(i, j) for j, v in enumerate(operand.values)))
        for i, operand in enumerate(operands)
    ]
    results = formula(*fresh)
    values = [v for result in ([results] if isinstance(results, Element) else results) for v in result.values]
    return field.prices.of(count_nodes([value.node(trace) for value in values]))


class Element:
    """Symbolic or constant. Integers and elements of lower levels mix in freely."""

    __slots__ = ("field", "values")

    def __init__(self, field: Field, values: tuple[Value, ...]) -> None:
        self.field, self.values = field, values

    def __bool__(self) -> bool:
        """False only for the constant zero."""
        return any(self.values)

    @property
    def is_constant(self) -> bool:
        return all(value.is_constant for value in self.values)

    @property
    def is_small(self) -> bool:
        """Whether this is a constant that multiplies by additions alone."""
        return all(value.is_small for value in self.values)

    @property
    def pattern(self) -> tuple[int | bool | None, ...]:
        return tuple(v.constant if v.is_small else (v.p if v.is_constant else None) for v in self.values)

    @property
    def coefficients(self) -> Coefficients:
        """The residues of a constant."""
        assert self.is_constant
        return tuple(value.constant % self.field.p for value in self.values)

    @property
    def parts(self) -> list[Element]:
        """The coefficients over the level below."""
        return self.over(self.field.below)

    def over(self, subfield: Field) -> list[Element]:
        size = subfield.degree
        return [Element(subfield, self.values[i : i + size]) for i in range(0, len(self.values), size)]

    def lies_in(self, subfield: Field) -> bool:
        return not any(self.values[subfield.degree :])

    def reduced(self) -> Element:
        """Reduces now. Sums of the result then share this reduction, where sums of products would each need one."""
        if all(value.wide is None for value in self.values):
            return self
        return Element(self.field, tuple(value.reduced() for value in self.values))

    def __add__(self, other: Element | int) -> Element:
        if isinstance(other, int):
            other = self.field.constant(other)
        elif not isinstance(other, Element):
            return NotImplemented
        long, short = (self, other) if self.field.degree >= other.field.degree else (other, self)
        sums = tuple((a + b if a else b) if b else a for a, b in zip(long.values, short.values, strict=False))
        return Element(long.field, sums + long.values[len(sums) :])

    __radd__ = __add__

    def __neg__(self) -> Element:
        return Element(self.field, tuple(-value for value in self.values))

    def __sub__(self, other: Element | int) -> Element:
        return self + -other

    def __rsub__(self, other: int) -> Element:
        return -self + other

    def __mul__(self, other: Element | int) -> Element:
        if isinstance(other, int):
            factor = Value(self.field.p, other)
            return Element(self.field, tuple(value * factor for value in self.values))
        if not isinstance(other, Element):
            return NotImplemented
        field = self.field
        if field.degree < other.field.degree:
            return other * self
        if field.degree == 1:
            return Element(field, (self.values[0] * other.values[0],))
        if not self or not other:
            return field.zero
        if other.field.degree < field.degree:
            return field.join(part * other for part in self.over(other.field))
        if self.is_small or other.is_small or (self.is_constant and other.is_constant):
            return products.schoolbook(self, other)
        if self.values == other.values:
            return self.square()
        result: Element = field.cheapest(products.multiplications(field), self.reduced(), other.reduced())
        return result

    __rmul__ = __mul__

    def square(self) -> Element:
        if self.field.degree == 1 or self.is_constant:
            return self * self
        result: Element = self.field.cheapest(products.squarings(self.field), self.reduced())
        return result

    def __pow__(self, exponent: int) -> Element:
        """Meant for constants and small exponents; only constants take negative ones."""
        if exponent < 0:
            return self.inverse() ** -exponent
        if exponent < 2:
            return self if exponent else self.field.one
        square = (self ** (exponent // 2)).square()
        return square * self if exponent % 2 else square

    def frobenius(self, power: int = 1) -> Element:
        """The p^power-th power, as the linear map that it is over GF(p)."""
        p = self.field.p
        images = [Value(p)] * self.field.degree
        for value, row in zip(self.values, self.field.frobenius_rows(power), strict=True):
            for j, entry in row.items() if value else ():
                images[j] += value * Value(p, entry)
        return Element(self.field, tuple(images))

    def inverse(self) -> Element:
        """The inverse of a nonzero constant."""
        field = self.field
        if field.degree == 1:
            return field.constant(pow(self.coefficients[0], -1, field.p))
        cofactor = products.adjugate(self)
        return cofactor * products.lowest_part_of_product(self, cofactor).inverse()
