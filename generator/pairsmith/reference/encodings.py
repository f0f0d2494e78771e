"""The byte formats of field elements, scalars, points and GT, from their definitions."""

from collections.abc import Iterable

from pairsmith.curve.model import Point
from pairsmith.reference.fields import FieldElement, FlatField

COMPRESSED, INFINITY, SIGN = 0x80, 0x40, 0x20


def byte_length(modulus: int) -> int:
    return (modulus.bit_length() + 7) // 8


def encode_integers(values: Iterable[int], modulus: int) -> bytes:
    """Each value big-endian, in the fewest whole bytes that hold the modulus."""
    return b"".join(value.to_bytes(byte_length(modulus), "big") for value in values)


def flags_take_a_byte(p: int) -> bool:
    return -p.bit_length() % 8 < 3


def encode_point(point: Point | None, p: int, degree: int, *, compressed: bool) -> bytes:
    """The Zcash format; None is the identity."""
    x, y = point or ((0,) * degree, (0,) * degree)
    body = encode_integers(x[::-1] if compressed else x[::-1] + y[::-1], p)
    if flags_take_a_byte(p):
        body = b"\0" + body
    flags = INFINITY if point is None else 0
    if compressed:
        highest = next((coefficient for coefficient in reversed(y) if coefficient), 0)
        flags |= COMPRESSED | (SIGN if highest > (p - 1) // 2 else 0)
    return bytes([body[0] | flags]) + body[1:]


def encode_element(element: FieldElement, field: FlatField) -> bytes:
    """Tower coefficients, lowest first: the encoding of GT."""
    return encode_integers(field.coefficients(element), field.p)
