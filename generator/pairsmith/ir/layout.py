"""How the scalar backends hold a field element: 64-bit limbs in Montgomery form, allowed a little above p."""

from dataclasses import dataclass
from functools import cached_property
from math import isqrt

from pairsmith.integers import WORD_BITS, WORD_MASK, words_for

# A quotient estimate reads this many of p's leading bits. Every backend's leaves a value below p + p / 2^12.
_ESTIMATE_BITS = 24
_ESTIMATE_SLACK_BITS = 12


@dataclass(frozen=True)
class Estimate:
    """q = ((x >> position) * multiplier) >> (64 + shift) is at most x / p, and x - q p is at most `result_max`."""

    position: int
    multiplier: int
    shift: int
    input_max: int
    result_max: int


@dataclass(frozen=True)
class Layout:
    p: int
    stored_max: int  # no value that a routine reads or writes is larger

    @classmethod
    def choose(cls, p: int, operand_terms: int) -> "Layout":
        """The loosest bound that costs no extra correction in sums of up to `operand_terms` stored values.

        With room above p, a reduced product is small enough to store as it is.
        """
        radix = cls(p, p).radix
        barely_above = p + (p >> _ESTIMATE_SLACK_BITS)
        if barely_above >= radix:
            return cls(p, p - 1)
        terms = min(operand_terms, 1 << (radix // (barely_above + 1)).bit_length() - 1)
        candidates = [p + p // 2]
        for products in (2, 1):  # the fixed point of bound = p + products * bound^2 / radix
            discriminant = radix * radix - 4 * products * p * radix
            if discriminant > 0:
                root = (radix - isqrt(discriminant)) // (2 * products)
                candidates.append(root + (root >> 10) + 2)
        useful = candidates[-1] if len(candidates) > 1 else radix
        fitting = [bound for bound in candidates if useful <= bound < 2 * p and terms * bound < radix]
        return cls(p, max(fitting, default=barely_above))

    @cached_property
    def limbs(self) -> int:
        return words_for(self.p.bit_length())

    @cached_property
    def radix(self) -> int:
        return 1 << (WORD_BITS * self.limbs)

    @property
    def is_canonical(self) -> bool:
        """Whether p is so close to the radix that stored values must stay below it."""
        return self.stored_max < self.p

    @property
    def negated_inverse(self) -> int:
        """-1/p modulo one word."""
        return -pow(self.p, -1, 1 << WORD_BITS) & WORD_MASK

    def to_montgomery(self, value: int) -> int:
        return value * self.radix % self.p

    def from_montgomery(self, value: int) -> int:
        return value * pow(self.radix, -1, self.p) % self.p

    def reduced_max(self, source_max: int) -> int:
        """The bound of a reduction's result.

        Beyond Montgomery's own, it leaves room for folding in all low limbs but two by powers of 2^-64 mod p.
        """
        folded = max(0, self.limbs - 2) * self.p >> WORD_BITS
        return (source_max + (self.radix - 1) * self.p) // self.radix + (folded and folded + 1)

    def estimate(self, width: int) -> Estimate:
        """The quotient estimate for values of `width` limbs: from the top limb alone, where that holds enough of p."""
        bits = self.p.bit_length()
        position = max(0, bits - _ESTIMATE_BITS)
        if width == self.limbs:
            position = min(position, WORD_BITS * (width - 1))
        shift = bits - position - 1
        multiplier = (1 << (WORD_BITS + shift + position)) // self.p
        input_max = min(1 << (WORD_BITS * width), self.p << 38, 1 << (position + WORD_BITS)) - 1
        # The dropped low bits and the rounded multiplier each lower q by a sliver, and the last floor by under 1.
        rounding = (input_max >> position) * self.p >> (WORD_BITS + shift)
        return Estimate(position, multiplier, shift, input_max, self.p + (1 << position) - 1 + rounding)
