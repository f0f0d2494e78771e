"""Runs the intermediate code on integers, limb-exact, and checks every proved bound on the way."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from pairsmith.integers import WORD_BITS, WORD_MASK
from pairsmith.ir.function import Call, Fold, Module, Primitive, Program, Routine, Variable
from pairsmith.ir.kernels import Combine, Kernel, Multiply, coefficients_of
from pairsmith.ir.layout import Layout
from pairsmith.ir.lower import Argument, Literal, Lowered, Place, lower

Stored = list[int]


class Interpreter:
    def __init__(self, module: Module, layout: Layout) -> None:
        self.module, self.layout = module, layout
        self._lowered: dict[str, Lowered] = {}
        self._negated_inverse = -pow(layout.p, -1, layout.radix)
        self._estimate = cache(layout.estimate)

    def __call__(self, name: str, *arguments: Sequence[Any]) -> list[list[int]]:
        """Calls a function on plain residues: a sequence for each input, or a sequence of them for a batched one."""

        def stored(value: Any) -> Any:
            return self.layout.to_montgomery(value) if isinstance(value, int) else [stored(item) for item in value]

        return [[self.layout.from_montgomery(c) for c in result] for result in self.run(name, *stored(arguments))]

    def run(self, name: str, *arguments: Any) -> list[Stored]:
        """Calls a function on stored values."""
        function = self.module[name]
        if isinstance(function, Routine):
            return self._routine(function, arguments)
        if isinstance(function, Program):
            return self._program(function, arguments)
        assert isinstance(function, Primitive)
        assert function.model is not None, f"{name} has no model"
        results = function.model(*([self.layout.from_montgomery(c) for c in argument] for argument in arguments))
        return [[self.layout.to_montgomery(c) for c in result] for result in results]

    def _kernel(self, kernel: Kernel, operands: list[int]) -> int:
        layout = self.layout
        if isinstance(kernel, Multiply):
            assert max(operands) < layout.radix
            return operands[0] * operands[-1]
        if isinstance(kernel, Combine):
            terms = zip(coefficients_of(kernel), operands, kernel.spans, strict=True)
            value = sum(c * operand << (WORD_BITS * span.start) for c, operand, span in terms)
        else:
            value = (operands[0] + operands[0] * self._negated_inverse % layout.radix * layout.p) // layout.radix
        value %= 1 << (WORD_BITS * kernel.width)
        if kernel.correction.estimate:
            estimate = self._estimate(kernel.width)
            leading = value >> estimate.position & WORD_MASK
            value -= (leading * estimate.multiplier >> (WORD_BITS + estimate.shift)) * layout.p
        if kernel.correction.subtract and value >= layout.p:
            value -= layout.p
        return value

    def _routine(self, routine: Routine, arguments: Sequence[Stored]) -> list[Stored]:
        if routine.name not in self._lowered:
            self._lowered[routine.name] = lower(routine, self.layout)
        memory: dict[Place, int] = {
            Argument(parameter, index): value
            for parameter, argument in enumerate(arguments, len(routine.outputs))
            for index, value in enumerate(argument)
        }
        for step in self._lowered[routine.name].steps:
            operands = [place.value if isinstance(place, Literal) else memory[place] for place in step.operands]
            value = memory[step.result] = self._kernel(step.kernel, operands)
            assert step.maximum is None or 0 <= value <= step.maximum, f"a bound of {routine.name} is wrong"
        return [[memory[Argument(i, j)] for j in range(output.shape.size)] for i, output in enumerate(routine.outputs)]

    def _call(self, call: Call, operands: list[Any]) -> list[Stored]:
        for _ in range(call.times):
            results = self.run(call.function, *operands)
            operands = [results[0], *operands[1:]]
        return results

    def _fold(self, fold: Fold, accumulator: Stored, factors: list[Stored]) -> Stored:
        while fold.paired and len(factors) > 1:
            (product,) = self.run(fold.paired.product, factors.pop(), factors.pop())
            (accumulator,) = self.run(fold.paired.absorb, accumulator, product)
        for factor in factors:
            (accumulator,) = self.run(fold.function, accumulator, factor)
        return accumulator

    def _program(self, program: Program, arguments: Sequence[Any]) -> list[Stored]:
        values: dict[Variable, Any] = dict(zip(program.arguments, arguments, strict=True))
        items = next((len(values[argument]) for argument in program.arguments if argument.batched), 0)
        for statement in program.statements:
            operands = [values[operand] for operand in statement.operands]
            results: Sequence[Any]
            if isinstance(statement, Fold):
                results = [self._fold(statement, operands[0], [item for batch in operands[1:] for item in batch])]
            elif statement.results[0].batched:
                rows = [[values[v][i] if v.batched else values[v] for v in statement.operands] for i in range(items)]
                results = list(zip(*(self._call(statement, row) for row in rows), strict=True))
            else:
                results = self._call(statement, operands)
            values.update(zip(statement.results, results, strict=True))
        return [values[result] for result in program.results]
