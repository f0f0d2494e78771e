"""Valid seeds to offer in place of a bad one."""

from pairsmith.audit.numbers import Quotient
from pairsmith.curve.family import FamilyPolynomials, derive_family
from pairsmith.curve.parameters import seed_problems
from pairsmith.errors import InvalidCurve
from pairsmith.integers import naf_weight
from pairsmith.search import naf
from pairsmith.search.model import Constraints, Find, Unit
from pairsmith.search.plan import has_fixed_discriminant, make_target
from pairsmith.search.sparse import SparseSearch
from pairsmith.spec.limits import MAX_P_BITS
from pairsmith.spec.model import Spec

_FIRST_WINDOW = 1 << 10
_LIGHT_WEIGHTS = 2
_FRUITLESS_WEIGHTS = 8


def suggestions(spec: Spec) -> list[Find]:
    """Nearby seeds, if the seed is what is wrong with a spec."""
    if spec.family is None or spec.seed is None:
        return []
    try:
        family, seed = derive_family(spec.family), spec.seed.integer()
    except InvalidCurve:
        return []
    return nearby_seeds(family, seed) if seed_problems(family, seed) else []


def nearby_seeds(family: FamilyPolynomials, seed: int) -> list[Find]:
    """The nearest seed of each of the lowest weights that have one, and of the seed's own weight and the next.

    They keep the seed's sign and the size of p, where that size has any seed. The work is bounded, so a thin family
    may give none.
    """
    p = Quotient.of(family.p)
    bits = (abs(p.numerator_at(seed)) // p.denominator).bit_length()
    if not 0 < bits <= MAX_P_BITS or not has_fixed_discriminant(family):
        return []
    for slack in (0, 2 * p.degree):
        constraints = Constraints((max(1, bits - slack), min(bits + slack, MAX_P_BITS)), signs=(-1 if seed < 0 else 1,))
        if finds := _by_weight(SparseSearch.of(make_target(family, constraints)), seed):
            return finds
    return []


def _by_weight(job: SparseSearch, seed: int) -> list[Find]:
    finds: dict[int, Find] = {}
    for weight in job.weights[:_FRUITLESS_WEIGHTS]:
        if len(finds) < _LIGHT_WEIGHTS and (find := _nearest(job, weight, seed)):
            finds[weight] = find
    for weight in (naf_weight(seed), naf_weight(seed) + 1):
        if weight > max(finds, default=_FRUITLESS_WEIGHTS) and (find := _nearest(job, weight, seed)):
            finds[weight] = find
    return list(finds.values())


def _nearest(job: SparseSearch, weight: int, seed: int) -> Find | None:
    """Doubles an interval about the seed, counted in candidates on its denser side."""
    middle = min(max(abs(seed), job.start), job.stop)
    low = high = middle
    window = _FIRST_WINDOW
    while window <= 2 * job.unit_size and (low, high) != (job.start, job.stop):
        above = naf.advance(weight, middle, middle + job.stop, window) - middle
        below = naf.advance(weight, 1 - middle, 1 - middle + job.stop, window) - (1 - middle)
        radius = min(above, below)
        start, stop = max(job.start, middle - radius), min(job.stop, middle + radius)
        units = Unit(weight, start, low, 0), Unit(weight, high, stop, 0)
        if finds := [find for unit in units if unit.start < unit.stop for find in job.run(unit)]:
            return min(finds, key=lambda find: abs(find.seed - seed))
        low, high, window = start, stop, 2 * window
    return None
