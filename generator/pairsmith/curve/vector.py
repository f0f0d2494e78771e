"""The optimal-ate vector and the power: the spec's or its family's, verified, or the defaults."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import chain
from math import gcd
from typing import Any

from pairsmith.curve.family import FamilyPolynomials, to_pari
from pairsmith.curve.model import Pairing, Polynomial
from pairsmith.curve.parameters import Parameters
from pairsmith.errors import InvalidCurve, Place, Problem, SpecError, raise_if_any, show_number
from pairsmith.integers import balanced_digits
from pairsmith.sagemath import pari
from pairsmith.spec.limits import MAX_P_BITS
from pairsmith.spec.model import Spec
from pairsmith.spec.polynomial import denominator_of
from pairsmith.spec.values import Formula

# An exact search for the shortest vector takes too long with more entries.
MOST_DEFAULT_ENTRIES = 32
_BLOCK_SIZE = 20
_MOST_BITS = 2 * MAX_P_BITS
_SMALL_DENOMINATORS = range(1, 65)


def derive_pairing(spec: Spec, parameters: Parameters) -> Pairing:
    sources = [s for s in (spec.pairing, spec.family.pairing if spec.family else None) if s is not None]
    vector_source = next((source for source in sources if source.vector is not None), None)
    written_power = next((source.power for source in sources if source.power), None)
    family, problems = parameters.family, []

    in_seed = None
    if vector_source is None:
        vector = shortest_vector(parameters)
    else:
        entries = vector_source.vector or ()
        vector = _trimmed([_integer(entry, parameters) for entry in entries])
        problems += _vector_problems(vector, parameters, vector_source.place("vector"))
        in_seed = _polynomials(entries[: len(vector)], family)
    power = _integer(written_power, parameters) if written_power else 1
    if written_power and gcd(power, parameters.r) != 1:
        rule = "The power must be prime to r, or the pairing is always 1."
        problems.append(Problem("the power is a multiple of r", rule, "Give another `power`.", written_power.place))
    raise_if_any(problems)

    if family is None or parameters.seed is None:
        return Pairing(vector, power, None, None)
    if in_seed is None or all(len(entry) < 2 for entry in in_seed):
        in_seed = _lifted(vector, family, parameters.seed)
    (power_in_seed,) = (written_power and _polynomials([written_power], family)) or ((Fraction(power),),)
    return Pairing(vector, power, in_seed, power_in_seed)


def _integer(formula: Formula, parameters: Parameters) -> int:
    value = formula.value(parameters.bindings())
    if value.numerator.bit_length() > _MOST_BITS:
        raise SpecError("the value is too large", f"The limit is {_MOST_BITS} bits.", "Reduce it mod r.", formula.place)
    if value.denominator != 1:
        way_out = "Correct it, or give the spec a `pairing` of its own."
        raise InvalidCurve(f"{show_number(value)} is not an integer", "", way_out, formula.place)
    return value.numerator


def _polynomials(formulas: Sequence[Formula], family: FamilyPolynomials | None) -> tuple[Polynomial, ...] | None:
    try:
        return tuple(formula.polynomial(family.bindings()) for formula in formulas) if family else None
    except SpecError:  # it has a value, but divides by the seed or has it in an exponent
        return None


def _trimmed(vector: Sequence[int]) -> tuple[int, ...]:
    length = max((i + 1 for i, c in enumerate(vector) if c), default=0)
    return tuple(vector[:length])


def is_degenerate(vector: Sequence[int], parameters: Parameters) -> bool:
    """Vercauteren's condition (Optimal Pairings, Theorem 1), for a vector whose sum is a multiple of r."""
    p, r, k = parameters.p, parameters.r, parameters.k
    multiple = sum(c * pow(p, i, r * r) for i, c in enumerate(vector)) // r
    derivative = sum(i * c * pow(p, i - 1, r) for i, c in enumerate(vector))
    return (multiple * k * pow(p, k - 1, r) - (pow(p, k, r * r) - 1) // r * derivative) % r == 0


def _vector_problems(vector: Sequence[int], parameters: Parameters, place: Place) -> list[Problem]:
    way_out = "Correct it, or leave `vector` out to get the default."
    if sum(c * pow(parameters.p, i, parameters.r) for i, c in enumerate(vector)) % parameters.r:
        rule = "c_0 + c_1 p + c_2 p^2 + ... must be a multiple of r, with c_0 listed first."
        return [Problem("this is not an optimal-ate vector", rule, way_out, place)]
    if is_degenerate(vector, parameters):
        return [Problem("the vector is degenerate", "Its pairing is 1 for all points.", way_out, place)]
    return []


def shortest_vector(parameters: Parameters) -> tuple[int, ...]:
    """The first vector that is not degenerate, by length and then by the tie-break of docs/spec.md.

    Reduction only bounds the search: every vector within the bound is listed, so its output does not affect the result.
    """
    p, r = parameters.p, parameters.r
    size = min(int(pari.eulerphi(parameters.k)), MOST_DEFAULT_ENTRIES)
    columns = [[-pow(p, i, r) if i else r] + [int(i == j) for j in range(1, size)] for i in range(size)]
    basis = _reduced(columns)

    def usable(vectors: Iterator[Sequence[int]]) -> Iterator[tuple[int, ...]]:
        for entries in vectors:
            vector = _trimmed([int(c) for c in entries])
            if not is_degenerate(vector, parameters):
                yield vector if next(c for c in vector if c) > 0 else tuple(-c for c in vector)

    def rank(vector: tuple[int, ...]) -> tuple[object, ...]:
        return _norm(vector), sum(map(bool, vector)), len(vector), vector

    bound = min(map(_norm, usable(iter(basis))))
    precision = 2 * r.bit_length() + 128
    within = pari.qfminim(basis.mattranspose() * basis, bound + (bound >> 20) + 1, None, 2, precision=precision)[2]
    return min(usable(chain(basis, basis * within)), key=rank)


def _reduced(columns: list[list[int]]) -> Any:
    lattice = pari.matconcat([pari.Col(column) for column in columns])
    basis = lattice * lattice.qflll()
    if len(columns) <= _BLOCK_SIZE:
        return basis
    from fpylll import BKZ, IntegerMatrix  # slow to import, and only large lattices need it

    rows = BKZ.reduction(IntegerMatrix.from_matrix([list(map(int, c)) for c in basis]), BKZ.Param(_BLOCK_SIZE))
    return pari.matconcat([pari.Col(list(row)) for row in rows])


def _norm(vector: Sequence[int]) -> int:
    return sum(c * c for c in vector)


def _lifted(vector: Sequence[int], family: FamilyPolynomials, seed: int) -> tuple[Polynomial, ...] | None:
    """Polynomials with these values that are a vector for the whole family, read off the digits in base `seed`."""
    if abs(seed) < 3:
        return None
    p, r = to_pari(family.p), to_pari(family.r)
    powers = pari.powers(pari.Mod(p, r), len(vector) - 1)
    for scale in chain(_SMALL_DENOMINATORS, map(denominator_of, (family.t, family.r, family.p))):
        lifted = tuple(tuple(Fraction(digit, scale) for digit in balanced_digits(c * scale, seed)) for c in vector)
        if sum(to_pari(entry) * power for entry, power in zip(lifted, powers, strict=True)) == 0:
            return lifted
    return None
