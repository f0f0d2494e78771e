"""Curves so small that every scalar, every point and every string of bytes can be tried."""

from collections import Counter
from dataclasses import replace
from itertools import product

import pytest

from pairsmith.curve import toolbox
from pairsmith.emit.library import render_library
from pairsmith.harness.library import Library, blueprint_of
from pairsmith.harness.run import run_harness
from pairsmith.harness.toolchain import Toolchain
from pairsmith.reference.encodings import encode_element
from pairsmith.reference.records import number
from support.compiled import spec_of

PRIME_ORDER = "name: tiny\nfamily: bn\nseed: 1\n"  # p = 103
WITH_COFACTOR = "name: tiny\nfamily: bls12\nseed: -2\n"  # p = 37
EVEN_ORDER = "name: tiny\nk: 4\np: 109\nr: 13\ncofactor: 8\nD: 1\n"
SEVERAL_ROUNDS = "name: tiny\nfamily: bn\nseed: 5\n"  # r = 27481, so that some rounds use incomplete additions
OK, NOT_IN_GROUP = 0, 4


@pytest.mark.parametrize("spec", [PRIME_ORDER, WITH_COFACTOR, EVEN_ORDER, SEVERAL_ROUNDS])
def test_every_scalar_in_every_group(compiled, spec):
    c = compiled(spec)
    generator, one = (encode_element(c.oracle.gt_generator**n, c.oracle.gt) for n in (1, 0))
    assert c.shim.run("g1_walk", number(c.curve.r)) == [b""]
    assert c.shim.run("g2_walk", number(c.curve.r)) == [b""]
    assert c.shim.run("gt_walk", generator, number(c.curve.r)) == [one]


@pytest.mark.parametrize("spec", [PRIME_ORDER, WITH_COFACTOR, EVEN_ORDER])
@pytest.mark.parametrize("name", ["g1", "g2"])
def test_each_point_has_one_encoding_and_r_of_them_are_members(compiled, spec, name):
    c = compiled(spec)
    group, point, out = getattr(c.curve, name), c.new(), c.new(8)
    decode, checked, encode = (getattr(c, f"{name}_{f}") for f in ("decode_on_curve", "decode", "encode"))
    statuses = Counter()
    first_bytes = range(256) if group.degree == 1 else (*range(0, 256, 32), 0x81)
    for data in map(bytes, product(first_bytes, *[range(c.curve.p + 2)] * group.degree)):
        if decode(point, data, len(data)) == OK:
            encode(out, point)
            assert bytes(out)[: len(data)] == data
            statuses[checked(point, data, len(data))] += 1
    assert statuses == +Counter({OK: c.curve.r, NOT_IN_GROUP: (group.cofactor - 1) * c.curve.r})


def test_every_sum_on_a_curve_of_even_order(compiled):
    c = compiled(EVEN_ORDER)
    group = c.oracle.g1
    points = {point: bytes(int(coordinate) for coordinate in point) for point in group.curve.points()}
    assert sum(point.order() == 2 for point in points) == 3
    for a, b in product(points, repeat=2):
        assert c.shim.run("g1_add", points[a], points[b]) == [b"" if (a + b).is_zero() else points[a + b][:2]]


@pytest.mark.parametrize("spec", [WITH_COFACTOR, WITH_COFACTOR + "twist: none\n"])
def test_membership_falls_back_to_the_order(monkeypatch, spec):
    honest = blueprint_of(spec_of(spec))
    for module in (toolbox, toolbox.membership):
        monkeypatch.setattr(module, "short_tests", lambda problem: iter(()))
    blueprint = replace(honest, toolbox=toolbox.derive_toolbox(honest.curve))
    assert len(blueprint.toolbox.g2.membership) == (2 if honest.curve.twist.degree == 1 else 1)
    library = Library(blueprint, render_library(blueprint))
    assert not run_harness(library, Toolchain(cflags=("-O0",)), ["points", "target"]).failures
