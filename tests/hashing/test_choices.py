"""What a spec can ask for and no shipped curve does, against the reference."""

from itertools import product

import pytest

from pairsmith.emit.library import render_library
from pairsmith.emit.parts import hashing as hashing_part
from pairsmith.harness.build import build_shim
from pairsmith.harness.library import Library, blueprint_of
from pairsmith.harness.run import run_harness
from pairsmith.harness.shim import Shim
from pairsmith.harness.toolchain import Toolchain
from pairsmith.reference import hashing as reference
from pairsmith.reference.encodings import encode_integers
from pairsmith.reference.hashing import GroupHasher
from pairsmith.reference.oracle import Oracle
from pairsmith.reference.records import number
from pairsmith.spec.load import parse_spec
from support.published import check_expansion

# Both groups lie over GF(p). G1's curve has even order, so its isogeny has degree 2.
TINY = "name: tiny\nk: 6\nD: 3\np: 523\nr: 43\ncofactor: 12\n"
TINY_PINNED = TINY + "hash: {g1: {map: sswu}, g2: {map: svdw}}\nchains: {(p+1)/4: return (1 << 7) + (1 << 2) - 1}\n"
MNT_WITH_SHA512 = """
name: mnt_sswu
family: mnt6
seed: 1425
a: -3
b: 82224
hash: {expand: sha512, security: 256, g1: {map: sswu}, g2: {map: sswu}}
"""


def affine(group, point):
    x, y = group.coordinates(point) or ((), ())
    return encode_integers(x + y, group.field.p)


@pytest.mark.parametrize(
    ("source", "name"), [(TINY_PINNED, "g1"), (TINY_PINNED, "g2"), (TINY, "g1")], ids=["sswu", "svdw", "swiftec"]
)
def test_every_input_on_a_tiny_curve(compiled, source, name):
    """Here inputs hit the isogeny's kernel, points of order 2 and vanishing denominators, as no random input does."""
    library = compiled(source)
    hasher = GroupHasher(library.oracle, library.library.blueprint.hashing, name)
    p, field = library.curve.p, hasher.level.field
    inputs = product(range(p), range(3)) if hasher.inputs == 2 else product(range(p))
    for elements in inputs:
        expected = affine(hasher.group, hasher.clear_cofactor(hasher.map([field(u) for u in elements])))
        assert list(library.shim.run(f"{name}_map", encode_integers(elements, p))) == [number(0), expected], elements


def test_sswu_without_an_isogeny_and_with_sha512(compiled):
    assert not run_harness(compiled(MNT_WITH_SHA512).library, areas=["hashing"]).failures


def test_a_given_chain_takes_square_roots(compiled):
    library = compiled(TINY_PINNED).library
    assert "fp_sqrt_power(r, a)" in library.files["tiny.c"]
    assert not run_harness(library, areas=["fields"]).failures


def test_rfc_9380_expansion_with_sha512(compiled, third_party_vectors):
    check_expansion(compiled(MNT_WITH_SHA512), third_party_vectors, "SHA512_38")


@pytest.mark.slow
def test_more_coefficients_than_one_expansion_holds(monkeypatch):
    """Only a huge field needs this, so the limit is lowered to reach it."""
    monkeypatch.setattr(hashing_part, "MAX_EXPAND_BLOCKS", 2)
    monkeypatch.setattr(reference, "MAX_BLOCKS", 2)
    blueprint = blueprint_of(parse_spec("name: apart\nfamily: bn\nseed: -15\n"))
    shim = Shim(build_shim(Library(blueprint, render_library(blueprint)), Toolchain()))
    hasher = GroupHasher(Oracle(blueprint.curve), blueprint.hashing, "g2")
    assert list(shim.run("g2_hash", b"abc", b"tag")) == [number(0), affine(hasher.group, hasher.hash(b"abc", b"tag"))]
