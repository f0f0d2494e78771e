"""Ethereum's precompiles (EIP-196, EIP-197 and EIP-2537), built on the public API, against their published cases."""

import json
from functools import partial

import pytest

from pairsmith.reference.encodings import byte_length

SCALAR = 32
REASONS = {2: "encoding", 3: "not on curve", 4: "subgroup"}


class Refused(Exception):
    pass


class Precompiles:
    """A field element takes `slot` bytes. The identity is all zeros."""

    def __init__(self, library, slot, lowest_first):
        self.c, self.slot, self.order = library, slot, -1 if lowest_first else 1
        self.width = byte_length(library.curve.p)

    def size(self, group):
        return 2 * getattr(self.c.curve, group).degree * self.slot

    def call(self, group, function, *arguments):
        return getattr(self.c, f"{group}_{function}")(*arguments)

    def read(self, group, data, reader="from_coordinates"):
        slots = split(data, [self.slot])
        if any(any(slot[: -self.width]) for (slot,) in slots):
            raise Refused("top bytes")
        values, point = [slot[-self.width :] for (slot,) in slots], self.c.new()
        x, y = (b"".join(half[:: self.order]) for half in (values[: len(values) // 2], values[len(values) // 2 :]))
        if not any(data):
            self.call(group, "identity", point)
        elif status := self.call(group, reader, point, x, y):
            raise Refused(REASONS[status])
        return point

    def write(self, group, point):
        length = getattr(self.c.curve, group).degree * self.width
        x, y = self.c.new(length), self.c.new(length)
        if not self.call(group, "to_coordinates", x, y, point):
            return bytes(self.size(group))
        values = (split(bytes(coordinate)[:length], [self.width])[:: self.order] for coordinate in (x, y))
        return b"".join(value.rjust(self.slot, b"\0") for coordinate in values for (value,) in coordinate)

    def scalar(self, data):
        self.c.scalar_reduce(scalar := self.c.new(), data, len(data))
        return scalar

    def array(self, items, size):
        packed = self.c.new(len(items) * size)
        memoryview(packed).cast("B")[:] = b"".join(bytes(item)[:size] for item in items)
        return packed

    def points(self, group, encodings):
        coordinate = getattr(self.c.curve, group).degree * words(self.c.curve.p)
        return self.array([self.read(group, data) for data in encodings], 3 * coordinate)

    def add(self, group, data):
        a, b = (self.read(group, half, "from_coordinates_on_curve") for half in exactly(data, [self.size(group)] * 2))
        self.call(group, "add", a, a, b)
        return self.write(group, a)

    def mul(self, group, data):
        encoded, n = exactly(data, [self.size(group), SCALAR])
        point, outputs = self.read(group, encoded), [self.c.new() for _ in range(3)]
        self.call(group, "mul", outputs[0], point, self.scalar(n))
        self.call(group, "mul_vartime", outputs[1], point, self.scalar(n))
        self.call(group, "mul_on_curve", outputs[2], point, n, len(n))
        (result,) = {self.write(group, output) for output in outputs}
        return result

    def msm(self, group, data):
        encodings, scalars = zip(*split(data, [self.size(group), SCALAR]), strict=True)
        points, n, out = self.points(group, encodings), len(scalars), self.c.new()
        affine, needed = self.c.new(len(bytes(points))), self.call(group, "msm_scratch_bytes", n)
        self.call(group, "to_affine", affine, points, n)
        packed = self.array([self.scalar(scalar) for scalar in scalars], words(self.c.curve.r))
        assert self.call(group, "msm_vartime", out, affine, packed, n, self.c.new(needed), needed) == 0
        return self.write(group, out)

    def pairing_check(self, data, may_be_empty=False):
        if may_be_empty and not data:
            return int(self.c.pairing_check(None, None, 0)).to_bytes(32, "big")
        first, second = zip(*split(data, [self.size("g1"), self.size("g2")]), strict=True)
        return int(self.c.pairing_check(self.points("g1", first), self.points("g2", second), len(first))).to_bytes(
            32, "big"
        )


def words(modulus):
    """The bytes that the library stores for a residue."""
    return -(-modulus.bit_length() // 64) * 8


def split(data, sizes):
    if not data or len(data) % sum(sizes):
        raise Refused("length")
    starts = [sum(sizes[:i]) for i in range(len(sizes))]
    return [
        [data[at + start :][:size] for start, size in zip(starts, sizes, strict=True)]
        for at in range(0, len(data), sum(sizes))
    ]


def exactly(data, sizes):
    if len(data) != sum(sizes):
        raise Refused("length")
    return split(data, sizes)[0]


def check(library, path, precompile):
    cases = json.loads(path.read_text())
    assert cases
    for _ in library.each_backend():
        for case in cases:
            if "ExpectedError" in case:
                with pytest.raises(Refused) as refusal:
                    precompile(bytes.fromhex(case["Input"]))
                assert str(refusal.value) in case["ExpectedError"], case["Name"]
            else:
                assert precompile(bytes.fromhex(case["Input"])).hex() == case["Expected"], case["Name"]


@pytest.mark.parametrize("file", ["bn256Add", "bn256ScalarMul", "bn256Pairing"])
def test_eip196_and_eip197(third_party_vectors, compiled, file):
    evm = Precompiles(compiled("bn254"), 32, lowest_first=False)
    precompile = {
        "bn256Add": lambda data: evm.add("g1", data.ljust(128, b"\0")[:128]),
        "bn256ScalarMul": lambda data: evm.mul("g1", data.ljust(96, b"\0")[:96]),
        "bn256Pairing": partial(evm.pairing_check, may_be_empty=True),
    }[file]
    check(evm.c, third_party_vectors / "eip196_197" / f"{file}.json", precompile)


@pytest.mark.parametrize(
    "file",
    [
        *(f"{prefix}{f}_{group}_bls" for prefix in ("", "fail-") for f in ("add", "mul") for group in ("G1", "G2")),
        *("msm_G1_bls.subset", "multiexp_G2_bls", "fail-msm_G1_bls", "fail-msm_G2_bls"),
        *("pairing_check_bls", "fail-pairing_check_bls"),
    ],
)
def test_eip2537(third_party_vectors, compiled, file):
    evm = Precompiles(compiled("bls12_381"), 64, lowest_first=True)
    operation, group, _ = file.removeprefix("fail-").split("_")
    by_name = {"add": evm.add, "mul": evm.mul, "msm": evm.msm, "multiexp": evm.msm}
    precompile = evm.pairing_check if operation == "pairing" else partial(by_name[operation], group.lower())
    check(evm.c, third_party_vectors / "eip2537" / f"{file}.json", precompile)
