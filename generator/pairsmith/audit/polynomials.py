"""Primitive parts, factors and irreducibility of PARI's polynomials. Tuples have the lowest coefficient first."""

from typing import Any

from pairsmith.sagemath import pari


def integers_of(polynomial: Any) -> tuple[int, ...]:
    return tuple(int(c) for c in pari.Vecrev(polynomial))


def primitive(polynomial: Any) -> tuple[int, ...]:
    """The rational multiple with coprime integer coefficients and a positive leading one."""
    return integers_of(polynomial / polynomial.content() * pari.pollead(polynomial).sign())


def irreducible_factors(polynomial: Any) -> list[tuple[int, ...]]:
    """The distinct primitive factors over Q, by rising degree."""
    if polynomial.poldegree() < 1:
        return []
    return sorted((primitive(factor) for factor in polynomial.factor()[0]), key=lambda f: (len(f), f))


def is_irreducible_modulo(polynomial: Any, p: int) -> bool:
    reduced = polynomial * pari.Mod(1, p)
    degree = int(polynomial.poldegree())
    if degree == 1:
        return True
    # Stickelberger's theorem gives the parity of the number of factors, which spares half of the full tests.
    if p > degree and pari.kronecker(reduced.poldisc().lift(), p) != (1 if degree % 2 else -1):
        return False
    return bool(reduced.polisirreducible())
