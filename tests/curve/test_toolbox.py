"""Endomorphisms, splittings and membership tests, against Sage's own curves."""

from functools import cache
from itertools import product
from math import gcd
from random import Random

import pytest

from pairsmith.chains.evaluate import chain_exponent
from pairsmith.chains.model import Costs
from pairsmith.curve.derive import derive_curve
from pairsmith.curve.endomorphism_ring import endomorphism_ring
from pairsmith.curve.endomorphisms import automorphism
from pairsmith.curve.toolbox import derive_toolbox
from pairsmith.curve.toolbox.lattices import derive_splitting
from pairsmith.curve.toolbox.relations import relation_chain
from pairsmith.reference.oracle import Oracle
from pairsmith.sagemath import sage
from pairsmith.spec.load import load_spec

# The dimensions of the splittings in G1, G2 and GT.
DIMENSIONS = {
    "toy_bn": (2, 4, 4),
    "toy_bls15": (2, 8, 8),
    "toy_kss16": (2, 8, 8),
    "toy_fst22_66": (2, 20, 10),
    "toy_mnt6_h2": (1, 2, 2),
    "bw13_310": (2, 24, 12),
}


@cache
def derived(name):
    curve = derive_curve(load_spec(name))
    return curve, derive_toolbox(curve)


@pytest.mark.parametrize("name", DIMENSIONS)
def test_every_dimension_is_used_and_parts_are_short(name):
    curve, toolbox = derived(name)
    splittings = [group.splitting for group in (toolbox.g1, toolbox.g2, toolbox.gt)]
    assert tuple(splitting.dimension for splitting in splittings) == DIMENSIONS[name]
    for splitting in splittings:
        assert splitting.bits <= curve.r.bit_length() / splitting.dimension + 3


@pytest.mark.parametrize("name", DIMENSIONS)
def test_maps_multiply_the_generator_by_their_eigenvalue(name):
    curve, toolbox = derived(name)
    oracle = Oracle(curve)
    for group, tools in ((oracle.g1, toolbox.g1), (oracle.g2, toolbox.g2)):
        for power, image in list(tools.maps.items())[:: max(1, len(tools.maps) // 2)]:
            factors = map(group.field.element, (image.x_factor, image.y_factor))
            moved = (group.field.frobenius(coordinate, image.frobenius) for coordinate in group.generator.xy())
            point = group.curve(*(factor * coordinate for factor, coordinate in zip(factors, moved, strict=True)))
            assert point == pow(tools.splitting.eigenvalue, power, curve.r) * group.generator


def assert_splits(splitting, r, scalar):
    parts = splitting.parts(scalar)
    assert sum(part * pow(splitting.eigenvalue, i, r) for i, part in enumerate(parts)) % r == scalar
    assert all(-(1 << splitting.bits - 1) <= part < 1 << splitting.bits - 1 for part in parts)


@pytest.mark.parametrize("name", [*DIMENSIONS, "bls12_381", "bn254"])
def test_parts_fit_at_the_corners_of_the_cell(name):
    (curve, toolbox), random = derived(name), Random(name)
    for splitting in (toolbox.g1.splitting, toolbox.g2.splitting, toolbox.gt.splitting):
        columns = list(zip(*splitting.basis, strict=True))
        for widest, sign, nudge in product(columns, (1, -1), (-1, 0, 1)):
            signs = [sign if entry > 0 else -sign for entry in widest]
            corner = [sum(s * entry for s, entry in zip(signs, column, strict=True)) // 2 for column in columns]
            scalar = sum(entry * pow(splitting.eigenvalue, i, curve.r) for i, entry in enumerate(corner))
            assert_splits(splitting, curve.r, (scalar + nudge) % curve.r)
        for scalar in (0, 1, curve.r - 1, *(random.randrange(curve.r) for _ in range(20))):
            assert_splits(splitting, curve.r, scalar)


@pytest.mark.parametrize(("r", "order", "dimension"), [(1009, 2, 1), (1009, 3, 2), (1009, 4, 2), (6481, 12, 4)])
def test_both_bounds_hold_for_a_whole_small_lattice(r, order, dimension):
    eigenvalue = pow(int(sage.pari.znprimroot(r).lift()), (r - 1) // order, r)
    splitting = derive_splitting(r, eigenvalue, dimension)
    for scalar in range(r):
        assert_splits(splitting, r, scalar)
    box = product(range(1 - splitting.shortest, splitting.shortest), repeat=dimension)
    in_lattice = [v for v in box if sum(entry * eigenvalue**i for i, entry in enumerate(v)) % r == 0]
    assert in_lattice == [(0,) * dimension]


def test_a_relation_chain_computes_its_vector_up_to_a_unit():
    random, seed, eigenvalue = Random(0), 0x8508C001, 1 << 400
    costs = Costs(multiply=2.0, square=1.0, invert=0.02, frobenius=0.2)
    for _ in range(200):
        size = random.choice((2, 20, seed, seed**3))
        sparse = (0, 1, -1, seed, -seed, seed**2 + 1, 3 * seed - 2, random.randrange(-size, size))
        vector = [random.choice(sparse[1:7]), *(random.choice(sparse) for _ in range(random.randrange(9)))]
        exponent = chain_exponent(relation_chain(vector, seed, costs, lambda i: i), eigenvalue)
        assert abs(exponent) == abs(sum(entry * eigenvalue**i for i, entry in enumerate(vector)))


@pytest.mark.parametrize("name", [*DIMENSIONS, "toy_bls27", "toy_gg28"])
def test_the_relations_of_gt_leave_exactly_r(name):
    curve, toolbox = derived(name)
    order = int(sage.pari.polcyclo(curve.k, curve.p))
    assert gcd(order, *(chain_exponent(chain, curve.p, order) for chain in toolbox.gt.membership)) == curve.r


@pytest.mark.parametrize(("name", "surplus"), [("bls12_381", False), ("bls21_511", True)])
def test_the_ring_shows_when_the_obvious_test_of_g2_accepts_too_much(name, surplus):
    """[x]Q = psi(Q) is sound for k = 12, but for k = 21 the two cofactors share x^2 + x + 1."""
    curve = derive_curve(load_spec(name))
    ring = endomorphism_ring(curve, curve.p % curve.r, automorphism(curve, "g2").eigenvalue)
    relation = (ring.frobenius[0] - curve.seed, ring.frobenius[1])
    accepted = ring.index([ring.rational_points(curve.g2.degree), relation])
    assert accepted % curve.r == 0
    assert (accepted > curve.r) == surplus
