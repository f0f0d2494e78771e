"""The three kinds of generated function, and the module that holds them by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pairsmith.ir.value import Node


@dataclass(frozen=True)
class Shape:
    """`size` consecutive base-field elements: a bare array, or a C struct of arrays."""

    size: int
    struct: str | None = None
    members: tuple[tuple[str, int], ...] = ()


@dataclass(frozen=True)
class Parameter:
    name: str
    shape: Shape
    batched: bool = False  # one for each of the n items that a program works on side by side
    table: tuple[str, int] | None = None  # a struct whose member `rows` holds this many values of the shape


@dataclass(frozen=True, eq=False)
class Function:
    """Any output may be the same object as any input."""

    name: str
    summary: str
    outputs: tuple[Parameter, ...]
    inputs: tuple[Parameter, ...]

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self.outputs + self.inputs


@dataclass(frozen=True, eq=False)
class Routine(Function):
    """A formula, which each backend turns into straight-line base-field steps."""

    results: Sequence[Node]  # the traced node of every output coefficient


@dataclass(frozen=True, eq=False)
class Primitive(Function):
    """A function that a template defines, with its effect on plain residues for the interpreter."""

    model: Callable[..., Sequence[Sequence[int]]] | None = None
    inversions: int = 0


@dataclass(frozen=True, eq=False)
class Variable:
    shape: Shape
    batched: bool = False


@dataclass(frozen=True)
class Call:
    """Runs once for each item where an operand is batched. With `times`, the result is the next call's first input."""

    function: str
    results: tuple[Variable, ...]
    operands: tuple[Variable, ...]
    times: int = 1


class Paired(NamedTuple):
    """Multiplies by two factors as absorb(accumulator, product(a, b))."""

    product: str
    absorb: str


@dataclass(frozen=True)
class Fold:
    """Multiplies an accumulator, the first operand, by every item of the others, two at a time where it can."""

    function: str
    paired: Paired | None
    results: tuple[Variable, ...]
    operands: tuple[Variable, ...]


@dataclass(frozen=True, eq=False)
class Program(Function):
    """A straight sequence of calls."""

    results: tuple[Variable, ...]  # one for each output, or for each row of a table
    arguments: tuple[Variable, ...]  # likewise for the inputs
    statements: tuple[Call | Fold, ...]
    capacity: int  # the largest n, where anything is batched

    @property
    def callees(self) -> list[str]:
        names: list[str] = []
        for statement in self.statements:
            paired = statement.paired if isinstance(statement, Fold) else None
            # An even number of batches leaves no item without a partner.
            names += [] if paired and len(statement.operands[1:]) % 2 == 0 else [statement.function]
            names += paired or ()
        return list(dict.fromkeys(names))


class Module:
    """Functions by name, each built when it is first needed."""

    def __init__(self, p: int) -> None:
        self.p = p
        self._builders: dict[str, Callable[[], Function]] = {}
        self._built: dict[str, Function] = {}

    def define(self, name: str, build: Callable[[], Function]) -> None:
        """A second definition of a name is ignored, so whoever needs a function may define it."""
        self._builders.setdefault(name, build)

    def __contains__(self, name: str) -> bool:
        return name in self._builders

    def __getitem__(self, name: str) -> Function:
        if name not in self._built:
            self._built[name] = self._builders[name]()
        return self._built[name]

    def closure(self, names: Iterable[str]) -> list[Function]:
        """The named functions and all that they call, callees first."""
        found: dict[str, Function] = {}
        for name in names:
            function = self[name]
            if name not in found and isinstance(function, Program):
                found.update((callee.name, callee) for callee in self.closure(function.callees))
            found[name] = function
        return list(found.values())
