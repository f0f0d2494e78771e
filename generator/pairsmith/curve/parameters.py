"""p, r, the trace and k, from a family and a seed or as given, and the checks that they make a curve."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from math import isqrt

from pairsmith.curve.family import FamilyPolynomials, derive_family
from pairsmith.curve.order import find_order
from pairsmith.curve.seed_classes import seed_congruences
from pairsmith.errors import InvalidCurve, Place, Problem, SpecError, raise_if_any, show_number
from pairsmith.sagemath import pari
from pairsmith.spec.limits import MAX_K, MAX_P_BITS, MIN_K
from pairsmith.spec.model import Spec
from pairsmith.spec.polynomial import format_integer, value_at
from pairsmith.spec.values import SEED_LETTERS, Formula

_TRIAL_DIVISION_BOUND = 1 << 17
_ANOTHER_SEED = "Check the seed for a typing error, or find another with `pairsmith search`."
_CHECK_VALUES = "Check the values against their source."


@dataclass(frozen=True)
class Parameters:
    """An isogeny class of ordinary curves with p + 1 - trace points, of which r is a prime factor."""

    k: int
    p: int
    r: int
    trace: int
    discriminant: int | None
    family: FamilyPolynomials | None = None
    seed: int | None = None

    @property
    def order(self) -> int:
        return self.p + 1 - self.trace

    @property
    def cofactor(self) -> int:
        return self.order // self.r

    def bindings(self) -> dict[str, int]:
        """What each letter stands for in a formula about the curve."""
        seed = {} if self.seed is None else dict.fromkeys(SEED_LETTERS, self.seed)
        return {**seed, "p": self.p, "r": self.r, "t": self.trace}


def is_prime(n: int) -> bool:
    """The Baillie-PSW test."""
    return n > 1 and bool(pari(n).ispseudoprime())


def smallest_factor(n: int) -> int | None:
    """The least prime factor, if it is below 2^16."""
    return next((prime for prime in map(int, pari.primes([2, 1 << 16])) if n % prime == 0), None)


def trace_over_extension(p: int, trace: int, degree: int) -> int:
    previous, current = 2, trace
    for _ in range(degree - 1):
        previous, current = current, trace * current - p * previous
    return current


def embedding_degree(p: int, r: int) -> int | None:
    """The order of p mod r, if it is within the limit."""
    return next((k for k in range(1, MAX_K + 1) if pow(p, k, r) == 1), None)


def derive_parameters(spec: Spec) -> Parameters:
    """Verifies all that needs no curve equation, tower or generator. InvalidCurve lists every problem."""
    if spec.in_characteristic_3:
        raise SpecError("this is not a curve over a prime field", "", "", spec.place("family"))
    if spec.family is None or spec.seed is None:
        return _given_parameters(spec)
    family = derive_family(spec.family)
    try:
        parameters = parameters_from_seed(family, spec.seed.integer(), spec.seed.place)
    except InvalidCurve as error:
        raise _with_repair(error, family, spec.seed) from None
    parameters = _with_discriminant(parameters, spec)
    raise_if_any(_pinned_value_problems(parameters, spec))
    return parameters


def parameters_from_seed(family: FamilyPolynomials, seed: int, place: Place | None = None) -> Parameters:
    raise_if_any(seed_problems(family, seed, place))
    p, r, t = (int(value_at(polynomial, seed)) for polynomial in (family.p, family.r, family.t))
    discriminant = _square_free_part(family.discriminant or 4 * p - t * t) or family.discriminant
    return Parameters(family.k, p, r, t, discriminant, family, seed)


def seed_problems(family: FamilyPolynomials, seed: int, place: Place | None = None) -> list[Problem]:
    """Everything that is wrong with a seed; empty for a valid one. A p past the limit raises SpecError."""
    _check_size(seed, "the seed", place)
    values = {key: value_at(f, seed) for key, f in (("p", family.p), ("r", family.r), ("t", family.t))}
    for key, value in values.items():
        _check_size(int(value), key, place)
    summary = f"{show_number(seed)} does not give a curve in {family.title}"
    if fractional := [key for key, value in values.items() if value.denominator != 1]:
        faults = list(_congruence_faults(family, seed, fractional))
    else:
        p, r, t = map(int, values.values())
        faults = [] if p % 2 and r % 2 else list(_congruence_faults(family, seed, []))
        faults = faults or [(rule, _ANOTHER_SEED) for _, rule in _broken_rules(family.k, p, r, t)]
    return [Problem(summary, rule, way_out, place) for rule, way_out in faults]


def _congruence_faults(family: FamilyPolynomials, seed: int, fractional: list[str]) -> Iterator[tuple[str, str]]:
    missed = [congruence for congruence in seed_congruences(family) if seed not in congruence]
    names = [f"{key}(x)" for key in fractional]
    fault = f"{' and '.join(names)} {'is not an integer' if len(names) == 1 else 'are not integers'}"
    fault = fault if fractional else "p(x) or r(x) is even"
    for congruence in missed:
        if congruence.residues:
            actual = f"{seed % congruence.modulus} (mod {congruence.modulus})"
            way_out = f"Check the seed for a typing error, or choose one with {congruence}."
            yield f"{fault}: the family needs {congruence}, and this seed is {actual}.", way_out
        else:
            yield f"{fault}, and no seed of this family makes p and r prime.", "Check the family's denominators."
    if fractional and not missed:
        yield f"{fault} at this seed.", _ANOTHER_SEED


def _broken_rules(k: int, p: int, r: int, t: int) -> Iterator[tuple[str, str]]:
    """Each rule that the numbers break, with the key that is most to blame."""
    composites = list(_primality_rules(p, r))
    yield from composites
    order = p + 1 - t
    if t * t >= 4 * p:
        yield "t", f"The trace t = {show_number(t)} breaks the Hasse bound t^2 < 4p."
    elif t == 0:
        yield "t", "The trace is 0, so the curve is supersingular; over a prime field it must be ordinary."
    if r < 2:
        return
    if order % r:
        yield "r", f"r does not divide the number of points, p + 1 - t = {show_number(order)}."
    actual = embedding_degree(p, r)
    if actual != k:
        yield "k", f"The embedding degree, the order of p mod r, is {actual or f'above {MAX_K}'} and not {k}."
    if composites or order % r or actual != k:
        return
    once = "r must divide it once, or the groups and the pairing are not well defined"
    if order % (r * r) == 0:
        yield "r", f"r^2 divides the number of points; {once}."
    elif pow(p, k, r * r) == 1:
        yield "r", f"r^2 divides p^{k} - 1; {once}."
    elif (p**k + 1 - trace_over_extension(p, t, k)) % r**3 == 0:
        yield "r", f"r^2 divides the order of the curve that holds G2; {once}."


def _primality_rules(p: int, r: int) -> Iterator[tuple[str, str]]:
    for key, value in (("p", p), ("r", r)):
        if value < 5:
            yield key, f"{key} = {show_number(value)}, and it must be a prime of at least 5."
        elif not is_prime(value):
            factor = int(pari(value).factor(_TRIAL_DIVISION_BOUND)[0][0])
            divisible = f": it is divisible by {show_number(factor)}" if factor < value else ""
            yield key, f"{key} = {show_number(value)} is not prime{divisible}."


def _check_size(value: int, what: str, place: Place | None) -> None:
    if value.bit_length() > MAX_P_BITS:
        summary, rule = f"{what} has {value.bit_length():,} bits", f"The limit is {MAX_P_BITS:,} bits."
        raise SpecError(summary, rule, "Check for a typing error, or choose a smaller curve.", place)


def _with_repair(error: InvalidCurve, family: FamilyPolynomials, seed: Formula) -> InvalidCurve:
    """Names the seed that was meant, where copying lost its sign or turned 2^62 + 2^59 into 262 + 259."""
    repairs = [(f"-({seed.text})", f"With the opposite sign it gives one: write {format_integer(-seed.integer())}.")]
    restored = re.sub(r"(?<![\w^{*])2([1-9][0-9]{0,2})(?![\w^*])", r"2^\1", seed.text)
    if restored != seed.text and re.fullmatch(r"[-+()0-9^ ]{1,400}", restored):
        repairs.insert(0, (restored, f"Its exponents seem to have been lost in copying: write {restored}."))
    for text, way_out in repairs:
        with suppress(SpecError):
            if not seed_problems(family, Formula.from_text(text).integer()):
                return InvalidCurve.of(replace(problem, way_out=way_out) for problem in error.problems)
    return error


def _given_parameters(spec: Spec) -> Parameters:
    assert spec.p is not None and spec.r is not None
    p, r = _bounded(spec.p, "p"), _bounded(spec.r, "r")

    def problem(key: str, rule: str) -> Problem:
        place = spec.place("cofactor" if key == "t" and spec.t is None else key)
        return Problem("these values do not give a pairing-friendly curve", rule, _CHECK_VALUES, place)

    raise_if_any(problem(*broken) for broken in _primality_rules(p, r))
    k = spec.k or embedding_degree(p, r)
    if k is None or k < MIN_K:
        rule = f"The embedding degree, the order of p mod r, is {k or 'larger'}; it must be from {MIN_K} to {MAX_K}."
        raise InvalidCurve.of([problem("r", rule)])
    if spec.t is not None:
        t = _bounded(spec.t, "t")
    elif spec.cofactor is not None:
        t = p + 1 - r * _bounded(spec.cofactor, "the cofactor")
    else:
        t = p + 1 - find_order(spec, p, r)
    raise_if_any(problem(*broken) for broken in _broken_rules(k, p, r, t))
    parameters = _with_discriminant(Parameters(k, p, r, t, _square_free_part(4 * p - t * t)), spec)
    raise_if_any(_pinned_value_problems(parameters, spec))
    return parameters


def _bounded(formula: Formula, what: str) -> int:
    value = formula.integer()
    _check_size(value, what, formula.place)
    return value


def _square_free_part(n: int) -> int | None:
    """None where that would need a hard factorisation."""
    core = 1
    factors, exponents = pari(n).factor(_TRIAL_DIVISION_BOUND)
    for factor, exponent in zip(factors, exponents, strict=True):
        if exponent % 2 and not factor.issquare():
            if int(factor).bit_length() > 96:
                return None
            core *= int(factor.core())
    return core


def _with_discriminant(parameters: Parameters, spec: Spec) -> Parameters:
    """Adopts the spec's D when it is right; a wrong one is reported with the other pinned values."""
    d, gap = spec.discriminant, 4 * parameters.p - parameters.trace**2
    if d and not parameters.discriminant and gap % d == 0 and isqrt(gap // d) ** 2 == gap // d:
        return replace(parameters, discriminant=_square_free_part(d) or d)
    return parameters


def _pinned_value_problems(parameters: Parameters, spec: Spec) -> Iterator[Problem]:
    def value(formula: Formula | None) -> Fraction | None:
        return formula.value(parameters.bindings()) if formula else None

    pinned = {
        "k": (spec.k, parameters.k),
        "D": (
            spec.discriminant and (_square_free_part(spec.discriminant) or spec.discriminant),
            parameters.discriminant,
        ),
        "p": (value(spec.p), parameters.p),
        "r": (value(spec.r), parameters.r),
        "t": (value(spec.t), parameters.trace),
        "cofactor": (value(spec.cofactor), parameters.cofactor),
    }
    for key, (given, actual) in pinned.items():
        if given is not None and given != actual:
            rule = f"The other values give {key} = {show_number(actual)}." if actual else "4p - t^2 is not D y^2."
            yield Problem(f"{show_number(given)} is wrong", rule, "Correct it, or remove the key.", spec.place(key))
