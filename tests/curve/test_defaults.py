"""The defaults against the rules of docs/spec.md, each worked out again by brute force in Sage."""

import random
from itertools import count, product

import pytest

from fresh_curves import cocks_pinch_spec
from pairsmith.curve.derive import derive_curve
from pairsmith.curve.family import derive_family
from pairsmith.curve.parameters import derive_parameters
from pairsmith.curve.seed_classes import combine, seed_congruences
from pairsmith.curve.vector import is_degenerate, shortest_vector
from pairsmith.sagemath import sage
from pairsmith.spec.load import load_spec, parse_spec
from pairsmith.spec.polynomial import value_at
from pairsmith.spec.shipped import load_family


def small_integers():
    return (sign * n for n in count() for sign in (1, -1))


def without_pins(name):
    keys = ("a", "b", "tower", "twist", "generators")
    return load_spec(name).model_copy(update=dict.fromkeys(keys))


@pytest.mark.parametrize(
    ("name", "tower"),
    [
        ("bn254", "u^2 + 1, v^3 - u - 9, w^2 - v"),
        ("bls24_315", "u^2 - 13, v^2 - u, w^3 - v, z^2 - w"),
        ("bls24_317", "u^2 + 1, v^2 - u - 1, w^3 - v, z^2 - w"),
        ("kss18_508_ss", "u^3 - 2, v^3 - u, w^2 - v"),
        ("bw13_310", "u^13 - 2"),
    ],
)
def test_the_default_tower_is_the_published_one(name, tower):
    assert ", ".join(step.text for step in derive_curve(without_pins(name)).tower.steps) == tower


def test_a_step_with_no_binomial_is_the_first_trinomial():
    curve = derive_curve(parse_spec(cocks_pinch_spec(5, 2, r_bits=20, rng=random.Random(1))))
    assert curve.p % 5 != 1
    u = sage.PolynomialRing(sage.GF(curve.p), "u").gen()
    first = next(f for c in small_integers() for f in (u**5 + u + c, u**5 - u + c) if f.is_irreducible())
    assert [c for (c,) in curve.tower.steps[0].modulus] == first.list()[:-1]


@pytest.mark.parametrize("name", ["toy_bn", "toy_bls12", "toy_bls24", "toy_fm20", "toy_fst28", "toy_sg18"])
def test_the_coefficient_and_the_generator_of_g1_are_the_first_that_fit(name):
    curve = derive_curve(load_spec(name))
    field, order = sage.GF(curve.p), curve.p + 1 - curve.trace
    equations = ([0, c] if curve.discriminant == 3 else [c, 0] for c in small_integers() if c)
    first = next(e for e in (sage.EllipticCurve(field, pair) for pair in equations) if e.order() == order)
    assert (first.a4(), first.a6()) == (*curve.g1.a, *curve.g1.b)
    lifts = (first.lift_x(field(c), all=True) for c in small_integers())
    multiples = (order // curve.r * min(points, key=lambda point: int(point[1])) for points in lifts if points)
    assert next(filter(None, multiples)).xy() == tuple(c for (c,) in curve.g1.generator)


def test_the_generator_of_g2_is_the_first_that_fits():
    curve = derive_curve(load_spec("toy_bn"))
    field = sage.GF((curve.p, 2), "u", modulus=[1, 0, 1])
    twist = sage.EllipticCurve(field, [0, field(list(curve.g2.b))])
    points = next(filter(None, (twist.lift_x(field([c, 1]), all=True) for c in small_integers())))
    point = min(points, key=lambda point: int(point[1].polynomial()[1]))
    assert twist.order() == curve.g2.cofactor * curve.r
    assert curve.g2.cofactor * point == twist(*(field(list(c)) for c in curve.g2.generator))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("k", "r_bits"), [(3, 10), (4, 10), (6, 10), (5, 8), (8, 8), (12, 8)])
def test_the_default_vector_is_the_first_by_length(k, r_bits, seed):
    parameters = derive_parameters(parse_spec(cocks_pinch_spec(k, 3, r_bits, rng=random.Random(seed))))
    vector = shortest_vector(parameters)
    reach = int(sum(c * c for c in vector) ** 0.5)
    ranked = []
    for entries in product(range(-reach, reach + 1), repeat=int(sage.euler_phi(k))):
        nonzero = [i for i, c in enumerate(entries) if c]
        is_multiple = sum(c * parameters.p**i for i, c in enumerate(entries)) % parameters.r == 0
        if is_multiple and nonzero and entries[nonzero[0]] > 0 and not is_degenerate(entries, parameters):
            ranked.append((sum(c * c for c in entries), len(nonzero), nonzero[-1], entries[: nonzero[-1] + 1]))
    assert vector == min(ranked)[-1]


def test_lattice_reduction_finds_the_ate_vector_of_an_inline_family():
    family = "{k: 12, D: 3, p: (u-1)^2*(u^4-u^2+1)/3 + u, r: z^4 - z^2 + 1, t: x + 1}"
    pairing = derive_curve(parse_spec(f"family: {family}\nseed: 0x8508c00000000001")).pairing
    assert (pairing.vector, pairing.vector_in_seed) == ((0x8508C00000000001, -1), ((0, 1), (-1,)))


@pytest.mark.parametrize("name", ["bn", "bls12", "fm16", "fm18", "gg28", "kss16", "kss18", "kss36", "mnt6_h2"])
def test_seed_congruences_by_brute_force(name):
    family = derive_family(load_family(name))
    classes = combine(seed_congruences(family))
    primes = sage.ZZ(2 * classes.modulus).prime_divisors()
    for x in range(-classes.modulus, 2 * classes.modulus):
        p, r, t = (value_at(polynomial, x) for polynomial in (family.p, family.r, family.t))
        integral = p.denominator == r.denominator == t.denominator == 1
        assert integral or x not in classes
        assert x in classes or not integral or any(p * r % int(prime) == 0 for prime in primes)


def test_the_default_vector_does_not_depend_on_the_reduction(monkeypatch):
    parameters = derive_parameters(parse_spec(cocks_pinch_spec(23, 3, 40)))
    with_blocks = shortest_vector(parameters)
    monkeypatch.setattr("pairsmith.curve.vector._BLOCK_SIZE", 64)
    assert shortest_vector(parameters) == with_blocks
