"""A batch of Montgomery reductions."""

from collections.abc import Sequence
from dataclasses import dataclass

from pairsmith.backends.assembly import even_blocks
from pairsmith.backends.lanes.digits import Digits, Target
from pairsmith.backends.lanes.form import Columns, Form, carried
from pairsmith.backends.lanes.vectors import Vector
from pairsmith.integers import WORD_BITS


@dataclass(frozen=True)
class Quotient:
    """A reduction adds `offset` p, and estimates the quotient from the bits at `position` and up."""

    position: int
    multiplier: int
    shift: int
    offset: int
    result_max: int

    @classmethod
    def of(cls, target: type[Target] | Target, digits: Digits) -> "Quotient":
        p, (precision, operand_bits) = digits.layout.p, target.estimate_bits
        position, shift = p.bit_length() - precision, operand_bits + precision - 1
        # Each column that is shifted right loses under a unit; so do the dropped ones together, and the constant.
        units_lost = WORD_BITS // digits.bits + 6
        result_max = p + (units_lost << position) + (p >> (precision - 1))
        return cls(position, (1 << (shift + position)) // p, shift, 1 << (operand_bits - precision - 2), result_max)

    def largest_input(self, digits: Digits) -> int:
        """Of the double-width value divided by the radix, in either direction."""
        return (self.offset - digits.count - 3 - digits.halvings) * digits.layout.p >> digits.halvings


def _add_multiple(target: Target, columns: Columns, digit: Vector, constant: int, strip: range | None = None) -> None:
    words = target.digits.split(constant)
    for j in strip or range(len(words)):
        if words[j]:
            target.multiply_add(columns, j, digit, target.splat(words[j]), signed=False)


def _regroup(target: Target, digits: Sequence[Vector], shift: int, bits: int, count: int) -> list[Vector]:
    """`count` fields of `bits` bits, from the digits of a number shifted left. Fields keep junk above their bits."""
    fields = []
    for start in range(0, bits * count, bits):
        field = None
        for j, digit in enumerate(digits):
            distance = target.digits.bits * j + shift - start
            if -target.digits.bits < distance < bits:
                field = target.add(field, target.shift(digit, distance))
        fields.append(field or target.zero())
    return fields


def _subtract_quotient(target: Target, columns: Columns, excess: int, balance: int) -> None:
    """The columns hold a value of either sign, plus `excess`. Takes away p for each time that it fits.

    Where the result is to be halved, it takes one p less if that leaves an even number above `balance`.
    """
    digits, p = target.digits, target.digits.layout.p
    quotient = Quotient.of(target, digits)
    leading = target.splat(((quotient.offset * p - excess) >> quotient.position) - 1)
    for j, column in enumerate(columns):
        distance = digits.bits * j - quotient.position
        if column and -WORD_BITS - 1 < distance < WORD_BITS:
            leading = target.add(leading, target.shift_column(column, distance))
    times = target.shifted_product(leading, target.splat(quotient.multiplier), quotient.shift)
    if digits.halvings:
        times = target.subtract(
            times, target.mask(target.add_word(target.add(columns[0], times), balance), target.splat(1))
        )
    _add_multiple(target, columns, times, -p)


def _below_modulus(target: Target, exact: Sequence[Vector]) -> list[Vector]:
    """Takes p from a number below 2p, if it fits. Before a halving, both are twice as large."""
    words = target.digits.split(-target.digits.layout.p << target.digits.halvings)
    less = carried(target, [target.add_word(digit, word) for digit, word in zip(exact, words, strict=True)])
    fits = target.subtract(target.zero(), target.shift(less[-1], -target.digits.bits))
    changes = (target.subtract(target.mask(lower), digit) for lower, digit in zip(less, exact, strict=True))
    return [target.add(digit, target.mask(change, fits)) for digit, change in zip(exact, changes, strict=True)]


def _fold(target: Target, columns: Columns, size: int) -> Columns:
    """Clears `size` low digits, each by its own power of 1/2 mod p, so that no row waits for another."""
    digits = target.digits
    *low, lowest = carried(target, columns[: size + 1])
    # Starting from an empty column lets the rows begin before the carries have reached it.
    columns = [None, *columns[size + 1 :]]
    multipliers = [target.multiplier_digit(digit) for digit in low]
    for strip in even_blocks(digits.count, target.strip):
        for i, digit in enumerate(multipliers):
            _add_multiple(target, columns, digit, pow(2, -digits.bits * (size - i), digits.layout.p), strip)
    columns[0] = target.add(columns[0], lowest)
    return columns


def reduce(form: Form, to_limbs: bool) -> None:
    """Folds in all low digits but one, which an ordinary row of Montgomery's method clears."""
    target, digits, p = form.target, form.digits, form.digits.layout.p
    count, bits, bias = digits.count, digits.bits, target.bias
    shift = (0 if to_limbs else digits.factor_shift) - digits.halvings
    balance = digits.balance >> shift if target.signed and not to_limbs else 0
    added = [0] * count + digits.split(Quotient.of(target, digits).offset * p + balance)
    # Each column's bias is taken back, as a carry, from the next; the last one's falls off the top.
    loaded = form.load_wide()
    columns: Columns = [target.add_word(v, added[j] + bias - (bias >> bits if j else 0)) for j, v in enumerate(loaded)]
    for block in even_blocks(count - 1, target.folded_together):
        columns = _fold(target, columns, len(block))
    assert columns[0]
    negated_inverse = target.splat(-pow(p, -1, 1 << bits) & digits.mask)
    _add_multiple(target, columns, target.low_product(columns[0], negated_inverse), p)
    columns[:2] = [carried(target, columns[:2])[1]]
    excess = sum(word << (bits * j) for j, word in enumerate(added[count:])) + (bias << (bits * (count - 1)))
    _subtract_quotient(target, columns, excess, balance)
    if to_limbs:
        exact = [target.mask(digit) for digit in carried(target, columns)]
        exact = _below_modulus(target, exact) if digits.layout.is_canonical else exact
        form.store_transposed(_regroup(target, exact, shift, WORD_BITS, digits.layout.limbs), digits.layout.limbs)
    elif target.signed:
        exact = [target.mask(digit) for digit in carried(target, columns)]
        fields = _regroup(target, exact, shift, bits, count)
        form.store_factor([target.mask(field) for field in fields])
    else:
        # The next product carries anyway, so it is enough to pass each column's excess up by one.
        results = []
        for j, column in enumerate(columns):
            assert column
            below = columns[j - 1] if j else None
            excess_below = target.shift_column(below, digits.factor_shift - bits) if below else None
            results.append(target.add(excess_below, target.mask(target.shift(column, digits.factor_shift))))
        form.store_factor(results)
