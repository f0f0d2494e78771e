"""Proves a range for every value of a routine, and places the offsets, extra limbs and corrections that it needs.

A range comes from the value's expanded polynomial in the routine's inputs and reduced values, so that the terms
which Karatsuba's method adds and subtracts again do not count. Double-width sums may wrap around in two's
complement: only what reaches a reduction must be right as an integer.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from pairsmith.integers import WORD_BITS
from pairsmith.ir.kernels import Correction
from pairsmith.ir.layout import Layout
from pairsmith.ir.value import Constant, Input, Node, Product, Reduction, Sum

# A monomial is a pair of variables packed in one integer, the larger in the high half. Variable 0 is the number 1.
Polynomial = dict[int, int]
_HALF = 20
# Values beyond this many times p are corrected even when they fit, so that a later estimate can still reach them.
_LARGEST_MULTIPLE = 1 << 16


class BoundError(ArithmeticError):
    """A formula makes a value that no supported width is proved to hold."""


@dataclass
class Placement:
    """What a step must do so that its result fits."""

    width: int = 0  # the limbs that the step computes, before any correction
    offset: int = 0  # an added multiple of p
    correction: Correction = Correction()  # noqa: RUF009 (frozen)
    maximum: int | None = None  # of the result, unless it may wrap around


class _Prover:
    def __init__(self, layout: Layout, nodes: Sequence[Node], outputs: Sequence[Node]) -> None:
        self.layout = layout
        self.outputs = set(outputs)
        self.operands = {source for node in nodes if isinstance(node, Product) for source in node.sources}
        self.reduced = {node.source for node in nodes if isinstance(node, Reduction)}
        self.placements = {node: Placement() for node in nodes}
        self.polynomials: dict[Node, Polynomial] = {}
        self.maxima = [1]  # by variable
        self.owners: dict[int, Node] = {}

    def range_of(self, polynomial: Polynomial) -> tuple[int, int]:
        low = high = polynomial.get(0, 0)
        maxima, mask = self.maxima, (1 << _HALF) - 1
        for monomial, coefficient in polynomial.items():
            if monomial and coefficient:
                extreme = coefficient * maxima[monomial >> _HALF] * maxima[monomial & mask]
                if coefficient > 0:
                    high += extreme
                else:
                    low += extreme
        return low, high

    def new_variable(self, node: Node, maximum: int) -> None:
        self.owners[len(self.maxima)] = node
        self.polynomials[node] = {len(self.maxima) << _HALF: 1}
        self.maxima.append(maximum)
        self.placements[node].maximum = maximum

    def correct(self, node: Node) -> int:
        """Gives the node's step a correction, and returns the new maximum."""
        layout, placement = self.layout, self.placements[node]
        assert placement.maximum is not None
        if layout.is_canonical:
            placement.width = layout.limbs + 1
        estimate = layout.estimate(placement.width)
        if placement.maximum > estimate.input_max:
            raise BoundError(f"a value of {placement.maximum.bit_length()} bits is too large to correct")
        if layout.is_canonical:
            placement.correction = Correction(estimate=placement.maximum >= 2 * layout.p, subtract=True)
            placement.maximum = layout.p - 1
        else:
            placement.correction = Correction(estimate=True)
            placement.maximum = estimate.result_max
        if placement.maximum > layout.stored_max:
            raise BoundError("a corrected value is not small enough to store")
        return placement.maximum

    def limit(self, node: Node) -> int:
        if node in self.outputs:
            return self.layout.stored_max
        largest = _LARGEST_MULTIPLE * self.layout.p
        return min(largest, self.layout.radix - 1) if node in self.operands else largest

    def settle(self, node: Node, maximum: int) -> int:
        placement = self.placements[node]
        placement.width = self.layout.limbs + (maximum >= self.layout.radix)
        placement.maximum = maximum
        return self.correct(node) if maximum > self.limit(node) else maximum

    def expand(self, node: Sum) -> Polynomial:
        total: Polynomial = {}
        for factor, source in node.terms:
            for monomial, coefficient in self.polynomials[source].items():
                total[monomial] = total.get(monomial, 0) + factor * coefficient
        return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}

    def shrink_sources(self, polynomial: Polynomial, limit: int) -> None:
        """Corrects the reductions under an operand that is too large, since other operands will share them."""
        for monomial in sorted(polynomial, key=lambda m: -abs(polynomial[m]) * self.maxima[m >> _HALF]):
            low, high = self.range_of(polynomial)
            if high - low + (self.layout.p if low < 0 else 0) <= limit:
                return
            variable = monomial >> _HALF
            if variable and self.maxima[variable] > self.layout.stored_max:
                self.maxima[variable] = self.correct(self.owners[variable])

    def narrow_sum(self, node: Sum) -> None:
        polynomial, p = self.expand(node), self.layout.p
        if node in self.operands and node not in self.outputs and len(polynomial) > 1:
            self.shrink_sources(polynomial, self.limit(node))
        low, high = self.range_of(polynomial)
        offset = self.placements[node].offset = -(low // p) * p if low < 0 else 0
        maximum = self.settle(node, high + offset)
        if self.placements[node].correction:
            self.new_variable(node, maximum)
        else:
            self.polynomials[node] = {**polynomial, 0: polynomial.get(0, 0) + offset}

    def product(self, node: Product) -> None:
        polynomial: Polynomial = {}
        right = [(monomial >> _HALF, coefficient) for monomial, coefficient in self.polynomials[node.right].items()]
        for monomial, factor in self.polynomials[node.left].items():
            i = monomial >> _HALF
            for j, coefficient in right:
                key = i << _HALF | j if i > j else j << _HALF | i
                polynomial[key] = polynomial.get(key, 0) + factor * coefficient
        self.polynomials[node] = polynomial
        left_max, right_max = (self.range_of(self.polynomials[source])[1] for source in node.sources)
        self.placements[node] = Placement(2 * self.layout.limbs, maximum=left_max * right_max)

    def wide_sum(self, node: Sum) -> None:
        polynomial = self.polynomials[node] = self.expand(node)
        placement = self.placements[node]
        placement.width = 2 * self.layout.limbs
        if node not in self.reduced:
            return
        low, high = self.range_of(polynomial)
        if low < 0:
            # The offset leaves the lowest limbs alone, and has few leading digits, so that steps share it.
            unit = self.layout.p << (WORD_BITS * (self.layout.limbs - 1))
            multiple = -(low // unit)
            dropped = max(0, multiple.bit_length() - 4)
            placement.offset = -(-multiple >> dropped) * unit << dropped
            polynomial[0] = polynomial.get(0, 0) + placement.offset
        placement.maximum = high + placement.offset
        if placement.maximum >> (WORD_BITS * (placement.width + 1) - 1):
            raise BoundError("a sum of products does not fit in one extra limb")
        placement.width += placement.maximum >= self.layout.radix**2

    def widen_sources(self, node: Sum) -> None:
        """A sum with an extra limb cannot read one that has wrapped around without it."""
        for source in node.sources:
            placement = self.placements[source]
            if placement.maximum is None and placement.width < self.placements[node].width:
                low, high = self.range_of(self.polynomials[source])
                if low >= 0 and high < self.layout.radix**2:
                    placement.maximum = high
                else:
                    placement.width += 1

    def visit(self, node: Node) -> None:
        layout = self.layout
        if isinstance(node, Input | Constant):
            self.placements[node].width = layout.limbs
            inputs_max = layout.radix - 1 if isinstance(node, Input) and node.unbounded else layout.stored_max
            self.new_variable(node, inputs_max if isinstance(node, Input) else layout.p - 1)
        elif isinstance(node, Product):
            self.product(node)
        elif isinstance(node, Reduction):
            source_max = self.placements[node.source].maximum
            assert source_max is not None
            self.new_variable(node, self.settle(node, layout.reduced_max(source_max)))
        elif isinstance(node, Sum):
            (self.wide_sum if node.wide else self.narrow_sum)(node)


def prove_bounds(layout: Layout, nodes: Sequence[Node], outputs: Sequence[Node]) -> dict[Node, Placement]:
    prover = _Prover(layout, nodes, outputs)
    for node in nodes:
        prover.visit(node)
    for node in reversed(nodes):
        if isinstance(node, Sum) and node.wide:
            prover.widen_sources(node)
    return prover.placements
