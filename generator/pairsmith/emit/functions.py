"""Hands the generated functions that a library uses to each backend."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from pairsmith.backends.aarch64.routines import assemble as assemble_aarch64
from pairsmith.backends.c_syntax import parameter_list
from pairsmith.backends.portable.routines import portable_code
from pairsmith.backends.programs import program_in_c
from pairsmith.backends.x86_64.routines import assemble as assemble_x86_64
from pairsmith.emit.context import Library
from pairsmith.ir.function import Function, Primitive, Program, Routine, Shape
from pairsmith.ir.lower import lower


@dataclass(frozen=True)
class Generated:
    types: str
    source: str
    assembly: str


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
    source = library.render(
        "backend/functions.c.j2",
        portable=portable_code(layout, lowered, f"{library.name.upper()}_BELOW"),
        arguments={routine.name: ", ".join(p.name for p in routine.parameters) for routine in routines},
        primitives={f.name: parameter_list(f) for f in functions if isinstance(f, Primitive)},
        programs=[program_in_c(function) for function in functions if isinstance(function, Program)],
        only_tested=only_tested,
    )
    return Generated(
        library.render("backend/structs.c.j2", structs=_structs(functions, declared_in)),
        source,
        library.render(
            "library.S.j2", x86_64=assemble_x86_64(layout, lowered), aarch64=assemble_aarch64(layout, lowered)
        ),
    )
