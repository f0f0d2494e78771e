"""Operations on values that lie as rows of digits: reading them from limbs, and linear combinations."""

from collections.abc import Sequence

from pairsmith.backends.lanes.digits import Target
from pairsmith.backends.lanes.kernels import row_vectors
from pairsmith.backends.lanes.vectors import Vector
from pairsmith.integers import WORD_BITS
from pairsmith.ir.kernels import Add, horner


def constant_row(target: Target, value: int, wide: bool) -> list[int]:
    digits, words = target.digits, row_vectors(target, wide) * target.lanes
    if wide:
        return digits.split(value << digits.total_bits, words)
    if not target.signed:
        return digits.split(value << digits.factor_shift, words)
    half, lanes = 1 << (digits.bits - 1), target.lanes
    balance = sum(half << (digits.bits * j) for j in range(2 * words))
    signed = [(digit - half) % (1 << 32) for digit in digits.split((value << digits.factor_shift) + balance, 2 * words)]
    return [signed[i] | signed[i + lanes] << 32 for i in range(2 * words) if i % (2 * lanes) < lanes]


def _fields(target: Target, starts: Sequence[int], bits: int) -> Vector:
    """In each lane, the `bits` bits of the stored value from this position; bits outside its limbs are zero."""
    limbs, granule = target.digits.layout.limbs, target.granule_bits
    masks = [((1 << WORD_BITS * limbs) - 1 << bits >> max(0, start + bits)) % (1 << bits) for start in starts]
    masks = [mask if start > -bits else 0 for start, mask in zip(starts, masks, strict=True)]
    if not any(masks):
        return target.zero()
    count = min(target.lanes, limbs)
    first = min(max(0, starts[0] // WORD_BITS), limbs - count)
    granules = [(start - WORD_BITS * first) // granule for start in starts]
    per_lane = WORD_BITS // granule
    indices = [(lowest + i) % (per_lane * target.lanes) for lowest in granules for i in range(per_lane)]
    moved = target.permute(target.load_limbs("rax", 8 * first, count), indices)
    shifted = target.binary("vpsrlvq", moved, target.constant([start % granule for start in starts]), commutes=False)
    return target.mask(shifted, target.constant(masks))


def _unpack_vector(target: Target, wide: bool, block: int) -> Vector:
    digits = target.digits
    shift = digits.total_bits if wide else digits.factor_shift

    def starts(block: int) -> list[int]:
        return [digits.bits * (target.lanes * block + lane) - shift for lane in range(target.lanes)]

    if wide or not target.signed:
        return _fields(target, starts(block), digits.bits)
    # Booth's recoding: a digit's top bit counts against it, and once more for the next.
    low, high = (_fields(target, [start - 1 for start in starts(2 * block + i)], digits.bits + 1) for i in range(2))
    spare = 31 - digits.bits
    signed = target.record(f"vpsrad {{r}}, {{0}}, {spare}", target.shift(target.join_halves(low, high), spare))
    return target.record("vpsrad {r}, {0}, 1", target.binary("vpaddd", signed, target.splat(1 << 32 | 1)))


def unpack(target: Target, wide: bool) -> None:
    """Makes the row at rsi from the stored value at rax."""
    for block in range(row_vectors(target, wide)):
        target.store(f"[rsi + {target.registers.size * block}]", _unpack_vector(target, wide, block))


def pack(target: Target) -> None:
    """Copies a reduction's limbs from rsi to the stored value at rax."""
    limbs = target.digits.layout.limbs
    for start in range(0, limbs, target.lanes):
        target.store_limbs("rax", 8 * start, target.memory(f"[rsi + {8 * start}]"), min(target.lanes, limbs - start))


def _scale(target: Target, a: Vector, factor: int) -> Vector:
    result, position = None, 0
    terms = []
    while factor:
        digit = 0 if factor % 2 == 0 else 1 if factor == 3 else 2 - factor % 4
        terms += [(digit, target.add(a, a) if position == 1 else target.shift(a, position))] if digit else []
        factor, position = (factor - digit) // 2, position + 1
    for digit, term in reversed(terms):
        result = target.subtract(result, term) if result and digit < 0 else target.add(result, term)
    assert result
    return result


def combination(target: Target, coefficients: Sequence[int], sources: Sequence[Vector]) -> Vector:
    total = None
    for action in horner(coefficients):
        if not isinstance(action, Add):
            assert total
            total = _scale(target, total, action.factor)
        elif action.negated:
            total = target.subtract(total or target.zero(), sources[action.operand])
        else:
            total = target.add(total, sources[action.operand])
    assert total
    return total
