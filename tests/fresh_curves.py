"""Curves that nobody tuned for: fresh seeds of any family, families that are not shipped, and Cocks-Pinch curves.

Everything is seeded. Each function that makes a curve returns a spec's text, for `parse_spec` or for a file.
"""

import random
from itertools import count, islice

from pairsmith.curve.family import derive_family
from pairsmith.curve.parameters import is_prime, seed_problems
from pairsmith.curve.seed_classes import combine, seed_congruences
from pairsmith.sagemath import pari
from pairsmith.spec.load import parse_spec
from pairsmith.spec.polynomial import value_at

# Inline families that are not shipped, from "A taxonomy of pairing-friendly elliptic curves".
UNSHIPPED_FAMILIES = {
    "bls9": "{k: 9, D: 3, p: ((x+1)^2 + (x-1)^2*(2x^3+1)^2/3)/4, r: (x^6+x^3+1)/3, t: x+1}",
    "bls6": "{k: 6, D: 3, p: (x-1)^2*(x^2-x+1)/3 + x, r: x^2-x+1, t: x+1}",
    "bw7": "{k: 7, D: 3, p: (x+1)^2*(x^14-x^7+1)/3 - x^15, r: x^12+x^11-x^9-x^8+x^6-x^4-x^3+x+1, t: x+1-x^8}",
    "fst5": "{k: 5, D: 1, p: (x^14+2x^12+x^10+x^4-2x^2+1)/4, r: x^8-x^6+x^4-x^2+1, t: 1-x^2}",
    "fst7": "{k: 7, D: 1, p: (x^18+2x^16+x^14+x^4-2x^2+1)/4, r: x^12-x^10+x^8-x^6+x^4-x^2+1, t: 1-x^2}",
    "fst10": "{k: 10, D: 1, p: (x^14-2x^12+x^10+x^4+2x^2+1)/4, r: x^8-x^6+x^4-x^2+1, t: x^2+1}",
    "kss8": "{k: 8, D: 1, p: (x^6+2x^5-3x^4+8x^3-15x^2-82x+125)/180, r: (x^4-8x^2+25)/450, t: (2x^3-11x+15)/15}",
}

# Shapes of p that take different paths through the arithmetic, as arguments for `fresh_seed`.
SHAPES = {
    "1_mod_4": {"p_mod_4": 1},
    "3_mod_4": {"p_mod_4": 3},
    "one_word": {"p_bits": range(40, 65)},
    "full_words": {"p_bits": range(64, 1025, 64)},
    "one_bit_over": {"p_bits": range(65, 1026, 64)},
}

MIN_R_BITS = 20
_TRIES_PER_SIZE = 40_000


def family_polynomials(family):
    """`family` is a shipped family's name, or the text of an inline one."""
    return derive_family(parse_spec(f"family: {family}\nseed: 1").family)


def valid_seeds(family, magnitudes):
    """The valid seeds x and -x, for x in a range, whose r has at least MIN_R_BITS."""
    polynomials = family_polynomials(family)
    classes = combine(seed_congruences(polynomials))
    residues = sorted({residue * sign % classes.modulus for residue in classes.residues for sign in (1, -1)})
    for base in range(magnitudes.start - magnitudes.start % classes.modulus, magnitudes.stop, classes.modulus):
        for seed in (sign * (base + residue) for residue in residues for sign in (1, -1)):
            if abs(seed) in magnitudes and seed in classes and _is_valid(polynomials, seed):
                yield seed


def _is_valid(polynomials, seed):
    r = int(value_at(polynomials.r, seed))
    return (
        r.bit_length() >= MIN_R_BITS
        and is_prime(r)
        and is_prime(int(value_at(polynomials.p, seed)))
        and not seed_problems(polynomials, seed)
    )


def fresh_seed(family, *, p_bits=range(64, 1025), p_mod_4=None, rng=None):
    """A random valid seed for the first size in `p_bits` (a number or a range) that has one, or else None."""
    rng = rng or random.Random(0)
    polynomials = family_polynomials(family)
    classes = combine(seed_congruences(polynomials))

    def p_at(seed):
        return int(value_at(polynomials.p, seed))

    period = range(4 * classes.modulus * 2**6)
    if p_mod_4 and all(p_at(x) % 4 != p_mod_4 for x in islice((x for x in period if x in classes), 1000)):
        return None
    for bits in [p_bits] if isinstance(p_bits, int) else p_bits:
        low, high = (_first_reaching(p_at, 1 << size) for size in (bits - 1, bits))
        start = rng.randint(low, high)
        for magnitudes in (range(start, high + 1), range(max(low - 1, 0), start)):
            for seed in valid_seeds(family, magnitudes[: _TRIES_PER_SIZE * classes.modulus]):
                if p_at(seed).bit_length() == bits and p_mod_4 in (None, p_at(seed) % 4):
                    return seed
    return None


def _first_reaching(function, target):
    low, high = 0, next(1 << i for i in count() if function(1 << i) >= target)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if function(middle) >= target else (middle, high)
    return high


def fresh_spec(family, name="fresh", **conditions):
    """The spec of `fresh_seed(family, **conditions)`, or None. The family needs a fixed D."""
    seed = fresh_seed(family, **conditions)
    return None if seed is None else f"name: {name}\nfamily: {family}\nseed: {seed}\n"


def cocks_pinch_spec(k, discriminant=3, r_bits=32, name="cocks_pinch", rng=None, lifts=1):
    """A random curve with no family, and p of about twice r's size. a and b are left to be derived.

    More `lifts` of t and y spare a search for many large r, and make p a little longer.
    """
    rng = rng or random.Random(0)
    while True:
        r = rng.randrange(1 << r_bits - 1, 1 << r_bits) // k * k + 1
        if not is_prime(r) or pari.kronecker(-discriminant, r) != 1:
            continue
        unity = pow(rng.randrange(2, r), (r - 1) // k, r)
        if any(pow(unity, i, r) == 1 for i in range(1, k)):
            continue
        root = min(int(root.lift()) for root in pari.polrootsmod(pari.Pol([1, 0, discriminant]), r))
        for _ in range(lifts * lifts):
            t = unity + 1 + r * rng.randrange(-2 * lifts, 2 * lifts)
            y = (t - 2) * pow(root, -1, r) % r + r * rng.randrange(2 * lifts)
            p, remainder = divmod(t * t + discriminant * y * y, 4)
            if remainder == 0 and t and is_prime(p) and (p + 1 - t) % (r * r) and pow(p, k, r * r) != 1:
                cofactor = (p + 1 - t) // r
                return f"name: {name}\nk: {k}\nD: {discriminant}\np: {p:#x}\nr: {r:#x}\ncofactor: {cofactor}\n"
