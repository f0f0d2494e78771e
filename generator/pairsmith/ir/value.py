"""Symbolic base-field values. Running a formula on them records a graph of sums, products and reductions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from math import gcd

# Integers up to this size scale a value inside a linear combination; larger ones cost a product.
SMALL = 1 << 12
# Nor may the small factors of nested sums pile up beyond this, as a quotient estimate could no longer correct them.
_LARGEST_GROWTH = 1 << 18


@dataclass(eq=False, slots=True)
class Node:
    trace: Trace
    wide: bool  # a double-width value that awaits its reduction
    order: int = field(init=False)

    def __post_init__(self) -> None:
        self.trace.size += 1
        self.order = self.trace.size

    @property
    def sources(self) -> tuple[Node, ...]:
        return ()


Term = tuple[int, Node]


@dataclass(eq=False, slots=True)
class Input(Node):
    parameter: int
    index: int
    unbounded: bool = False  # any integer of full width, where others are stored values


@dataclass(eq=False, slots=True)
class Constant(Node):
    value: int


@dataclass(eq=False, slots=True)
class Sum(Node):
    terms: tuple[Term, ...]

    @property
    def sources(self) -> tuple[Node, ...]:
        return tuple(node for _, node in self.terms)


@dataclass(eq=False, slots=True)
class Product(Node):
    left: Node
    right: Node

    @property
    def sources(self) -> tuple[Node, ...]:
        return (self.left, self.right)


@dataclass(eq=False, slots=True)
class Reduction(Node):
    source: Node

    @property
    def sources(self) -> tuple[Node, ...]:
        return (self.source,)


def reachable(roots: Iterable[Node]) -> list[Node]:
    """The nodes that the roots depend on, in the order in which the formula made them."""
    seen = set(roots)
    pending = list(seen)
    while pending:
        for source in pending.pop().sources:
            if source not in seen:
                seen.add(source)
                pending.append(source)
    return sorted(seen, key=lambda node: node.order)


def rebuilt(node: Node, trace: Trace, sources: Mapping[Node, Node]) -> Node:
    """A sum, product or reduction like this one, on other sources."""
    if isinstance(node, Sum):
        return Sum(trace, node.wide, tuple((c, sources[source]) for c, source in node.terms))
    return type(node)(trace, node.wide, *(sources[source] for source in node.sources))


class Trace:
    """Makes the nodes of one routine, and each only once, up to sign."""

    def __init__(self, p: int) -> None:
        self.p = p
        self.size = 0
        self._constants: dict[int, Node] = {}
        self._sums: dict[tuple[Term, ...], Term] = {}
        self._multiples: dict[Term, Node] = {}
        self._products: dict[tuple[Node, Node], Node] = {}
        self._reductions: dict[Node, Term] = {}
        self._growth: dict[Node, int] = {}

    def can_scale(self, term: Term, size: int) -> bool:
        """Whether a factor of this size needs no product."""
        return size <= 1 or (size * abs(term[0]) <= SMALL and size * self._growth_of(term) <= _LARGEST_GROWTH)

    def _growth_of(self, term: Term) -> int:
        """The largest product of coefficients on a way down through sums."""
        return abs(term[0]) * self._growth.get(term[1], 1)

    def input(self, parameter: int, index: int) -> Value:
        return Value(self.p, narrow=(1, Input(self, False, parameter, index)))

    def constant(self, value: int) -> Node:
        value %= self.p
        if value not in self._constants:
            self._constants[value] = Constant(self, False, value)
        return self._constants[value]

    def sum(self, left: Term, right: Term) -> Term:
        if left[1].order > right[1].order:
            left, right = right, left
        factor = gcd(left[0], right[0])
        sign = 1 if left[0] > 0 else -1
        terms = ((left[0] // factor, left[1]), (right[0] // factor, right[1]))
        key = terms if sign > 0 else tuple((-c, node) for c, node in terms)
        if key not in self._sums:
            self._sums[key] = (sign, Sum(self, left[1].wide, terms))
            self._growth[self._sums[key][1]] = max(self._growth_of(left), self._growth_of(right)) // factor
        stored_sign, node = self._sums[key]
        return (factor * sign * stored_sign, node)

    def multiple(self, term: Term) -> Node:
        """A node that holds the term itself, coefficient included."""
        if term[0] == 1:
            return term[1]
        if term not in self._multiples:
            self._multiples[term] = Sum(self, term[1].wide, (term,))
        return self._multiples[term]

    def product(self, left: Node, right: Node) -> Node:
        key = (left, right) if left.order <= right.order else (right, left)
        if key not in self._products:
            self._products[key] = Product(self, True, *key)
        return self._products[key]

    def reduction(self, term: Term) -> Term:
        """Reduces first and scales afterwards, at half the width. A sum takes its sign along for free."""
        coefficient, node = term
        if node not in self._reductions:
            sign = -1 if coefficient < 0 and isinstance(node, Sum) else 1
            self._reductions[node] = (sign, Reduction(self, False, self.multiple((sign, node))))
        sign, reduction = self._reductions[node]
        return (coefficient * sign, reduction)


def _add(left: Term | None, right: Term | None) -> Term | None:
    if left is None or right is None:
        return left or right
    if left[1] is right[1]:
        return (left[0] + right[0], left[1]) if left[0] + right[0] else None
    return left[1].trace.sum(left, right)


class Value:
    """wide + narrow + constant, where each part may be absent. Constants fold, so zeros cost nothing."""

    __slots__ = ("constant", "narrow", "p", "wide")

    def __init__(self, p: int, constant: int = 0, narrow: Term | None = None, wide: Term | None = None) -> None:
        self.p = p
        self.constant = constant if -SMALL <= constant <= SMALL < p >> 1 else (constant + (p >> 1)) % p - (p >> 1)
        self.narrow = narrow
        self.wide = wide

    @property
    def is_constant(self) -> bool:
        return self.narrow is None and self.wide is None

    @property
    def is_small(self) -> bool:
        return self.narrow is None and self.wide is None and abs(self.constant) <= SMALL

    def __bool__(self) -> bool:
        """False only for the constant zero."""
        return not (self.narrow is None and self.wide is None and self.constant == 0)

    def __add__(self, other: Value) -> Value:
        narrow, wide = _add(self.narrow, other.narrow), _add(self.wide, other.wide)
        return Value(self.p, self.constant + other.constant, narrow, wide)

    def __neg__(self) -> Value:
        return self._scaled(-1)

    def __sub__(self, other: Value) -> Value:
        return self + other._scaled(-1)

    def __mul__(self, other: Value) -> Value:
        if self.is_constant and not other.is_constant:
            return other * self
        if other.is_constant:
            size, terms = abs(other.constant), [term for term in (self.narrow, self.wide) if term]
            if all(term[1].trace.can_scale(term, size) for term in terms):
                return self._scaled(other.constant)
        left_factor, left = self._operand()
        right_factor, right = other._operand(left.trace)
        return Value(self.p, wide=(left_factor * right_factor, left.trace.product(left, right)))

    def reduced(self) -> Value:
        """The same value with no double-width part."""
        if self.wide is None:
            return self
        return Value(self.p, self.constant, _add(self.wide[1].trace.reduction(self.wide), self.narrow))

    def node(self, trace: Trace) -> Node:
        """The single-width node that holds this value."""
        if self.is_constant:
            return trace.constant(self.constant)
        return trace.multiple(self._term(trace))

    def _scaled(self, factor: int) -> Value:
        if factor == 0:
            return Value(self.p)
        narrow = self.narrow and (factor * self.narrow[0], self.narrow[1])
        wide = self.wide and (factor * self.wide[0], self.wide[1])
        return Value(self.p, factor * self.constant, narrow, wide)

    def _term(self, trace: Trace) -> Term:
        constant = (1 if self.constant > 0 else -1, trace.constant(abs(self.constant))) if self.constant else None
        return _add(self.reduced().narrow, constant) or (1, trace.constant(0))

    def _operand(self, trace: Trace | None = None) -> Term:
        """A factor of a product. Signs and doublings move to the product, where they are cheaper."""
        if trace is None:
            part = self.narrow or self.wide
            assert part is not None
            trace = part[1].trace
        coefficient, node = self._term(trace)
        if abs(coefficient) <= 2:
            return (coefficient, node)
        return (1 if coefficient > 0 else -1, trace.multiple((abs(coefficient), node)))
