"""Norms of sampled elements a(y) - b(y) x on both sides, as logarithms."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import log

import numpy as np
from numpy.typing import NDArray

from pairsmith.audit.polynomials import integers_of
from pairsmith.audit.tnfs.base_field import BaseField
from pairsmith.audit.tnfs.dickman import Floats
from pairsmith.audit.tnfs.links import Link
from pairsmith.audit.tnfs.pairs import Pair
from pairsmith.curve.family import to_pari

_Complexes = NDArray[np.complex128]
_BLOCK = 1000  # samples at a time, to stay in the cache


@dataclass(frozen=True)
class Side:
    """Log norms for coefficients in [-1, 1]. A bound A adds degree * log(A + 1/2) to each."""

    log_norms: Floats
    degree: int


def draw(base_degree: int, count: int, seed: int) -> Floats:
    """The coefficients of `count` pairs a, b."""
    return np.random.default_rng([seed, base_degree, count]).uniform(-1, 1, (count, 2, base_degree))


def sides(pair: Pair, field: BaseField, link: Link, samples: Floats) -> tuple[Side, Side]:
    """A norm is the product of the homogenised f(a, b) over the complex roots of h."""
    roots = np.roots(field.h[::-1]).astype(np.complex128)
    roots = roots[roots.imag > -1e-9]
    multiplicity = np.where(roots.imag > 1e-9, 2.0, 1.0)  # conjugate roots give the same size
    powers = np.vander(roots, field.degree, increasing=True).T
    # In doubles, shifting U can cancel a long Q to nothing, so the shift's constant goes into P and Q as integers.
    constant = link.shift[0] if link.scale == (1,) else 0
    polynomials = [integers_of(to_pari(f).subst("x", to_pari((-constant, 1)))) for f in (pair.first, pair.second)]
    scale, shift = np.polyval(link.scale[::-1], roots), np.polyval(link.shift[::-1], roots) - constant
    moving = link.moving + (0,) * (len(link.fixed) - len(link.moving))
    blocks: tuple[list[Floats], list[Floats]] = [], []
    for start in range(0, len(samples), _BLOCK):
        a, b = (np.einsum("si,ir->sr", samples[start : start + _BLOCK, i], powers) for i in (0, 1))
        slope = _homogeneous(moving, a, b)
        top, bottom = -_homogeneous(link.fixed, a, b) - shift * slope, scale * slope
        for block, polynomial in zip(blocks, polynomials, strict=True):
            block.append((_log_size(polynomial, top, bottom) * multiplicity).sum(axis=1))
    degree = field.degree * link.degree
    return (
        Side(np.concatenate(blocks[0]), degree * (len(pair.first) - 1)),
        Side(np.concatenate(blocks[1]), degree * (len(pair.second) - 1)),
    )


def _log_size(polynomial: Sequence[int], top: _Complexes, bottom: _Complexes) -> Floats:
    """Both the coefficients and the point are scaled to 1 first, since either may overflow a double."""
    height = max(map(abs, polynomial))
    radius = np.maximum(np.abs(top), np.abs(bottom))
    value = np.abs(_homogeneous([c / height for c in polynomial], top / radius, bottom / radius))
    return np.asarray(np.log(np.maximum(value, 1e-300)) + (len(polynomial) - 1) * np.log(radius) + log(height))


def _homogeneous(coefficients: Sequence[float], top: _Complexes, bottom: _Complexes) -> _Complexes:
    value, power = np.full_like(top, coefficients[-1]), np.ones_like(top)
    for coefficient in coefficients[-2::-1]:
        value *= top
        power *= bottom
        if coefficient:
            value += coefficient * power
    return value
