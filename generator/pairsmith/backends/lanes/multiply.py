"""A batch of products."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from pairsmith.backends.assembly import even_blocks
from pairsmith.backends.lanes.digits import Target
from pairsmith.backends.lanes.form import Columns, Form
from pairsmith.backends.lanes.vectors import Vector


def _schoolbook(target: Target, a: Sequence[Vector], b: Sequence[Vector], start: Columns) -> Iterator[Vector | None]:
    """The columns of a b added to those of `start`, each as soon as it is complete."""
    columns, strips, finished = list(start), even_blocks(len(a), target.strip), 0
    for strip in strips:
        for i, digit in enumerate(b):
            for j in strip:
                target.multiply_add(columns, i + j, a[j], digit, signed=True)
            if strip is strips[-1]:
                complete = len(columns) if i == len(b) - 1 else strip.start + i + 1
                yield from columns[finished:complete]
                finished = complete


def _with_carries(target: Target, columns: Iterator[Vector | None]) -> Iterator[Vector | None]:
    """Passes each column's excess up by one."""
    previous = None
    for position, column in enumerate(columns):
        assert column
        kept = target.mask(column) if position < 2 * target.digits.count - 1 else column
        yield target.add(previous and target.shift(previous, -target.digits.bits), kept)
        previous = column


def _karatsuba(target: Target, a: Sequence[Vector], b: Sequence[Vector]) -> Iterator[Vector | None]:
    """With x = 2^(bits half): a b = (1 + x) (a0 b0 + x a1 b1) + x (a0 - a1) (b1 - b0)."""
    half, size = -(-len(a) // 2), 2 * len(a)
    empty: Columns = [None] * half
    low = list(_schoolbook(target, a[:half], b[:half], empty + empty))
    yield from low[:half]
    outer = low[:half] + list(_schoolbook(target, a[half:], b[half:], low[half:] + empty))

    def difference(left: Sequence[Vector], right: Sequence[Vector]) -> list[Vector]:
        return [target.subtract(x or target.zero(), y) if y else x for x, y in zip_longest(left, right)]

    middle = _schoolbook(target, difference(a[:half], a[half:]), difference(b[half:], b[:half]), outer[: 2 * half])
    for column, above in zip(middle, outer[half:], strict=True):
        yield target.add(column, above) if above else column
    yield from outer[2 * half : size - half]


def multiply(form: Form, carries: bool = False) -> None:
    columns = _schoolbook(form.target, form.load_factor(0), form.load_factor(1), [None] * (2 * form.digits.count))
    form.store_wide(_with_carries(form.target, columns) if carries else columns)


def multiply_by_halves(form: Form) -> None:
    form.store_wide(_karatsuba(form.target, form.load_factor(0), form.load_factor(1)))
