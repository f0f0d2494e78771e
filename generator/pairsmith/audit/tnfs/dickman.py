"""Dickman's rho: the chance that an integer near B^u has no prime factor above B."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

_STEPS = 256
_LAST = 48


@cache
def _table() -> Floats:
    """Solves u rho(u) = the integral of rho over [u - 1, u] by the trapezoid rule, which never subtracts."""
    rho = np.ones(_LAST * _STEPS + 1)
    for i in range(_STEPS + 1, len(rho)):
        rho[i] = (rho[i - _STEPS] / 2 + rho[i - _STEPS + 1 : i].sum()) / (i - 0.5)
    return np.log(rho)


def log_rho(u: Floats) -> Floats:
    """The natural logarithm of rho. Past the table it goes on in a straight line, which favours the attacker."""
    table = _table()
    position = np.maximum(u, 0.0) * _STEPS
    index = np.minimum(position, len(table) - 2).astype(np.intp)
    below = table[index]
    return np.asarray(below + (position - index) * (table[index + 1] - below))
