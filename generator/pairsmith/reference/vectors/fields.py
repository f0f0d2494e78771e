"""Vectors for the base field and every level of the tower, on raw limbs chosen to strain carries and bounds."""

import operator
from collections.abc import Callable, Iterator
from itertools import product

from pairsmith.reference.encodings import byte_length, encode_element, encode_integers
from pairsmith.reference.fields import FieldElement, FlatField
from pairsmith.reference.records import Case, number
from pairsmith.reference.subject import Subject

_Stored = tuple[int, ...]  # the limbs of each coefficient, as an integer

_UNARY: dict[str, Callable[[FieldElement], FieldElement]] = {
    "copy": lambda a: a,
    "neg": operator.neg,
    "sqr": lambda a: a * a,
    "inv": lambda a: 1 / a if a else a,
}
_BINARY = {"add": operator.add, "sub": operator.sub, "mul": operator.mul}


def cases(subject: Subject) -> Iterator[Case]:
    yield from _conversions(subject)
    for field in subject.oracle.fields.values():
        yield from _Level(subject, field).cases()


def _conversions(subject: Subject) -> Iterator[Case]:
    p, size = subject.oracle.curve.p, 8 * subject.storage.limbs
    samples = [0, 1, p - 1, p, p + 1, *(subject.random.randrange(p) for _ in range(4))]
    for value in (*samples, 256 ** byte_length(p) - 1):
        encoded = encode_integers([value], p)
        yield Case("fp_from_bytes", hex(value), [encoded], [number(1), encoded] if value < p else [number(0)])
    for value in (*samples, 256**size - 1):
        reduced = encode_integers([value % p], p)
        yield Case("fp_from_integer", hex(value), [value.to_bytes(size, "big")], [reduced], internal=True)
    for name, stored in _limb_patterns(subject).items():
        value = stored * pow(256, -size, p) % p
        yield Case("fp_to_integer", name, [stored.to_bytes(size, "big")], [value.to_bytes(size, "big")], internal=True)


def _limb_patterns(subject: Subject) -> dict[str, int]:
    p, top, random = subject.oracle.curve.p, subject.storage.stored_max, subject.random
    bits = p.bit_length()
    patterns = {
        "0": 0,
        "1": 1,
        "R mod p": pow(2, 64 * subject.storage.limbs, p),
        "p - 1": p - 1,
        "(p - 1)/2": (p - 1) // 2,
        "(p + 1)/2": (p + 1) // 2,
        "all ones": 2 ** (bits - 1) - 1,
        "top bit": 2 ** (bits - 1),
        "low word of ones": 2**64 - 1,
        "p": p,
        "p + 1": p + 1,
        "stored maximum": top,
    }
    for index in range(4):
        runs = 0
        for _ in range(2 + subject.storage.limbs):
            runs ^= 2 ** random.randrange(bits + 1) - 1
        patterns[f"runs {index}"] = runs if runs <= top else runs >> 1
    return {name: value for name, value in patterns.items() if value <= top}


class _Level:
    def __init__(self, subject: Subject, field: FlatField) -> None:
        self.subject = subject
        self.field = field
        self.prefix = f"fp{field.degree}" if field.degree > 1 else "fp"
        self.size = 8 * subject.storage.limbs
        self.stored = self._operands()
        unscale = pow(256, -self.size, field.p)
        self.values = {name: field.element([c * unscale for c in limbs]) for name, limbs in self.stored.items()}

    def cases(self) -> Iterator[Case]:
        for name, value in self.values.items():
            for function, compute in _UNARY.items():
                yield self._case(function, [name], self._encode(compute(value)))
            yield self._case("is_zero", [name], number(value == 0))
        for first, second in self._pairs():
            a, b = self.values[first], self.values[second]
            for function, combine in _BINARY.items():
                yield self._case(function, [first, second], self._encode(combine(a, b)))
            yield self._case("equal", [first, second], number(a == b))
        for name in ("stored maximum", "extremes 0", "random 0"):
            image = self.values[name]
            for times in range(1, self.field.degree):
                image = self.field.frobenius(image)
                yield self._case(f"frobenius{times}", [name], self._encode(image))
        if self.field.degree <= self.subject.oracle.curve.g2.degree:
            yield from self._square_roots()

    def _operands(self) -> dict[str, _Stored]:
        degree, random = self.field.degree, self.subject.random
        patterns = _limb_patterns(self.subject)
        top = self.subject.storage.stored_max
        operands = {name: (value,) * degree for name, value in patterns.items()}
        operands["one"] = (patterns["R mod p"],) + (0,) * (degree - 1)
        operands["last coefficient only"] = (0,) * (degree - 1) + (top,)
        # Differences peak where some coefficients are at their bound and the others are zero.
        for index in range(self.subject.count(16)):
            operands[f"extremes {index}"] = tuple(random.choice((0, top)) for _ in range(degree))
        for index in range(self.subject.count(4)):
            operands[f"mixed {index}"] = tuple(random.choices(list(patterns.values()), k=degree))
            operands[f"random {index}"] = tuple(random.randrange(self.field.p) for _ in range(degree))
        return operands

    def _pairs(self) -> list[tuple[str, str]]:
        names = list(self.stored)
        if self.field.degree == 1:
            distinct = [name for name in names if not name.startswith(("extremes", "mixed"))]
            return list(product(distinct, distinct))
        pairs = [(name, other) for name in names for other in (name, self.subject.random.choice(names))]
        edges: list[str] = [name for name in ("0", "p", "stored maximum", "last coefficient only") if name in names]
        return [*pairs, *product(edges, edges)]

    def _square_roots(self) -> Iterator[Case]:
        field, random = self.field, self.subject.random
        samples = {"0": field.element([0]), "1": field.element([1]), "-1": field.element([-1])}
        for index in range(self.subject.count(4)):
            samples[f"square {index}"] = field.random(random) ** 2
            samples[f"random {index}"] = field.random(random)
        for degree, below in self.subject.oracle.fields.items():
            if degree < field.degree:
                nonsquare = below.random_nonsquare(random)
                for kind, value in (("non-square", nonsquare), ("square", nonsquare**2)):
                    low = below.coefficients(value)
                    samples[f"{kind} of degree {degree}"] = field.element(low)
                    samples[f"(0, {kind} of degree {degree})"] = field.element((0,) * degree + low)
        scale = pow(256, self.size, field.p)
        for name, value in samples.items():
            stored = self._raw(tuple(c * scale % field.p for c in field.coefficients(value)))
            outputs = [number(0)]
            if value.is_square():
                root = value.sqrt()
                outputs = [number(1), min(self._encode(root), self._encode(-root))]
            yield Case(f"{self.prefix}_sqrt", name, [stored], outputs, internal=True)

    def _case(self, function: str, names: list[str], output: bytes) -> Case:
        inputs = [self._raw(self.stored[name]) for name in names]
        always_there = function == "mul" and self.field.degree == self.subject.oracle.curve.k
        return Case(f"{self.prefix}_{function}", ", ".join(names), inputs, [output], internal=not always_there)

    def _raw(self, stored: _Stored) -> bytes:
        return b"".join(limbs.to_bytes(self.size, "big") for limbs in stored)

    def _encode(self, value: FieldElement) -> bytes:
        return encode_element(value, self.field)
