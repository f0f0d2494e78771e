"""Each compiler, at each level, gives a library that agrees with Sage and does not branch on secrets."""

import pytest

from pairsmith.harness.build import build_shim
from pairsmith.harness.constant_time import check_under_valgrind
from pairsmith.harness.replay import run_replay
from pairsmith.harness.run import Report, run_harness
from pairsmith.harness.shim import Shim
from pairsmith.harness.toolchain import STRICT_WARNINGS, Toolchain, run_tool
from support.stack import assert_stack_is_bounded
from support.targets import FILLS_ITS_WORDS, TOY, assert_passed, library, needs

pytestmark = pytest.mark.slow
each_compiler = pytest.mark.parametrize("compiler", ["clang", "gcc"])


def assert_right_and_constant_time(subject, toolchain):
    needs("valgrind")
    assert_passed(run_harness(subject, toolchain), Shim(build_shim(subject, toolchain)).backends())
    results = tuple(check_under_valgrind(subject, toolchain))
    assert_passed(Report(subject.name, results, len(results)))


@each_compiler
@pytest.mark.parametrize("level", ["-O0", "-O1", "-O2", "-O3", "-Os", "-O2 -flto"])
def test_each_level(compiler, level):
    linker = ["-fuse-ld=lld", "-Wno-unused-command-line-argument"] if compiler == "clang" and "-flto" in level else []
    subject, toolchain = library(TOY, "bls"), Toolchain(cc=(compiler,), cflags=(*level.split(), *linker))
    assert_right_and_constant_time(subject, toolchain)
    if level.startswith("-O2"):
        assert_stack_is_bounded(subject, toolchain)


@each_compiler
@pytest.mark.parametrize("curve", ["bls12_381", FILLS_ITS_WORDS, "toy_mnt6"], ids=lambda curve: curve.strip("{")[:16])
def test_other_shapes_of_curve(compiler, curve):
    subject, toolchain = library(curve), Toolchain(cc=(compiler,), cflags=("-O2",))
    assert_right_and_constant_time(subject, toolchain)
    assert_stack_is_bounded(subject, toolchain)


@each_compiler
def test_plain_c_without_wide_integers(compiler):
    flags = ("-O2", "-U__SIZEOF_INT128__", f"-D{TOY.upper()}_PORTABLE")
    assert_right_and_constant_time(library(TOY), Toolchain(cc=(compiler,), cflags=flags))


@pytest.mark.parametrize("backend", ["portable", "x86_64_adx"])
def test_a_forced_backend_is_the_only_one(backend):
    if backend not in Shim(build_shim(library(TOY), Toolchain())).backends():
        pytest.skip(f"this CPU does not run {backend}")
    toolchain = Toolchain(cflags=("-O0", f"-D{TOY.upper()}_FORCE_BACKEND={backend}"))
    assert_passed(run_replay(library(TOY), toolchain, areas=["pairings"]), [backend])


@each_compiler
@pytest.mark.parametrize("standard", ["c99", "c11", "c17", "c2x", "c++11", "c++17", "c++20"])
def test_each_language(tmp_path, compiler, standard):
    """The headers are C and C++, and the sources are C."""
    subject = library(TOY, "bls")
    subject.write(tmp_path)
    is_cxx = "+" in standard
    (tmp_path / "user").write_text("".join(f'#include "{name}"\n' for name in subject.files if name.endswith(".h")))
    sources = ["user", *(name for name in subject.files if name.endswith(".c") and not is_cxx)]
    options = [f"-std={standard}", "-xc++" if is_cxx else "-xc", *STRICT_WARNINGS, "-fsyntax-only"]
    assert run_tool([compiler, *options, *sources], tmp_path) == ""
