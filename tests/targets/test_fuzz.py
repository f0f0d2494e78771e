"""The libFuzzer targets of runtime/fuzz: seeded and short here, and for PAIRSMITH_FUZZ_SECONDS each in `make fuzz`."""

import os
import re
import subprocess
from pathlib import Path
from random import Random

import pytest

from pairsmith.harness.build import subject_header
from pairsmith.harness.cache import cached, digest, digest_files
from pairsmith.harness.toolchain import run_tool, version_of
from pairsmith.resources import RUNTIME
from support.targets import FILLS_ITS_WORDS, TOY, library, on_x86_linux, planted

SECONDS = os.environ.get("PAIRSMITH_FUZZ_SECONDS")
LONG_CURVES = os.environ.get("PAIRSMITH_FUZZ_CURVES", "").split() or [
    "bls12_381",
    FILLS_ITS_WORDS,
    "toy_bls15",
    "toy_mnt6",
]
KEPT = Path("build", "fuzz").absolute()
TARGETS = ["decoders", "backends"]

pytestmark = on_x86_linux


def routine_calls(subject):
    pattern = r"void (\w+)_portable\((.*)\)\n\{"
    for name, parameters in re.findall(pattern, subject.files[f"{subject.name}.c"]):
        count = parameters.count(",") + 1
        yield f"ROUTINE({name}, {count - parameters.count('const ')}, {', '.join(f'p[{i}]' for i in range(count))})\n"


def build(subject, *flags):
    headers = {"shim-subject.h": subject_header(subject), "fuzz-routines.h": "".join(routine_calls(subject))}
    command = ["clang", "-std=c99", "-Wall", "-Werror", "-fno-sanitize-recover=all", *flags, "-I."]
    # Arithmetic has no branches to guide a fuzzer, and tracing its comparisons is most of the time.
    command += ["-fno-sanitize-coverage=trace-cmp", f"-D{subject.name.upper()}_CHECK_BOUNDS", f"{subject.name}_asm.S"]

    def compile_in(folder):
        subject.write(folder)
        for name, text in headers.items():
            (folder / name).write_text(text)
        run_tool([*command, RUNTIME / "fuzz" / "fuzz.c", "-o", "fuzz"], folder)

    texts = [*subject.files.values(), *headers.values(), digest_files((RUNTIME / "fuzz").iterdir())]
    return cached("fuzz", digest(*command, *texts, version_of(("clang",))), compile_in) / "fuzz"


def fuzz(program, target, folder, *options):
    """Starts from an input for each first byte, which reaches every type, backend and routine."""
    corpus, random = folder / f"{target}-corpus", Random(0)
    corpus.mkdir(parents=True, exist_ok=True)
    for first in range(256):
        rest = bytes([first % 5]) if target == "decoders" else b"\0" + random.randbytes(60)
        (corpus / f"start{first}").write_bytes(bytes([first]) + rest)
    command = [
        program,
        f"--{target}",
        corpus,
        "-max_len=2048",
        "-len_control=0",
        f"-artifact_prefix={folder}/",
        *options,
    ]
    return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)


@pytest.mark.parametrize("target", TARGETS)
def test_a_short_run_finds_nothing(tmp_path, target):
    done = fuzz(build(library(TOY), "-fsanitize=fuzzer,address"), target, tmp_path, "-seed=1", "-runs=1500")
    assert done.returncode == 0, done.stderr[-3000:]
    assert "Done 1500 runs" in done.stderr


def test_a_lax_decoder_and_a_lost_carry_are_found(tmp_path):
    subject = planted(library(TOY), ".c", "~compressed & ~sign &", "~compressed &")
    text = subject.files[f"{TOY}_asm.S"].partition("\nsum2_pmm:")
    subject = planted(subject, "_asm.S", text[1] + text[2][:400], text[1] + text[2][:400].replace("sbb", "sub", 1))
    program = build(subject, "-fsanitize=fuzzer")
    assert "is false" in fuzz(program, "decoders", tmp_path, "-seed=1", "-runs=200000").stderr
    if "adx" in Path("/proc/cpuinfo").read_text():
        assert "is wrong on x86_64_adx" in fuzz(program, "backends", tmp_path, "-seed=1", "-runs=5000").stderr


@pytest.mark.slow
@pytest.mark.skipif(not SECONDS, reason="`make fuzz` runs this")
@pytest.mark.parametrize("target", TARGETS)
@pytest.mark.parametrize("curve", LONG_CURVES, ids=lambda curve: re.sub(r"\{name: |,.*", "", curve))
def test_a_long_run_finds_nothing(curve, target):
    subject = library(curve)
    program = build(subject, "-O1", "-fsanitize=fuzzer,address,undefined")
    done = fuzz(program, target, KEPT / subject.name, f"-max_total_time={SECONDS}")
    assert done.returncode == 0, f"{done.stderr[-3000:]}\nTo repeat it: {program} --{target} FILE"
    print(subject.name, target, done.stderr.splitlines()[-1])
