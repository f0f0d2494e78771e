"""The shared kernels: a batch of products, and a batch of reductions. Each reads rows at rsi and writes rows at rdi."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from pairsmith.backends.assembly import even_blocks
from pairsmith.backends.lanes.digits import Digits, Target
from pairsmith.backends.lanes.vectors import Vector
from pairsmith.integers import WORD_BITS

Columns = list[Vector | None]


class BatchKernel(Enum):
    MULTIPLY = "A batch of products, at double width."
    MULTIPLY_AND_CARRY = "A batch of products, at double width, with columns small enough for long sums."
    REDUCE_TO_DIGITS = "A batch of Montgomery reductions, whose results are factors again."
    REDUCE_TO_LIMBS = "A batch of Montgomery reductions, whose results are fit to store."


def vectors_for(target: type[Target] | Target, words: int) -> int:
    return -(-words // target.lanes)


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
        return (self.offset - digits.count - 3) * digits.layout.p


def _load(target: Target, start: int, words: int) -> list[Vector]:
    size, blocks = target.registers.size, vectors_for(target, words)
    vectors = []
    for block in range(blocks):
        vectors += target.load_transposed([("rsi", start + size * (blocks * i + block)) for i in range(target.lanes)])
    return vectors[:words]


def row_vectors(target: Target, wide: bool) -> int:
    count = target.digits.count
    return vectors_for(target, 2 * count if wide else -(-count // 2) if target.signed else count)


def _load_factor(target: Target, start: int) -> list[Vector]:
    if not target.signed:
        return _carried(target, _load(target, start, target.digits.count))
    lanes, pairs = target.lanes, _load(target, start, target.lanes * row_vectors(target, wide=False))
    blocks = (pairs[i : i + lanes] for i in range(0, len(pairs), lanes))
    return [target.shift(pair, -shift) for block in blocks for shift in (0, 32) for pair in block]


def _signed_factor(target: Target, fields: Sequence[Vector]) -> list[Vector]:
    """Pairs digits that are each half a digit too large, and takes that away."""
    lanes, half = target.lanes, 1 << (target.digits.bits - 1)
    lows = (i for i in range(len(fields)) if i % (2 * lanes) < lanes)
    pairs = [target.join_halves(fields[i], fields[i + lanes] if i + lanes < len(fields) else None) for i in lows]
    return [target.binary("vpsubd", pair, target.splat(half << 32 | half), commutes=False) for pair in pairs]


def _store_block(target: Target, vectors: Sequence[Vector | None], block: int) -> None:
    size, blocks = target.registers.size, vectors_for(target, len(vectors))
    rows = [f"[rdi + {size * (blocks * i + block)}]" for i in range(target.lanes)]
    target.store_transposed(rows, [v or target.zero() for v in vectors[block * target.lanes :][: target.lanes]])


def _carried(target: Target, columns: Sequence[Vector | None]) -> list[Vector]:
    """The same number, where only the lowest digit of each column counts."""
    result: list[Vector] = []
    for column in columns:
        assert column
        result.append(target.add(target.shift_column(result[-1], -target.digits.bits) if result else None, column))
    return result


def _multiply(target: Target, carries: bool) -> None:
    count, bits = target.digits.count, target.digits.bits
    a, b = (
        _load_factor(target, i * target.registers.size * target.lanes * row_vectors(target, False)) for i in range(2)
    )
    columns: Columns = [None] * (2 * count)
    results: Columns = [None] * (2 * count)
    strips, finished = even_blocks(count, target.strip), 0
    for strip in strips:
        for i in range(count):
            for j in strip:
                target.multiply_add(columns, i + j, a[j], b[i], signed=True)
            complete = 2 * count if i == count - 1 else strip.start + i + 1
            while strip is strips[-1] and finished < complete:
                column, previous = columns[finished], columns[finished - 1] if finished else None
                if carries and column:
                    column = target.mask(column) if finished < 2 * count - 1 else column
                    column = target.add(target.shift(previous, -bits) if previous else None, column)
                results[finished] = column
                finished += 1
                if finished % target.lanes == 0 or finished == 2 * count:
                    _store_block(target, results, (finished - 1) // target.lanes)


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


def _subtract_quotient(target: Target, columns: Columns, excess: int) -> None:
    """The columns hold a value of either sign, plus `excess`. Takes away p for each time that it fits."""
    digits, p = target.digits, target.digits.layout.p
    quotient = Quotient.of(target, digits)
    leading = target.splat(((quotient.offset * p - excess) >> quotient.position) - 1)
    for j, column in enumerate(columns):
        distance = digits.bits * j - quotient.position
        if column and -WORD_BITS - 1 < distance < WORD_BITS:
            leading = target.add(leading, target.shift_column(column, distance))
    _add_multiple(
        target, columns, target.shifted_product(leading, target.splat(quotient.multiplier), quotient.shift), -p
    )


def _below_modulus(target: Target, exact: Sequence[Vector]) -> list[Vector]:
    """Takes p from a number below 2p, if it fits."""
    words = target.digits.split(-target.digits.layout.p)
    less = _carried(target, [target.add_word(digit, word) for digit, word in zip(exact, words, strict=True)])
    fits = target.subtract(target.zero(), target.shift(less[-1], -target.digits.bits))
    changes = (target.subtract(target.mask(lower), digit) for lower, digit in zip(less, exact, strict=True))
    return [target.add(digit, target.mask(change, fits)) for digit, change in zip(exact, changes, strict=True)]


def _reduce(target: Target, to_limbs: bool) -> None:
    """Folds in blocks of low digits, each digit by its own power of 1/2 mod p, so that no row waits for another.

    An ordinary row of Montgomery's method clears the last low digit.
    """
    digits, p = target.digits, target.digits.layout.p
    count, bits, bias = digits.count, digits.bits, target.bias
    half = 1 << (bits - 1) if target.signed and not to_limbs else 0
    balance = sum(half << (bits * j) for j in range(count)) >> digits.factor_shift
    added = [0] * count + digits.split(Quotient.of(target, digits).offset * p + balance)
    # Each column's bias is taken back, as a carry, from the next; the last one's falls off the top.
    loaded = _load(target, 0, 2 * count)
    columns: Columns = [target.add_word(v, added[j] + bias - (bias >> bits if j else 0)) for j, v in enumerate(loaded)]
    for block in even_blocks(count - 1, target.folded_together):
        *low, lowest = _carried(target, columns[: len(block) + 1])
        # Starting from an empty column lets the rows begin before the carries have reached it.
        columns = [None, *columns[len(block) + 1 :]]
        multipliers = [target.multiplier_digit(digit) for digit in low]
        for strip in even_blocks(count, target.strip):
            for i, digit in enumerate(multipliers):
                _add_multiple(target, columns, digit, pow(2, -bits * (len(block) - i), p), strip)
        columns[0] = target.add(columns[0], lowest)
    assert columns[0]
    negated_inverse = target.splat(-pow(p, -1, 1 << bits) & digits.mask)
    _add_multiple(target, columns, target.low_product(columns[0], negated_inverse), p)
    columns[:2] = [_carried(target, columns[:2])[1]]
    excess = sum(word << (bits * j) for j, word in enumerate(added[count:])) + (bias << (bits * (count - 1)))
    _subtract_quotient(target, columns, excess)
    if to_limbs:
        exact = [target.mask(digit) for digit in _carried(target, columns)]
        exact = _below_modulus(target, exact) if digits.layout.is_canonical else exact
        results = _regroup(target, exact, 0, WORD_BITS, digits.layout.limbs)
    elif target.signed:
        exact = [target.mask(digit) for digit in _carried(target, columns)]
        fields = _regroup(target, exact, digits.factor_shift, bits, count)
        results = _signed_factor(target, [target.mask(field) for field in fields])
    else:
        # The next product carries anyway, so it is enough to pass each column's excess up by one.
        results = []
        for j, column in enumerate(columns):
            assert column
            below = columns[j - 1] if j else None
            excess_below = target.shift_column(below, digits.factor_shift - bits) if below else None
            results.append(target.add(excess_below, target.mask(target.shift(column, digits.factor_shift))))
    for i in range(vectors_for(target, len(results))):
        _store_block(target, results, i)


def record_kernel(target: Target, kernel: BatchKernel) -> None:
    if kernel in (BatchKernel.MULTIPLY, BatchKernel.MULTIPLY_AND_CARRY):
        _multiply(target, carries=kernel is BatchKernel.MULTIPLY_AND_CARRY)
    else:
        _reduce(target, to_limbs=kernel is BatchKernel.REDUCE_TO_LIMBS)
