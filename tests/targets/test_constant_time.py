"""The library shows no leak, and each check finds the leaks that are planted for it."""

import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

from pairsmith.cli.test import test as command
from pairsmith.harness.constant_time import check_assembly, check_under_valgrind
from pairsmith.harness.run import Report
from pairsmith.harness.toolchain import Toolchain
from support.targets import TOY, assert_passed, library, needs, planted


def test_the_command_checks_every_claim(tmp_path):
    needs("valgrind")
    junit = tmp_path / "junit.xml"
    result = CliRunner().invoke(
        command, [TOY, "--with", "bls", "--area", "pairings", "--constant-time", "--stack", "--junit", junit]
    )
    assert result.exit_code == 0, result.output
    assert "constant-time checks on portable" in result.output
    assert re.search(r"^pairing_product +\d+", result.output, re.MULTILINE)
    declared = set(
        re.findall(rf"\b{TOY}_(\w+)\(", "".join(library(TOY, "bls").files[TOY + end] for end in (".h", "_bls.h")))
    )
    checked = set(re.findall(r'"portable/constant time/(\w+)"', junit.read_text()))
    assert checked == {name for name in declared if not name.endswith("_vartime")}


def test_no_leak_in_the_vector_code_of_a_real_curve():
    """The matrix runs every function of this curve."""
    needs("valgrind")
    subject = library("bls12_381")
    results = (*check_under_valgrind(subject, Toolchain(), only=["pairing", "g2_mul"]), *check_assembly(subject))
    assert_passed(Report(subject.name, results, len(results)))


def test_valgrind_finds_planted_leaks_and_the_variable_time_functions():
    needs("valgrind")
    subject = library(TOY)
    for function, leak in [
        ("g1_neg", "if (a->y[0].limb[0] & 1) word_opaque(0);"),
        ("gt_inv", "static volatile uint8_t table[4]; table[0] = table[a->c[0].limb[0] & 3];"),
    ]:
        (head,) = re.findall(rf"^void {TOY}_{function}\(.*\)\n\{{\n", subject.files[f"{TOY}.c"], re.MULTILINE)
        subject = planted(subject, ".c", head, f"{head}    {leak}\n")
    entry = rf"(_BEGIN {TOY}_asm_g1_double\n +\.cfi_startproc\n)"
    text, count = re.subn(
        entry, r"\1    test byte ptr [rsi], 1\n    jz 9f\n    nop\n9:\n", subject.files[f"{TOY}_asm.S"], count=1
    )
    assert count
    subject = replace(subject, files={**subject.files, f"{TOY}_asm.S": text})
    functions = ["g1_neg", "gt_inv", "g1_mul_vartime", "g1_double", "gt_mul"]
    results = list(check_under_valgrind(subject, Toolchain(cflags=("-O0",)), only=functions))
    for backend in {result.name.split("/")[0] for result in results} & {"portable", "x86_64_adx"}:
        leaking = {r.name.split("/")[2] for r in results if r.failure and r.name.startswith(f"{backend}/")}
        assert leaking == {"g1_neg", "gt_inv", "g1_mul_vartime", *["g1_double"] * (backend != "portable")}


X86_LEAKS = {
    "branch": "mov rax, [rsi]; test rax, rax; jz 9f; 9:",
    "branch on a carry that dec keeps": "mov rax, [rsi]; mov ecx, 2; add rax, rax; dec ecx; jc 9f; 9:",
    "address": "mov rax, [rsi]; mov rax, [rdi + 8 * rax]",
    "address through a flag": "mov rax, [rsi]; xor ecx, ecx; cmp rax, 1; setc cl; mov rax, [rdi + rcx]",
    "spill": "mov [rsp], rdi; mov rax, [rsi]; mov [rsp], rax; mov rax, [rsp]; mov rax, [rax]",
    "address on a later turn": "mov ecx, 2; mov rax, rsi; 9:; mov rax, [rax]; dec ecx; jnz 9b",
    "address from a product": "mov rdx, [rsi]; mulx rax, rcx, rdi; mov rax, [rax]",
    "loop count from a vector": "vmovdqu ymm0, [rsi]; vmovq rcx, xmm0; 9:; dec rcx; jnz 9b",
    "gather": "vpgatherqq ymm0, [rsi + 8 * ymm1], ymm2",
    "masked load": "vpcmpeqq k1, zmm0, zmm1; vmovdqu64 zmm0{k1}, [rsi]",
    "division": "div rsi",
    "indirect call": "call rsi",
}
AARCH64_LEAKS = {
    "branch": "ldr x9, [x1]; cbz x9, 9f; 9:",
    "branch on a flag": "ldp x9, x10, [x1]; adds xzr, x10, x10; b.cs 9f; 9:",
    "address": "ldr x9, [x1]; ldr x9, [x0, x9]",
    "address through a selection": "ldr x9, [x1]; cmp x9, #1; csel x9, x0, x1, cs; str xzr, [x9]",
    "address through the frame": "ldr x9, [x1]; stp x0, x9, [sp]; ldr x10, [sp, #8]; ldr x10, [x10]",
    "division": "udiv x9, x0, x1",
}


def leaks_with(code, architecture, label):
    """Puts the code at the start of a subroutine: the first with this label for x86-64, the second for AArch64."""
    subject = library(TOY)
    text = subject.files[f"{TOY}_asm.S"]
    end = list(re.finditer(rf"{label}\n +\.cfi_startproc\n", text))[architecture].end()
    files = {f"{TOY}_asm.S": text[:end] + code.replace("; ", "\n") + "\n" + text[end:]}
    return [result.failure for result in check_assembly(replace(subject, files=files))]


@pytest.mark.parametrize(
    ("architecture", "leak"), [*((0, name) for name in X86_LEAKS), *((1, name) for name in AARCH64_LEAKS)]
)
def test_reading_the_assembly_finds_a_planted_leak(architecture, leak):
    label = "\nmultiply:" if leak == "address" else "_asm_fp_mul"
    failures = leaks_with((X86_LEAKS, AARCH64_LEAKS)[architecture][leak], architecture, label)
    assert failures[architecture]
    assert not failures[1 - architecture]


def test_reading_the_assembly_allows_a_counted_loop_over_secrets():
    code = "mov r10d, 4; mov r11, rsi; 9:; adc rax, [r11]; lea r11, [r11 + 8]; dec r10d; jnz 9b"
    assert leaks_with(code, 0, "_asm_fp_mul") == [None, None]
