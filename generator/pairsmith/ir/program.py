"""Records the calls of a program, and places its variables."""

from collections.abc import Sequence
from dataclasses import dataclass

from pairsmith.ir.function import Call, Fold, Module, Paired, Parameter, Program, Variable
from pairsmith.ir.storage import assign_slots, last_reads


class Recorder:
    """What a program's body calls functions through: `run("fp2_mul", a, b)` returns the product's variable."""

    def __init__(self, module: Module) -> None:
        self.module = module
        self.statements: list[Call | Fold] = []

    def __call__(self, name: str, *operands: Variable, times: int = 1) -> Variable:
        if times == 0:
            return operands[0]
        (result,) = self.several(name, *operands, times=times)
        return result

    def several(self, name: str, *operands: Variable, times: int = 1) -> tuple[Variable, ...]:
        """Calls a function that has any number of outputs."""
        function = self.module[name]
        if [operand.shape for operand in operands] != [parameter.shape for parameter in function.inputs]:
            raise TypeError(f"the operands do not fit {name}")
        batched = any(operand.batched for operand in operands)
        results = tuple(Variable(parameter.shape, batched) for parameter in function.outputs)
        self.statements.append(Call(name, results, operands, times))
        return results

    def fold(self, name: str, paired: Paired | None, accumulator: Variable, *factors: Variable) -> Variable:
        """accumulator times every item of the batched factors, by name(acc, a) or in pairs."""
        result = Variable(accumulator.shape)
        self.statements.append(Fold(name, paired, (result,), (accumulator, *factors)))
        return result

    def needed_for(self, results: Sequence[Variable]) -> tuple[Call | Fold, ...]:
        live, needed = set(results), []
        for statement in reversed(self.statements):
            if live.intersection(statement.results):
                live.update(statement.operands)
                needed.append(statement)
        return tuple(reversed(needed))


@dataclass(frozen=True)
class InParameter:
    parameter: Parameter
    row: int | None


@dataclass(frozen=True)
class InSlot:
    index: int  # among the local variables of the same shape and batching


def parameter_places(parameters: Sequence[Parameter]) -> list[InParameter]:
    return [InParameter(p, row) for p in parameters for row in (range(p.table[1]) if p.table else [None])]


def place_variables(
    program: Program,
) -> tuple[dict[Variable, InParameter | InSlot], list[tuple[InParameter | InSlot, Variable]]]:
    """Where each variable lives, and the copies that end the program.

    A result goes straight to its output only when no input, which may be the same object, is read afterwards.
    """
    places: dict[Variable, InParameter | InSlot] = {}
    places.update(zip(program.arguments, parameter_places(program.inputs), strict=True))
    last_read = last_reads(statement.operands for statement in program.statements)
    inputs_end = max((last_read.get(argument, -1) for argument in program.arguments), default=-1)
    if set(program.results) & set(program.arguments):
        inputs_end = len(program.statements)
    written = {result: i for i, statement in enumerate(program.statements) for result in statement.results}
    copies = []
    reads_tables = any(parameter.table for parameter in program.inputs)
    for result, place in zip(program.results, parameter_places(program.outputs), strict=True):
        position = written.get(result, -1)
        repeats = position == inputs_end >= 0 and not _is_single_call(program.statements[position])
        is_apart = place.row is not None and not reads_tables
        if result not in places and (is_apart or (position >= inputs_end and not repeats)):
            places[result] = place
        else:
            copies.append((place, result))
    steps = [(statement.results, statement.operands) for statement in program.statements]
    # A repeated call reads its later operands again, so they outlive it.
    for i, statement in reversed(list(enumerate(program.statements))):
        if not _is_single_call(statement):
            steps.insert(i + 1, ((), statement.operands[1:]))
    # An input that is returned is set aside first, if an earlier copy might land on it.
    aside = {v: Variable(v.shape, v.batched) for _, v in copies[1:] if v in program.arguments}
    copies = [(place, aside.get(variable, variable)) for place, variable in copies]
    steps += [(tuple(aside.values()), ()), ((), tuple(variable for _, variable in copies))]
    pools = {v: (v.shape, v.batched) for v in (*written, *aside.values()) if v not in places}
    places.update((variable, InSlot(slot)) for variable, slot in assign_slots(steps, pools).items())
    return places, [*((places[stand_in], argument) for argument, stand_in in aside.items()), *copies]


def _is_single_call(statement: Call | Fold) -> bool:
    return isinstance(statement, Call) and (statement.times == 1 or len(statement.operands) == 1)
