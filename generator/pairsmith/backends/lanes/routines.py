"""Chooses the routines that are faster in lanes."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress

from pairsmith.backends.assembly import Assembly
from pairsmith.backends.lanes.digits import Digits, Target
from pairsmith.backends.lanes.machine import Machine
from pairsmith.backends.lanes.reduce import Quotient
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
# With an item in each lane the frame grows as the digits of the routine's products, by 50 to 100 bytes for each.
_MOST_PRODUCT_DIGITS_ACROSS_ITEMS = 1600


def _fastest_on(typical: Routine, target: type[Target], options: Sequence[Digits]) -> Digits:
    """Tries the options until one needs no sum of the routine to be split."""
    cycles: dict[Digits, float] = {}
    for digits in options:
        with suppress(BoundError):
            compiled = compile_routine(Machine(target, digits), typical)
            cycles[digits] = compiled.cycles
            if not compiled.splits:
                break
    return min(cycles, key=cycles.__getitem__, default=options[0])


def choose_digits(target: type[Target], layout: Layout, degree: int, typical: Routine | None = None) -> Digits:
    """`typical` is a routine that should run well: the product in the whole tower."""
    options = target.digit_options(layout, degree)
    return _fastest_on(typical, target, options) if typical and options[1:] else options[0]


def choose_machine(target: type[Target], layout: Layout, degree: int, typical: Routine | None = None) -> Machine | None:
    if layout.limbs < _SMALLEST_LIMBS:
        return None
    machine = Machine(target, choose_digits(target, layout, degree, typical))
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


def _forms_of(machine: Machine, routine: Routine, scalar: Prices, is_repeated: bool) -> Iterator[Compiled]:
    """For one item and for several, where that is faster for each item than with fewer."""
    target, multiplications = machine.target_type, count_nodes(routine.results).multiplications
    per_item = _scalar_cycles(routine, scalar) / target.margin
    for count in (1, *ITEMS_AT_ONCE) if is_repeated else (1,):
        to_beat, compiled = count * per_item * (_GAIN_AT_ONCE if count > 1 else 1), None
        if count == 1:
            compiled = _if_faster(machine, routine, to_beat)
        elif count == target.lanes and target.signed:
            if multiplications * machine.digits.count <= _MOST_PRODUCT_DIGITS_ACROSS_ITEMS:
                compiled = _if_faster(machine.across_items, routine, to_beat)
        elif count * multiplications <= _MOST_BATCHES_AT_ONCE * target.lanes:
            compiled = _if_faster(machine, side_by_side(routine, count, machine.layout.p), to_beat)
        if compiled:
            yield compiled
            per_item = compiled.cycles / count


def assemble(
    target: type[Target],
    layout: Layout,
    degree: int,
    routines: Sequence[Routine],
    scalar: Prices,
    repeated: Collection[str] = (),
    typical: Routine | None = None,
) -> Assembly:
    """The routines that lanes run faster, for a tower of this degree.

    Those in `repeated` run on arrays of items, and may also get forms NAME_x2 and NAME_x4 for that many at once.
    """
    machine = choose_machine(target, layout, degree, typical)
    if machine is None:
        return Assembly([], [], {})
    chosen = [compiled for r in routines for compiled in _forms_of(machine, r, scalar, r.name in repeated)]
    used = {name: kernel for compiled in chosen for name, kernel in compiled.kernels.items()}
    kernels = [used[name] for name in sorted(used)]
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
    machine = choose_machine(target, layout, degree)
    estimates = []
    for routine in routines:
        cycles = _scalar_cycles(routine, scalar)
        compiled = _if_faster(machine, routine, cycles / target.margin)
        estimates.append(compiled.cycles if compiled else cycles)
    return estimates
