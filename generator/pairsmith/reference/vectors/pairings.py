"""Vectors for pairings, their products, the split into Miller loop and final exponentiation, and prepared points.

Two pairings are computed by the definition. They must agree with bilinearity, which then gives the rest.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pairsmith.reference.records import Case, number
from pairsmith.reference.subject import Subject

_MOST_PAIRS = 9
_MANY_PAIRS = 35  # more than any batch that a product is split into


@dataclass(frozen=True)
class _Point:
    """A multiple of a generator."""

    logarithm: int
    encoded: bytes


_Pair = tuple[_Point, _Point]


def cases(subject: Subject) -> Iterator[Case]:
    oracle, r = subject.oracle, subject.oracle.curve.r

    def pair(a: int, b: int) -> _Pair:
        return (
            _Point(a, subject.point_in(oracle.g1, a * oracle.g1.generator)),
            _Point(b, subject.point_in(oracle.g2, b * oracle.g2.generator)),
        )

    pairs = [pair(subject.random.randrange(1, r), subject.random.randrange(1, r)) for _ in range(_MOST_PAIRS)]
    p, q = pairs[0]
    _check_bilinear(subject, p.logarithm, q.logarithm)
    no_p, no_q = pair(0, 0)
    minus_p, minus_q = pair(-p.logarithm, -q.logarithm)

    singles = {
        "generators": pair(1, 1),
        "(-P, Q)": (minus_p, q),
        "(P, -Q)": (p, minus_q),
        "(O, Q)": (no_p, q),
        "(P, O)": (p, no_q),
        "(O, O)": (no_p, no_q),
    } | {f"random {index}": pairs[index] for index in range(subject.count(4))}
    for label, single in singles.items():
        inputs, value = _product(subject, [single])
        for operation in ("pairing", "pairing_prepared"):
            yield Case(operation, label, inputs[1:], [value])

    products: dict[str, Sequence[_Pair]] = {
        "e(P, Q) e(-P, Q)": [(p, q), (minus_p, q)],
        "e(P, Q) e(P, -Q)": [(p, q), (p, minus_q)],
        "e(P, Q) e(P, Q)": [(p, q), (p, q)],
        "e(aP, bQ) e(-abP, Q)": [(p, q), pair(-p.logarithm * q.logarithm % r, 1)],
        "only infinity": [(no_p, q), (p, no_q), (no_p, no_q)],
        "many pairs": subject.random.choices([*pairs, (no_p, q), (p, no_q)], k=_MANY_PAIRS),
    } | {f"{n} pairs": pairs[:n] for n in range(_MOST_PAIRS + 1)}
    for label, factors in products.items():
        yield from _every_form(subject, label, factors)

    for n, place in _places_of_infinity(subject):
        for group, at_infinity in (("G1", (no_p, pairs[place][1])), ("G2", (pairs[place][0], no_q))):
            inputs, value = _product(subject, [*pairs[:place], at_infinity, *pairs[place + 1 : n]])
            for operation in ("pairing_product", "pairing_product_prepared"):
                yield Case(operation, f"{n} pairs, infinity in {group} at {place}", inputs, [value])

    yield from _final_exponentiations(subject)


def _check_bilinear(subject: Subject, a: int, b: int) -> None:
    oracle = subject.oracle
    value = oracle.pairing(a * oracle.g1.generator, b * oracle.g2.generator)
    if value == 1 or not oracle.in_gt(value) or value != oracle.gt_generator ** (a * b % oracle.curve.r):
        raise ArithmeticError(f"the reference pairing of {oracle.curve.name} is degenerate or not bilinear")


def _product(subject: Subject, pairs: Sequence[_Pair]) -> tuple[list[bytes], bytes]:
    logarithm = sum(p.logarithm * q.logarithm for p, q in pairs) % subject.oracle.curve.r
    inputs = [number(len(pairs)), *(point.encoded for pair in pairs for point in pair)]
    return inputs, subject.gt(subject.oracle.gt_generator**logarithm)


def _every_form(subject: Subject, label: str, pairs: Sequence[_Pair]) -> Iterator[Case]:
    inputs, value = _product(subject, pairs)
    for suffix in ("", "_prepared"):
        yield Case(f"pairing_product{suffix}", label, inputs, [value])
        yield Case(f"pairing_check{suffix}", label, inputs, [number(value == subject.gt(1))])
        yield Case(f"miller_loop{suffix}", label, inputs, [value])
    if len(pairs) == 2:
        yield Case("miller_mul", label, inputs[1:], [value])


def _places_of_infinity(subject: Subject) -> list[tuple[int, int]]:
    """Every place among every number of pairs; on large curves, one place for each number."""
    sizes = range(1, _MOST_PAIRS + 1)
    if subject.count(2) == 2:
        return [(n, place) for n in sizes for place in range(n)]
    return [(n, subject.random.randrange(n)) for n in sizes]


def _final_exponentiations(subject: Subject) -> Iterator[Case]:
    """Values that the final exponentiation sends to 1, where compressed squaring meets zero denominators."""
    oracle = subject.oracle
    values = {"1": oracle.gt.element([1]), "-1": oracle.gt.element([-1])}
    for degree, field in oracle.fields.items():
        if degree < oracle.curve.k:
            values[f"degree {degree}"] = oracle.gt.element(field.coefficients(field.random(subject.random) or 1))
    values["an r-th power"] = (oracle.gt.random(subject.random) or oracle.gt.field.one()) ** oracle.curve.r
    for label, value in values.items():
        yield Case("final_exp", label, [subject.gt(value)], [subject.gt(1)])
