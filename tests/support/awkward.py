"""Primes, stored values and formulas that are hard on carries and bounds. Python's integers say what is right."""

import random
from dataclasses import dataclass
from functools import cache
from itertools import product

import gmpy2
import pytest

from pairsmith.backends.lanes.avx2 import Avx2
from pairsmith.backends.lanes.ifma import Ifma
from pairsmith.backends.lanes.routines import choose_digits
from pairsmith.ir.layout import Layout
from support.bare import Case, array, every_overlap

# The top 64 bits of p's limbs. "full" leaves no room above p, and "nearly_full" the least that a layout will use.
_TOPS = {
    "full": 2**64 - 1,
    "barely_full": 2**64 - 2**51,
    "nearly_full": 2**64 - 2**52,
    "spare0": 0xB640000002A3A6F1,
    "half": 2**63,
    "spare1": 2**63 - 1,
    "spare2": 0x3FFF0123456789AB,
    "spare3": 0x1A0111EA397FE69A,
    "spare9": 2**54,
    "spare40": 0xFEDCBA,
    "one_over": 1,
}
PRIME_SHAPES = tuple(_TOPS)


@cache
def prime(limbs, shape):
    """Under a top limb that ends in ones or zeros, the lower limbs are nearly all ones or zeros too."""
    top, low_bits = _TOPS[shape], 64 * (limbs - 1)
    if limbs == 1 and shape == "one_over":
        return 103
    if shape in ("full", "spare1"):
        return int(gmpy2.prev_prime((top + 1) << low_bits))
    low = 0 if shape in ("half", "one_over") else random.Random(f"{limbs} {shape}").getrandbits(low_bits)
    return int(gmpy2.next_prime(top << low_bits | low))


def _repeated(digit, bits, shift, layout):
    """The stored value that has this digit in every place that it can, once shifted left."""
    pattern = sum(digit << position for position in range(0, 64 * layout.limbs + shift, bits)) >> shift
    return pattern % (1 << layout.p.bit_length() - 1)


def _signed_digits(layout, degree):
    """A field that is too small for lanes borrows the digits of a larger one."""
    return choose_digits(Avx2, layout if layout.limbs > 1 else Layout.choose(prime(2, "spare2"), 16), degree)


def column_values(layout, degree):
    """The most negative and most positive signed digits, and IFMA digits whose squares are large in both halves."""
    signed, unsigned = _signed_digits(layout, degree), choose_digits(Ifma, layout, degree)
    half = 1 << signed.bits - 1
    values = [_repeated(digit, signed.bits, signed.factor_shift, layout) for digit in (half, half - 1)]
    return [*values, _repeated(2**52 - 2**26 + 1, 52, unsigned.factor_shift, layout)]


