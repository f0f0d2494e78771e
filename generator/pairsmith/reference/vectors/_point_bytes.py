"""Vectors for the encodings of points, and for all that a decoder must refuse."""

from collections.abc import Iterator
from itertools import product

from pairsmith.reference.encodings import (
    COMPRESSED,
    INFINITY,
    SIGN,
    byte_length,
    encode_integers,
    encode_point,
    flags_take_a_byte,
)
from pairsmith.reference.groups import CurveGroup, CurvePoint
from pairsmith.reference.records import Case, number
from pairsmith.reference.subject import Subject
from pairsmith.reference.vectors._groups import Status


class PointBytes:
    def __init__(self, subject: Subject, name: str, group: CurveGroup) -> None:
        self.subject, self.name, self.group = subject, name, group
        self.p, self.degree = group.field.p, group.field.degree
        self.size = self.degree * byte_length(self.p)

    def encoded(self, point: CurvePoint, compressed: bool) -> bytes:
        return encode_point(self.group.coordinates(point), self.p, self.degree, compressed=compressed)

    def accepted(self, label: str, point: CurvePoint, is_member: bool) -> Iterator[Case]:
        """Each form of a point of the curve, both ways."""
        name, given = self.name, [self.subject.point_in(self.group, point)]
        read = [number(Status.OK), self.subject.point_out(self.group, point)]
        checked = read if is_member else Status.NOT_IN_GROUP.alone()
        for form, compressed in (("", True), ("_uncompressed", False)):
            data = self.encoded(point, compressed)
            yield Case(f"{name}_encode{form}", label, given, [data])
            yield Case(f"{name}_decode", label + form, [data], checked)
            yield Case(f"{name}_decode_on_curve", label + form, [data], read)
        if (coordinates := self.group.coordinates(point)) is None:
            yield Case(f"{name}_to_coordinates", label, given, [number(False), bytes(self.size), b"\xff" * self.size])
            return
        pair = [encode_integers(coordinate[::-1], self.p) for coordinate in coordinates]
        yield Case(f"{name}_to_coordinates", label, given, [number(True), *pair])
        yield Case(f"{name}_from_coordinates", label, pair, checked)
        yield Case(f"{name}_from_coordinates_on_curve", label, pair, read)
        if not any(coordinates[1]):
            yield from self._refusal(f"{label} with a sign", _flagged(self.encoded(point, True), COMPRESSED | SIGN))

    def refused(self, point: CurvePoint) -> Iterator[Case]:
        """Corruptions of a member other than the identity."""
        for compressed in (True, False):
            yield from self._bad_flags(point, compressed)
            yield from self._out_of_range(point, compressed)
        short, long = (len(self.encoded(point, compressed)) for compressed in (True, False))
        for length in sorted({0, short - 1, short + 1, long - 1, long + 1} - {short, long}):
            data = (self.encoded(point, length < long - 1) + bytes(1))[:length]
            yield from self._refusal(f"{length} bytes", data, Status.BAD_LENGTH)
        yield from self._off_curve(point)

    def _refusal(self, label: str, data: bytes, status: Status = Status.BAD_ENCODING) -> Iterator[Case]:
        for decoder in ("decode", "decode_on_curve"):
            yield Case(f"{self.name}_{decoder}", label, [data], status.alone())

    def _coordinate_refusal(self, label: str, body: bytes, status: Status) -> Iterator[Case]:
        pair = [body[-2 * self.size : -self.size], body[-self.size :]]
        for reader in ("from_coordinates", "from_coordinates_on_curve"):
            yield Case(f"{self.name}_{reader}", label, pair, status.alone())

    def _bad_flags(self, point: CurvePoint, compressed: bool) -> Iterator[Case]:
        form = COMPRESSED if compressed else 0
        finite, infinite = self.encoded(point, compressed), self.encoded(self.group.identity, compressed)
        for flags in range(0, 0x100, SIGN):
            if flags & ~(SIGN * compressed) != form and (any(_flagged(finite, 0)) or flags != form | INFINITY):
                yield from self._refusal(f"flags {flags:#x} on {len(finite)} bytes", _flagged(finite, flags))
            if flags & INFINITY and flags != form | INFINITY:
                yield from self._refusal(f"flags {flags:#x} on {len(finite)} zeros", _flagged(infinite, flags))
        for place in (0, len(infinite) // 2, len(infinite) - 1):
            junk = infinite[:place] + bytes([infinite[place] | 1]) + infinite[place + 1 :]
            yield from self._refusal(f"junk in byte {place} of {len(junk)} behind infinity", junk)
        if flags_take_a_byte(self.p):
            yield from self._refusal(
                f"junk beside the flags of {len(finite)} bytes", bytes([finite[0] | 0x10]) + finite[1:]
            )

    def _out_of_range(self, point: CurvePoint, compressed: bool) -> Iterator[Case]:
        data, width, start = self.encoded(point, compressed), byte_length(self.p), int(flags_take_a_byte(self.p))
        flags, body = data[0] & 0xE0, _flagged(data, 0)
        ends = {start, start + self.size - width, len(data) - self.size, len(data) - width}
        for place, kind in product(sorted(ends), ("p", "its value plus p")):
            value = self.p + (int.from_bytes(body[place : place + width], "big") if kind != "p" else 0)
            if value >> 8 * width - (3 if place == 0 else 0) == 0:
                changed = body[:place] + value.to_bytes(width, "big") + body[place + width :]
                label = f"{kind} at byte {place} of {len(data)}"
                yield from self._refusal(label, _flagged(changed, flags))
                if not compressed:
                    yield from self._coordinate_refusal(label, changed, Status.BAD_ENCODING)

    def _off_curve(self, point: CurvePoint) -> Iterator[Case]:
        group, field = self.group, self.group.field
        x, y = point.xy()
        other = y + (1 if 2 * y + 1 else 2)
        wrong = {"another y": (field.coefficients(x), field.coefficients(other))}
        if group.b:
            wrong["(0, 0) without the flag of infinity"] = (field.coefficients(0), field.coefficients(0))
        for label, coordinates in wrong.items():
            data = encode_point(coordinates, self.p, self.degree, compressed=False)
            yield from self._refusal(label, data, Status.NOT_ON_CURVE)
            yield from self._coordinate_refusal(label, data, Status.NOT_ON_CURVE)
        while (x**3 + group.a * x + group.b).is_square():
            x = field.random(self.subject.random)
        data = encode_point((field.coefficients(x), field.coefficients(y)), self.p, self.degree, compressed=True)
        yield from self._refusal("an x with no y", data, Status.NOT_ON_CURVE)


def _flagged(data: bytes, flags: int) -> bytes:
    return bytes([data[0] & 0x1F | flags]) + data[1:]
