"""Routines as C: one kernel call for each step, with its proved bound beside it."""

from collections.abc import Sequence
from dataclasses import dataclass

from pairsmith.backends.c_syntax import CFunction, coefficient, parameter_list
from pairsmith.backends.comments import step_comments, summary_with_cost
from pairsmith.backends.naming import Names
from pairsmith.backends.portable.kernels import kernel_in_c
from pairsmith.integers import to_words
from pairsmith.ir.layout import Layout
from pairsmith.ir.lower import Argument, Literal, Lowered, Place, Pool, Temporary

# An optimiser's time grows faster than the length of a routine, and all that it can save is a few address moves.
_MOST_OPTIMISED_STEPS = 250
_COMMENT_COLUMN = 63


@dataclass(frozen=True)
class PortableCode:
    constants: dict[str, list[int]]
    kernels: list[CFunction]
    routines: list[CFunction]
    long_routines: set[str]  # not worth optimising


def _pool_name(pool: Pool, layout: Layout) -> str:
    has_extra_limb = pool.width > layout.limbs * (2 if pool.wide else 1)
    return ("dw" if pool.wide else "sw") + "x" * has_extra_limb


def _routine(lowered: Lowered, layout: Layout, names: Names, bound_macro: str) -> CFunction:
    routine = lowered.routine

    def pointer(place: Place) -> str:
        if isinstance(place, Argument):
            return f"{coefficient(routine.parameters[place.parameter], place.index)}.limb"
        if isinstance(place, Literal):
            return names.literal(place)
        return f"{_pool_name(place.pool, layout)}[{place.slot}]"

    pools = [f"{_pool_name(pool, layout)}[{count}][{pool.width}]" for pool, count in lowered.pools.items()]
    body = [f"uint64_t {', '.join(pools)};", ""] if pools else []
    used = {p.parameter for step in lowered.steps for p in (step.result, *step.operands) if isinstance(p, Argument)}
    body += [f"(void){parameter.name};" for i, parameter in enumerate(routine.parameters) if i not in used]
    for step, comment in zip(lowered.steps, step_comments(lowered, layout.p, pointer), strict=True):
        line = f"{names.kernel(step.kernel)}({', '.join(map(pointer, (step.result, *step.operands)))});"
        if isinstance(step.result, Temporary) and not step.result.pool.wide and step.maximum is not None:
            line += f" {bound_macro}({pointer(step.result)}, {step.maximum // layout.p + 1});"
        body.append(f"{line:<{_COMMENT_COLUMN}} /* {comment} */" if comment else line)
    return CFunction(routine.name, summary_with_cost(routine), parameter_list(routine), body)


def portable_code(layout: Layout, routines: Sequence[Lowered], bound_macro: str) -> PortableCode:
    names = Names(layout)
    functions = [_routine(lowered, layout, names, bound_macro) for lowered in routines]
    constants = {name: to_words(literal.value, literal.width) for literal, name in names.literals.items()}
    kernels = [kernel_in_c(layout, *item) for item in names.kernels.items()]
    long_routines = {lowered.routine.name for lowered in routines if len(lowered.steps) > _MOST_OPTIMISED_STEPS}
    return PortableCode(constants, kernels, functions, long_routines)
