"""A failure here means that a release would change users' bytes or break their builds. See docs/testing.md."""

import pytest

from pairsmith.harness.library import blueprint_of, library_of
from pairsmith.spec.load import load_spec
from pairsmith.spec.shipped import curve_names, toy_names
from support.compiled import spec_of
from support.marks import quick_and_slow
from support.stable import (
    RESOLVED,
    STORED,
    library_digest,
    reference_digest,
    stored_digests,
    stored_names,
)
from support.stable_names import LISTS

QUICK = ("bls12_381", "bn254")
EVERY_CURVE = quick_and_slow(QUICK, curve_names())


def test_every_shipped_curve_has_a_digest():
    assert {*curve_names(), *toy_names()} <= set(stored_digests()), "run `make stable`"


@pytest.mark.parametrize("name", quick_and_slow(RESOLVED, toy_names()))
def test_the_reference_keeps_its_values(name):
    assert reference_digest(blueprint_of(spec_of(RESOLVED.get(name, name)))) == stored_digests()[name]


@pytest.mark.parametrize("name", EVERY_CURVE)
def test_the_library_keeps_its_values(compiled, name):
    curve = compiled(name)
    assert {library_digest(curve) for _ in curve.each_backend()} == {stored_digests()[name]}


@pytest.mark.parametrize("name", RESOLVED)
def test_a_stored_resolved_spec_gives_the_same_values(name):
    assert reference_digest(blueprint_of(load_spec(STORED / "resolved" / f"{name}.yaml"))) == stored_digests()[name]


def test_a_stored_resolved_spec_gives_the_same_code():
    stored, shipped = (
        library_of(load_spec(source)) for source in (STORED / "resolved" / "toy_bls12.yaml", "toy_bls12")
    )
    assert stored.files == shipped.files


@pytest.mark.parametrize("file", LISTS)
def test_the_public_names_are_the_listed_ones(file):
    listed, found = stored_names(file), LISTS[file]()
    assert listed - found == set(), "a public name is gone"
    assert found - listed == set(), "run `make stable` to list the new names"
