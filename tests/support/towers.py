"""Towers of any shape without a curve, and what Sage says about their elements."""

import random
from functools import cache
from itertools import count
from math import lcm, prod

import gmpy2

from pairsmith.curve.model import Step, Tower
from pairsmith.formulas.code import Code
from pairsmith.formulas.tower import define_tower
from pairsmith.reference.fields import flat_fields
from pairsmith.sagemath import sage
from support.awkward import column_values, stored_values
from support.bare import Case


def _prime(start, steps):
    """One for which every step can be a binomial."""
    modulus = lcm(4, *steps)
    return next(p for p in count(start - start % modulus + 1, -modulus) if gmpy2.is_prime(p))


def _candidate(style, degree, below, attempt, rng):
    """The modulus of a step. 4096 is the largest integer that multiplies by additions."""

    def generator_plus(integer):
        return [integer] if below.degree == 1 else [integer, *[0] * (below.generator - 1), 1]

    match style:
        case "small":
            return [[-c for c in generator_plus(attempt)]]
        case "radical":  # the whole tower is one root of an integer
            return [[-c for c in generator_plus(0 if below.degree > 1 else int(sage.pari.znprimroot(below.p).lift()))]]
        case "medium":
            return [generator_plus(4096 - attempt)]
        case "large":
            return [[rng.randrange(below.p) for _ in range(below.degree)]]
        case "trinomial":
            return [generator_plus(attempt), [1]]
    assert style == "dense"
    return [[rng.choice([-2, 1, 3, rng.randrange(below.p)]) for _ in range(below.degree)] for _ in range(degree)]


class SageTower:
    """`code` has the arithmetic of every level, and `fields` the same levels in Sage, by degree."""

    def __init__(self, steps, style, start):
        self.rng, p, found = random.Random(f"{steps} {style}"), _prime(start, steps), ()
        for i, degree in enumerate(steps):
            below = flat_fields(Tower(p, found, ()))[prod(steps[:i])]
            below.generator = prod(steps[: i - 1])
            for attempt in count():
                parts = _candidate(style, degree, below, attempt, self.rng)
                modulus = [below.element(part) for part in parts + [[0]] * (degree - len(parts))]
                if sage.PolynomialRing(below.field, "y")([*modulus, 1]).is_irreducible():
                    break
            found += (Step("uvwzt"[i], tuple(map(below.coefficients, modulus)), ""),)
        self.fields = flat_fields(Tower(p, found, ()))
        self.top = top = self.fields[prod(steps)]
        images = tuple(top.coefficients(top.frobenius(top.element([0] * i + [1]))) for i in range(top.degree))
        self.code = Code(Tower(p, found, images))
        self.layout = self.code.layout
        define_tower(self.code)
        self.pool = stored_values(self.layout, self.rng, top.degree)

    def element(self, stored):
        return self.fields[len(stored)].element([self.layout.from_montgomery(value) for value in stored])

    def stored(self, element, degree):
        return [self.layout.to_montgomery(c) for c in self.fields[degree].coefficients(element)]

    def operands(self, *degrees, count=6):
        """Every coefficient at its upper bound, then corners of the values and of the digits, then edge values."""
        ends, columns = (0, self.layout.stored_max), column_values(self.layout, self.top.degree)
        pools = [ends[1:], *([value] for value in columns), *[ends, columns[:2], self.pool] * (count // 3)]
        return [[self.rng.choices(pool, k=degree) for degree in degrees] for pool in pools]

    def cases(self, name, truth, degree, *degrees, count=6):
        """For a function whose result, of this degree, Sage computes as `truth(*inputs)`."""
        return [
            Case(name, inputs, [self.fields[degree].coefficients(truth(*map(self.element, inputs)))])
            for inputs in self.operands(*degrees, count=count)
        ]


@cache
def sage_tower(steps, style, start=2**127):
    """Over the first suitable prime below `start`."""
    return SageTower(steps, style, start)
