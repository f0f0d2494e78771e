import random

import pytest

from pairsmith.chains.compile import ShapeError, chain_for_shape, chain_for_vector
from pairsmith.chains.evaluate import chain_exponent, count_links, peak_live_values, power_exponents
from pairsmith.chains.group import Setting
from pairsmith.chains.model import Costs
from pairsmith.chains.shape import P, X, monomial, sum_of

CHEAP = Costs(multiply=3, square=1, invert=0, frobenius=0.3)
DEAR = Costs(multiply=1, square=0.8, invert=4, frobenius=0.2)
SEED = -0xD201000000010000
EIGENVALUE = 2**607 - 1


def random_shape(generator, depth):
    terms = []
    for _ in range(generator.randint(1, 4)):
        term = monomial(generator.choice([1, -1, generator.randint(-99, 99)]), *generator.choices(range(3), k=2))
        for _ in range(generator.randint(0, depth)):
            term *= random_shape(generator, depth - 1)
        terms.append(term)
    return sum_of(terms)


@pytest.mark.parametrize(("costs", "period"), [(CHEAP, None), (CHEAP, 4), (DEAR, None), (DEAR, 3)])
def test_random_shapes_give_their_values(costs, period):
    generator = random.Random(2)
    modulus = {None: None, 4: EIGENVALUE**2 + 1, 3: EIGENVALUE**3 - 1}[period]
    for seed in [SEED, -SEED, 2, -1, 0] * 4:
        shape = random_shape(generator, 1) + 1000003
        chain = chain_for_shape(shape, Setting(costs, seed, period))
        value = int(shape.value(seed, EIGENVALUE))
        assert chain_exponent(chain, EIGENVALUE, modulus) == (value % modulus if modulus else value)


def test_powers_of_the_seed_are_shared():
    inner = (X**2 + 5 * X + 7).bracketed()
    chain = chain_for_shape((X**3 + X) * inner + X**2 * inner * P + X, Setting(CHEAP, SEED))
    assert count_links(chain).powers == 5


def test_a_divisor_goes_into_a_power_link():
    chain = chain_for_shape((X - 1) ** 2 / 3 * (X + P), Setting(CHEAP, SEED))
    assert (1 - SEED) // 3 in power_exponents(chain)
    assert chain_exponent(chain, EIGENVALUE) == (SEED - 1) ** 2 // 3 * (SEED + EIGENVALUE)


def test_dear_inversions_are_merged():
    chain = chain_for_shape(X**5 - X**4 * P + 2 * X**3 - 3 * X**2 * P + X - P, Setting(DEAR, 2224))
    assert count_links(chain).inversions == 1


@pytest.mark.parametrize("costs", [CHEAP, DEAR])
def test_long_vectors_share_their_squarings_and_store_little(costs):
    generator = random.Random(3)
    vector = [generator.getrandbits(300) - 2**299 for _ in range(6)]
    chain = chain_for_vector(vector, Setting(costs))
    assert chain_exponent(chain, EIGENVALUE) == sum(entry * EIGENVALUE**i for i, entry in enumerate(vector))
    assert count_links(chain).squarings < 320
    assert count_links(chain).multiplications < 6 * 300 / 5
    assert peak_live_values(chain) <= 40


def test_a_vector_finds_the_seed():
    vector = [SEED**2 - SEED - 1, SEED - 1, 2]
    chain = chain_for_vector(vector, Setting(CHEAP, SEED))
    assert chain_exponent(chain, EIGENVALUE) == sum(entry * EIGENVALUE**i for i, entry in enumerate(vector))
    assert count_links(chain).powers == 2


@pytest.mark.parametrize(
    ("shape", "setting"),
    [
        (X - X, Setting(CHEAP, SEED)),
        ((P + 1) / 2, Setting(CHEAP, SEED)),
        (X + P, Setting(CHEAP)),
        (1 - P, Setting(Costs(1, 1))),
        (3**100_000 * P + 1, Setting(CHEAP)),
        ((X**4000 + X) / 2, Setting(CHEAP, SEED)),
        ((X + P) ** 30000, Setting(CHEAP, 1)),
    ],
)
def test_shapes_with_no_chain_are_refused(shape, setting):
    with pytest.raises(ShapeError):
        chain_for_shape(shape, setting, written=True)
