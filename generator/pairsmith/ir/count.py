"""Counts base-field operations, and prices them so that the cheapest formula can be chosen."""

from __future__ import annotations

import csv
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from pathlib import Path

from pairsmith.ir.function import Fold, Module, Primitive, Program, Routine
from pairsmith.ir.kernels import combination_cost
from pairsmith.ir.value import Node, Product, Reduction, Sum, reachable

PRICE_TABLE = Path(__file__).with_name("prices.csv")


@dataclass(frozen=True)
class Counts:
    products: float = 0
    squares: float = 0
    reductions: float = 0
    additions: float = 0  # single-width passes; one at double width counts twice
    inversions: float = 0

    @property
    def multiplications(self) -> float:
        return self.products + self.squares

    def __add__(self, other: Counts) -> Counts:
        return Counts(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    def __mul__(self, times: float) -> Counts:
        return Counts(*(times * count for count in astuple(self)))


@dataclass(frozen=True)
class Prices:
    """What each operation costs, in cycles."""

    product: float
    square: float
    reduction: float
    addition: float
    inversion: float

    @classmethod
    def for_limbs(cls, limbs: int) -> Prices:
        """As measured for the x86-64 kernels. Fields under four limbs count as four, so toys use real formulas."""
        n = max(limbs, 4)
        with PRICE_TABLE.open() as table:
            row = next(row for row in csv.DictReader(table) if int(row["limbs"]) == n)
        # An inversion takes about 2.3 division steps a bit, and a matrix product on all limbs for every 60 of them.
        inversion = 100 * n * n + 450 * n
        product, square, reduction, addition = (
            float(row[key]) for key in ("product", "square", "reduction", "addition")
        )
        # The vector backends square no faster than they multiply, so three squares must not displace two products.
        # Their additions are cheaper too, so a near tie goes to the formula with fewer products.
        return cls(product, max(square, 0.75 * product), reduction, 0.9 * addition, inversion)

    def of(self, counts: Counts) -> float:
        return float(sum(price * count for price, count in zip(astuple(self), astuple(counts), strict=True)))


def count_nodes(outputs: Sequence[Node]) -> Counts:
    products = squares = reductions = 0
    additions = 0.0
    for node in reachable(outputs):
        if isinstance(node, Product):
            squares += node.left is node.right
            products += node.left is not node.right
        elif isinstance(node, Reduction):
            reductions += 1
        elif isinstance(node, Sum):
            additions += max(1.0, combination_cost([c for c, _ in node.terms]) - 1) * (2 if node.wide else 1)
    return Counts(products, squares, reductions, additions)


class Counter:
    """Counts the operations of a module's functions, programs included."""

    def __init__(self, module: Module) -> None:
        self._module = module
        self._known: dict[tuple[str, int], Counts] = {}

    def __call__(self, name: str, items: int = 1) -> Counts:
        """The counts of one call, with `items` as the n of a batched program."""
        if (name, items) not in self._known:
            self._known[name, items] = self._count(name, items)
        return self._known[name, items]

    def _count(self, name: str, items: int) -> Counts:
        function = self._module[name]
        if isinstance(function, Routine):
            return count_nodes(function.results)
        if isinstance(function, Primitive):
            return Counts(inversions=function.inversions)
        assert isinstance(function, Program)
        total = Counts()
        for statement in function.statements:
            if not isinstance(statement, Fold):
                batched = any(operand.batched for operand in statement.operands)
                total += self(statement.function) * (statement.times * (items if batched else 1))
                continue
            factors = items * (len(statement.operands) - 1)
            if statement.paired:
                total += (self(statement.paired.product) + self(statement.paired.absorb)) * (factors // 2)
                factors %= 2
            total += self(statement.function) * factors
        return total
