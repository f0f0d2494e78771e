"""The division-step inversion and Legendre symbol, compiled alone and compared with Python's pow."""

import ctypes
import random
import subprocess

import gmpy2
import jinja2
import pytest

from pairsmith.emit.modinv import modinv_context, step_bound
from pairsmith.resources import TEMPLATES

SOURCE = """
{% import "field/modinv.c.j2" as modinv %}
#include <stdint.h>
static inline uint64_t word_opaque(uint64_t a) { __asm__("" : "+r"(a)); return a; }
#ifndef __SIZEOF_INT128__
static inline uint64_t word_mul(uint64_t *high, uint64_t a, uint64_t b)
{
    *high = (uint64_t)(__extension__(unsigned __int128)a * b >> 64);
    return a * b;
}
#endif
{{ modinv.shared() }}
{{ modinv.inversion(m) }}
{{ modinv.symbol(m) }}
void invert(uint64_t *a) { fp_invert_integer(a, a); }
uint64_t is_square(const uint64_t *a) { return fp_is_square_integer(a); }
"""
WARNINGS = ["-std=c99", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]


def compile_for(folder, context, flags):
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES), trim_blocks=True, undefined=jinja2.StrictUndefined
    )
    (folder / "modinv.c").write_text(environment.from_string(SOURCE).render(m=context) + "\n")
    command = ["cc", "-O1", "-shared", "-fPIC", *WARNINGS, *flags, "modinv.c", "-o", "modinv.so"]
    subprocess.run(command, cwd=folder, check=True)
    library = ctypes.CDLL(str(folder / "modinv.so"))
    library.is_square.restype = ctypes.c_uint64
    return library


def inputs(p):
    rng = random.Random(p)
    bits = p.bit_length()
    yield from (value % p for value in range(-40, 40))
    yield from ((p + 1) // 2, (p - 1) // 2)
    for shift in range(0, bits, 1 + bits // 64):
        yield from ((1 << shift) % p, -(1 << shift) % p, ((1 << shift) - 1) % p, (p >> shift) % p)
    for _ in range(300):
        yield rng.randrange(p)
        yield rng.getrandbits(rng.randint(1, bits)) % p


@pytest.mark.parametrize(
    ("bits", "flags"),
    [(bits, []) for bits in (3, 61, 62, 64, 65, 124, 256, 381, 2048)]
    + [(bits, ["-U__SIZEOF_INT128__"]) for bits in (64, 247, 1984)],
)
def test_inverse_and_symbol_match_pow(tmp_path, bits, flags):
    p = int(gmpy2.prev_prime((1 << bits) - random.Random(bits).getrandbits(bits - 3)))
    factor = pow(2, 128 * bits, p)
    context = modinv_context("fp", p, factor=factor)
    library = compile_for(tmp_path, context, flags)
    for value in inputs(p):
        words = (ctypes.c_uint64 * context.words)(*(value >> 64 * i for i in range(context.words)))
        assert library.is_square(words) == (0 if gmpy2.legendre(value, p) < 0 else 2**64 - 1), value
        library.invert(words)
        assert sum(word << 64 * i for i, word in enumerate(words)) == (value and factor * pow(value, -1, p) % p)


def test_step_bound_covers_every_small_input():
    def steps(f, g):
        count, twice_delta = 0, 1
        while g:
            if twice_delta > 0 and g & 1:
                twice_delta, f, g = -twice_delta, g, -f
            twice_delta, g, count = twice_delta + 2, (g + (g & 1) * f) // 2, count + 1
        return count

    for bits in range(2, 9):
        assert max(steps(f, g) for f in range(1, 1 << bits, 2) for g in range(f + 1)) <= step_bound(bits)
    assert step_bound(256) == 590
