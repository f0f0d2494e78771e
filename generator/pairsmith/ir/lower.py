"""Turns a routine into steps on limbs: kernels with the places of their operands."""

from collections.abc import Sequence
from dataclasses import dataclass

from pairsmith.integers import WORD_BITS
from pairsmith.ir.bounds import Placement, prove_bounds
from pairsmith.ir.function import Routine
from pairsmith.ir.fuse import fuse
from pairsmith.ir.kernels import Combine, Correction, Kernel, Multiply, Reduce, Span, horner
from pairsmith.ir.layout import Layout
from pairsmith.ir.schedule import schedule
from pairsmith.ir.storage import assign_slots, last_reads
from pairsmith.ir.value import Constant, Input, Node, Product, Reduction, Sum, reachable


@dataclass(frozen=True)
class Argument:
    """A coefficient of one of the routine's parameters, which are numbered outputs first."""

    parameter: int
    index: int


@dataclass(frozen=True)
class Pool:
    wide: bool
    width: int


@dataclass(frozen=True)
class Temporary:
    pool: Pool
    slot: int


@dataclass(frozen=True)
class Literal:
    value: int
    width: int


Place = Argument | Temporary | Literal


@dataclass(frozen=True)
class Step:
    kernel: Kernel
    result: Place
    operands: tuple[Place, ...]
    maximum: int | None  # proved for the result, unless it may wrap around


@dataclass(frozen=True)
class Lowered:
    routine: Routine
    steps: tuple[Step, ...]
    pools: dict[Pool, int]  # the number of temporaries of each kind


def _output_nodes(routine: Routine) -> list[Node]:
    """One computed node for each output coefficient: what is not computed, or is wanted twice, gets a copy."""
    outputs: dict[Node, None] = {}
    for node in routine.results:
        is_copy = node in outputs or isinstance(node, Input | Constant)
        outputs[Sum(node.trace, False, ((1, node),)) if is_copy else node] = None
    return list(outputs)


class _Lowering:
    def __init__(self, routine: Routine, layout: Layout) -> None:
        self.routine, self.layout = routine, layout
        self.outputs = fuse(_output_nodes(routine))
        self.nodes = reachable(self.outputs)
        self.placements = prove_bounds(layout, self.nodes, self.outputs)
        self.order = schedule(self.nodes, self.outputs)
        self.places: dict[Node, Place] = {}

    def width(self, node: Node) -> int:
        placement = self.placements[node]
        return self.layout.limbs if placement.correction else placement.width

    def place_arguments(self) -> list[tuple[Argument, Node]]:
        """Places inputs, constants and outputs. Returns the outputs that must wait until an input has been read."""
        parameters = self.routine.parameters
        last_read = last_reads(node.sources for node in self.order)
        reads: dict[int, dict[int, int]] = {}
        for node in self.nodes:
            if isinstance(node, Input):
                self.places[node] = Argument(node.parameter, node.index)
                reads.setdefault(node.parameter, {})[node.index] = last_read[node]
            elif isinstance(node, Constant):
                self.places[node] = Literal(self.layout.to_montgomery(node.value), self.layout.limbs)
        positions = {node: position for position, node in enumerate(self.order)}
        targets = [Argument(i, j) for i, output in enumerate(self.routine.outputs) for j in range(output.shape.size)]
        delayed = []
        for target, node in zip(targets, self.outputs, strict=True):
            # Objects of one shape coincide or are apart; one of another shape may lie anywhere inside the output.
            needed_until = (
                read.get(target.index, -1)
                if parameters[source].shape == parameters[target.parameter].shape
                else max(read.values())
                for source, read in reads.items()
            )
            if positions[node] >= max(needed_until, default=-1):
                self.places[node] = target
            else:
                delayed.append((target, node))
        return delayed

    def combination(self, node: Sum, placement: Placement) -> tuple[Kernel, list[Place]]:
        terms = [(c, Span(0, min(self.width(s), placement.width)), self.places[s]) for c, s in node.terms]
        if placement.offset:
            start = self.layout.limbs - 1 if node.wide else 0
            span = Span(start, placement.width - start)
            terms.append((1, span, Literal(placement.offset >> (WORD_BITS * start), span.width)))
        terms.sort(key=lambda term: (term[1].start, -term[0], -term[1].width))
        coefficients, spans, operands = zip(*terms, strict=True)
        return Combine(placement.width, spans, horner(coefficients), placement.correction), list(operands)

    def step(self, node: Node) -> Step:
        placement = self.placements[node]
        kernel: Kernel
        if isinstance(node, Sum):
            kernel, operands = self.combination(node, placement)
        elif isinstance(node, Reduction):
            kernel = Reduce(self.width(node.source), placement.width, placement.correction)
            operands = [self.places[node.source]]
        else:
            assert isinstance(node, Product)
            kernel = Multiply(square=node.left is node.right)
            operands = [self.places[source] for source in dict.fromkeys(node.sources)]
        return Step(kernel, self.places[node], tuple(operands), placement.maximum)

    def run(self) -> Lowered:
        delayed = self.place_arguments()
        pools = {node: Pool(node.wide, self.width(node)) for node in self.order if node not in self.places}
        lifetimes: list[tuple[Sequence[Node], Sequence[Node]]] = [((node,), node.sources) for node in self.order]
        lifetimes.append(((), [node for _, node in delayed]))
        sizes: dict[Pool, int] = {}
        for node, slot in assign_slots(lifetimes, pools).items():
            self.places[node] = Temporary(pools[node], slot)
            sizes[pools[node]] = max(sizes.get(pools[node], 0), slot + 1)
        limbs = self.layout.limbs
        copy = Combine(limbs, (Span(0, limbs),), horner([1]), Correction())
        steps = [self.step(node) for node in self.order]
        steps += [Step(copy, target, (self.places[node],), self.layout.stored_max) for target, node in delayed]
        return Lowered(self.routine, tuple(steps), sizes)


def lower(routine: Routine, layout: Layout) -> Lowered:
    return _Lowering(routine, layout).run()
