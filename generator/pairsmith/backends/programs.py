"""Programs as C. They only call other functions, so all scalar backends share them."""

from collections.abc import Collection, Mapping
from itertools import groupby

from pairsmith.backends.c_syntax import CFunction, element_type, parameter_list
from pairsmith.ir.function import Call, Fold, Program, Shape, Variable
from pairsmith.ir.program import InParameter, InSlot, place_variables

_EACH_ITEM = "for (size_t i = 0; i < n; i++)"


def _pool_name(shape: Shape, batched: bool) -> str:
    stem = shape.struct or (f"fp{shape.size}" if shape.size > 1 else "fp")
    return f"{stem}_{'each' if batched else 'temp'}"


def _is_on_arrays(statement: Call | Fold, places: Mapping[Variable, InParameter | InSlot]) -> bool:
    """Whether the call runs once for each item, with all its operands' items consecutive in memory."""
    variables = (*statement.results, *statement.operands)
    in_tables = (isinstance(place := places[v], InParameter) and place.row is not None for v in variables)
    once = isinstance(statement, Call) and statement.times == 1
    return once and all(variable.batched for variable in variables) and not any(in_tables)


def called_on_arrays(program: Program) -> list[str]:
    places, _ = place_variables(program)
    return [statement.function for statement in program.statements if _is_on_arrays(statement, places)]


class _Writer:
    def __init__(self, program: Program, repeated: Collection[str]) -> None:
        self.program, self.repeated = program, repeated
        self.places, self.copies = place_variables(program)

    def declarations(self) -> list[str]:
        sizes: dict[tuple[Shape, bool], int] = {}
        for variable, place in self.places.items():
            if isinstance(place, InSlot):
                pool = (variable.shape, variable.batched)
                sizes[pool] = max(sizes.get(pool, 0), place.index + 1)
        return [
            f"{element_type(shape)} {_pool_name(shape, batched)}[{size}]"
            + (f"[{self.program.capacity}]" if batched else "")
            + (";" if shape.struct else f"[{shape.size}];")
            for (shape, batched), size in sizes.items()
        ]

    def pointer(self, variable: Variable, item: str = "i", place: InParameter | InSlot | None = None) -> str:
        place, shape = place or self.places[variable], variable.shape
        if isinstance(place, InSlot):
            slot = f"{_pool_name(shape, variable.batched)}[{place.index}]" + (f"[{item}]" if variable.batched else "")
            return f"&{slot}" if shape.struct else slot
        name = place.parameter.name
        if place.row is not None:
            row = f"{name}[{item}].rows[{place.row}]" if variable.batched else f"{name}->rows[{place.row}]"
            return f"&{row}" if shape.struct else row
        if variable.batched:
            return f"&{name}[{item}]" if shape.struct else f"&{name}[{shape.size} * ({item})]"
        return name

    def copy(self, target: str, variable: Variable) -> str:
        size = "" if variable.shape.struct else f"{variable.shape.size} * "
        return f"copy_object({target}, {self.pointer(variable)}, {size}sizeof({element_type(variable.shape)}));"

    def call(self, call: Call) -> list[str]:
        if call.function in self.repeated and _is_on_arrays(call, self.places):
            arrays = (self.pointer(variable, "0") for variable in (*call.results, *call.operands))
            return [f"{call.function}_each({', '.join(arrays)}, n);"]
        results, operands = ([self.pointer(v) for v in variables] for variables in (call.results, call.operands))
        first = f"{call.function}({', '.join(results + operands)});"
        again = f"{call.function}({', '.join(results + results[:1] + operands[1:])});"
        lines = []
        for text, group in groupby([first] + [again] * (call.times - 1)):
            count = len(list(group))
            lines.append(text if count == 1 else f"for (int j = 0; j < {count}; j++) {text}")
        return [f"{_EACH_ITEM} {line}" for line in lines] if call.results[0].batched else lines

    def fold(self, fold: Fold) -> list[str]:
        (accumulator, *factors), target = fold.operands, self.pointer(fold.results[0])
        lines = [self.copy(target, accumulator)] if target != self.pointer(accumulator) else []

        def update(function: str, *operands: str) -> str:
            return f"{function}({', '.join([target, target, *operands])});"

        while factors:
            factor = factors.pop(0)
            if not fold.paired_function:
                lines.append(f"{_EACH_ITEM} {update(fold.function, self.pointer(factor))}")
            elif factors:
                both = update(fold.paired_function, self.pointer(factor), self.pointer(factors.pop(0)))
                lines.append(f"{_EACH_ITEM} {both}")
            else:
                both = update(fold.paired_function, self.pointer(factor, "i - 1"), self.pointer(factor))
                lines.append(f"for (size_t i = 1; i < n; i += 2) {both}")
                lines.append(f"if (n % 2) {update(fold.function, self.pointer(factor, 'n - 1'))}")
        return lines


def program_in_c(program: Program, repeated: Collection[str] = ()) -> CFunction:
    """A function in `repeated` has a companion NAME_each, which runs it on arrays of n items."""
    writer = _Writer(program, repeated)
    declarations = writer.declarations()
    body = [*declarations, ""] if declarations else []
    read = {*program.results, *(operand for statement in program.statements for operand in statement.operands)}
    used = {place.parameter for v in read if isinstance(place := writer.places[v], InParameter)}
    body += [f"(void){parameter.name};" for parameter in program.inputs if parameter not in used]
    for statement in program.statements:
        body += writer.call(statement) if isinstance(statement, Call) else writer.fold(statement)
    body += [writer.copy(writer.pointer(variable, place=place), variable) for place, variable in writer.copies]
    return CFunction(program.name, program.summary, parameter_list(program), body)
