"""The functions of one library: formulas become routines here, and sequences of calls become programs."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from pairsmith.chains.model import Chain, Frobenius, Invert, Multiply, Square
from pairsmith.curve.model import Tower
from pairsmith.formulas.field import Element, Field
from pairsmith.ir.count import Counter, Prices
from pairsmith.ir.function import Module, Parameter, Primitive, Program, Routine, Shape, Variable
from pairsmith.ir.layout import Layout
from pairsmith.ir.program import Recorder
from pairsmith.ir.value import Node, Trace, Value


@dataclass(frozen=True)
class Record:
    """A C struct of these field elements and nothing else. A formula gets and returns it as a tuple of them."""

    struct: str
    members: Mapping[str, Field]


@dataclass(frozen=True)
class Table:
    """A C struct whose member `rows` is an array. A program gets and returns it as a list of variables."""

    struct: str
    row: Field | Record
    length: int


@dataclass(frozen=True)
class Batch:
    """An input of a program that exists once for each of n items."""

    item: Field | Record | Table


Kind = Field | Record | Table | Batch
Outputs = Kind | Mapping[str, Kind]


def shape_of(kind: Field | Record) -> Shape:
    if isinstance(kind, Field):
        return Shape(kind.degree)
    members = tuple((name, field.degree) for name, field in kind.members.items())
    return Shape(sum(size for _, size in members), kind.struct, members)


def _parameter(name: str, kind: Kind, batched: bool = False) -> Parameter:
    if isinstance(kind, Batch):
        return _parameter(name, kind.item, batched=True)
    if isinstance(kind, Table):
        return Parameter(name, shape_of(kind.row), batched, (kind.struct, kind.length))
    return Parameter(name, shape_of(kind), batched)


def _parameters(kinds: Outputs) -> tuple[Parameter, ...]:
    return tuple(_parameter(name, kind) for name, kind in _named(kinds).items())


def _named(outputs: Outputs) -> Mapping[str, Kind]:
    return outputs if isinstance(outputs, Mapping) else {"r": outputs}


def _symbols(kind: Kind, values: Iterator[Value]) -> Element | tuple[Element, ...]:
    def element(field: Field) -> Element:
        return field.element(next(values) for _ in range(field.degree))

    if isinstance(kind, Record):
        return tuple(element(field) for field in kind.members.values())
    assert isinstance(kind, Field)
    return element(kind)


def _values(kind: Kind, result: Any) -> list[Value]:
    if isinstance(kind, Record):
        return [v for field, member in zip(kind.members.values(), result, strict=True) for v in _values(field, member)]
    assert isinstance(kind, Field)
    return list(kind.element(result.values).values)


def _summary(function: Callable[..., Any], summary: str | None) -> str:
    return summary or (inspect.getdoc(getattr(function, "func", function)) or "").split("\n\n")[0]


@dataclass(frozen=True)
class GroupCalls:
    """The names of the functions that carry out a chain's links. The callables may define them on demand."""

    multiply: str
    square: str
    invert: str | None = None
    frobenius: Callable[[int], str] | None = None
    power: Callable[[int], str] | None = None


def run_chain(run: Recorder, chain: Chain, calls: GroupCalls, base: Variable) -> Variable:
    values = [base]
    for link in chain.links:
        if isinstance(link, Multiply):
            value = run(calls.multiply, values[link.left], values[link.right])
        elif isinstance(link, Square):
            value = run(calls.square, values[link.source], times=link.times)
        elif isinstance(link, Invert):
            assert calls.invert is not None
            value = run(calls.invert, values[link.source])
        elif isinstance(link, Frobenius):
            assert calls.frobenius is not None
            value = run(calls.frobenius(link.power), values[link.source])
        else:
            assert calls.power is not None
            value = run(calls.power(link.exponent), values[link.source])
        values.append(value)
    return values[-1]


class Code:
    """Defines functions by name. Each method returns the name, and nothing is traced until it is needed."""

    def __init__(self, tower: Tower) -> None:
        self.layout = Layout.choose(tower.p, operand_terms=2 << len(tower.steps))
        self.prices = Prices.for_limbs(self.layout.limbs)
        self.levels = Field.levels(tower, self.prices)
        self.module = Module(tower.p)
        self.count = Counter(self.module)

    @property
    def top(self) -> Field:
        return self.levels[-1]

    def field(self, degree: int) -> Field:
        return next(level for level in self.levels if level.degree == degree)

    def price(self, name: str) -> float:
        """The estimated cycles of one call."""
        return self.prices.of(self.count(name))

    def routine(
        self, name: str, formula: Callable[..., Any], outputs: Outputs, summary: str | None = None, /, **inputs: Kind
    ) -> str:
        """`outputs = formula(*inputs)` as straight-line code. The summary defaults to the formula's docstring."""
        named = _named(outputs)

        def run(trace: Trace) -> list[Node]:
            arguments = [
                _symbols(kind, (trace.input(i, j) for j in range(parameter.shape.size)))
                for i, (kind, parameter) in enumerate(
                    zip(inputs.values(), _parameters(inputs), strict=True), len(named)
                )
            ]
            results = formula(*arguments)
            pairs = zip(named.values(), results if isinstance(outputs, Mapping) else [results], strict=True)
            return [value.node(trace) for kind, result in pairs for value in _values(kind, result)]

        signature = (name, _summary(formula, summary), _parameters(outputs), _parameters(inputs))
        self.module.define(name, lambda: Routine(*signature, run(Trace(self.layout.p))))
        return name

    def program(
        self,
        name: str,
        body: Callable[..., Any],
        outputs: Outputs,
        summary: str | None = None,
        capacity: int = 1,
        /,
        **inputs: Kind,
    ) -> str:
        """`outputs = body(run, *inputs)` as a straight sequence of calls; see `Recorder` for `run`."""

        def build() -> Program:
            parameters = _parameters(inputs)
            given: list[Any] = [
                [Variable(p.shape, p.batched) for _ in range(p.table[1])] if p.table else Variable(p.shape, p.batched)
                for p in parameters
            ]
            run = Recorder(self.module)
            returned = body(run, *given)
            results = _flat(returned if isinstance(outputs, Mapping) else [returned])
            signature = (name, _summary(body, summary), _parameters(outputs), parameters)
            return Program(*signature, results, _flat(given), run.needed_for(results), capacity)

        self.module.define(name, build)
        return name

    def chain(self, name: str, chain: Chain, kind: Field | Record, calls: GroupCalls, summary: str) -> str:
        """r = a^e, or [e]a, for the chain's exponent e."""
        return self.program(name, lambda run, a: run_chain(run, chain, calls, a), kind, summary, a=kind)

    def primitive(
        self,
        name: str,
        outputs: Outputs,
        model: Callable[..., Sequence[Sequence[int]]] | None = None,
        inversions: int = 0,
        /,
        **inputs: Kind,
    ) -> str:
        """Lets programs call `static void name(outputs..., inputs...)`, which a template defines."""
        self.module.define(
            name, lambda: Primitive(name, "", _parameters(outputs), _parameters(inputs), model, inversions)
        )
        return name


def _flat(items: Sequence[Variable | Sequence[Variable]]) -> tuple[Variable, ...]:
    return tuple(variable for item in items for variable in ([item] if isinstance(item, Variable) else item))
