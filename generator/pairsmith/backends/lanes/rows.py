"""Values one by one, each a row of digits across the lanes. Kernels transpose a batch of rows, in and out."""

from collections.abc import Iterable, Sequence

from pairsmith.backends.lanes.digits import Target, joined_halves
from pairsmith.backends.lanes.form import Form, carried, signed_digit, vectors_for
from pairsmith.backends.lanes.vectors import Vector
from pairsmith.integers import WORD_BITS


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


def _half_words(target: Target, ends: Sequence[int]) -> Vector:
    """In each half of a lane, the 32 bits of the stored value below this position; bits outside its limbs are zero."""
    available, loaded = 2 * target.digits.layout.limbs, 2 * target.lanes
    first = min(max(0, (max(ends) - 1) // 32 + 1 - loaded), available - loaded)
    words = target.load_limbs("rax", 4 * first, target.lanes)
    total = None
    for mnemonic, distance in (("vpsrlvd", 1), ("vpsllvd", 0)):
        indices = [end // 32 - distance - first for end in ends]
        shifts = [end % 32 if distance else 32 - end % 32 for end in ends]
        shifts = [shift if 0 <= index < loaded else 32 for index, shift in zip(indices, shifts, strict=True)]
        moved = target.permute(words, [index % loaded for index in indices])
        total = target.add(
            total, target.binary(mnemonic, moved, target.constant(joined_halves(shifts)), commutes=False)
        )
    assert total
    return total


class Rows(Form):
    """Signed digits have 32 bits, so a single-width row holds two in each lane: digits i and i + lanes of a vector."""

    across_items = False
    halves_from = 16

    def row_vectors(self, wide: bool) -> int:
        count = self.digits.count
        return vectors_for(self.target, 2 * count if wide else -(-count // 2) if self.target.signed else count)

    def _paired_positions(self, block: int) -> list[int]:
        """Of the signed digits in one vector."""
        lanes = self.target.lanes
        return [lanes * (2 * block + half) + lane for lane in range(lanes) for half in range(2)]

    def constant(self, value: int, wide: bool) -> list[int]:
        digits, blocks = self.digits, self.row_vectors(wide)
        if wide or not self.target.signed:
            shift = digits.wide_shift if wide else digits.factor_shift
            return digits.split(value << shift, blocks * self.target.lanes)
        signed = dict(enumerate(digits.signed_factor(value)))
        return joined_halves([signed.get(i, 0) for block in range(blocks) for i in self._paired_positions(block)])

    def unpack(self, wide: bool, item_bytes: int) -> None:
        target, bits, lanes = self.target, self.digits.bits, self.target.lanes
        shift = self.digits.wide_shift if wide else self.digits.factor_shift
        for block in range(self.row_vectors(wide)):
            if wide or not target.signed:
                vector = _fields(target, [bits * (lanes * block + lane) - shift for lane in range(lanes)], bits)
            else:
                ends = [bits * (position + 1) - shift for position in self._paired_positions(block)]
                vector = signed_digit(target, _half_words(target, ends))
            target.store(f"[rsi + {self.size * block}]", vector)

    def pack(self, item_bytes: int) -> None:
        self.copy_limbs(0, 0)

    def carry(self, wide: bool) -> None:
        (self._carry_columns if wide else self._carry_digits)()

    def _carry_columns(self) -> None:
        target, digits, lanes = self.target, self.digits, self.target.lanes
        for block in reversed(range(self.row_vectors(wide=True))):
            positions, offset = range(lanes * block, lanes * (block + 1)), self.size * block
            below = target.add_word(target.load_limbs("rsi", offset - 8, lanes), target.bias)
            excess = target.add_word(target.shift_column(below, -digits.bits), -(target.bias >> digits.bits))
            excess = excess if block else target.mask(excess, target.constant([-1 if i else 0 for i in positions]))
            masks = target.constant([digits.mask if i < 2 * digits.count - 1 else -1 for i in positions])
            target.store(
                f"[rsi + {offset}]", target.add(excess, target.mask(target.memory(f"[rsi + {offset}]"), masks))
            )

    def _carry_digits(self) -> None:
        target, bits, order = self.target, self.digits.bits, self._paired_positions(0)
        target.element = "d"
        below = target.zero()
        for block in range(self.row_vectors(wide=False)):
            vector = target.memory(f"[rsi + {self.size * block}]")
            passes_on = joined_halves([-(i < self.digits.count - 1) for i in self._paired_positions(block)])
            rounded = target.add(vector, target.splat_halves(1 << (bits - 1)))
            excess = target.mask(target.shift_halves(rounded, bits), target.constant(passes_on))
            # The last digit's excess comes round to the first place, and waits there for the next vector.
            moved = target.permute(excess, [order.index((i - 1) % len(order)) for i in order])
            incoming = target.binary("vpblendd", moved, below, False, ", 1")
            kept = target.subtract(vector, target.shift(excess, bits))
            target.store(f"[rsi + {self.size * block}]", target.add(kept, incoming))
            below = moved

    def _load(self, start: int, words: int) -> list[Vector]:
        target, blocks = self.target, vectors_for(self.target, words)
        vectors = []
        for block in range(blocks):
            rows = [("rsi", start + self.size * (blocks * i + block)) for i in range(target.lanes)]
            vectors += target.load_transposed(rows)
        return vectors[:words]

    def load_factor(self, index: int) -> list[Vector]:
        target, lanes, blocks = self.target, self.target.lanes, self.row_vectors(wide=False)
        start = index * self.size * lanes * blocks
        if not target.signed:
            return carried(target, self._load(start, self.digits.count))
        pairs = self._load(start, lanes * blocks)
        halves = ((pair, shift) for i in range(blocks) for shift in (0, 32) for pair in pairs[lanes * i :][:lanes])
        return [target.shift(pair, -shift) for pair, shift in halves][: self.digits.count]

    def load_wide(self) -> list[Vector]:
        return self._load(0, 2 * self.digits.count)

    def store_factor(self, digits: Sequence[Vector]) -> None:
        target, lanes = self.target, self.target.lanes
        if target.signed:
            lows = (i for i in range(len(digits)) if i % (2 * lanes) < lanes)
            pairs = [target.join_halves(digits[i], digits[i + lanes] if digits[i + lanes :] else None) for i in lows]
            half = target.splat_halves(1 << (self.digits.bits - 1))
            digits = [target.binary("vpsubd", pair, half, commutes=False) for pair in pairs]
        self.store_transposed(digits, len(digits))

    def store_wide(self, columns: Iterable[Vector | None]) -> None:
        self.store_transposed(columns, 2 * self.digits.count)
