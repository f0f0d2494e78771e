"""Programs in C: storage slots, repeated calls, batches, folds and tables, under every aliasing."""

import random

import pytest

from pairsmith.formulas.code import Batch, Table
from pairsmith.ir.function import Paired
from pairsmith.ir.interpret import Interpreter
from support.awkward import Formula, prime
from support.bare import Bare, Case, array, every_overlap, prime_field_code

P = prime(4, "spare2")
# None of these commutes, so a swapped or overwritten operand shows.
ROUTINES = {
    "step": Formula("step", (2,), (2,), lambda x, _: [x[1] * x[0] + 1, x[0] - 2 * x[1]]),
    "mix": Formula("mix", (2,), (2, 2), lambda x, _: [x[0] * x[3] + x[2], x[1] - 3 * x[2] * x[0]]),
    "fork": Formula("fork", (2, 2), (2, 2), lambda x, _: [x[3], x[0] * x[1], x[2] + x[0], x[1] + 5]),
    "shrink": Formula("shrink", (1,), (2,), lambda x, _: [x[0] - x[1] * x[1]]),
    "grow": Formula("grow", (2,), (2, 1), lambda x, _: [x[2] * x[1], x[0] + x[2]]),
    "absorb": Formula("absorb", (2,), (2, 2), lambda x, _: [x[0] * x[2], x[1] + x[3]]),
    "join": Formula("join", (2,), (2, 2), lambda x, _: [x[1] + x[3], x[0] * x[2]]),
    "absorb_two": Formula("absorb_two", (2,), (2, 2), lambda x, _: [x[0] * x[3], x[1] + x[2]]),
}
IN_PAIRS = Paired("join", "absorb_two")


class OnIntegers:
    """Stands in for a program's `run`. A value is a list of residues, and a batch a tuple of values."""

    def several(self, name, *operands, times=1):
        if batch := next((operand for operand in operands if isinstance(operand, tuple)), None):
            rows = [[o[i] if isinstance(o, tuple) else o for o in operands] for i in range(len(batch))]
            return list(zip(*(self.several(name, *row, times=times) for row in rows), strict=True))
        for _ in range(times):
            flat = iter(ROUTINES[name].compute([x for operand in operands for x in operand], int))
            results = [[next(flat) % P for _ in range(size)] for size in ROUTINES[name].output_sizes]
            operands = [results[0], *operands[1:]]
        return results

    def __call__(self, name, *operands, times=1):
        return self.several(name, *operands, times=times)[0] if times else operands[0]

    def fold(self, name, paired, accumulator, *factors):
        for item in (item for batch in factors for item in batch):
            accumulator = self(name, accumulator, item)
        return accumulator


@pytest.fixture
def code():
    code = prime_field_code(P)
    for formula in ROUTINES.values():
        formula.define(code)
    return code


def random_body(seed, outputs):
    def body(run, a, b, s):
        rng, pairs, singles = random.Random(seed), [a, b], [s]
        for _ in range(rng.randrange(8)):
            x, y, times = rng.choice(pairs), rng.choice(pairs), rng.choice([0, 1, 1, 2, 3])
            match rng.choice(["step", "mix", "mix", "fork", "shrink", "grow"]):
                case "step":
                    pairs.append(run("step", x, times=times))
                case "mix":
                    pairs.append(run("mix", x, y, times=times))
                case "fork":
                    pairs += run.several("fork", x, y)
                case "shrink":
                    singles.append(run("shrink", x))
                case "grow":
                    pairs.append(run("grow", x, rng.choice(singles), times=times))
        return [rng.choice(pairs[-4:] if size == 2 else singles) for size in outputs]

    return body


def residues(rng, size):
    return [rng.randrange(P) for _ in range(size)]


def stored(code, *values):
    return [code.layout.to_montgomery(x) for value in values for x in value]


