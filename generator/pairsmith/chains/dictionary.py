"""The two halves of a window method: computing a dictionary of digits, and writing an exponent with them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pairsmith.chains.builder import ChainBuilder
from pairsmith.chains.model import Costs
from pairsmith.integers import trailing_zeros


class Step(NamedTuple):
    """Shifts the running value left and adds a digit to it, which may be negative or 0."""

    shift: int
    digit: int


class Recoding(NamedTuple):
    """An exponent by Horner's rule: the value `top`, followed by the steps."""

    top: int
    steps: tuple[Step, ...]


class Dictionary:
    """An addition sequence that holds the given positive digits, each made from earlier entries by one step."""

    def __init__(self, digits: Iterable[int], costs: Costs) -> None:
        self.costs = costs
        self.recipes: dict[int, tuple[int, Step]] = {1: (1, Step(0, 0))}
        self.cost = 0.0
        for digit in sorted(digits):
            self._include(digit)

    def _include(self, value: int) -> None:
        if value in self.recipes:
            return
        source, step = min(self._ways(value), key=lambda way: self._price(way[1]), default=None) or self._detour(value)
        if step.shift and step.digit:  # the shifted value is an entry too, which later ones may add
            self._record(source << step.shift, source, Step(step.shift, 0))
            source, step = source << step.shift, Step(0, step.digit)
        self._record(value, source, step)

    def _record(self, value: int, source: int, step: Step) -> None:
        if value not in self.recipes:
            self.recipes[value] = source, step
            self.cost += self._price(step)

    def _ways(self, value: int) -> Iterable[tuple[int, Step]]:
        negatives = [] if self.costs.invert is None else [-entry for entry in self.recipes]
        for digit in (0, *self.recipes, *negatives):
            if (rest := value - digit) > 0:
                for shift in range(trailing_zeros(rest) + 1):
                    if rest >> shift in self.recipes:
                        yield rest >> shift, Step(shift, digit)
                        break

    def _detour(self, value: int) -> tuple[int, Step]:
        """Adds the smallest entry from which one step reaches the value."""
        digits = [digit for digit in (0, *self.recipes) if digit < value and (value - digit) % 2 == 0]
        digit = min(digits, key=lambda digit: (value - digit) >> trailing_zeros(value - digit))
        shift = trailing_zeros(value - digit)
        self._include((value - digit) >> shift)
        return (value - digit) >> shift, Step(shift, digit)

    def _price(self, step: Step) -> float:
        inversion = (self.costs.invert or 0.0) if step.digit < 0 else 0.0
        return step.shift * self.costs.square + bool(step.digit) * self.costs.multiply + inversion

    def build(self, builder: ChainBuilder, base: int) -> dict[int, int]:
        """Adds the links of every entry, and returns their values' numbers."""
        numbers = {1: base}
        for value, (source, step) in self.recipes.items():
            numbers[value] = take_step(builder, numbers[source], step, numbers)
        return numbers


def take_step(builder: ChainBuilder, value: int, step: Step, entries: dict[int, int]) -> int:
    value = builder.square(value, step.shift)
    if not step.digit:
        return value
    entry = entries[abs(step.digit)]
    return builder.multiply(value, entry if step.digit > 0 else builder.invert(entry))


def recode(exponent: int, dictionary: Dictionary, signed: bool, beam: int) -> Recoding:
    """Strips digits from the low end, keeping the `beam` shortest remainders at each count of digits."""
    entries, costs = dictionary.recipes, dictionary.costs
    digits: Sequence[int] = [entry for entry in entries if entry & 1]
    if signed:
        digits = [*digits, *(-digit for digit in digits)]
    low_zeros = trailing_zeros(exponent)
    # Each remainder maps to the squarings so far, and the steps so far as a linked list.
    layer: dict[int, tuple[int, _Path]] = {exponent >> low_zeros: (0, None)}
    best: tuple[float, int, _Path] | None = None
    count = 0
    while layer and (best is None or count <= best[0] // costs.multiply) and count <= exponent.bit_length():
        following: dict[int, tuple[int, _Path]] = {}
        for rest, (squarings, path) in layer.items():
            if rest in entries:
                price = squarings * costs.square + count * costs.multiply
                if best is None or price < best[0]:
                    best = price, rest, path
                continue
            for digit in digits:
                if (higher := rest - digit) > 0:
                    shift = trailing_zeros(higher)
                    if (higher := higher >> shift) < rest:
                        following.setdefault(higher, (squarings + shift, (shift, digit, path)))
        layer = {rest: following[rest] for rest in sorted(following)[:beam]}
        count += 1
    assert best is not None, "the digit 1 shortens every remainder"
    _, top, path = best
    steps = []
    while path is not None:
        shift, digit, path = path
        steps.append(Step(shift, digit))
    if steps:  # start from the longest entry that the first squarings pass through
        shift, digit = steps[0]
        saved = max(done for done in range(shift + 1) if top << done in entries)
        top, steps[0] = top << saved, Step(shift - saved, digit)
    return Recoding(top, (*steps, Step(low_zeros, 0)))


_Path = tuple[int, int, "_Path"] | None
