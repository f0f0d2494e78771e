import random

import pytest

from pairsmith.chains.evaluate import chain_cost, chain_exponent, count_links, peak_live_values
from pairsmith.chains.model import Costs
from pairsmith.chains.search import search_chain

UNSIGNED = Costs(multiply=1, square=1)
SIGNED = Costs(multiply=3, square=1, invert=0)
BLS12_381_SEED = -0xD201000000010000
BLS12_381_P = (BLS12_381_SEED - 1) ** 2 * (BLS12_381_SEED**4 - BLS12_381_SEED**2 + 1) // 3 + BLS12_381_SEED


@pytest.mark.parametrize("costs", [UNSIGNED, SIGNED])
def test_chains_compute_their_exponents(costs):
    generator = random.Random(1)
    for exponent in [*range(1, 70), *(generator.getrandbits(bits) | 1 for bits in (40, 200, 2048))]:
        chain = search_chain(exponent, costs)
        assert chain_exponent(chain) == exponent
        assert chain_cost(chain, costs) < float("inf")
        assert peak_live_values(chain) <= (24 if costs.invert is None else 42)


def test_zero_and_unreachable_negative_exponents_are_refused():
    assert chain_exponent(search_chain(-5, SIGNED)) == -5
    for exponent, costs in [(0, SIGNED), (-5, UNSIGNED)]:
        with pytest.raises(ValueError, match="exponent"):
            search_chain(exponent, costs)


def test_a_sparse_seed_costs_its_weight():
    counts = count_links(search_chain(2**51 + 2**28 - 2**11 + 1, SIGNED))
    assert (counts.multiplications, counts.squarings) == (3, 51)


def test_a_dense_seed_beats_its_unsigned_chain():
    # gnark-crypto raises to this seed with 17 multiplications and 62 squarings.
    assert chain_cost(search_chain(4965661367192848881, SIGNED), SIGNED) < 17 * 3 + 62


@pytest.mark.parametrize(
    ("exponent", "published"),
    [(2**255 - 21, 265), (2**256 - 2**32 - 980, 269), ((BLS12_381_P - 3) // 4, 457)],
)
def test_field_exponents_come_near_the_best_published_lengths(exponent, published):
    assert chain_cost(search_chain(exponent, UNSIGNED), UNSIGNED) <= published * 1.02
