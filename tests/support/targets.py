"""Compilers and emulators for other machines, and small helpers for tests that build a library as a user would."""

import platform
import shutil
import sys
from dataclasses import replace
from pathlib import Path

import pytest

from pairsmith.harness.cache import cached, digest
from pairsmith.harness.library import library_of
from pairsmith.harness.toolchain import STRICT_WARNINGS, Toolchain, run_tool, version_of
from pairsmith.spec.load import load_spec, parse_spec

SOURCES = Path(__file__).parent.parent / "targets" / "c"
TOY = "toy_bls12"
FILLS_ITS_WORDS = "{name: full_words, family: bn, seed: 0x600000000058F98A, b: 5}"

on_x86_linux = pytest.mark.skipif(
    (sys.platform, platform.machine()) != ("linux", "x86_64"), reason="the cross tools are those of x86-64 Linux"
)


def library(source, *modules):
    return library_of((parse_spec(source) if ":" in source else load_spec(source)).with_modules(modules))


def needs(*programs):
    if missing := [program for program in programs if not shutil.which(program)]:
        pytest.skip(f"{', '.join(missing)} is not installed; .ci/install-tools installs it")


def cross(machine, *cflags, clang=False):
    """For a Linux machine that Debian has a cross compiler for."""
    triple, emulator = f"{machine}-linux-gnu", f"qemu-{machine.replace('i686', 'i386')}"
    needs(f"{triple}-gcc", emulator)
    cc = ("clang", f"--target={triple}") if clang else (f"{triple}-gcc",)
    return Toolchain(cc=cc, cflags=cflags, emulator=(emulator, "-L", f"/usr/{triple}"))


def planted(subject, file_suffix, old, new):
    """The library with one piece of text replaced."""
    name = subject.name + file_suffix
    assert old in subject.files[name]
    return replace(subject, files={**subject.files, name: subject.files[name].replace(old, new, 1)})


def objects(subject, *command):
    """A folder with the library's files, and an object for each source. Do not write there."""
    sources = [name for name in subject.files if name.endswith((".c", ".S"))]

    def compile_in(folder):
        subject.write(folder)
        run_tool([*command, *STRICT_WARNINGS, "-c", *sources], folder)

    return cached("objects", digest(*command, version_of(command[:1]), *subject.files.values()), compile_in)


def assert_passed(report, backends=None):
    assert not report.failures, "\n".join(f"{r.name}: {r.failure[:1500]}" for r in report.failures[:3])
    assert report.comparisons
    assert backends is None or report.backends == backends
