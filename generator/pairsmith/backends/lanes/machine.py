"""What the routines of one vector backend and one form share: digits, constants and kernels."""

from collections.abc import Callable
from functools import cached_property

from pairsmith.backends.lanes.digits import Constants, Digits, Target
from pairsmith.backends.lanes.form import Form, vectors_for
from pairsmith.backends.lanes.graph import Graph
from pairsmith.backends.lanes.items import Items
from pairsmith.backends.lanes.kernels import BatchKernel, kernels_of
from pairsmith.backends.lanes.rows import Rows
from pairsmith.backends.lanes.vectors import Allocator
from pairsmith.ir.bounds import BoundError
from pairsmith.ir.count import Counts
from pairsmith.ir.function import Routine

_RETURN_ADDRESS_BYTES = 8


class Machine:
    def __init__(
        self, target: type[Target], digits: Digits, form: type[Form] = Rows, constants: Constants | None = None
    ) -> None:
        self.target_type, self.form_type, self.digits, self.layout = target, form, digits, digits.layout
        self.constants = constants or Constants(f"{target.name}_constant")
        self.size = target.registers.size
        # A kernel works on so many rows, of so many items.
        self.batch_rows, self.items = (1, target.lanes) if form.across_items else (target.lanes, 1)
        self._row_bytes = {wide: self.size * self.form().row_vectors(wide) for wide in (False, True)}
        self._loop_bodies: dict[tuple[Callable[..., None], tuple[int, ...]], Allocator] = {}
        self.kernels = {
            kernel: self.allocated(record, _RETURN_ADDRESS_BYTES) for kernel, record in kernels_of(target).items()
        }

    @cached_property
    def across_items(self) -> "Machine":
        return Machine(self.target_type, self.digits, Items, self.constants)

    def form(self) -> Form:
        return self.form_type(self.target_type(self.digits, self.constants))

    def allocated(self, record: Callable[[Form], None], spill_start: int = 0) -> Allocator:
        form = self.form()
        record(form)
        return Allocator(self.target_type.registers, spill_start).run(form.target.operations)

    def loop_body(self, step: Callable[..., None], *arguments: int) -> Allocator:
        """The code of one of the form's methods, which many routines repeat."""
        if (step, arguments) not in self._loop_bodies:
            self._loop_bodies[step, arguments] = self.allocated(lambda form: step(form, *arguments))
        return self._loop_bodies[step, arguments]

    def row_bytes(self, wide: bool) -> int:
        return self._row_bytes[wide]

    def least_cycles(self, counts: Counts) -> float:
        """What the kernels alone take."""
        lengths = {kernel: len(allocator.lines) for kernel, allocator in self.kernels.items()}
        batches = (
            (min(lengths.values()), counts.multiplications),
            (lengths[BatchKernel.REDUCE_TO_LIMBS], counts.reductions or 1),
        )
        executed = sum(length * vectors_for(self.target_type, self.items * int(n)) for length, n in batches)
        return executed / self.target_type.instructions_per_cycle

    def kernel_name(self, kernel: BatchKernel) -> str:
        return f"{self.target_type.name}_{'items_' * self.form_type.across_items}{kernel.name.lower()}"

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
