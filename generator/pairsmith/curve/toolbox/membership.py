"""Membership tests by short vectors (Dai, Lin, Zhao and Zhou), each proved for the curve at hand."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product
from random import Random

from pairsmith.chains.builder import INPUT, ChainBuilder
from pairsmith.chains.evaluate import chain_cost, power_exponents
from pairsmith.chains.model import Chain, Costs, Frobenius, Invert, Multiply, Power, Square
from pairsmith.chains.search import search_chain
from pairsmith.curve.model import Curve
from pairsmith.curve.toolbox.lattices import Vector
from pairsmith.curve.toolbox.relations import power_estimate, relation_chain
from pairsmith.curve.toolbox_model import Splitting
from pairsmith.sagemath import pari

POINT_COSTS = Costs(multiply=2.0, square=1.0, invert=0.02, frobenius=0.2)

_ROTATED_ROWS = 2
_MIXED_CANDIDATES = 600
_COMPARED = 24  # sound candidates whose chains are built and priced


@dataclass(frozen=True)
class Problem:
    """A test is a list of vectors c, and accepts an element when each sum c[i] e^i takes it to the identity."""

    curve: Curve
    splitting: Splitting
    order: int  # of the eigenvalue of e
    costs: Costs
    map_power: Callable[[int], int]
    is_exact: Callable[[Sequence[Vector]], bool]  # does the test accept exactly r elements?


@cache
def cyclotomic_coefficients(n: int) -> Vector:
    return tuple(map(int, pari.polcyclo(n).Vecrev()))


def short_tests(problem: Problem) -> Iterator[tuple[Chain, ...]]:
    """Exact tests, the cheapest first within each round of candidates."""

    def chains(test: Sequence[Vector]) -> tuple[Chain, ...]:
        return tuple(relation_chain(vector, problem.curve.seed, problem.costs, problem.map_power) for vector in test)

    def cost(test: Sequence[Chain]) -> float:
        return sum(chain_cost(chain, problem.costs, lambda n: power_estimate(n, problem.costs)) for chain in test)

    for candidates in (_nearest_vectors(problem), _mixed_vectors(problem.splitting.basis)):
        exact: list[Sequence[Vector]] = []
        for vector in sorted(set(map(_normalise, filter(any, candidates))), key=_weight):
            tests = ([vector], *([vector, second] for second in _cyclotomic_vectors(problem)))
            if (test := next(filter(problem.is_exact, tests), None)) is not None:
                exact.append(test)
            if len(exact) == _COMPARED:
                break
        yield from sorted(map(chains, exact), key=cost)


def point_test(problem: Problem) -> tuple[tuple[Chain, ...], dict[int, Chain]]:
    """The cheapest test that incomplete addition formulas can run, and the chains of its Power links."""
    curve, eigenvalue = problem.curve, problem.splitting.eigenvalue
    if problem.is_exact([]):
        return (), {}
    for test in short_tests(problem):
        exponents = sorted({exponent for chain in test for exponent in power_exponents(chain)})
        powers = {n: curve.chains.get(n) or search_chain(n, POINT_COSTS) for n in exponents}
        test = tuple(_open_last_power(chain, powers) for chain in test)
        if all(_avoids_exceptions(chain, powers, eigenvalue, curve.r) for chain in test):
            return test, {n: powers[n] for chain in test for n in power_exponents(chain)}
    return _plain_test(problem), {}


def _plain_test(problem: Problem) -> tuple[Chain, ...]:
    """[r]P = O, and where the curve has more points of order r, e(P) = [eigenvalue]P."""
    r, eigenvalue = problem.curve.r, problem.splitting.eigenvalue
    builder = ChainBuilder()
    by_order = builder.finish(_double_and_add(builder, r))
    if problem.is_exact([(r,)]):
        return (by_order,)
    if not problem.is_exact([(r,), (eigenvalue, -1)]):
        raise ArithmeticError("no endomorphism tells the group from the other points of order r")
    builder = ChainBuilder()
    image = builder.invert(builder.frobenius(INPUT, 1))
    return by_order, builder.finish(builder.multiply(_double_and_add(builder, eigenvalue), image))


def _double_and_add(builder: ChainBuilder, factor: int) -> int:
    value = INPUT
    for bit in f"{factor:b}"[1:]:
        value = builder.square(value)
        if bit == "1":
            value = builder.multiply(value, INPUT)
    return value


def _open_last_power(chain: Chain, powers: Mapping[int, Chain]) -> Chain:
    """A test ends by comparing two points, so a last Power link is spelled out."""
    last = chain.links[-1] if chain.links else None
    if not isinstance(last, Power):
        return chain
    builder = ChainBuilder()
    for link in chain.links[:-1]:
        builder.append(link)
    return builder.finish(builder.inline(powers[last.exponent], last.source))


def _avoids_exceptions(chain: Chain, powers: Mapping[int, Chain], eigenvalue: int, r: int, last: bool = True) -> bool:
    """Follows a member through the chain. With `last`, the last link must add opposite points."""
    values = [1]
    for number, link in enumerate(chain.links, start=1):
        match link:
            case Multiply(left, right):
                value = values[left] + values[right]
                if last and number == len(chain.links):
                    return value % r == 0
                if values[left] == values[right]:
                    return False
            case Square(source, times):
                value = values[source] << times
            case Invert(source):
                value = -values[source]
            case Frobenius(source, power):
                value = values[source] * pow(eigenvalue, power, r)
            case Power(source, exponent):
                if not _avoids_exceptions(powers[exponent], powers, eigenvalue, r, last=False):
                    return False
                value = values[source] * exponent
        if value % r == 0:
            return False
        values.append(value % r)
    return not last


def _nearest_vectors(problem: Problem) -> Iterator[Vector]:
    """The basis, its simplest vectors times each power of e, and small combinations in low dimensions."""
    basis = sorted(problem.splitting.basis, key=_weight)
    yield from basis
    modulus = cyclotomic_coefficients(problem.order)
    for vector in basis[:_ROTATED_ROWS] if len(basis) > 1 else ():
        for _ in range(problem.order):
            vector = tuple(low - vector[-1] * m for low, m in zip((0, *vector), modulus, strict=True))[:-1]
            yield vector
    if len(basis) <= 8:
        weights = range(-3, 4) if len(basis) == 2 else (-1, 1)
        for pair, chosen in product(combinations(basis, 2), product(weights, repeat=2)):
            yield _combine(chosen, pair)


def _mixed_vectors(basis: Sequence[Vector]) -> Iterator[Vector]:
    random = Random(0)
    for _ in range(_MIXED_CANDIDATES):
        weights = [0] * len(basis)
        for _ in range(4):
            weights[int(random.random() * len(basis))] += 1 if random.random() < 0.5 else -1
        yield _combine(weights, basis)


def _cyclotomic_vectors(problem: Problem) -> list[Vector]:
    """Relations that cost a few additions, and that members satisfy but other points may not."""
    vectors = [cyclotomic_coefficients(problem.order)]
    step, rest = divmod(problem.order, problem.curve.k)
    if step > 1 and not rest:
        spread = [
            c for coefficient in cyclotomic_coefficients(problem.curve.k) for c in (coefficient, *[0] * (step - 1))
        ]
        vectors.insert(0, tuple(spread))
    return vectors if problem.splitting.dimension > 1 else []


def _combine(weights: Sequence[int], rows: Sequence[Vector]) -> Vector:
    return tuple(sum(w * entry for w, entry in zip(weights, column, strict=True)) for column in zip(*rows, strict=True))


def _normalise(vector: Vector) -> Vector:
    """Drops a sign and a power of e, which change no kernel."""
    places = [i for i, entry in enumerate(vector) if entry]
    sign = 1 if vector[places[0]] > 0 else -1
    return tuple(sign * entry for entry in vector[places[0] : places[-1] + 1])


def _weight(vector: Vector) -> tuple[int, Vector]:
    """A rough cost in doublings, to try the promising vectors first."""
    sizes = set(map(abs, vector))
    return max(sizes).bit_length() + 2 * sum(map(bool, vector)) + 2 * len(sizes), vector
