"""Lattices that split a scalar along an endomorphism, with exact bounds on the parts."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import permutations
from math import ceil, floor

from pairsmith.curve.toolbox_model import Splitting
from pairsmith.integers import WORD_BITS, words_for
from pairsmith.sagemath import sage

Vector = tuple[int, ...]

_GUARD_BITS = 16  # of the rounding constants, beyond the bits of r


def derive_splitting(r: int, eigenvalue: int, dimension: int) -> Splitting:
    """Babai's rounding in a reduced basis of the vectors v with sum v[i] eigenvalue^i = 0 (mod r)."""
    basis = _tighten(_reduced_basis(r, eigenvalue, dimension))
    adjugate = sage.pari.matrix(dimension, dimension, [entry for row in basis for entry in row]) ** -1 * r
    inverse = [[Fraction(int(adjugate[i, j]), r) for j in range(dimension)] for i in range(dimension)]
    shift = words_for(r.bit_length() + _GUARD_BITS) * WORD_BITS

    # A multiple of a basis vector is off by at most 1/2 from rounding it, and by r/2^(shift+1) from its constant.
    error = Fraction(1, 2) + Fraction(r, 2 << shift)
    largest_part = floor(error * max(_widths(basis)))
    # A nonzero vector has a coordinate of at least 1 in the basis: its product with a column of the inverse.
    widest_column = max(sum(abs(row[j]) for row in inverse) for j in range(dimension))
    return Splitting(
        eigenvalue=eigenvalue,
        basis=tuple(basis),
        rounding=tuple(round(entry * (1 << shift)) for entry in inverse[0]),
        shift=shift,
        bits=largest_part.bit_length() + 1,
        shortest=ceil(1 / widest_column),
    )


def _reduced_basis(r: int, eigenvalue: int, dimension: int) -> list[Vector]:
    rows = [[0] * dimension for _ in range(dimension)]
    rows[0][0] = r
    for i in range(1, dimension):
        rows[i][0], rows[i][i] = -pow(eigenvalue, i, r), 1
    # NTL's integer variant is exact, so every machine finds the same basis.
    reduced = sage.matrix(sage.ZZ, rows).LLL(delta=0.99, algorithm="NTL:LLL")
    return [tuple(map(int, row)) for row in reduced.rows()]


def _widths(basis: Sequence[Vector]) -> list[int]:
    """The extent, along each axis, of the cell that the basis spans."""
    return [sum(map(abs, column)) for column in zip(*basis, strict=True)]


def _tighten(basis: list[Vector]) -> list[Vector]:
    """LLL shortens vectors, but the parts' size is the cell's widest extent: adds rows to rows while that shrinks."""
    widths = _widths(basis)
    for _ in range(len(basis)):
        before = max(widths)
        for i, j in permutations(range(len(basis)), 2):
            for sign in (1, -1):
                row = tuple(a + sign * b for a, b in zip(basis[i], basis[j], strict=True))
                changed = [width + abs(new) - abs(old) for width, new, old in zip(widths, row, basis[i], strict=True)]
                if (max(changed), sum(changed)) < (max(widths), sum(widths)):
                    basis[i], widths = row, changed
        if max(widths) == before:
            break
    return basis
