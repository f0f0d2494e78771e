"""Rewrites a traced routine for lanes, and proves that its digits and columns fit.

Every output comes from a reduction, so single-width terms join the double-width sum below it. Sums wrap around freely:
only a factor of a product and the source of a reduction need a bound, which comes from their expansion into atoms.
A factor that is too large is reduced first. Where a product is, its factors are carried or else reduced. Where a sum of
products is, its largest parts are carried or else reduced and multiplied by 1.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from math import gcd

from pairsmith.backends.lanes.digits import Digits, Target
from pairsmith.backends.lanes.reduce import Quotient
from pairsmith.ir.bounds import BoundError
from pairsmith.ir.value import Constant, Input, Node, Product, Reduction, Sum, reachable


class Kind(Enum):
    INPUT = auto()
    CONSTANT = auto()
    SUM = auto()
    PRODUCT = auto()
    CARRY = auto()  # the same value, with small digits
    REDUCTION = auto()  # to a factor
    OUTPUT = auto()  # a reduction to limbs


@dataclass(eq=False, slots=True)
class Atom:
    """A value in [minimum, maximum], with every digit in [low, high]. A double-width one is divided by the radix."""

    low: int
    high: int
    maximum: int
    minimum: int = 0


@dataclass(eq=False, slots=True)
class Row:
    """A value as a row of digits. A wide input or constant fills the upper half."""

    kind: Kind
    wide: bool
    order: int
    sources: tuple[Row, ...] = ()
    coefficients: tuple[int, ...] = ()
    argument: tuple[int, int] = (0, 0)  # an input's parameter and index
    value: int = 0  # a constant's
    has_spare_bit: bool = False  # a product whose factors' digits can be subtracted from each other
    atoms: dict[Atom, int] = field(default_factory=dict)


def _extremes(atoms: dict[Atom, int]) -> tuple[int, int, int, int]:
    """The least and greatest digit, and the least and greatest value."""
    low = high = least = greatest = 0
    for atom, c in atoms.items():
        if c > 0:
            low, high = low + c * atom.low, high + c * atom.high
            least, greatest = least + c * atom.minimum, greatest + c * atom.maximum
        else:
            low, high = low + c * atom.high, high + c * atom.low
            least, greatest = least + c * atom.maximum, greatest + c * atom.minimum
    return low, high, least, greatest


def _common_multiples(nodes: Sequence[Node]) -> dict[Node, int]:
    """For what factors are made of: the largest number that it is multiplied by on every way to a factor."""
    multiples: dict[Node, int] = {}
    for node in reversed(nodes):
        if isinstance(node, Product):
            multiples.update(dict.fromkeys(node.sources, 1))
        elif isinstance(node, Sum) and node in multiples:
            for c, source in node.terms:
                multiples[source] = gcd(multiples.get(source, 0), c * multiples[node])
    return {node: 1 if isinstance(node, Input | Constant) else multiple for node, multiple in multiples.items()}


class Graph:
    def __init__(self, target: type[Target], digits: Digits, outputs: Sequence[Node], carries: bool) -> None:
        self.target, self.digits, self.layout, self.carries = target, digits, digits.layout, carries
        self.quotient = Quotient.of(target, digits)
        self.splits = 0  # how many sums of products were too large
        self._size = 0
        self._rows: dict[Node, Row] = {}
        self._upper_halves: dict[Row, Row] = {}
        self._factors: dict[Row, Row] = {}
        self._reductions: dict[Row, Row] = {}
        self._pairs: dict[tuple[Atom, Atom], Atom] = {}
        self._one = self._constant(self.layout.to_montgomery(1))
        self._carry_rows: dict[Row, Row] = {}
        nodes = reachable(outputs)
        # A multiple that is taken before the reduction leaves the few spare bits of signed digits to sums.
        self._multiples = _common_multiples(nodes) if target.signed else {}
        self._scaled: dict[Node, Row] = {}
        for node in nodes:
            self._rows[node] = self._translate(node)
            if node in self._multiples:
                self._scaled[node] = self._scale(node)
        results = {node: self._upper_half(self._rows[node]) for node in outputs}
        reduced = {node: self._row(Kind.OUTPUT, False, self._fitted(row)) for node, row in results.items()}
        self.outputs = [reduced[node] for node in outputs]

    def _row(self, kind: Kind, wide: bool, *sources: Row) -> Row:
        self._size += 1
        return Row(kind, wide, self._size, sources)

    def _leaf(self, row: Row, maximum: int, excess: int = 0) -> Row:
        size = 1 << self.digits.bits
        low, high = (-size // 2, size // 2) if self.target.signed and not row.wide else (-excess, size + excess)
        row.atoms = {Atom(low, high, maximum): 1}
        return row

    def _constant(self, value: int, wide: bool = False) -> Row:
        row = self._row(Kind.CONSTANT, wide)
        row.value = value
        return self._leaf(row, value)

    def _input(self, argument: tuple[int, int], wide: bool = False) -> Row:
        row = self._row(Kind.INPUT, wide)
        row.argument = argument
        return self._leaf(row, self.layout.stored_max)

    def _sum(self, coefficients: Sequence[int], sources: Sequence[Row]) -> Row:
        row = self._row(Kind.SUM, sources[0].wide, *sources)
        row.coefficients = tuple(coefficients)
        atoms: dict[Atom, int] = {}
        for factor, source in zip(coefficients, sources, strict=True):
            for atom, c in source.atoms.items():
                atoms[atom] = atoms.get(atom, 0) + factor * c
        row.atoms = {atom: c for atom, c in atoms.items() if c}
        return row

    def _translate(self, node: Node) -> Row:
        sources = [self._rows[source] for source in node.sources]
        if isinstance(node, Input):
            if node.unbounded:
                raise BoundError("lanes read stored values only")
            return self._input((node.parameter, node.index))
        if isinstance(node, Constant):
            return self._constant(self.layout.to_montgomery(node.value))
        if isinstance(node, Sum):
            return self._sum([c for c, _ in node.terms], sources)
        if isinstance(node, Product):
            return self._product(*(self._scaled.get(source, self._rows[source]) for source in node.sources))
        assert isinstance(node, Reduction)
        return self._reduction(sources[0])

    def _scale(self, node: Node) -> Row:
        """The node times its common multiple."""
        multiple = self._multiples[node]
        if isinstance(node, Sum):
            coefficients = [c * multiple // self._multiples[source] for c, source in node.terms]
            sources = [self._scaled[source] for source in node.sources]
            is_copy = coefficients == [1]
            return sources[0] if is_copy else self._sum(coefficients, sources)
        if multiple == 1:
            return self._rows[node]
        return self._reduction(self._sum([multiple], [self._rows[node].sources[0]]))

    def _upper_half(self, row: Row) -> Row:
        """A double-width value that reduces to this single-width one."""
        if row not in self._upper_halves:
            if row.kind is Kind.SUM:
                wide = self._sum(row.coefficients, [self._upper_half(source) for source in row.sources])
            elif row.kind is Kind.REDUCTION:
                wide = row.sources[0]
            elif row.kind is Kind.CARRY:
                wide = self._upper_half(row.sources[0])
            else:
                wide = self._input(row.argument, True) if row.kind is Kind.INPUT else self._constant(row.value, True)
            self._upper_halves[row] = wide
        return self._upper_halves[row]

    def _reduction(self, source: Row) -> Row:
        if source not in self._reductions:
            row = self._row(Kind.REDUCTION, False, self._fitted(source))
            excess = 1 << (63 - self.digits.bits + self.digits.factor_shift)
            self._reductions[source] = self._leaf(row, self.quotient.result_max, excess)
        return self._reductions[source]

    def _factor(self, row: Row) -> Row:
        if row not in self._factors:
            low, high, least, greatest = _extremes(row.atoms)
            offset = 0 if self.target.signed else -(least // self.layout.p) * self.layout.p
            if self.target.signed:
                fits = max(-low, high) < 1 << 31
            else:
                fits = max(-low, high) < 1 << 62 and greatest + offset < self.digits.factor_limit
            if not fits:
                self._factors[row] = self._reduced_factor(row)
            else:
                self._factors[row] = self._sum((1, 1), (row, self._constant(offset))) if offset else row
        return self._factors[row]

    def _pair(self, a: Atom, b: Atom) -> Atom:
        if (a, b) not in self._pairs:
            column = self.digits.count * a.high * b.high
            corners = [x * y // self.layout.radix for x in (a.minimum, a.maximum) for y in (b.minimum, b.maximum)]
            atom = Atom(-column, column, max(corners) + 1, min(corners))
            self._pairs[a, b] = self._pairs[b, a] = atom
        return self._pairs[a, b]

    def _product(self, left: Row, right: Row) -> Row:
        left, right = self._factor(left), self._factor(right)
        row = self._row(Kind.PRODUCT, True, left, right)
        if self.target.signed:
            row.has_spare_bit = all(high - low < 1 << 31 for low, high, *_ in (_extremes(f.atoms) for f in row.sources))
            # Columns are bilinear in the digits, so Karatsuba's terms cancel column by column.
            for a, factor in left.atoms.items():
                for b, c in right.atoms.items():
                    atom = self._pair(a, b)
                    row.atoms[atom] = row.atoms.get(atom, 0) + factor * c
        else:
            terms = 2 * self.digits.count - 1
            column = (1 << self.digits.bits) + terms if self.carries else terms << self.digits.bits
            maximum = _extremes(left.atoms)[3] * _extremes(right.atoms)[3] // self.layout.radix + 1
            row.atoms = {Atom(0, column, maximum): 1}
        return row

    def _reduced_factor(self, source: Row) -> Row:
        return self._reduction(self._upper_half(source))

    def _carried_factor(self, source: Row) -> Row:
        """Carries its digits, unless the top one would then be too large, and a reduction is needed."""
        digits, half = self.digits, 1 << (self.digits.bits - 1)
        low, high, least, greatest = _extremes(source.atoms)
        top = max(-least, greatest) << digits.factor_shift >> (digits.total_bits - digits.bits)
        if not self.target.signed or max(-low, high + half) >= 1 << 31 or top >= half:
            return self._reduced_factor(source)
        if max(-low, high) <= half:
            return source
        if source not in self._carry_rows:
            row = self._carry_rows[source] = self._row(Kind.CARRY, False, source)
            largest = half + (1 << (31 - digits.bits)) + 1
            row.atoms = {Atom(-largest, largest, greatest, least): 1}
        return self._carry_rows[source]

    def _carried_columns(self, source: Row) -> Row:
        if source not in self._carry_rows:
            row = self._row(Kind.CARRY, True, self._fitted(source, to_reduce=False))
            *_, least, greatest = _extremes(row.sources[0].atoms)
            # The top column holds what the value has beyond the others, which is less than a quotient's worth.
            column = (1 << (64 - self.digits.bits)) + (self.quotient.offset << (self.digits.bits + 1))
            row.atoms = {Atom(-column, column, greatest, least): 1}
            self._carry_rows[source] = row
        return self._carry_rows[source]

    def _load(self, row: Row, to_reduce: bool = True) -> float:
        """How much of what a reduction, or else a carry, accepts this value takes up."""
        count, bits = self.digits.count, self.digits.bits
        added_by_reduction = to_reduce * (count + 3) << (2 * bits if self.target.signed else bits + 1)
        low, high, least, greatest = _extremes(row.atoms)
        columns = max(-low / ((1 << 63) - (1 << (65 - bits))), high / ((1 << 63) - added_by_reduction))
        return max(columns, max(-least, greatest) / self.quotient.largest_input(self.digits))

    def _fitted(self, row: Row, to_reduce: bool = True) -> Row:
        if self._load(row, to_reduce) < 0.999:
            return row
        self.splits += 1
        if row.kind is Kind.PRODUCT:
            # A carry makes digits smaller, but not the value.
            for smaller in (self._carried_factor, self._reduced_factor):
                product = self._product(*map(smaller, row.sources))
                if self._load(product, to_reduce) < 0.999:
                    return product
            raise BoundError("a product is too large for lanes")
        loads = [abs(c) * self._load(source) for c, source in zip(row.coefficients, row.sources, strict=True)]
        largest_first = sorted(range(len(loads)), key=lambda i: -loads[i])
        for remedies in [(self._with_smaller_factors, self._carried_columns)] * self.target.signed + [
            (self._times_one,)
        ]:
            sources = list(row.sources)
            for i, remedy in itertools.product(largest_first, remedies):
                sources[i] = remedy(sources[i])
                result = self._sum(row.coefficients, sources)
                if self._load(result, to_reduce) < 0.999:
                    return result
        raise BoundError("a sum's coefficients are too large for lanes")

    def _with_smaller_factors(self, row: Row) -> Row:
        return self._fitted(row) if row.kind is Kind.PRODUCT else row

    def _times_one(self, row: Row) -> Row:
        product = self._product(self._reduction(row), self._one)
        return self._carried_columns(product) if self.target.signed else product
