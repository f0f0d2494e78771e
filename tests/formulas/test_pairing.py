"""The traced pairing, run by the interpreter, against the reference's pairing by the definition."""

from contextlib import suppress
from random import Random

import pytest

from fresh_curves import UNSHIPPED_FAMILIES, cocks_pinch_spec, fresh_spec
from pairsmith.curve.derive import derive_curve
from pairsmith.curve.hard_part import derive_hard_part
from pairsmith.errors import InvalidCurve
from pairsmith.formulas.miller.loop import plans
from pairsmith.formulas.pairing import PairingCode
from pairsmith.ir.interpret import Interpreter
from pairsmith.reference.oracle import Oracle
from pairsmith.spec.load import load_spec, parse_spec
from pairsmith.spec.shipped import toy_names


class Traced:
    def __init__(self, text, plan=None):
        spec = parse_spec(text) if ":" in text else load_spec(text)
        self.curve = derive_curve(spec)
        chosen = None if plan is None else plans(self.curve)[plan]
        self.pairing = PairingCode(self.curve, derive_hard_part(spec, self.curve), chosen)
        self.call = Interpreter(self.pairing.code.module, self.pairing.code.layout)
        self.oracle = Oracle(self.curve)

    def p(self, point):
        flag = [int(point.is_zero())] * self.pairing.loop.steps.has_verticals
        if point.is_zero():
            return [0, 0, *flag]
        (x,), (y,) = self.oracle.g1.coordinates(point)
        return [x * pow(y, -1, self.curve.p) % self.curve.p, pow(y, -1, self.curve.p), *flag]

    def q(self, point):
        x, y = self.oracle.g2.coordinates(point)
        return [*x, *y]

    def finish(self, results):
        return self.oracle.gt.element(tuple(self.call("final_exponentiation", *results)[0]))

    def check_one(self):
        random = Random(0)
        p, q = self.oracle.g1.random_member(random), self.oracle.g2.generator
        assert self.finish(self.call("miller_product", [self.p(p)], [self.q(q)])) == self.oracle.pairing(p, q)

    def check_products(self):
        """Three pairs, one with the identity, both plain and prepared."""
        g, h = self.oracle.g1.generator, self.oracle.g2.generator
        ps, qs = [self.p(n * g) for n in (2, 0, 5)], [self.q(n * h) for n in (1, 2, 3)]
        expected = self.oracle.gt_generator**17
        assert self.finish(self.call("miller_product", ps, qs)) == expected
        rows = zip(*(self.call("miller_lines", q) for q in qs), strict=True)
        assert self.finish(self.call("miller_product_prepared", ps, *rows)) == expected


@pytest.mark.parametrize("name", [name for name in toy_names() if not load_spec(name).in_characteristic_3])
def test_every_family(name):
    Traced(name).check_one()


def small(family):
    return fresh_spec(UNSHIPPED_FAMILIES.get(family, family), p_bits=range(30, 300))


@pytest.mark.parametrize("family", ["bls6", "bls9", "kss8", "bn"])
def test_products_on_each_twist(family):
    Traced(small(family)).check_products()


@pytest.mark.parametrize("name", ["bn254", "toy_bw6"])
def test_a_twist_whose_coefficient_is_divided_by_a_small_constant(name):
    traced = Traced(name)
    assert traced.pairing.loop.steps.coordinates.scale.coefficients[0] != 1
    traced.check_products()


@pytest.mark.parametrize("plan", range(3))
@pytest.mark.parametrize("family", ["fst5", "fst10"])
def test_each_plan_for_a_vector_of_degree_two(family, plan):
    Traced(small(family), plan).check_products()


@pytest.mark.parametrize(
    ("k", "discriminant"), [(2, 7), (3, 3), (3, 1), (4, 1), (4, 11), (5, 3), (5, 7), (6, 3), (6, 1), (7, 2)]
)
def test_curves_with_no_family(k, discriminant):
    Traced(cocks_pinch_spec(k, discriminant, r_bits=24)).check_products()


def first_valid(texts):
    for text in texts:
        with suppress(InvalidCurve):
            return Traced(text)
    pytest.fail("no spec was valid")


@pytest.mark.parametrize(
    "keys",
    [
        "twist: none",
        "tower: [u^3 - N, v^2 - u]\ntwist: {degree: 2, untwist: v}",
        "tower: [u^2 - N, v^3 - u]\ntwist: {degree: 3, untwist: (1 + u)*v^E}",
    ],
)
def test_a_smaller_twist_than_the_curve_has(keys):
    spec = small("bls6")
    first_valid(spec + keys.replace("N", str(n)).replace("E", e) for n in range(2, 40) for e in "12").check_products()


@pytest.mark.parametrize("discriminant", [3, 1])
@pytest.mark.parametrize("seed", range(6))
def test_vectors_whose_partial_sums_meet(discriminant, seed):
    """With a tiny r, the loop doubles by adding, passes through the identity and adds points that share y."""
    random = Random(seed)
    text = cocks_pinch_spec(3, discriminant, r_bits=6, rng=random)
    curve = derive_curve(parse_spec(text))
    tails = [[random.randrange(-500, 500) for _ in range(3)] for _ in range(20)]
    vectors = ([-sum(c * curve.p**i for i, c in enumerate(tail, 1)) % curve.r, *tail] for tail in tails)
    first_valid(f"{text}pairing: {{vector: {vector}}}" for vector in vectors).check_products()
