"""Vectors for the bls module, where a library has it."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Protocol

from pairsmith.reference.encodings import encode_point
from pairsmith.reference.groups import CurveGroup, CurvePoint
from pairsmith.reference.hashing import GroupHasher
from pairsmith.reference.records import Case, number
from pairsmith.reference.signatures import key_gen
from pairsmith.reference.subject import Subject
from pairsmith.reference.vectors._groups import Status

_MESSAGE, _TAG = b"message", b"PAIRSMITH-TEST-SIGNATURES"


class Hasher(Protocol):
    group: CurveGroup

    def hash(self, message: bytes, tag: bytes) -> CurvePoint: ...


def cases(subject: Subject) -> Iterator[Case]:
    return cases_with(subject, partial(GroupHasher, subject.oracle, subject.blueprint.hashing))


def cases_with(subject: Subject, hasher_for: Callable[[str], Hasher]) -> Iterator[Case]:
    oracle, hashing = subject.oracle, subject.blueprint.hashing
    if "bls" not in oracle.curve.modules:
        return
    for length, info in ((32, b""), (200, b"info")):
        ikm = subject.random.randbytes(length)
        secret = subject.scalar(key_gen(hashing.expand, oracle.curve.r, ikm, info))
        yield Case("bls_keygen", f"{length} bytes", [ikm, info], [number(Status.OK), secret])
    yield Case("bls_keygen", "31 bytes", [bytes(31), b""], Status.BAD_LENGTH.alone())
    for suffix in ("", "_augmented"):
        yield from _scheme(subject, "minpk", suffix, oracle.g1, hasher_for("g2"))
        yield from _scheme(subject, "minsig", suffix, oracle.g2, hasher_for("g1"))


def _scheme(subject: Subject, variant: str, suffix: str, keys: CurveGroup, hasher: Hasher) -> Iterator[Case]:
    sign, verify, group = f"bls_{variant}_sign{suffix}", f"bls_{variant}_verify{suffix}", hasher.group
    secret = subject.random.randrange(1, keys.r)
    key = secret * keys.generator
    prefix = encode_point(keys.coordinates(key), keys.field.p, keys.field.degree, compressed=True) if suffix else b""
    signature = secret * hasher.hash(prefix + _MESSAGE, _TAG)
    signed = [number(Status.OK), subject.point_out(group, signature)]
    yield Case(sign, "random key", [subject.scalar(secret), _MESSAGE, _TAG], signed)
    yield Case(sign, "zero key", [subject.scalar(0), _MESSAGE, _TAG], Status.BAD_KEY.alone())
    yield Case(sign, "empty tag", [subject.scalar(secret), _MESSAGE, b""], Status.BAD_TAG.alone())
    stray_key, stray = (each.r * each.random_point(subject.random) for each in (keys, group))
    for label, candidate_key, candidate, tag, valid in (
        ("valid", key, signature, _TAG, True),
        ("another signature", key, signature + group.generator, _TAG, False),
        ("empty tag", key, signature, b"", False),
        ("identities", keys.identity, group.identity, _TAG, False),
        ("key outside its group", key + stray_key, signature, _TAG, stray_key.is_zero()),
        ("signature outside its group", key, signature + stray, _TAG, stray.is_zero()),
    ):
        points = [subject.point_in(keys, candidate_key), subject.point_in(group, candidate)]
        yield Case(verify, label, [*points, _MESSAGE, tag], [number(valid)])
