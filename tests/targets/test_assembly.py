"""The assembly as the assemblers, the linker, the loader and a caller see it."""

import re

import pytest

from pairsmith.harness.build import build_shim
from pairsmith.harness.replay import run_replay
from pairsmith.harness.shim import Shim
from pairsmith.harness.toolchain import Toolchain, run_tool
from support.targets import SOURCES, TOY, assert_passed, cross, library, needs, objects, on_x86_linux

BROKEN = ["broken_register", "broken_stack", "broken_platform"]


def assemble(subject, folder, *command):
    subject.write(folder)
    run_tool([*command, "-Werror", "-c", f"{subject.name}_asm.S", "-o", "asm.o"], folder)
    return folder / "asm.o"


def entries(assembled):
    return run_tool(["llvm-nm", "--extern-only", "--defined-only", "--format=just-symbols", assembled]).split()


@on_x86_linux
def test_aarch64_agrees_with_sage():
    assert_passed(run_replay(library(TOY), cross("aarch64", "-O0"), backends=["aarch64"]), ["aarch64"])


@pytest.mark.parametrize("machine", ["x86_64", "arm64"])
def test_mach_o_has_the_entries_of_elf(tmp_path, machine):
    subject = library("bls12_381")
    elf = entries(assemble(subject, tmp_path, "clang", f"--target={machine}-linux-gnu"))
    mach_o = assemble(subject, tmp_path, "clang", f"--target={machine}-apple-macos11")
    assert elf
    assert entries(mach_o) == [f"_{symbol}" for symbol in elf]
    assert not run_tool(["llvm-nm", "--undefined-only", mach_o])
    assert "__const" in run_tool(["llvm-objdump", "--section-headers", mach_o])


@on_x86_linux
@pytest.mark.parametrize("machine", ["x86_64", "aarch64"])
def test_every_entry_keeps_the_calling_convention_and_a_broken_one_is_caught(tmp_path, machine):
    subject = library("bls12_381")
    toolchain = Toolchain() if machine == "x86_64" else cross(machine)
    routines = entries(assemble(subject, tmp_path, *toolchain.cc))
    if machine == "x86_64":
        runnable = Shim(build_shim(subject, toolchain)).backends()
        if "x86_64_adx" not in runnable:
            pytest.skip("this CPU runs none of the assembly")
        lacking = [name for name in ("avx2", "avx512_ifma") if name not in runnable]
        routines = [routine for routine in routines if not any(f"_asm_{name}_" in routine for name in lacking)]
    assert len(routines) > 50
    (tmp_path / "routines.h").write_text("".join(f"ROUTINE({name})\n" for name in BROKEN + routines))
    run_tool([*toolchain.cc, "-I.", SOURCES / "convention.c", SOURCES / "convention.S", "asm.o", "-o", "run"], tmp_path)
    assert run_tool([*toolchain.emulator, tmp_path / "run"]).split() == BROKEN


def test_aarch64_keeps_its_stack_aligned_leaves_x18_alone_and_has_landing_pads():
    """An emulator enforces none of these."""
    text = library("bls12_381").files["bls12_381_asm.S"].partition(".macro address_of")[2]
    moves = re.findall(r"(?:sub sp, sp, #|\[sp, #-)(\d+)", text)
    assert moves
    assert all(int(amount) % 16 == 0 for amount in moves)
    assert not re.search(r"\b[xw]18\b", text)
    assert set(re.findall(r"_BEGIN \w+\n +\.cfi_startproc\n +(.*)", text)) == {"hint #34"}


@pytest.mark.parametrize("portable", [False, True])
@pytest.mark.parametrize(
    ("machine", "protection", "feature"),
    [("x86_64", "-fcf-protection=full", "IBT, SHSTK"), ("aarch64", "-mbranch-protection=standard", "BTI")],
)
def test_the_object_weakens_no_protection(tmp_path, machine, protection, feature, portable):
    needs("ld.lld")
    options = [f"--target={machine}-linux-gnu", protection, *[f"-D{TOY.upper()}_PORTABLE"] * portable]
    assembled = assemble(library(TOY), tmp_path, "clang", *options)
    assert feature in run_tool(["llvm-readelf", "--notes", assembled])
    sections = run_tool(["llvm-readelf", "--sections", "--wide", assembled])
    assert re.search(r"\.note\.GNU-stack +PROGBITS( +[0-9a-f]+){4} +0 ", sections)
    assert (".rodata" in sections) != portable
    # Constants in the code would show as bytes that are no instructions, or as data by AArch64's mapping symbols.
    assert not re.search(r"<unknown>|\.word|\.byte", run_tool(["llvm-objdump", "--disassemble", assembled]))
    run_tool(["ld.lld", "-shared", "-z", "text", "--fatal-warnings", assembled, "-o", "asm.so"], tmp_path)


@on_x86_linux
@pytest.mark.parametrize("portable", [False, True])
def test_a_shared_library_has_no_executable_stack_and_exports_only_its_prefix(tmp_path, portable):
    folder = objects(library(TOY, "bls"), "gcc", "-O0", "-fPIC", *[f"-D{TOY.upper()}_PORTABLE"] * portable)
    run_tool(["gcc", "-shared", "-Wl,-z,text,--fatal-warnings", *folder.glob("*.o"), "-o", "shared.so"], tmp_path)
    (stack,) = re.findall(r"GNU_STACK.*", run_tool(["readelf", "--segments", "--wide", tmp_path / "shared.so"]))
    assert stack.split()[-2] == "RW"
    symbols = run_tool(["llvm-nm", "--dynamic", "--defined-only", "--format=just-symbols", tmp_path / "shared.so"])
    assert all(symbol.startswith(f"{TOY}_") and "_asm_" not in symbol for symbol in symbols.split())


@pytest.mark.parametrize("level", ["-O0", "-O2"])
@pytest.mark.parametrize("compiler", ["clang", "gcc"])
def test_the_library_needs_only_memcpy_and_memset_and_has_one_writable_word(compiler, level):
    folder = objects(library(TOY, "bls"), compiler, level, "-fno-stack-protector", "-U_FORTIFY_SOURCE")
    symbols = [line.split()[-2:] for path in folder.glob("*.o") for line in run_tool(["llvm-nm", path]).splitlines()]
    needed = {name.removeprefix("_") for kind, name in symbols if kind == "U"}
    # A compiler may turn a copy into memmove, or a clearing into bzero.
    allowed = {"memcpy", "memset", "memmove", "bzero", "_bzero", "GLOBAL_OFFSET_TABLE_"}
    assert {name for name in needed if not name.startswith(TOY)} <= allowed
    assert [name.removeprefix("_") for kind, name in symbols if kind in "bBC"] == ["backend_cached"]


@on_x86_linux
@pytest.mark.parametrize(
    ("cpu", "backends"),
    [("qemu64", ["portable"]), ("Haswell", ["portable"]), ("Broadwell,-avx2", ["portable", "x86_64_adx"])],
)
def test_the_default_build_runs_on_an_older_cpu(cpu, backends):
    needs("qemu-x86_64")
    toolchain = Toolchain(emulator=("qemu-x86_64", "-cpu", cpu))
    assert_passed(run_replay(library(TOY), toolchain, areas=["pairings"]), backends)
