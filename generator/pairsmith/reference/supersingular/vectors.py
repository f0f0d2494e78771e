"""The vectors of each area. Those that know no field are the ones that every curve gets."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, product
from typing import cast

from pairsmith.curve.model import Coefficients
from pairsmith.curve.supersingular_model import SupersingularCurve, code_of, trits_of
from pairsmith.reference.encodings import encode_element, encode_integers
from pairsmith.reference.groups import CurveGroup, CurvePoint
from pairsmith.reference.records import Case, number
from pairsmith.reference.subject import Subject
from pairsmith.reference.supersingular.hashing import SupersingularHasher
from pairsmith.reference.vectors import hashing, pairings, signatures, target
from pairsmith.reference.vectors._groups import Status
from pairsmith.reference.vectors.points import Points

_TAG = b"PAIRSMITH-TEST-VECTORS"


def _fields(subject: Subject) -> Iterator[Case]:
    curve, random = cast(SupersingularCurve, subject.oracle.curve), subject.random
    n, q = curve.degree, curve.p
    patterns = {"0": [], "1": [1], "-1": [-1], "all 1": [1] * n, "all -1": [-1] * n, "z^(n-1)": [0] * (n - 1) + [1]}
    patterns["word edges"] = [(i % 64 == 63) - (i % 64 == 0) for i in range(n)]
    codes = {label: code_of(trits, n) for label, trits in patterns.items()}
    for code in (*codes.values(), random.randrange(q)):
        data = encode_integers([code], q)
        yield Case("fp_from_bytes", hex(code), [data], [number(True), data])
    for value in (q, 256 ** len(data) - 1):
        yield Case("fp_from_bytes", hex(value), [encode_integers([value], q)], [number(False)])

    for degree, level in subject.oracle.fields.items():
        prefix, kept = f"fp{degree if degree > 1 else ''}", list(codes)[: None if degree == 1 else 1]
        values = {label: (codes[label],) * degree for label in (*kept, "all -1")}
        values |= {f"random {i}": tuple(random.randrange(q) for _ in range(degree)) for i in range(3)}
        elements = {label: (_limbs(value, n), level.element(value)) for label, value in values.items()}
        for label, (raw, a) in elements.items():
            results = {"neg": -a, "sqr": a * a, "inv": 1 / a if a else a, "cube": a**3}
            results |= {"cube_root": a ** (q // 3)} if degree == 1 else {"frobenius1": level.frobenius(a)}
            for job, result in results.items():
                yield Case(f"{prefix}_{job}", label, [raw], [encode_element(result, level)], internal=job == "sqr")
            yield Case(f"{prefix}_is_zero", label, [raw], [number(not a)])
            if degree == 1:
                roots = [encode_element(sign * a.sqrt(), level) for sign in (1, -1)] if a.is_square() else []
                yield Case("fp_sqrt", label, [raw], [number(a.is_square()), *sorted(roots)[:1]])
        for (left, (raw_a, a)), (right, (raw_b, b)) in product(elements.items(), repeat=2):
            label = f"{left}, {right}"
            for job, result in (("add", a + b), ("sub", a - b), ("mul", a * b)):
                yield Case(f"{prefix}_{job}", label, [raw_a, raw_b], [encode_element(result, level)])
            yield Case(f"{prefix}_equal", label, [raw_a, raw_b], [number(a == b)])


def _limbs(codes: Coefficients, n: int) -> bytes:
    """For take_limbs: each element's limbs, the highest first."""
    return b"".join(
        sum(
            1 << 128 * (i // 64) + 64 * (trit < 0) + i % 64 for i, trit in enumerate(trits_of(code, n)) if trit
        ).to_bytes(16 * -(-n // 64), "big")
        for code in codes
    )


def _for_both_groups(cases: Iterable[Case]) -> Iterator[Case]:
    """G2 is G1, so one computation serves both."""
    for case in cases:
        yield case
        if case.operation.startswith("g1_"):
            yield replace(case, operation=case.operation.replace("g1_", "g2_", 1))


def _points(subject: Subject) -> Iterator[Case]:
    if subject.oracle.curve.g1 == subject.oracle.curve.g2:
        return _for_both_groups(_group(subject, "g1", subject.oracle.g1))
    return chain(_group(subject, "g1", subject.oracle.g1), _group(subject, "g2", subject.oracle.g2))


def _group(subject: Subject, name: str, group: CurveGroup) -> Iterator[Case]:
    points = Points(subject, name, group, group.contains)
    yield from points.cases(None)
    for label, point in (("O", group.identity), ("any point", points.any_point)):
        yield points.case("triple", label, [point], point + point + point)
    for digit in (13, 14):  # every window at an end of its range
        s = digit * (27 ** (group.r.bit_length() // 5) - 1) // 26 % group.r
        yield points.case("mul", f"windows of {digit}", [points.member], s * points.member, subject.scalar(s))


def _hasher(subject: Subject) -> SupersingularHasher:
    return SupersingularHasher(subject.oracle.g1, subject.blueprint.hashing)


def _hashing(subject: Subject) -> Iterator[Case]:
    yield from hashing.expansion_cases(subject)
    hasher, random, group, q = _hasher(subject), subject.random, subject.oracle.g1, subject.oracle.curve.p

    def image(point: CurvePoint) -> list[bytes]:
        return [number(Status.OK), subject.point_out(group, point)]

    for message in (b"", random.randbytes(100)):
        both, one = (image(hasher.hash(message, _TAG, uniform)) for uniform in (True, False))
        yield Case("g1_hash", f"{len(message)} bytes", [message, _TAG], both)
        yield Case("g1_hash_prefixed", f"{len(message)} bytes", [message[:7], message[7:], _TAG], both)
        yield Case("g1_hash_nonuniform", f"{len(message)} bytes", [message, _TAG], one)
    yield Case("g1_hash", "empty tag", [b"abc", b""], Status.BAD_TAG.alone())
    for code in (0, 1, q - 1, *(random.randrange(q) for _ in range(6))):
        yield Case("g1_map", hex(code), [encode_integers([code], q)], image(hasher.map([code])))
    yield Case("g1_map", "q", [encode_integers([q], q)], Status.BAD_ENCODING.alone())
    yield Case("g1_map", "two elements", [encode_integers([1, 1], q)], Status.BAD_LENGTH.alone())
    for label, point in (("O", group.identity), ("any point", group.random_point(random))):
        cleared = subject.point_out(group, group.cofactor * point)
        yield Case("g1_clear_cofactor", label, [subject.point_in(group, point)], [cleared])


def _pairings(subject: Subject) -> Iterator[Case]:
    """A Miller value here is for the order q^3 + 1, so the final exponent is q^3 - 1."""
    yield from (case for case in pairings.cases(subject) if case.operation != "final_exp")
    field = subject.oracle.gt
    for label, value in (("1", field.field.one()), ("random", field.random(subject.random))):
        yield Case("final_exp", label, [subject.gt(value)], [subject.gt(value ** (field.p**3 - 1))])


OWN_AREAS: dict[str, Callable[[Subject], Iterator[Case]]] = {
    "fields": _fields,
    "hashing": lambda subject: _for_both_groups(_hashing(subject)),
    "pairings": _pairings,
    "points": _points,
    "signatures": lambda subject: signatures.cases_with(subject, lambda group: _hasher(subject)),
    "target": lambda subject: target.cases_with(subject, None),
}