def _opposite_halves(layout, degree):
    """Signed digits at one extreme in the lower half and at the other above, which Karatsuba's method subtracts."""
    digits, (negative, positive, _) = _signed_digits(layout, degree), column_values(layout, degree)
    lower = (1 << digits.bits * -(-digits.count // 2) - digits.factor_shift) - 1
    return [negative & lower | positive & ~lower, positive & lower | negative & ~lower]


def _runs(rng, bits):
    value = 0
    for _ in range(rng.randint(1, 5)):
        value ^= (1 << rng.choice([rng.randint(0, bits), 64 * rng.randint(0, bits // 64)])) - 1
    return value


def stored_values(layout, rng, degree=12):
    p, largest = layout.p, layout.stored_max
    edges = [0, 1, 2, p - 1, p, p + 1, p // 2, p // 2 + 1, largest - 1, largest, layout.radix % p]
    edges += [(1 << p.bit_length() - 1) - 1, (largest >> 64 * (layout.limbs - 1) << 64 * (layout.limbs - 1)) - 1]
    others = [_runs(rng, p.bit_length()) for _ in range(16)] + [rng.randint(0, largest) for _ in range(6)]
    others += _opposite_halves(layout, degree)
    return [value for value in edges + others + column_values(layout, degree) if 0 <= value <= largest]


@dataclass(frozen=True)
class Formula:
    """`compute(x, constant)` maps a flat list of inputs to one of outputs, for integers and for elements alike."""

    name: str
    output_sizes: tuple
    input_sizes: tuple
    compute: object

    def define(self, code):
        fp = code.levels[0]
        outputs = {f"r{i}": array(code, size) for i, size in enumerate(self.output_sizes)}
        inputs = {f"a{i}": array(code, size) for i, size in enumerate(self.input_sizes)}

        def traced(*arguments):
            results = self.compute([x for argument in arguments for x in argument.over(fp)], fp.constant)
            parts = _cut(results, self.output_sizes)
            return [kind.join(part) for kind, part in zip(outputs.values(), parts, strict=True)]

        return code.routine(self.name, traced, outputs, self.name, **inputs)

    def case(self, layout, inputs, overlaps=()):
        inverse = int(gmpy2.invert(1 << 64 * layout.limbs, layout.p))
        results = self.compute([Residue(v * inverse, layout.p) for values in inputs for v in values], int)
        return Case(self.name, inputs, _cut([int(r) % layout.p for r in results], self.output_sizes), overlaps)

    def cases(self, layout, rng, count, degree=12):
        """Sums of products are extreme at corners: of the values for limbs, and of the digits for lanes."""
        size, pool = sum(self.input_sizes), stored_values(layout, rng, degree)
        negative, positive, unsigned = column_values(layout, degree)
        rows = [[rng.choice(pool) for _ in range(size)] for _ in range(count)]
        for ends in ((0, layout.stored_max), (negative, positive), (0, unsigned), _opposite_halves(layout, degree)):
            if 2**size <= count:
                rows += product(ends, repeat=size)
            else:
                rows += [[end] * size for end in ends] + [rng.choices(ends, k=size) for _ in range(count // 2)]
        return [self.case(layout, _cut(row, self.input_sizes)) for row in rows]

    def overlapping_cases(self, layout, rng, most=40):
        overlaps = every_overlap(self.output_sizes, self.input_sizes)
        cases = []
        for overlap in rng.sample(overlaps, min(most, len(overlaps))):
            inputs = [[rng.randint(0, layout.stored_max) for _ in range(size)] for size in self.input_sizes]
            cases.append(self.case(layout, inputs, overlap))
            if len(overlap) < 2:
                one_for_each_size = {len(values): values for values in inputs}
                cases.append(self.case(layout, [one_for_each_size[size] for size in self.input_sizes], overlap))
        return cases


class Residue:
    """An integer that stays small under products, with the one method of an element that formulas here use."""

    __slots__ = ("p", "value")

    def __init__(self, value, p):
        self.value, self.p = value % p, p

    def __int__(self):
        return self.value

    def __add__(self, other):
        return Residue(self.value + int(other), self.p)

    def __sub__(self, other):
        return Residue(self.value - int(other), self.p)

    def __rsub__(self, other):
        return Residue(other - self.value, self.p)

    def __mul__(self, other):
        return Residue(self.value * int(other), self.p)

    __radd__, __rmul__ = __add__, __mul__


def _cut(values, sizes):
    remaining = iter(values)
    return [[next(remaining) for _ in range(size)] for size in sizes]


def _reduced(value):
    return value.reduced() if hasattr(value, "reduced") else value


def _coefficient(rng, p, largest):
    magnitude = rng.choice([1, 1, 1, 1, 2, 2, 3, rng.randint(1, largest), largest])
    return rng.choice([1, -1]) * (rng.randrange(p) if rng.random() < 0.04 else magnitude)


def random_formula(name, p, rng, steps=14):
    """Layers of sums and products, with constants, values that cancel, and repeated and passed-through outputs."""
    input_sizes = tuple(rng.choice([1, 2, 2, 3]) for _ in range(rng.randint(1, 3)))
    output_sizes = tuple(rng.choice([1, 2, 2, 3]) for _ in range(rng.randint(1, 3)))
    largest, seed = rng.choice([2, 3, 9, 30, 4096]), rng.getrandbits(64)

    def compute(inputs, constant):
        rng, values = random.Random(seed), list(inputs)

        def pick():
            return values[-1 - min(int(rng.expovariate(0.25)), rng.randrange(len(values)))]

        def combination(term):
            return sum(_coefficient(rng, p, largest) * term() for _ in range(rng.choice([1, 2, 2, 3, 4, 7])))

        def karatsuba(a, b, c, d):
            return (a + b) * (c + d) - a * c - b * d

        makers = [
            lambda: combination(pick),
            lambda: combination(pick) * combination(pick),
            lambda: combination(lambda: pick() * pick()),
            lambda: karatsuba(pick(), pick(), pick(), pick()),
            lambda: (x := pick() - pick()) * x + pick(),
            lambda: pick() * pick() - pick(),
            lambda: _reduced(pick()) + constant(rng.choice([1, -1, 5, p // 2, rng.randrange(p)])),
        ]
        for _ in range(steps):
            values.append(rng.choice(makers)())
        others = [*inputs, values[-1], values[-1], constant(0), constant(rng.randrange(p))]
        return [rng.choice(others) if rng.random() < 0.25 else values[-1 - i] for i in range(sum(output_sizes))]

    return Formula(name, output_sizes, input_sizes, compute)


def ladder(rung, coefficients):
    """One output for each coefficient, so that wherever a limit lies, some output comes close to it."""
    name = f"{rung}_{'_'.join(map(str, dict.fromkeys([coefficients[0], coefficients[-1]])))}"
    return Formula(name, (len(coefficients),), (4,), lambda x, _: [RUNGS[rung](c, *x) for c in coefficients])


RUNGS = {
    "sums": lambda c, a, b, d, e: c * a - (c + 1) * b,
    "factors": lambda c, a, b, d, e: (c * a - b) * d,
    "squares": lambda c, a, b, d, e: (x := c * a + b) * x,
    "products": lambda c, a, b, d, e: c * (a * b) + d * e,
    "differences": lambda c, a, b, d, e: d * e - c * (a * b) - a,
    "layers": lambda c, a, b, d, e: (c * (a * b) - d * d) * (a * e - b),
}
# The vector backends refuse a whole routine for one large coefficient, so those have ladders of their own.
LADDERS = tuple(ladder(rung, steps) for rung in RUNGS for steps in [(1, 2, 3, 4, 7, 11), (16, 63, 362, 4095)])
BASICS = (
    Formula("product", (1,), (1, 1), lambda x, _: [x[0] * x[1]]),
    Formula("square_of", (1,), (1,), lambda x, _: [x[0] * x[0]]),
    Formula("linear", (2, 1), (1, 1), lambda x, _: [x[0] + x[1], x[0] - x[1], 0 - x[0]]),
    Formula("swap", (2, 2), (2, 2), lambda x, _: x[::-1]),
)


LIMIT_RUNGS = {
    "products_up": lambda c, a, b, d: c * (a * b) + d * d,
    "products_down": lambda c, a, b, d: d * d - c * (a * b),
    "sums_up": lambda c, a, b, d: c * (5 * a + 4 * b) + d,
    "sums_down": lambda c, a, b, d: d - c * (5 * a + 4 * b),
    "factor_up": lambda c, a, b, d: (c * a + b) * d,
    "factor_down": lambda c, a, b, d: (b - c * a) * d,
    "both_factors": lambda c, a, b, d: (c * a - b) * (c * d + a),
}


def limit_fields(quick_limbs):
    """Gives a test the `limbs`, `shape` and `degree` of each field on which the limit formulas run."""
    fields = [
        (4, "nearly_full", 12),
        (5, "one_over", 24),
        (6, "spare3", 12),
        (7, "spare1", 54),
        (8, "spare2", 24),
        (12, "spare9", 6),
        (13, "half", 16),
        (27, "spare1", 6),
    ]
    cases = [pytest.param(*field, marks=() if field[0] in quick_limbs else pytest.mark.slow) for field in fields]
    return pytest.mark.parametrize(("limbs", "shape", "degree"), cases)


def limit_formulas(rungs=LIMIT_RUNGS, largest=4096):
    """A routine for each coefficient, as a vector backend chooses its kernels and splits its sums by routine."""
    coefficients = sorted({round(2 ** (i / 2)) - 1 for i in range(2, 2 * largest.bit_length() - 1)})
    return [
        Formula(f"{rung}_{c}", (1,), (3,), lambda x, _, c=c, rung=rung: [LIMIT_RUNGS[rung](c, *x)])
        for rung in rungs
        for c in coefficients
    ]


def define_with_cases(code, formulas, rng, count=16, degree=12):
    """Defines the formulas, and returns their cases: all of them, and those without overlaps."""
    for formula in formulas:
        formula.define(code)
    plain = [case for formula in formulas for case in formula.cases(code.layout, rng, count, degree)]
    return plain + [case for formula in formulas for case in formula.overlapping_cases(code.layout, rng)], plain