def test_random_programs_under_every_aliasing(code, tmp_path):
    rng, cases, interpret = random.Random(1), [], Interpreter(code.module, code.layout)
    inputs = {"a": array(code, 2), "b": array(code, 2), "s": array(code, 1)}
    for seed in range(200):
        sizes = rng.choice([(2,), (2,), (1,), (2, 2), (2, 1), (2, 2, 2)])
        body = random_body(seed, sizes)
        name = code.program(f"program{seed}", body, {f"r{i}": array(code, n) for i, n in enumerate(sizes)}, **inputs)
        values = [residues(rng, size) for size in (2, 2, 1)]
        expected = body(OnIntegers(), *values)
        assert interpret(name, *values) == expected
        given = [stored(code, value) for value in values]
        cases += [Case(name, given, expected, overlaps) for overlaps in every_overlap(sizes, (2, 2, 1))]
    Bare(code, dict.fromkeys(case.function for case in cases), tmp_path).check(cases)


def random_batched_body(seed):
    def body(run, a, xs, ys):
        rng, plain, batches = random.Random(seed), [a], [xs, ys]
        for remaining in reversed(range(rng.randint(1, 6))):
            operands = rng.sample([rng.choice(batches), rng.choice(batches + plain)], 2)
            batches.append(run("mix", *operands, times=rng.choice([1, 1, 2, 3])))
            batches += run.several("fork", *rng.choices(batches, k=2)) if rng.random() < 0.3 else []
            if rng.random() < 0.5 or not remaining:
                factors = rng.choices(batches, k=rng.randint(1, 3))
                plain.append(run.fold("absorb", rng.choice([None, IN_PAIRS]), rng.choice(plain), *factors))
        return run("mix", plain[-1], a) if rng.random() < 0.3 else plain[-1]

    return body


def test_batches_and_folds_for_every_count(code, tmp_path):
    rng, pair, cases, capacity = random.Random(2), array(code, 2), [], 9
    interpret = Interpreter(code.module, code.layout)
    for seed in range(40):
        body = random_batched_body(seed)
        name = code.program(f"batched{seed}", body, pair, "", capacity, a=pair, xs=Batch(pair), ys=Batch(pair))
        for n in range(1, capacity + 1):
            a, (xs, ys) = residues(rng, 2), (tuple(residues(rng, 2) for _ in range(n)) for _ in range(2))
            expected = [body(OnIntegers(), a, xs, ys)]
            assert interpret(name, a, xs, ys) == expected
            given = [stored(code, a), stored(code, *xs), stored(code, *ys)]
            overlaps = [(), ((0, 0, 0),), ((0, 1, 0),), ((0, 2, 2 * n - 2),)]
            cases += [Case(name, given, expected, overlap, n) for overlap in overlaps]
    bare = Bare(code, dict.fromkeys(case.function for case in cases), tmp_path)
    bare.check(cases)
    assert bare.has("avx512_ifma", "mix_x4") and bare.has("avx2", "fork_x2")


def test_tables(code, tmp_path):
    rng, pair = random.Random(3), array(code, 2)
    table = Table("table", pair, 3)

    def fill(run, a):
        return [run("step", a), a, run("mix", a, a, times=2)]

    def rotate(run, t):
        return [run("step", t[2]), run("mix", t[0], t[1]), t[0]]

    def use(run, a, ts):
        return run.fold("absorb", IN_PAIRS, a, run("mix", ts[0], ts[2]), ts[1])

    names = [
        code.program("fill", fill, table, a=pair),
        code.program("rotate", rotate, table, t=table),
        code.program("use", use, pair, "", 2, a=pair, ts=Batch(table)),
    ]
    a, first, second = residues(rng, 2), *([residues(rng, 2) for _ in range(3)] for _ in range(2))
    run = OnIntegers()
    rotated = [[x for row in rotate(run, first) for x in row]]
    used = [use(run, a, list(zip(first, second, strict=True)))]
    cases = [
        Case("fill", [stored(code, a)], [[x for row in fill(run, a) for x in row]]),
        *(Case("rotate", [stored(code, *first)], rotated, overlaps) for overlaps in [(), ((0, 0, 0),)]),
        Case("use", [stored(code, a), stored(code, *first, *second)], used, ((0, 0, 0),), 2),
    ]
    Bare(code, names, tmp_path, types="typedef struct {\n    fp rows[3][2];\n} table;\n").check(cases)


def test_operands_of_the_wrong_shape_are_refused(code):
    code.program("wrong", lambda run, s: run("step", s), array(code, 2), s=array(code, 1))
    with pytest.raises(TypeError, match="do not fit step"):
        code.module["wrong"]
