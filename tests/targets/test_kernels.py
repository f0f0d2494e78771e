"""The AArch64 and portable kernels at every size, against Python's integers."""

import subprocess
from random import Random

import pytest

from pairsmith.backends.aarch64.routines import kernel_body
from pairsmith.backends.portable.kernels import kernel_in_c
from pairsmith.emit.text import environment
from pairsmith.harness.toolchain import run_tool
from pairsmith.integers import to_words
from pairsmith.ir.kernels import Combine, Correction, Multiply, Reduce, Span, horner
from pairsmith.ir.layout import Layout
from support.targets import SOURCES, cross, on_x86_linux

SLOT_LIMBS = 66
COEFFICIENTS = [(1,), (-1, 1), (1, 1, -1), (2, -2, 1, 1, -1, 1), (3, 1), (-5, 9, 4), (12, -12, 1), (4096, -7, 1)]


def runs(random, limbs):
    """Long runs of ones and zeros, which make carries travel."""
    words = (random.choice([0, 1, 2**64 - 1, 2**64 - 1, random.getrandbits(64)]) for _ in range(limbs))
    return sum(word << 64 * i for i, word in enumerate(words))


def cases(layout, random):
    """Each kernel, its operands, the limbs of its result, and the result: exactly, or modulo p if it is corrected."""
    n, p, radix = layout.limbs, layout.p, layout.radix
    store = Correction(estimate=True, subtract=layout.is_canonical)
    for _ in range(3):
        a, b = runs(random, n), runs(random, n)
        yield Multiply(False), [a, b], 2 * n, a * b
        yield Multiply(True), [a], 2 * n, a * a
        for source_width, width, correction in ((2 * n, n + 1, Correction()), (2 * n + 1, n + 1, store)):
            a = runs(random, source_width) % (radix * p * 100)
            a %= 1 << 64 * source_width
            reduced = (a + a * -pow(p, -1, radix) % radix * p) // radix
            yield Reduce(source_width, width, correction), [a], n if correction else width, reduced
        for coefficients in COEFFICIENTS:
            width = 2 * n + len(coefficients) % 2
            spans = [Span(0, 2 * n)] * (len(coefficients) - 1) + [Span(n - 1, width - n + 1)]
            values = [runs(random, span.width) for span in spans]
            total = sum(
                c * value << 64 * span.start for c, value, span in zip(coefficients, values, spans, strict=True)
            )
            yield (
                Combine(width, tuple(spans), horner(coefficients), Correction()),
                values,
                width,
                total % 2 ** (64 * width),
            )
        a, b = runs(random, n) % p, runs(random, n) % p
        yield Combine(n + 1, (Span(0, n),) * 2, horner((9, 2)), store), [a, b], n, 9 * a + 2 * b
        yield Combine(n + 1, (Span(0, n),) * 2, horner((1, 1)), Correction(subtract=True)), [a, b], n, a + b


def aarch64_source(layout, kernels):
    """A C-callable wrapper around each kernel, which gives it scratch space."""
    lines = [".macro address_of r, s", "adrp \\r, \\s", "add \\r, \\r, :lo12:\\s", ".endm"]
    for i, kernel in enumerate(kernels):
        lines += [f"kernel{i}:", "sub sp, sp, #1120", *(f"str x{r}, [sp, #{872 + 8 * r}]" for r in range(19, 29))]
        lines += [*kernel_body(layout, kernel), *(f"ldr x{r}, [sp, #{872 + 8 * r}]" for r in range(19, 29))]
        lines += ["add sp, sp, #1120", "ret"]
    modulus = [*to_words(layout.p, layout.limbs), layout.negated_inverse]
    lines += [
        ".data",
        ".p2align 3",
        "modulus:",
        *(f".quad {word:#x}" for word in modulus),
        ".globl kernels",
        "kernels:",
    ]
    return "\n".join([*lines, *(f".quad kernel{i}" for i in range(len(kernels))), ""])


def portable_source(layout, kernels):
    words = environment().get_template("field/words.c.j2")
    text = "#include <stdint.h>\n#include <string.h>\n#define T_UNUSED\n#define T_NOINLINE\n"
    text += words.render(NAME="T", modulus_limbs=to_words(layout.p, layout.limbs + 1))
    for i, kernel in enumerate(kernels):
        function = kernel_in_c(layout, kernel, f"kernel{i}")
        text += "\n".join([f"void kernel{i}({function.parameters})", "{", *function.body, "}", ""])
    return text + f"void *const kernels[] = {{{', '.join(f'kernel{i}' for i in range(len(kernels)))}}};\n"


def check(tmp_path, limbs, file_name, source_of, compiler, emulator=()):
    random = Random(limbs)
    # Odd sizes get a modulus that leaves no room at all.
    p = 2 ** (64 * limbs) - 2 * random.getrandbits(20) - 1 if limbs % 2 else random.getrandbits(64 * limbs - 3) | 1
    layout = Layout.choose(p, 4)
    all_cases = list(cases(layout, random))
    kernels = list(dict.fromkeys(kernel for kernel, *_ in all_cases))
    (tmp_path / file_name).write_text(source_of(layout, kernels))
    run_tool([*compiler, SOURCES / "kernels.c", file_name, "-o", "kernels"], tmp_path)
    size = 8 * SLOT_LIMBS
    slots = [[kernels.index(kernel), *operands, *[0] * (6 - len(operands))] for kernel, operands, *_ in all_cases]
    requests = b"".join(value.to_bytes(size, "little") for request in slots for value in request)
    output = subprocess.run([*emulator, tmp_path / "kernels"], input=requests, capture_output=True, check=True).stdout
    for i, (kernel, _, width, expected) in enumerate(all_cases):
        result = int.from_bytes(output[i * size :][:size], "little")
        assert result >> 64 * width == 0, kernel
        if not isinstance(kernel, Multiply) and kernel.correction:
            assert result % p == expected % p, kernel
            assert result <= layout.stored_max, kernel
        else:
            assert result == expected, kernel


def sizes(*quick):
    return [n if n in quick else pytest.param(n, marks=pytest.mark.slow) for n in range(1, 33)]


@on_x86_linux
@pytest.mark.parametrize("limbs", sizes(1, 2, 3, 6, 9, 10, 11, 12, 19, 24, 31, 32))
def test_aarch64_kernels(tmp_path, limbs):
    toolchain = cross("aarch64")
    check(tmp_path, limbs, "subject.s", aarch64_source, toolchain.cc, toolchain.emulator)


@pytest.mark.parametrize("limbs", sizes(1, 2, 7, 8, 9, 12, 13, 32))
def test_portable_kernels(tmp_path, limbs):
    check(tmp_path, limbs, "subject.c", portable_source, ["clang"])
