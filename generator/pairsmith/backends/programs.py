"""Programs as C. They only call other functions, so all scalar backends share them."""

from collections.abc import Collection, Mapping
from itertools import groupby

from pairsmith.backends.c_syntax import CFunction, element_type, parameter_list
from pairsmith.ir.function import Call, Fold, Module, Paired, Program, Shape, Variable
from pairsmith.ir.program import InParameter, InSlot, place_variables

_EACH_ITEM = "for (size_t i = 0; i < n; i++)"


def _pool_name(shape: Shape, batched: bool) -> str:
    stem = shape.struct or (f"fp{shape.size}" if shape.size > 1 else "fp")
    return f"{stem}_{'each' if batched else 'temp'}"


def _is_in_table(place: InParameter | InSlot) -> bool:
    return isinstance(place, InParameter) and place.row is not None


def _is_on_arrays(statement: Call | Fold, places: Mapping[Variable, InParameter | InSlot]) -> bool:
    """Whether the call runs once for each item, with all its operands' items consecutive in memory."""
    variables = (*statement.results, *statement.operands)
    in_tables = (_is_in_table(places[variable]) for variable in variables)
    once = isinstance(statement, Call) and statement.times == 1
    return once and all(variable.batched for variable in variables) and not any(in_tables)


def called_on_arrays(program: Program) -> list[str]:
    places, _ = place_variables(program)
    calls = [statement.function for statement in program.statements if _is_on_arrays(statement, places)]
    return calls + [paired.product for paired in _pairings(program)]


def _pairings(program: Program) -> list[Paired]:
    return list(dict.fromkeys(s.paired for s in program.statements if isinstance(s, Fold) and s.paired))


class _Writer:
    def __init__(self, program: Program, module: Module, repeated: Collection[str]) -> None:
        self.program, self.repeated = program, repeated
        self.places, self.copies = place_variables(program)
        # The products of pairs get a slot after all others.
        self.pairs: dict[Paired, Variable] = {}
        by_shape: dict[Shape, Variable] = {}
        for paired in _pairings(program):
            shape = module[paired.product].outputs[0].shape
            if shape not in by_shape:
                alike = (place for v, place in self.places.items() if v.batched and v.shape == shape)
                taken = max((place.index + 1 for place in alike if isinstance(place, InSlot)), default=0)
                by_shape[shape] = Variable(shape, batched=True)
                self.places[by_shape[shape]] = InSlot(taken)
            self.pairs[paired] = by_shape[shape]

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

        def in_pairs(paired: Paired, left: Variable, right: Variable, start: str | None, count: str) -> list[str]:
            products, each = self.pairs[paired], f"for (size_t i = 0; i < {count}; i++)"
            absorbed = f"{each} {update(paired.absorb, self.pointer(products))}"
            if paired.product in self.repeated and not any(_is_in_table(self.places[v]) for v in (left, right)):
                arrays = (self.pointer(products, "0"), self.pointer(left, "0"), self.pointer(right, start or "0"))
                return [f"{paired.product}_each({', '.join(arrays)}, {count});", absorbed]
            items = (self.pointer(products), self.pointer(left), self.pointer(right, f"{start} + i" if start else "i"))
            return [f"{each} {paired.product}({', '.join(items)});", absorbed]

        while factors:
            factor = factors.pop(0)
            if not fold.paired:
                lines.append(f"{_EACH_ITEM} {update(fold.function, self.pointer(factor))}")
            elif factors:
                lines += in_pairs(fold.paired, factor, factors.pop(0), None, "n")
            else:
                lines += in_pairs(fold.paired, factor, factor, "n / 2", "n / 2")
                lines.append(f"if (n % 2) {update(fold.function, self.pointer(factor, 'n - 1'))}")
        return lines


def program_in_c(program: Program, module: Module, repeated: Collection[str] = ()) -> CFunction:
    """A function in `repeated` has a companion NAME_each, which runs it on arrays of n items."""
    writer = _Writer(program, module, repeated)
    declarations = writer.declarations()
    body = [*declarations, ""] if declarations else []
    read = {*program.results, *(operand for statement in program.statements for operand in statement.operands)}
    used = {place.parameter for v in read if isinstance(place := writer.places[v], InParameter)}
    body += [f"(void){parameter.name};" for parameter in program.inputs if parameter not in used]
    for statement in program.statements:
        body += writer.call(statement) if isinstance(statement, Call) else writer.fold(statement)
    body += [writer.copy(writer.pointer(variable, place=place), variable) for place, variable in writer.copies]
    return CFunction(program.name, program.summary, parameter_list(program), body)
