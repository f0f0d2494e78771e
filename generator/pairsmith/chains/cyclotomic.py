"""Chains that depend on the embedding degree alone: the way into the cyclotomic subgroup, and inversion inside it."""

from functools import cache

from pairsmith.chains.builder import INPUT, ChainBuilder
from pairsmith.chains.model import Chain
from pairsmith.integers import prime_factors


@cache
def cyclotomic_value(k: int, p: int) -> int:
    """Phi_k(p), for p > 1."""
    value: int = p**k - 1
    for divisor in range(1, k):
        if k % divisor == 0:
            value //= cyclotomic_value(divisor, p)
    return value


def conjugate_product(builder: ChainBuilder, source: int, count: int, stride: int) -> int:
    """Raises to 1 + q + ... + q^(count - 1) with q = p^stride, as Itoh and Tsujii do."""
    if count == 1:
        return source
    if count % 2:
        rest = conjugate_product(builder, source, count - 1, stride)
        return builder.multiply(builder.frobenius(rest, stride), source)
    half = conjugate_product(builder, source, count // 2, stride)
    return builder.multiply(builder.frobenius(half, stride * count // 2), half)


def easy_chain(k: int) -> Chain:
    """Raises to (p^k - 1)/Phi_k(p) modulo p^k - 1. Its one Invert link is its first, and acts on the input."""
    first, *others = sorted(set(prime_factors(k)))
    builder = ChainBuilder()
    inverse = builder.invert(INPUT)
    value = builder.multiply(builder.frobenius(INPUT, k // first), inverse)
    if others:
        value = conjugate_product(builder, value, first, k // (first * others[0]))
    if len(others) == 2:  # up to 104 only an even k has three primes, and what is left is Phi_6(q)
        stride = k // (2 * others[0] * others[1])
        assert (first, others[0]) == (2, 3)
        outer = builder.multiply(builder.frobenius(value, 2 * stride), value)
        value = builder.multiply(outer, builder.frobenius(value, stride + k // 2))
    return builder.finish(value)


def inverse_chain(k: int) -> Chain:
    """Raises to -1 modulo Phi_k(p) with no Invert link: the norm to the largest subfield is 1."""
    degree = prime_factors(k)[0]
    builder = ChainBuilder()
    return builder.finish(builder.frobenius(conjugate_product(builder, INPUT, degree - 1, k // degree), k // degree))
