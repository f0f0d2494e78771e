"""A chain under construction in a group with a Frobenius map, which puts off inversions and maps until they matter."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from pairsmith.chains.builder import INPUT, ChainBuilder
from pairsmith.chains.evaluate import chain_cost
from pairsmith.chains.model import Chain, Costs, Invert
from pairsmith.chains.search import search_chain


@dataclass(frozen=True)
class Setting:
    """What a chain may rely on. Without a `period` it uses no relation at all, so its exponent is exact."""

    costs: Costs
    seed: int | None = None
    period: int | None = None  # Frobenius to this power is the identity; to half of an even one, it inverts
    given: Mapping[int, Chain] = field(default_factory=dict)  # the routines of Power links that are not searched for

    @property
    def inversion_is_dear(self) -> bool:
        return self.costs.invert is None or self.costs.invert > self.costs.multiply / 4

    def power_chain(self, exponent: int) -> Chain:
        return self.given[exponent] if exponent in self.given else search_chain(exponent, self.costs)

    def cost(self, chain: Chain) -> float:
        return chain_cost(chain, self.costs, lambda exponent: chain_cost(self.power_chain(exponent), self.costs))


class Value(NamedTuple):
    """The chain's value `number`, raised to sign * p^frobenius."""

    number: int
    frobenius: int = 0
    sign: int = 1


class Group:
    """Operations on values. None is the identity."""

    def __init__(self, setting: Setting) -> None:
        self.setting = setting
        self.builder = ChainBuilder()
        self.input = Value(INPUT)

    def mapped(self, value: Value, frobenius: int = 0, sign: int = 1) -> Value:
        frobenius, sign, period = value.frobenius + frobenius, value.sign * sign, self.setting.period
        if period is not None:
            frobenius %= period
            if period % 2 == 0 and frobenius >= period // 2:
                frobenius, sign = frobenius - period // 2, -sign
        return Value(value.number, frobenius, sign)

    def square(self, value: Value, times: int = 1) -> Value:
        number = value.number
        for _ in range(times):  # one at a time, so that other sums can share any of them
            number = self.builder.square(number)
        return value._replace(number=number)

    def power(self, value: Value, exponent: int) -> Value | None:
        if not exponent:
            return None
        number = self.builder.power(value.number, abs(exponent))
        return Value(number, value.frobenius, value.sign if exponent > 0 else -value.sign)

    def multiply(self, left: Value, right: Value, positive: bool = False) -> Value:
        """With `positive`, a quotient inverts its divisor. Otherwise it inverts what is likeliest to be needed so."""
        if left.sign != right.sign:
            left, right = sorted((left, right), key=lambda value: (not self._has_inverse(value), value.number))
            if positive and left.sign > 0:
                left, right = right, left
            left = self._flipped(left)
        if left.frobenius != right.frobenius:
            low, high = sorted((left, right), key=lambda value: value.frobenius)
            left, right = low, Value(self.builder.frobenius(high.number, high.frobenius - low.frobenius))
        return left._replace(number=self.builder.multiply(left.number, right.number))

    def product(self, values: Iterable[Value], positive: bool = False) -> Value | None:
        """Multiplies by Horner's rule in p, with one inversion at most where inversions are dear."""
        ordered = sorted(values, key=lambda value: (-value.frobenius, value.sign, value.number))
        sides = [[value for value in ordered if value.sign == sign] for sign in (-1, 1)]
        if self.setting.inversion_is_dear and all(sides):
            for side in sides[:1] if positive else sides:
                if all(map(self._has_inverse, side)):
                    return self.product(self._flipped(value) if value in side else value for value in ordered)
            ordered = [value for side in sides if (value := self.product(side))]
        total = None
        for value in ordered:
            total = value if total is None else self.multiply(total, value, positive)
        return total

    def finish(self, value: Value) -> Chain:
        number = self.builder.frobenius(value.number, value.frobenius)
        return self.builder.finish(number if value.sign > 0 else self.builder.invert(number))

    def cost_since(self, length: int) -> float:
        return self.setting.cost(Chain(tuple(self.builder.links[length:])))

    def _has_inverse(self, value: Value) -> bool:
        is_inverse = value.number != INPUT and isinstance(self.builder.links[value.number - 1], Invert)
        return is_inverse or self.builder.find(Invert(value.number)) is not None

    def _flipped(self, value: Value) -> Value:
        return Value(self.builder.invert(value.number), value.frobenius, -value.sign)
