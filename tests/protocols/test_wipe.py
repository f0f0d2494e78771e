"""The bls module leaves nothing on the stack that depends on a secret, on any backend."""

import re
from dataclasses import replace

import pytest

from pairsmith.harness.api import public_functions
from pairsmith.harness.probe import build_probe, probe_backends, run_probe
from pairsmith.harness.toolchain import Toolchain
from support.stack import assert_stack_is_bounded
from support.targets import TOY, library, needs, objects

WIPED_BYTES = re.compile(r"(?<=volatile uint64_t frames\[)\d+")
SLOW_CURVES = ("bls12_381", "bls24_509", "ss3_97")
each_curve = pytest.mark.parametrize("curve", [TOY, *(pytest.param(c, marks=pytest.mark.slow) for c in SLOW_CURVES)])


def secret_calls(subject):
    """Whatever reads or writes a secret key."""
    names = [f.name for f in public_functions(subject) if any(parameter.name == "sk" for parameter in f.parameters)]
    assert {"bls_keygen", "bls_minpk_public_key", "bls_minsig_sign", "bls_minpk_pop_prove"} <= set(names)
    return names


def figures(subject, toolchain, mode, *overrides):
    """The probe's, by backend and function."""
    probe, names = build_probe(subject, toolchain, *overrides), secret_calls(subject)
    found = {
        (backend, name): figure
        for backend in probe_backends([probe], ())
        for name, figure in run_probe([probe, mode, backend, "1", *names])[0].items()
    }
    assert {name for _, name in found} == set(names)
    return found


def shallow_module(subject, toolchain, depth):
    """An object that wipes only so many bytes. Linked into the probe, it takes the place of the library's module."""
    source = f"{subject.name}_bls.c"
    files = {name: text for name, text in subject.files.items() if name.endswith(".h")}
    files[source] = WIPED_BYTES.sub(str(depth), subject.files[source])
    return str(objects(replace(subject, files=files), *toolchain.cc, *toolchain.cflags) / f"{subject.name}_bls.o")


def assert_nothing_is_left(subject, toolchain):
    assert not {call: count for call, count in figures(subject, toolchain, "residue").items() if count}


@each_curve
def test_what_is_left_on_the_stack_does_not_depend_on_the_secret(curve):
    assert_nothing_is_left(library(curve, "bls"), Toolchain())


@each_curve
def test_the_wipe_goes_deeper_than_the_work_and_a_shallow_one_is_caught(curve):
    subject, toolchain = library(curve, "bls"), Toolchain()
    shallow = shallow_module(subject, toolchain, 256)
    wiped, used = figures(subject, toolchain, "stack"), figures(subject, toolchain, "stack", shallow)
    assert not [call for call in wiped if wiped[call] <= used[call]]
    assert not [call for call, count in figures(subject, toolchain, "residue", shallow).items() if not count]


@each_curve
def test_the_bound_on_the_stack_includes_the_wipe(curve):
    assert_stack_is_bounded(library(curve, "bls"), Toolchain())


@pytest.mark.slow
@pytest.mark.parametrize("compiler", ["clang", "gcc"])
@pytest.mark.parametrize("level", ["-O0", "-O2", "-O3", "-Os", "-O2 -flto"])
def test_each_level(compiler, level):
    needs(compiler)
    linker = ["-fuse-ld=lld", "-Wno-unused-command-line-argument"] if compiler == "clang" and "-flto" in level else []
    assert_nothing_is_left(library(TOY, "bls"), Toolchain(cc=(compiler,), cflags=(*level.split(), *linker)))
