"""The kernels that the routines of a vector backend share."""

from collections.abc import Callable, Mapping
from enum import Enum
from functools import partial

from pairsmith.backends.lanes.digits import Target
from pairsmith.backends.lanes.form import Form
from pairsmith.backends.lanes.multiply import multiply, multiply_by_halves
from pairsmith.backends.lanes.reduce import reduce


class BatchKernel(Enum):
    MULTIPLY = "A batch of products, at double width."
    MULTIPLY_BY_HALVES = "A batch of products by Karatsuba's method, for factors whose digits have a bit to spare."
    MULTIPLY_AND_CARRY = "A batch of products, at double width, with columns small enough for long sums."
    REDUCE_TO_DIGITS = "A batch of Montgomery reductions, whose results are factors again."
    REDUCE_TO_LIMBS = "A batch of Montgomery reductions, whose results are fit to store."


def kernels_of(target: type[Target]) -> Mapping[BatchKernel, Callable[[Form], None]]:
    """What records each kernel that this target has."""
    other_product: dict[BatchKernel, Callable[[Form], None]] = (
        {BatchKernel.MULTIPLY_BY_HALVES: multiply_by_halves}
        if target.signed
        else {BatchKernel.MULTIPLY_AND_CARRY: partial(multiply, carries=True)}
    )
    return {
        BatchKernel.MULTIPLY: multiply,
        **other_product,
        BatchKernel.REDUCE_TO_DIGITS: partial(reduce, to_limbs=False),
        BatchKernel.REDUCE_TO_LIMBS: partial(reduce, to_limbs=True),
    }
