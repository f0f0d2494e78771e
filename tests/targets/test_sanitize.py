"""The comparison under sanitizers passes, and stops at each kind of fault that it is there for."""

import re

import pytest
from click.testing import CliRunner

from pairsmith.cli.test import test as command
from pairsmith.harness.replay import check_sanitized, run_replay
from pairsmith.harness.toolchain import Toolchain
from support.targets import TOY, library, on_x86_linux, planted

SQUARING = f"void {TOY}_gt_sqr(gt_element *out, const gt_element *a)\n{{\n"


@on_x86_linux
def test_the_command_passes_with_sanitizers():
    result = CliRunner().invoke(command, [TOY, "--sanitize"])
    assert result.exit_code == 0, result.output
    assert "sanitized checks on portable" in result.output


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("word_opaque(((const volatile uint8_t *)a)[word_opaque(sizeof *a)]);", "AddressSanitizer"),
        ("word_opaque(a->c[0].limb[0] << word_opaque(64));", "shift exponent"),
    ],
)
def test_a_planted_fault_is_found(fault, message):
    report = check_sanitized(planted(library(TOY), ".c", SQUARING, f"{SQUARING}{fault}\n"), Toolchain())
    assert message in report.failures[-1].failure


@pytest.mark.slow
def test_a_false_bound_is_found():
    claim = re.search(
        r"_BELOW\(sw\[\d+\], \d+\)", library(TOY).files[f"{TOY}.c"].partition("void fp12_mul_portable")[2]
    )
    tail = library(TOY).files[f"{TOY}.c"].partition("void fp12_mul_portable")[2]
    old = "void fp12_mul_portable" + tail[: claim.end()]
    report = check_sanitized(planted(library(TOY), ".c", old, re.sub(r"\d+\)$", "0)", old)), Toolchain())
    assert "is_below_multiple_of_p" in report.failures[-1].failure


def test_the_replay_reports_a_wrong_result():
    subject = planted(library(TOY), ".c", SQUARING, f"{SQUARING}if (out == a) return;\n")
    failures = run_replay(subject, Toolchain(cflags=("-O0",)), backends=["portable"]).failures
    assert "portable/gt_sqr" in [result.name for result in failures]
