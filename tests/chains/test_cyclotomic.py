import pytest

from pairsmith.chains.cyclotomic import cyclotomic_value, easy_chain, inverse_chain
from pairsmith.chains.evaluate import chain_exponent, count_links
from pairsmith.chains.model import Invert
from pairsmith.sagemath import sage

P = 2**61 - 1


@pytest.mark.parametrize("k", range(2, 65))
def test_easy_part_and_inverse(k):
    order = int(sage.cyclotomic_polynomial(k)(P))
    assert cyclotomic_value(k, P) == order
    easy, inverse = easy_chain(k), inverse_chain(k)
    assert chain_exponent(easy, P, P**k - 1) == (P**k - 1) // order
    assert easy.links[0] == Invert(0)
    assert count_links(easy).inversions == 1
    assert chain_exponent(inverse, P, order) == order - 1
    assert count_links(inverse).inversions == 0
