"""Formulas as sequences of calls to a field's own functions, for code that runs too seldom to be worth unrolling."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from pairsmith.formulas.code import Code, Record
from pairsmith.formulas.field import Element, Field
from pairsmith.ir.function import Variable
from pairsmith.ir.program import Recorder


def define_by_calls(
    code: Code,
    name: str,
    formula: Callable[..., Any],
    field: Field,
    outputs: Sequence[str],
    inputs: Sequence[str],
) -> str:
    """Like `code.routine` on elements of one field. The formula returns one value for each output."""
    constants: dict[tuple[str, tuple[int, ...]], str] = {}

    def body(run: Recorder, *variables: Variable) -> list[Variable]:
        caller = _Caller(code, run, field, name, constants)
        return [caller.variable(result) for result in formula(*(Called(caller, v) for v in variables))]

    kinds: Mapping[str, Field] = dict.fromkeys(outputs, field)
    return code.program(name, body, kinds, _first_paragraph(formula), **dict.fromkeys(inputs, field))


class RecordCalls:
    """Like `code.routine`, for formulas on records over one large field."""

    def __init__(self, code: Code, field: Field) -> None:
        self.code, self.field = code, field

    def __call__(
        self,
        name: str,
        formula: Callable[..., Any],
        outputs: Field | Record | Mapping[str, Field | Record],
        summary: str | None = None,
        /,
        **inputs: Field | Record,
    ) -> str:
        def body(run: Recorder, *variables: Variable) -> Variable | list[Variable]:
            caller = _Caller(self.code, run, self.field, name, {})
            results = formula(*map(partial(self._opened, caller), inputs.values(), variables))
            if isinstance(outputs, Mapping):
                return list(map(partial(self._closed, caller), outputs.values(), results))
            return self._closed(caller, outputs, results)

        return self.code.program(name, body, outputs, summary or _first_paragraph(formula), **inputs)

    def _members(self, record: Record) -> dict[str, Field]:
        return {f"member{i}": self.field for i in range(len(record.members))}

    def _opened(self, caller: _Caller, kind: Field | Record, variable: Variable) -> Called | tuple[Called, ...]:
        if isinstance(kind, Field):
            return Called(caller, variable)
        name = self.code.routine(f"{kind.struct}_open", lambda a: a, self._members(kind), "Copies out.", a=kind)
        return tuple(Called(caller, member) for member in caller.run.several(name, variable))

    def _closed(self, caller: _Caller, kind: Field | Record, result: Any) -> Variable:
        if isinstance(kind, Field):
            return caller.variable(result)
        name = self.code.routine(f"{kind.struct}_close", lambda *a: a, kind, "Copies in.", **self._members(kind))
        return caller.run(name, *map(caller.variable, result))


def _first_paragraph(formula: Callable[..., Any]) -> str:
    return (inspect.getdoc(formula) or "").split("\n\n")[0]


class _Caller:
    def __init__(
        self, code: Code, run: Recorder, field: Field, prefix: str, constants: dict[tuple[str, tuple[int, ...]], str]
    ) -> None:
        self.code, self.run, self.field, self.prefix, self.constants = code, run, field, prefix, constants

    def call(self, operation: str, *operands: Called | Element) -> Called:
        return Called(self, self.run(f"{self.field.name}_{operation}", *map(self.variable, operands)))

    def variable(self, value: Called | Element) -> Variable:
        if isinstance(value, Called):
            return value.variable
        name = self._name("constant", value)
        return self.run(self.code.routine(name, lambda: value, self.field, "r = a constant."))

    def scaled(self, value: Called, factor: Element) -> Called:
        if not (factor.is_small or factor.lies_in(self.code.levels[0])):
            return self.call("mul", value, factor)
        name = self._name("scale", factor)
        if factor.is_small and factor.lies_in(self.code.levels[0]):  # every formula shares these
            name = f"{self.field.name}_times{factor.values[0].constant}".replace("-", "_minus")
        self.code.routine(name, lambda a: a * factor, self.field, "r = a times a constant.", a=self.field)
        return Called(self, self.run(name, value.variable))

    def _name(self, kind: str, constant: Element) -> str:
        name = f"{self.prefix}_{kind}{len(self.constants) + 1}"
        return self.constants.setdefault((kind, constant.coefficients), name)


class Called:
    """A variable with the operators of an element. Constants vanish where they are 0 or 1."""

    def __init__(self, caller: _Caller, variable: Variable) -> None:
        self.caller, self.variable = caller, variable

    def _operand(self, other: Called | Element | int) -> Called | Element:
        return other if isinstance(other, Called) else self.caller.field.zero + other

    def __add__(self, other: Called | Element | int) -> Called:
        return self.caller.call("add", self, operand) if (operand := self._operand(other)) else self

    def __sub__(self, other: Called | Element | int) -> Called:
        return self.caller.call("sub", self, operand) if (operand := self._operand(other)) else self

    __radd__ = __add__

    def __neg__(self) -> Called:
        return self.caller.call("neg", self)

    def __mul__(self, other: Called | Element | int) -> Any:
        operand = self._operand(other)
        if isinstance(operand, Called):
            return self.square() if operand is self else self.caller.call("mul", self, operand)
        return operand and (self.caller.scaled(self, operand) if operand - 1 else self)

    __rmul__ = __mul__

    def reduced(self) -> Called:
        return self

    def frobenius(self, power: int) -> Called:
        return self.caller.call(f"frobenius{power}", self) if power else self

    def square(self) -> Called:
        return self.caller.call("sqr", self)
