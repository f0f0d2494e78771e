"""Formulas as sequences of calls to a field's own functions, for code that runs too seldom to be worth unrolling."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pairsmith.formulas.code import Code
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
    summary = (inspect.getdoc(formula) or "").split("\n\n")[0]
    return code.program(name, body, kinds, summary, **dict.fromkeys(inputs, field))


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
        self.code.routine(name, lambda a: a * factor, self.field, "r = a times a constant.", a=self.field)
        return Called(self, self.run(name, value.variable))

    def _name(self, kind: str, constant: Element) -> str:
        name = f"{self.prefix}_{kind}{len(self.constants) + 1}"
        return self.constants.setdefault((kind, constant.coefficients), name)


class Called:
    """A variable with the operators of an element. Constants go on the right, and vanish where they are 0 or 1."""

    def __init__(self, caller: _Caller, variable: Variable) -> None:
        self.caller, self.variable = caller, variable

    def _operand(self, other: Called | Element | int) -> Called | Element:
        return other if isinstance(other, Called) else self.caller.field.zero + other

    def __add__(self, other: Called | Element | int) -> Called:
        return self.caller.call("add", self, operand) if (operand := self._operand(other)) else self

    def __sub__(self, other: Called | Element | int) -> Called:
        return self.caller.call("sub", self, operand) if (operand := self._operand(other)) else self

    def __neg__(self) -> Called:
        return self.caller.call("neg", self)

    def __mul__(self, other: Called | Element | int) -> Called:
        operand = self._operand(other)
        if isinstance(operand, Called):
            return self.caller.call("mul", self, operand)
        return self.caller.scaled(self, operand) if operand - 1 else self

    def square(self) -> Called:
        return self.caller.call("sqr", self)
