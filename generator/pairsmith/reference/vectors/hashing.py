"""Vectors for message expansion, hashing, the maps on their exceptional inputs, and cofactor clearing."""

import hashlib
from collections.abc import Iterator

from pairsmith.reference.encodings import encode_integers
from pairsmith.reference.fields import FieldElement
from pairsmith.reference.groups import CurvePoint
from pairsmith.reference.hashing import MAX_BLOCKS, GroupHasher, expand_message, hash_to_integers
from pairsmith.reference.records import Case, number
from pairsmith.reference.subject import Subject
from pairsmith.reference.vectors._groups import Status

_OK = number(Status.OK)
_TAG = b"PAIRSMITH-TEST-VECTORS"
_LARGEST_SOLVED_BITS = 4000  # exceptional inputs are roots of polynomials, which are slow to find in larger fields


def cases(subject: Subject) -> Iterator[Case]:
    yield from expansion_cases(subject)
    for name in ("g1", "g2"):
        yield from _GroupCases(subject, name).cases()


def expansion_cases(subject: Subject) -> Iterator[Case]:
    hashing, random = subject.blueprint.hashing, subject.random
    size = hashlib.new(hashing.expand).digest_size
    shapes = [(size, length, 1) for length in range(4 * size + 2)]  # the padding starts at every place in a block
    shapes += [(length, 3, 16) for length in (0, 1, size - 1, size + 1, MAX_BLOCKS * size)]
    shapes += [(3 * size, 1000, tag_length) for tag_length in (254, 255, 256, 700)]
    for length, message_length, tag_length in shapes:
        message, tag = random.randbytes(message_length), random.randbytes(tag_length)
        label = f"{length} bytes from {message_length}, with a tag of {tag_length}"
        uniform = expand_message(hashing.expand, message, tag, length)
        yield Case("expand_message", label, [number(length), message, tag], [_OK, uniform])
    yield Case("expand_message", "too long", [number(MAX_BLOCKS * size + 1), b"", _TAG], Status.BAD_LENGTH.alone())
    yield Case("expand_message", "empty tag", [number(size), b"abc", b""], Status.BAD_TAG.alone())
    for message in (b"", b"abc", random.randbytes(300)):
        (value,) = hash_to_integers(hashing, message, _TAG, subject.oracle.curve.r, 1)
        yield Case("scalar_hash", f"{len(message)} bytes", [message, _TAG], [_OK, subject.scalar(value)])
    yield Case("scalar_hash", "empty tag", [b"abc", b""], Status.BAD_TAG.alone())


class _GroupCases:
    def __init__(self, subject: Subject, name: str) -> None:
        self.subject, self.name = subject, name
        self.hasher = GroupHasher(subject.oracle, subject.blueprint.hashing, name)
        self.group, self.level = self.hasher.group, self.hasher.level
        self.is_small = self.level.degree * self.level.p.bit_length() <= _LARGEST_SOLVED_BITS

    def cases(self) -> Iterator[Case]:
        yield from self._hashes()
        yield from self._maps()
        subject, group = self.subject, self.group
        points = {"identity": group.identity, "generator": group.generator}
        points["any point"] = group.random_point(subject.random)
        if self.level.degree == 1 and group.cofactor % 2 == 0:
            points["order 2"] = group.curve(group.curve.two_division_polynomial().roots()[0][0], 0)
        for label, point in points.items():
            image = self.hasher.clear_cofactor(point)
            assert getattr(subject.oracle, f"in_{self.name}")(image), "the cofactor is not cleared"
            yield Case(f"{self.name}_clear_cofactor", label, [subject.point_in(group, point)], [self._out(image)])

    def _hashes(self) -> Iterator[Case]:
        name, random = self.name, self.subject.random
        for index in range(self.subject.count(4) if self.is_small else 1):
            message, tag = random.randbytes(index * 50), _TAG * (1 + 20 * (index == 2))
            label, expected = f"{len(message)} bytes", [_OK, self._out(self.hasher.hash(message, tag))]
            yield Case(f"{name}_hash", label, [message, tag], expected)
            yield Case(f"{name}_hash_prefixed", label, [message[:7], message[7:], tag], expected)
            if self.hasher.inputs == 1:
                expected = [_OK, self._out(self.hasher.hash(message, tag, uniform=False))]
            yield Case(f"{name}_hash_nonuniform", label, [message, tag], expected)
        for function, pieces in (("hash", 1), ("hash_nonuniform", 1), ("hash_prefixed", 2)):
            yield Case(f"{name}_{function}", "empty tag", [b"abc"] * pieces + [b""], Status.BAD_TAG.alone())

    def _maps(self) -> Iterator[Case]:
        operation, level, count = f"{self.name}_map", self.level, self.hasher.inputs
        inputs = dict(self._exceptional_inputs())
        for index in range(self.subject.count(6) if self.is_small else 1):
            inputs[f"random {index}"] = [level.random(self.subject.random) for _ in range(count)]
        for label, elements in inputs.items():
            encoded = b"".join(encode_integers(level.coefficients(element)[::-1], level.p) for element in elements)
            point = self.hasher.clear_cofactor(self.hasher.map(elements))
            yield Case(operation, label, [encoded], [_OK, self._out(point)])
        valid = encode_integers([1] * count * level.degree, level.p)
        for label, data in (("empty", b""), ("short", valid[1:]), ("long", valid + b"\0")):
            yield Case(operation, label, [data], Status.BAD_LENGTH.alone())
        for place in {0, count * level.degree - 1}:
            data = encode_integers([level.p if i == place else 1 for i in range(count * level.degree)], level.p)
            yield Case(operation, f"p in place {place}", [data], Status.BAD_ENCODING.alone())

    def _exceptional_inputs(self) -> Iterator[tuple[str, list[FieldElement]]]:
        """Zeros, an input whose lowest coefficient does not give its sign, and roots of the map's denominators."""
        hasher, field, a, b = self.hasher, self.level.field, self.group.a, self.group.b
        zero, one, top = field.zero(), field.one(), self.level.element([0] * (self.level.degree - 1) + [1])
        if hasher.inputs == 2:
            yield from (("t1 = 0", [zero, one]), ("t2 = 0", [one, zero]))
        else:
            yield "0", [zero]
        if not self.is_small:
            return
        yield "highest coefficient only", [top + 2, top][-hasher.inputs :]
        z = hasher.z
        for label, square in self._squares(z, a, b):
            if square.is_square():
                root = min(square.sqrt(), -square.sqrt(), key=self.level.coefficients)
                yield label, [root] if hasher.inputs == 1 else [root, one] if label == "t1^2 = 4a" else [one, root]

    def _squares(self, z: FieldElement, a: FieldElement, b: FieldElement) -> list[tuple[str, FieldElement]]:
        match self.hasher.choice.map.name:
            case "sswu":
                return [("Z u^2 = -1", -1 / z)]
            case "svdw":
                g = z**3 + a * z + b
                return [("g(Z) u^2 = 1", 1 / g), ("g(Z) u^2 = -1", -1 / g)]
            case "swiftec":
                return [("g(t1) = -t2^2", -1 - b)]
            case _:
                return [("t1^2 = 4a", 4 * a), ("d1 = 0", -(1 + 64 * a**3) / (24 * self.hasher.tau) - b)]

    def _out(self, point: CurvePoint) -> bytes:
        return self.subject.point_out(self.group, point)
