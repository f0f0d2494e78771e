"""Hands the generated functions that a library uses to each backend."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pairsmith.backends.aarch64.routines import assemble as assemble_aarch64
from pairsmith.backends.c_syntax import item_arguments, parameter_list
from pairsmith.backends.lanes.avx2 import Avx2
from pairsmith.backends.lanes.ifma import Ifma
from pairsmith.backends.lanes.routines import ITEMS_AT_ONCE
from pairsmith.backends.lanes.routines import assemble as assemble_lanes
from pairsmith.backends.portable.routines import portable_code
from pairsmith.backends.programs import called_on_arrays, program_in_c
from pairsmith.backends.x86_64.routines import assemble as assemble_x86_64
from pairsmith.emit.context import Library
from pairsmith.ir.function import Function, Primitive, Program, Routine, Shape
from pairsmith.ir.lower import lower


@dataclass(frozen=True)
class Generated:
    types: str
    source: str
    assembly: str
    lane_backends: dict[str, bool]  # whether each has any routine


def _structs(functions: Sequence[Function], declared_in: str) -> list[Shape]:
    """The records that no template declares."""
    shapes = {p.shape.struct: p.shape for function in functions for p in function.parameters if p.shape.struct}
    declared = set(re.findall(r"(?:^\}|^typedef[^;\n]*) (\w+);", declared_in, re.MULTILINE))
    return [shape for struct, shape in shapes.items() if struct not in declared]


def generate_functions(
    library: Library, functions: Sequence[Function], declared_in: str, only_tested: set[str]
) -> Generated:
    layout = library.layout
    routines = [function for function in functions if isinstance(function, Routine)]
    lowered = [lower(routine, layout) for routine in routines]
    programs = [function for function in functions if isinstance(function, Program)]
    on_arrays = {name for program in programs for name in called_on_arrays(program)}
    repeated = {routine.name: item_arguments(routine) for routine in routines if routine.name in on_arrays}
    product = next((routine for routine in routines if routine.name == f"{library.code.top.name}_mul"), None)
    lanes = {
        target.name: assemble_lanes(target, layout, library.curve.k, routines, library.code.prices, repeated, product)
        for target in (Avx2, Ifma)
    }
    source = library.render(
        "backend/functions.c.j2",
        portable=portable_code(layout, lowered, f"{library.name.upper()}_BELOW"),
        arguments={routine.name: ", ".join(p.name for p in routine.parameters) for routine in routines},
        primitives={f.name: parameter_list(f) for f in functions if isinstance(f, Primitive)},
        programs=[program_in_c(program, library.code.module, repeated) for program in programs],
        repeated=repeated,
        items_at_once=sorted(ITEMS_AT_ONCE, reverse=True),
        only_tested=only_tested,
        on_lanes={backend: {entry.name for entry in assembly.entries} for backend, assembly in lanes.items()},
    )
    return Generated(
        library.render("backend/structs.c.j2", structs=_structs(functions, declared_in)),
        source,
        library.render(
            "library.S.j2",
            x86_64=assemble_x86_64(layout, lowered),
            aarch64=assemble_aarch64(layout, lowered),
            lanes=lanes,
        ),
        {backend: bool(assembly.entries) for backend, assembly in lanes.items()},
    )
