"""Square roots: the formulas of a quadratic step, the power for steps of odd degree, and discrete logarithms in GF(p).

Everything rests on the reciprocal root w of a, with w^2 a = 1, or w^2 a nonresidue = 1 when a is no square.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property

from pairsmith.chains.builder import INPUT, ChainBuilder
from pairsmith.chains.model import Chain
from pairsmith.curve.roots_model import RootLevel
from pairsmith.formulas.field import Element, Field


@dataclass(frozen=True)
class QuadraticRoot:
    """In K(t) with t^2 = beta, the root of a0 + a1 t is x0 + x1 t, where x0^2 = (a0 +- sqrt(norm a))/2, x1 = a1/(2 x0).

    The two candidates for x0^2 multiply to beta a1^2/4. So one reciprocal root serves, whichever is the square.
    """

    field: Field
    constants: RootLevel
    nonresidue_below: tuple[int, ...]

    @cached_property
    def _half(self) -> int:
        return (self.field.p + 1) // 2

    def _centred(self, a: Element) -> tuple[Element, Element]:
        """The coordinates over 1 and t, the generator plus half of the modulus's linear coefficient."""
        low, high = a.parts
        return (low - high * (self.field.modulus[1] * self._half)).reduced(), high

    def make_square(self, a: Element, norm: Element, w: Element) -> tuple[Element, Element, Element]:
        """For a non-square a: a times the nonresidue, with its norm and that norm's reciprocal root."""
        below = self.field.below
        nonresidue, root = self.field.constant(self.constants.nonresidue), below.constant(self.constants.norm_root)
        return a * nonresidue, norm * (below.constant(self.nonresidue_below) * root.square().inverse()), w * root

    def candidates(self, a: Element, norm: Element, w: Element) -> tuple[Element, Element]:
        """(a0 + sqrt(norm))/2, and the other candidate for when that is 0."""
        a0, _ = self._centred(a)
        return (a0 + norm * w).reduced() * self._half, a0

    def conjugates(self, a: Element, candidate: Element, w: Element) -> tuple[Element, Element]:
        """The root's conjugate, given the candidate and its reciprocal root: if it is a square, and if it is not."""
        below = self.field.below
        kappa, nu = below.constant(self.constants.twist_root), below.constant(self.nonresidue_below)
        root, other = (candidate * w).reduced(), ((a.parts[1] * w).reduced() * self._half).reduced()

        def conjugate(x0: Element, x1: Element) -> Element:
            return self.field.join([x0 - x1 * (self.field.modulus[1] * self._half), -x1])

        return conjugate(root, other), conjugate(other * kappa, (root * (nu * kappa.inverse())).reduced())


def half_norm_chain(half: Chain, low_degree: int, degree: int) -> Chain:
    """a^((E - 1)/2), where a^E is the norm down to GF(q) over an odd number n of conjugates. `half` is for (p - 1)/2.

    (E - 1)/2 = q (q + 1)/2 (1 + q^2 + ... + q^(n - 3)), so only one exponent as long as p is needed.
    """
    builder = ChainBuilder()

    def geometric(value: int, stride: int, terms: int) -> int:
        if terms == 1:
            return value
        if terms % 2:
            return builder.multiply(value, builder.frobenius(geometric(value, stride, terms - 1), stride))
        first = geometric(value, stride, terms // 2)
        return builder.multiply(first, builder.frobenius(first, stride * terms // 2))

    value = builder.multiply(geometric(builder.inline(half, INPUT), 1, low_degree), INPUT)
    value = geometric(value, 2 * low_degree, degree // low_degree // 2)
    return builder.finish(builder.frobenius(value, low_degree))


@dataclass(frozen=True)
class LogarithmStep:
    kind: str  # "raise": power[depth + 1] = power[depth]^(2^count); "read": a digit; "cancel": `count` digits
    depth: int
    digit: int = 0
    count: int = 0
    table: int = 0


@dataclass(frozen=True)
class Logarithm:
    """Finds e with t generator^e = 1 in the group of order 2^bits, by halves down to digits that a table gives.

    The digits are those of e 2^padding, so that only the lowest is short.
    """

    p: int
    generator: int
    bits: int

    @property
    def width(self) -> int:
        return min(self.bits, 4)

    @property
    def digits(self) -> int:
        return -(-self.bits // self.width)

    @property
    def padding(self) -> int:
        return self.digits * self.width - self.bits

    def table(self, index: int) -> list[int]:
        return [pow(self.generator, d << self.width * index >> self.padding, self.p) for d in range(1 << self.width)]

    def cancelled_by_digit(self) -> list[int]:
        """The elements of order 2^width, each at the digit that cancels it."""
        return [pow(entry, -1, self.p) for entry in self.table(self.digits - 1)]

    def steps(self) -> Iterator[LogarithmStep]:
        def solve(depth: int, level: int, low: int, high: int) -> Iterator[LogarithmStep]:
            while high - low > 1:
                middle = low + _best_split(high - low, self.width)[1]
                yield LogarithmStep("raise", depth, count=self.width * (high - middle))
                yield from solve(depth + 1, level + high - middle, low, middle)
                yield LogarithmStep("cancel", depth, low, middle - low, level + low)
                low = middle
            yield LogarithmStep("read", depth, low)

        for digits in range(1, self.digits):  # fills the cache without deep recursion
            _best_split(digits, self.width)
        return solve(0, 0, 0, self.digits)


@cache
def _best_split(digits: int, width: int) -> tuple[int, int]:
    """The least cost of so many digits, in half squarings, and how many of them to find first."""
    costs = (
        (_best_split(low, width)[0] + _best_split(digits - low, width)[0] + 2 * width * (digits - low) + 4 * low, low)
        for low in range(1, digits)
    )
    return min(costs, default=(0, 0))
