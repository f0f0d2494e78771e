"""Vectors for the integers modulo r."""

from collections.abc import Iterator
from itertools import product

from pairsmith.reference.encodings import byte_length
from pairsmith.reference.records import Case, number
from pairsmith.reference.subject import Subject
from pairsmith.reference.vectors._groups import Status


def cases(subject: Subject) -> Iterator[Case]:
    r, random, scalar = subject.oracle.curve.r, subject.random, subject.scalar
    size = byte_length(r)
    values = [0, 1, r - 1, r // 2, r // 2 + 1, (1 << r.bit_length() - 1) - 1, (1 << 64) % r]
    values += [random.randrange(r) for _ in range(3)]
    for a in values:
        yield Case("scalar_decode", hex(a), [scalar(a)], [number(Status.OK), scalar(a)])
        yield Case("scalar_neg", hex(a), [scalar(a)], [scalar(-a)])
        yield Case("scalar_inv", hex(a), [scalar(a)], [scalar(pow(a, -1, r) if a else 0)])
        yield Case("scalar_is_zero", hex(a), [scalar(a)], [number(a == 0)])
    for a, b in product(values, repeat=2):
        label, inputs = f"{a:#x}, {b:#x}", [scalar(a), scalar(b)]
        for operation, result in (("add", a + b), ("sub", a - b), ("mul", a * b)):
            yield Case(f"scalar_{operation}", label, inputs, [scalar(result)])
        yield Case("scalar_equal", label, inputs, [number(a == b)])

    for value in (r, (1 << 8 * size) - 1):
        yield Case("scalar_decode", hex(value), [value.to_bytes(size, "big")], Status.BAD_ENCODING.alone())
    for length in (0, size - 1, size + 1):
        yield Case("scalar_decode", f"{length} bytes", [bytes(length)], Status.BAD_LENGTH.alone())

    strings = {"r": r.to_bytes(size, "big"), "4 r": (4 * r).to_bytes(size + 1, "big"), "r - 1": bytes(9) + scalar(-1)}
    for length in sorted({0, 1, 7, 8, 9, size, size + 1, 2 * size, 2 * size + 1, 300}):
        strings |= {f"{length} bytes of ones": b"\xff" * length, f"{length} random bytes": random.randbytes(length)}
    for label, data in strings.items():
        yield Case("scalar_reduce", label, [data], [scalar(int.from_bytes(data, "big"))])
    for word in (0, 1, r % (1 << 64), (1 << 64) - 1):
        yield Case("scalar_from_u64", hex(word), [number(word)], [scalar(word)])
