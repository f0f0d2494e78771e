import random

import pytest

from pairsmith.ir.layout import Layout
from support.awkward import PRIME_SHAPES, prime


def odd_moduli(rng):
    """The bounds do not depend on primality, so every length can be tried at its ends and in between."""
    for bits in [*range(3, 260), *range(380, 390), *range(2040, 2049)]:
        near_the_top = (1 << bits) - (1 << max(0, bits - rng.choice([12, 13]))) | 1
        yield from ((1 << bits - 1) + 1, (1 << bits) - 1, near_the_top, rng.randrange(1 << bits - 1, 1 << bits) | 1)


def test_a_stored_value_fits_its_limbs_and_is_below_2p():
    for p in odd_moduli(random.Random(1)):
        for terms in (2, 16, 64):
            layout = Layout.choose(p, terms)
            assert p - 1 <= layout.stored_max < min(2 * p, 1 << 64 * layout.limbs)
            assert p >> 64 * (layout.limbs - 1)


def test_a_quotient_estimate_never_overshoots_and_leaves_a_stored_value():
    rng = random.Random(2)
    for p in odd_moduli(rng):
        layout = Layout.choose(p, 16)
        for width in (layout.limbs, layout.limbs + 1):
            e = layout.estimate(width)
            assert e.multiplier < 2**64 and e.input_max >> e.position < 2**64 and 0 <= e.shift < 64
            assert e.result_max <= (2 * p - 1 if layout.is_canonical else layout.stored_max)
            largest = e.input_max // p
            for quotient in (1, 2, largest, rng.randint(0, largest)):
                # The least input that the estimate gives this quotient for, and the greatest that it does not.
                first = -(-(quotient << 64 + e.shift) // e.multiplier) << e.position
                for x in (first, first - 1, quotient * p, quotient * p - 1, e.input_max):
                    if 0 <= x <= e.input_max:
                        assert 0 <= x - ((x >> e.position) * e.multiplier >> 64 + e.shift) * p <= e.result_max


@pytest.mark.parametrize("shape", PRIME_SHAPES)
def test_montgomery_form(shape):
    p = prime(3, shape)
    layout = Layout.choose(p, 4)
    assert layout.to_montgomery(5) == 5 * 2**192 % p
    assert layout.from_montgomery(5 * 2**192 % p + p) == 5
    assert layout.negated_inverse * p % 2**64 == 2**64 - 1
