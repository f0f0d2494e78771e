"""The two cost models, with the parameters of the short list's Table 4. All logarithms are natural until the end."""

from collections.abc import Callable
from dataclasses import dataclass
from math import exp, gcd, log

import numpy as np

from pairsmith.audit.numbers import words
from pairsmith.audit.tnfs.base_field import BaseField
from pairsmith.audit.tnfs.dickman import log_rho
from pairsmith.audit.tnfs.links import Link
from pairsmith.audit.tnfs.norms import Side

_LOG_2 = log(2)
_SMALLEST_RADIUS = log(1.5)  # A = 1
_SMOOTHNESS_RANGE = (3.0, 600.0)


@dataclass(frozen=True)
class Cost:
    bits: float
    smoothness_bits: float  # log2 B
    sieve_bound_bits: float  # log2 A


def automorphisms(field: BaseField, link: Link) -> int:
    return link.automorphisms * (field.automorphisms if link.is_rational else 1)


def guillevic_singh(sides: tuple[Side, Side], field: BaseField, link: Link, r: int) -> Cost:
    """For each B, A makes sieving cost as much as linear algebra; B is where the relations then just suffice."""
    dimension = 2 * field.degree

    def linear_algebra(log_b: float) -> float:
        return log(words(r) * 200) + 2 * (_log_factor_base(log_b) - log(20))

    def sieving_per_element(log_b: float) -> float:
        return log(log(log_b) / (2 * automorphisms(field, link)))

    def radius(log_b: float) -> float:
        return max((linear_algebra(log_b) - sieving_per_element(log_b)) / dimension - _LOG_2, _SMALLEST_RADIUS)

    def surplus(log_b: float) -> float:
        log_radius = radius(log_b)
        f, g = (log_rho((side.log_norms + side.degree * log_radius) / log_b) for side in sides)
        chances = f + g
        best = float(chances.max())
        log_chance = best + log(float(np.exp(chances - best).mean()))
        elements = dimension * (log_radius + _LOG_2) - log(2 * field.units * field.zeta)
        return elements + log_chance - _log_factor_base(log_b)

    log_b = _zero_of_rising(surplus, *_SMOOTHNESS_RANGE)
    sieving = dimension * (radius(log_b) + _LOG_2) + sieving_per_element(log_b)
    total = float(np.logaddexp(sieving, linear_algebra(log_b)))
    return Cost(total / _LOG_2, log_b / _LOG_2, (radius(log_b) + log(1 - exp(-radius(log_b)) / 2)) / _LOG_2)


def barbulescu_duquesne(sides: tuple[Side, Side], field: BaseField, link: Link) -> float:
    """The least cost in bits over B, each with the smallest A that gives enough relations."""
    log_b = np.arange(*_SMOOTHNESS_RANGE, 0.05)
    relations = _LOG_2 + log_b - np.log(log_b)
    log_radius = np.full_like(log_b, _SMALLEST_RADIUS)
    means = [(float(side.log_norms.mean()), side.degree) for side in sides]
    for _ in range(100):  # rises to the smallest solution, or to the cap where there is none
        f, g = (log_rho((mean + degree * log_radius) / log_b) for mean, degree in means)
        needed = (relations - f - g + log(2 * field.units)) / (2 * field.degree) - _LOG_2
        log_radius = np.clip(needed, _SMALLEST_RADIUS, 1e4)
    orbits = relations - log(field.degree * link.degree // gcd(field.degree, link.degree))
    costs = np.logaddexp(orbits - f - g, log(128 / 4) + 2 * (orbits - np.log(log_b / _LOG_2)))
    return float(costs.min()) / _LOG_2


def _log_factor_base(log_b: float) -> float:
    """log(2 li(B)), by the first terms of the asymptotic series."""
    return _LOG_2 + log_b - log(log_b) + log(1 + 1 / log_b + 2 / log_b**2)


def _zero_of_rising(function: Callable[[float], float], low: float, high: float) -> float:
    """The Illinois method on log x, where the function is nearer to a straight line; an end if there is no zero."""
    at_low, at_high = function(low), function(high)
    if at_low >= 0 or at_high <= 0:
        return low if at_low >= 0 else high
    old, at_old, new, at_new = log(low), at_low, log(high), at_high
    while abs(at_new) > 0.005 and abs(new - old) > 1e-9:
        middle = new - at_new * (new - old) / (at_new - at_old)
        at_middle = function(exp(middle))
        old, at_old = (new, at_new) if at_middle * at_new < 0 else (old, at_old / 2)
        new, at_new = middle, at_middle
    return exp(new)
