"""Other word sizes, byte orders and architectures give Sage's bytes."""

import pytest

from pairsmith.harness.replay import run_replay
from pairsmith.harness.toolchain import Toolchain
from support.stack import assert_stack_is_bounded
from support.targets import FILLS_ITS_WORDS, SOURCES, TOY, assert_passed, cross, library, needs, on_x86_linux

pytestmark = [pytest.mark.slow, on_x86_linux]


@pytest.mark.parametrize(("machine", "clang"), [("i686", False), ("i686", True), ("s390x", False)])
def test_32_bit_and_big_endian(machine, clang):
    assert_passed(run_replay(library("toy_bn"), cross(machine, "-O2", clang=clang)), ["portable"])


def test_big_endian_with_a_prime_that_fills_its_words():
    assert_passed(run_replay(library(FILLS_ITS_WORDS), cross("s390x", "-O1")), ["portable"])


def test_wasm32():
    needs("node", "wasm-ld")
    flags = ("-O2", "-U__SIZEOF_INT128__", "-Wl,-z,stack-size=1048576", "-DCLOCK_THREAD_CPUTIME_ID=CLOCK_MONOTONIC")
    emulator = ("node", "--no-warnings", "--experimental-wasi-unstable-preview1", str(SOURCES / "run_wasi.cjs"))
    toolchain = Toolchain(cc=("clang", "--target=wasm32-wasi"), cflags=flags, emulator=emulator)
    assert_passed(run_replay(library("toy_bn"), toolchain), ["portable"])


@pytest.mark.parametrize("clang", [False, True])
def test_aarch64_with_branch_protection(clang):
    subject, toolchain = library(TOY), cross("aarch64", "-O2", "-mbranch-protection=bti", clang=clang)
    assert_passed(run_replay(subject, toolchain), ["portable", "aarch64"])
    assert_stack_is_bounded(subject, toolchain)


@pytest.mark.parametrize("curve", ["bls12_381", FILLS_ITS_WORDS, "bw6_761"], ids=["bls12_381", "full_words", "bw6_761"])
def test_aarch64_on_real_curves(curve):
    assert_passed(run_replay(library(curve), cross("aarch64", "-O0"), backends=["aarch64"]), ["aarch64"])


@pytest.mark.parametrize(
    ("cpu", "fastest"), [("qemu64", "portable"), ("Broadwell,-avx2", "x86_64_adx"), ("Broadwell", "avx2")]
)
def test_a_library_with_vector_code_picks_what_an_older_cpu_has(cpu, fastest):
    needs("qemu-x86_64")
    report = run_replay(library("bls12_381"), Toolchain(emulator=("qemu-x86_64", "-cpu", cpu)), areas=["fields"])
    assert_passed(report)
    assert report.backends[-1] == fastest
