"""Chooses the routines that are faster in lanes."""

from collections.abc import Collection, Sequence

from pairsmith.backends.assembly import Assembly, Subroutine
from pairsmith.backends.lanes.digits import Target
from pairsmith.backends.lanes.kernels import Quotient
from pairsmith.backends.lanes.machine import Machine
from pairsmith.backends.lanes.writer import Compiled, compile_routine
from pairsmith.ir.bounds import BoundError
from pairsmith.ir.count import Prices, count_nodes
from pairsmith.ir.function import Routine
from pairsmith.ir.layout import Layout
from pairsmith.ir.repeat import side_by_side

_SMALLEST_LIMBS = 4
ITEMS_AT_ONCE = (2, 4)
# Several items at once must take at most this share of their time apart. Long routines fill their lanes anyway.
_GAIN_AT_ONCE, _MOST_BATCHES_AT_ONCE = 0.93, 32


def _machine(target: type[Target], layout: Layout, degree: int) -> Machine | None:
    if layout.limbs < _SMALLEST_LIMBS:
        return None
    machine = Machine(target, layout, degree)
    assert Quotient.of(target, machine.digits).result_max <= (
        2 * layout.p - 1 if layout.is_canonical else layout.stored_max
    )
    return machine


def _if_faster(machine: Machine | None, routine: Routine, cycles_to_beat: float) -> Compiled | None:
    if machine is None or cycles_to_beat <= machine.least_cycles(count_nodes(routine.results)):
        return None
    try:
        compiled = compile_routine(machine, routine)
    except BoundError:
        return None
    return compiled if compiled.cycles < cycles_to_beat else None


def _scalar_cycles(routine: Routine, scalar: Prices) -> float:
    return scalar.of(count_nodes(routine.results))


def assemble(
    target: type[Target],
    layout: Layout,
    degree: int,
    routines: Sequence[Routine],
    scalar: Prices,
    repeated: Collection[str] = (),
) -> Assembly:
    """The routines that lanes run faster, for a tower of this degree.

    Those in `repeated` run on arrays of items, and may also get forms NAME_x2 and NAME_x4 for that many at once.
    """
    machine = _machine(target, layout, degree)
    if machine is None:
        return Assembly([], [], {})
    chosen = []
    for routine in routines:
        per_item = _scalar_cycles(routine, scalar) / target.margin
        counts = count_nodes(routine.results)
        for count in (1, *ITEMS_AT_ONCE) if routine.name in repeated else (1,):
            if count > 1 and count * counts.multiplications > _MOST_BATCHES_AT_ONCE * target.lanes:
                break
            candidate = side_by_side(routine, count, layout.p) if count > 1 else routine
            if compiled := _if_faster(machine, candidate, count * per_item * (_GAIN_AT_ONCE if count > 1 else 1)):
                chosen.append(compiled)
                per_item = compiled.cycles / count
    used = set().union(*(compiled.kernels for compiled in chosen))
    kernels = [
        Subroutine(machine.kernel_name(kernel), kernel.value, (*allocator.lines, "ret"))
        for kernel, allocator in machine.kernels.items()
        if kernel in used
    ]
    entries = [compiled.subroutine for compiled in chosen]
    mentioned = {line[line.find("rip + ") + 6 :].partition("]")[0] for s in [*kernels, *entries] for line in s.lines}
    # Whole vectors come first, which keeps them aligned.
    by_alignment = sorted(machine.constants.names.items(), key=lambda item: len(item[0]) == 1)
    constants = {name: words for words, name in by_alignment if name in mentioned}
    return Assembly(entries, kernels, constants)


def estimate_cycles(
    target: type[Target], layout: Layout, degree: int, routines: Sequence[Routine], scalar: Prices
) -> list[float]:
    """What each routine takes while this target is in use: in lanes where `assemble` puts it there, else as it is."""
    machine = _machine(target, layout, degree)
    estimates = []
    for routine in routines:
        cycles = _scalar_cycles(routine, scalar)
        compiled = _if_faster(machine, routine, cycles / target.margin)
        estimates.append(compiled.cycles if compiled else cycles)
    return estimates
