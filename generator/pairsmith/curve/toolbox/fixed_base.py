"""Tables of multiples of a generator, as large as a fixed budget allows."""

from math import ceil

from pairsmith.curve.field import tower_level
from pairsmith.curve.model import Curve, Group, Point
from pairsmith.curve.toolbox_model import FixedBase, Splitting
from pairsmith.integers import words_for
from pairsmith.sagemath import pari

_BUDGET_BYTES = 24 << 10
_WIDEST_WINDOW = 7
# In additions.
_DOUBLING_COST = 0.65
_SCAN_COST = 0.03  # to read one entry, times the limbs of p


def derive_fixed_base(curve: Curve, group: Group, splitting: Splitting) -> FixedBase:
    window, rounds, passes = _shape(curve, group, splitting)
    field = tower_level(curve.tower, group.degree)
    model = pari.ellinit([field.value(group.a), field.value(group.b)], field.one)
    base = pari([field.value(coordinate) for coordinate in group.generator])
    tables: list[tuple[Point, ...]] = []
    for _ in range(0, rounds, passes):
        base = model.ellmul(base, 1 << window * passes) if tables else base
        multiples, twice = [base], model.elladd(base, base)
        while len(multiples) < 1 << window - 1:
            multiples.append(model.elladd(multiples[-1], twice))
        tables.append(tuple((field.coefficients(x), field.coefficients(y)) for x, y in multiples))
    return FixedBase(window, rounds, passes, tuple(tables))


def _shape(curve: Curve, group: Group, splitting: Splitting) -> tuple[int, int, int]:
    limbs = words_for(curve.p.bit_length())
    entries = max(1, _BUDGET_BYTES // (2 * group.degree * limbs * 8))
    shapes = []
    for window in range(1, min(_WIDEST_WINDOW, entries.bit_length(), curve.r.bit_length() - 1) + 1):
        rounds = ceil(splitting.bits / window)
        passes = ceil(rounds / (entries >> window - 1))
        addition = 1 + _SCAN_COST * 2 ** (window - 1) / (limbs * group.degree**0.5)
        cost = splitting.dimension * rounds * addition + (passes - 1) * window * _DOUBLING_COST
        shapes.append((cost, window, rounds, passes))
    return min(shapes)[1:]
