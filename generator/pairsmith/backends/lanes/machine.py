"""What the routines of one vector backend share: digits, constants and kernels."""

from collections.abc import Callable
from functools import partial

from pairsmith.backends.lanes.digits import Constants, Target
from pairsmith.backends.lanes.graph import Graph
from pairsmith.backends.lanes.kernels import BatchKernel, record_kernel, vectors_for
from pairsmith.backends.lanes.rows import pack, unpack
from pairsmith.backends.lanes.vectors import Allocator
from pairsmith.ir.bounds import BoundError
from pairsmith.ir.count import Counts
from pairsmith.ir.function import Routine
from pairsmith.ir.layout import Layout


class Machine:
    def __init__(self, target: type[Target], layout: Layout, degree: int) -> None:
        self.target_type, self.layout = target, layout
        self.digits = target.choose_digits(layout, degree)
        self.constants = Constants(f"{target.name}_constant")
        self.size = target.registers.size
        self.kernels = {kernel: self._kernel(kernel) for kernel in BatchKernel if self._has(kernel)}
        self.unpacking = {wide: self._lines(partial(unpack, wide=wide)) for wide in (False, True)}
        self.packing = self._lines(pack)

    def _lines(self, record: Callable[[Target], None]) -> list[str]:
        target = self.target()
        record(target)
        allocator = Allocator(target.registers, 0).run(target.operations)
        assert not allocator.spill_bytes
        return allocator.lines

    def least_cycles(self, counts: Counts) -> float:
        """What the kernels alone take."""
        batches = (
            (BatchKernel.MULTIPLY, counts.multiplications),
            (BatchKernel.REDUCE_TO_LIMBS, counts.reductions or 1),
        )
        executed = sum(len(self.kernels[kernel].lines) * vectors_for(self.target_type, int(n)) for kernel, n in batches)
        return executed / self.target_type.instructions_per_cycle

    def _has(self, kernel: BatchKernel) -> bool:
        return not (self.target_type.signed and kernel is BatchKernel.MULTIPLY_AND_CARRY)

    def target(self) -> Target:
        return self.target_type(self.digits, self.constants)

    def _kernel(self, kernel: BatchKernel) -> Allocator:
        target = self.target()
        record_kernel(target, kernel)
        return Allocator(target.registers, 8).run(target.operations)

    def kernel_name(self, kernel: BatchKernel) -> str:
        return f"{self.target_type.name}_{kernel.name.lower()}"

    def graph(self, routine: Routine) -> Graph:
        outputs = routine.results
        try:
            graph = Graph(self.target_type, self.digits, outputs, carries=False)
            if not graph.splits or self.target_type.signed:
                return graph
        except BoundError:
            if self.target_type.signed:
                raise
        return Graph(self.target_type, self.digits, outputs, carries=True)
