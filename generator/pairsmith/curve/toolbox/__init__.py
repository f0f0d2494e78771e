"""Derives the endomorphisms, lattices, membership tests and tables of the three groups."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import count, product
from math import gcd

from pairsmith.chains.cyclotomic import cyclotomic_value
from pairsmith.chains.model import Chain, Costs, Frobenius, Power
from pairsmith.curve.endomorphism_ring import EndomorphismRing, RingElement, endomorphism_ring
from pairsmith.curve.endomorphisms import GroupName, automorphism, compose, group_of, identity_map, powers, psi
from pairsmith.curve.field import tower_level
from pairsmith.curve.model import Curve
from pairsmith.curve.parameters import smallest_factor
from pairsmith.curve.toolbox.fixed_base import derive_fixed_base
from pairsmith.curve.toolbox.lattices import Vector, derive_splitting
from pairsmith.curve.toolbox.lines import pointless_x, pointless_y
from pairsmith.curve.toolbox.membership import POINT_COSTS, Problem, cyclotomic_coefficients, point_test, short_tests
from pairsmith.curve.toolbox_model import CurveToolbox, Splitting, TargetToolbox, Toolbox
from pairsmith.integers import from_digits

_EVEN_TARGET_COSTS = Costs(multiply=1.0, square=0.45, invert=0.02, frobenius=0.25)
_ODD_TARGET_COSTS = Costs(multiply=1.0, square=0.8, invert=6.0, frobenius=0.25)


@dataclass(frozen=True)
class _Root:
    """Frobenius^frobenius times the automorphism^turns, which acts as a root of unity modulo r."""

    frobenius: int
    turns: int
    eigenvalue: int
    order: int

    @property
    def dimension(self) -> int:
        return len(cyclotomic_coefficients(self.order)) - 1


def derive_toolbox(curve: Curve) -> Toolbox:
    cyclotomic_order = cyclotomic_value(curve.k, curve.p)
    indices = {"g1": curve.g1.cofactor, "g2": curve.g2.cofactor, "gt": cyclotomic_order // curve.r}
    return Toolbox(
        g1=_curve_toolbox(curve, "g1"),
        g2=_curve_toolbox(curve, "g2"),
        gt=_target_toolbox(curve, cyclotomic_order),
        smallest_factors={name: smallest_factor(index) for name, index in indices.items()},
    )


def _curve_toolbox(curve: Curve, name: GroupName) -> CurveToolbox:
    group, turn = group_of(curve, name), automorphism(curve, name)
    ring = endomorphism_ring(curve, 1 if name == "g1" else curve.p % curve.r, turn.eigenvalue if turn else None)
    whole_curve = ring.rational_points(group.degree)
    if ring.index([whole_curve]) != group.cofactor * curve.r:
        raise ArithmeticError(f"the endomorphism ring does not account for the order of {name}'s curve")

    def is_exact(root: _Root, test: Sequence[Vector]) -> bool:
        # An ideal of index r is the one prime above r that kills the group, and so kills nothing else.
        element = ring.multiply(ring.power(ring.frobenius, root.frobenius), ring.power((0, 1), root.turns))
        return ring.index([whole_curve, *(_substitute(ring, vector, element) for vector in test)]) == curve.r

    turns = [1] if turn is None else [pow(turn.eigenvalue, i, curve.r) for i in range(3 if ring.trace else 2)]
    roots = _roots(curve, _units(curve.k) if name == "g2" else [0], turns)
    root, splitting = _best_splitting(curve.r, [x for x in roots if is_exact(x, [(curve.r,), (x.eigenvalue, -1)])])
    problem = Problem(curve, splitting, root.order, POINT_COSTS, lambda i: i, partial(is_exact, root))
    membership, power_chains = point_test(problem)

    first = psi(curve, root.frobenius) if root.frobenius else identity_map(group.degree)
    if turn is not None:
        first = compose(curve, powers(curve, turn, root.turns + 1)[-1], first)
    wanted = {link.power for chain in membership for link in chain.links if isinstance(link, Frobenius)}
    wanted.update(range(1, splitting.dimension))
    maps = powers(curve, first, max(wanted, default=0) + 1)
    field = tower_level(curve.tower, group.degree)
    return CurveToolbox(
        maps={i: maps[i] for i in sorted(wanted)},
        splitting=splitting,
        membership=membership,
        powers=power_chains,
        fixed_base=derive_fixed_base(curve, group, splitting),
        pointless_x=pointless_x(field, group),
        pointless_y=pointless_y(field, group),
    )


def _target_toolbox(curve: Curve, cyclotomic_order: int) -> TargetToolbox:
    root, splitting = _best_splitting(curve.r, _roots(curve, _units(curve.k), [1]))
    eigenvalue = pow(curve.p, root.frobenius, cyclotomic_order)

    def is_exact(test: Sequence[Vector]) -> bool:
        values = (from_digits(vector, eigenvalue, cyclotomic_order) for vector in test)
        return gcd(cyclotomic_order, *values) == curve.r

    costs = _ODD_TARGET_COSTS if curve.k % 2 else _EVEN_TARGET_COSTS
    problem = Problem(curve, splitting, curve.k, costs, lambda i: i * root.frobenius % curve.k, is_exact)
    membership = () if is_exact([]) else next(short_tests(problem), (Chain((Power(0, curve.r),)),))
    return TargetToolbox(root.frobenius, splitting, membership, cyclotomic_coefficients(curve.k))


def _units(modulus: int) -> list[int]:
    return [i for i in range(1, modulus) if gcd(i, modulus) == 1]


def _roots(curve: Curve, frobenius_powers: Iterable[int], turns: Sequence[int]) -> list[_Root]:
    """The simplest first."""
    roots = []
    for (i, turn), power in product(enumerate(turns), frobenius_powers):
        eigenvalue = pow(curve.p, power, curve.r) * turn % curve.r
        order = next(n for n in count(1) if pow(eigenvalue, n, curve.r) == 1)
        roots.append(_Root(power, i, eigenvalue, order))
    return roots


def _best_splitting(r: int, roots: Sequence[_Root]) -> tuple[_Root, Splitting]:
    """The simplest root of the highest dimension, unless the smallest one gives shorter parts, as a seed does."""
    dimension = max(root.dimension for root in roots)
    roots = [root for root in roots if root.dimension == dimension]
    smallest = min(roots, key=lambda root: min(root.eigenvalue, r - root.eigenvalue))
    is_short = min(smallest.eigenvalue, r - smallest.eigenvalue) ** dimension < r << dimension
    choices = [(root, _splitting(r, root.eigenvalue, dimension)) for root in (roots[0], smallest)[: 1 + is_short]]
    return min(choices, key=lambda choice: choice[1].bits)


_splitting = lru_cache(maxsize=8)(derive_splitting)


def _substitute(ring: EndomorphismRing, polynomial: Vector, element: RingElement) -> RingElement:
    total = (0, 0)
    for coefficient in reversed(polynomial):
        a, b = ring.multiply(total, element)
        total = (a + coefficient, b)
    return total
