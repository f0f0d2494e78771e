"""Every layer of the library against Sage, on every backend: what `pairsmith test` does."""

from random import Random

import pytest

from fresh_curves import SHAPES, UNSHIPPED_FAMILIES, cocks_pinch_spec, fresh_spec
from pairsmith.harness.library import library_of
from pairsmith.harness.toolchain import Toolchain
from pairsmith.spec.load import load_spec
from pairsmith.spec.shipped import curve_names, family_names, load_family, toy_names
from support.compiled import spec_of
from support.marks import quick_and_slow
from support.passing import assert_passes, with_assertions

# With the made-up curves below, these have every degree of twist, and binomial and trinomial steps up to degree 11.
QUICK_SHIPPED = ("bls12_381", "bn254", "toy_bls12", "toy_fm20", "toy_bls21", "toy_fst22_66", "toy_mnt6")
QUICK_FRESH = (
    ("bn", "one_bit_over"),
    ("bls12", "full_words"),
    ("bls24", "one_word"),
    ("kss18", "1_mod_4"),
    ("bn", "3_mod_4"),
)
QUICK_COCKS_PINCH = ((2, 7), (3, 3), (4, 1), (5, 11))
SM9 = "name: sm9\nfamily: bn\nseed: 0x600000000058F98A\nb: 5\ntower: [u^2 + 2, v^3 - u, w^2 - v]\n"


def passes(source):
    library = library_of(spec_of(source))
    assert_passes(library, Toolchain() if source in curve_names() else with_assertions(library))
    return library.blueprint.curve


@pytest.mark.parametrize("name", quick_and_slow(QUICK_SHIPPED, (*toy_names(), *curve_names())))
def test_shipped(name):
    passes(name)


@pytest.mark.parametrize(
    "case", quick_and_slow(QUICK_FRESH, ((family, shape) for family in ("bn", "bls12") for shape in SHAPES))
)
def test_fresh_seed_of_each_shape(case):
    family, shape = case
    p = passes(fresh_spec(family, **SHAPES[shape], rng=Random(shape))).p
    assert p.bit_length() in SHAPES[shape].get("p_bits", [p.bit_length()])
    assert p % 4 == SHAPES[shape].get("p_mod_4", p % 4)


@pytest.mark.slow
@pytest.mark.parametrize("family", [name for name in family_names() if load_family(name).discriminant])
def test_fresh_seed_of_each_family(family):
    shipped = {load_spec(name).seed.integer() for name in (*toy_names(), *curve_names()) if load_spec(name).seed}
    specs = (fresh_spec(family, p_bits=range(bits, 1025), rng=Random(family)) for bits in range(64, 1025, 32))
    passes(next(text for text in specs if spec_of(text).seed.integer() not in shipped))


@pytest.mark.parametrize("bits", quick_and_slow([61], (62, 63, 64, 126, 127, 128, 129, 192)))
def test_few_spare_bits(bits):
    assert passes(fresh_spec("bn", p_bits=bits)).p.bit_length() == bits


def test_sm9_fills_its_words():
    assert passes(SM9).p.bit_length() == 256


@pytest.mark.parametrize("family", quick_and_slow(("bw7", "kss8"), UNSHIPPED_FAMILIES))
def test_family_written_inline(family):
    assert passes(fresh_spec(UNSHIPPED_FAMILIES[family])).family.name is None


@pytest.mark.parametrize(
    "case",
    quick_and_slow(
        QUICK_COCKS_PINCH, ((2, 3), (2, 1), (6, 3), (6, 1), (7, 3), (8, 2), (9, 1), (12, 1), (19, 3), (64, 1))
    ),
)
def test_cocks_pinch(case):
    assert passes(cocks_pinch_spec(*case)).k == case[0]


@pytest.mark.slow
def test_widest_field():
    assert passes(cocks_pinch_spec(2, 7, r_bits=1008, lifts=64)).p.bit_length() > 31 * 64
