"""The tower up to GF(p^k): the spec's, verified, or the default that docs/spec.md defines."""

from collections.abc import Iterator, Sequence
from math import gcd, prod

from pairsmith.curve.candidates import small_integers
from pairsmith.curve.elements import format_element, letter_degrees, read_terms
from pairsmith.curve.field import Field, Value
from pairsmith.curve.model import Step
from pairsmith.errors import InvalidCurve, Place, SpecError, show_text
from pairsmith.integers import prime_factors
from pairsmith.sagemath import pari
from pairsmith.spec.expression import names_in
from pairsmith.spec.values import Formula

_DEFAULT_LETTERS = "uvwzst"
_RESERVED_LETTERS = ("x", "p", "r")
_OR_DEFAULT = "or leave `tower` out to get the default."


def default_tower(p: int, k: int, twist_degree: int, place: Place) -> Field:
    """The top level of a tower that has the twist's field as a level."""
    pending = prime_factors(k // twist_degree) + prime_factors(twist_degree)[::-1]
    field = Field.prime(p)
    while pending:
        run = _binomial_run(field, pending)
        degrees = run or pending[:1]
        pending = pending[len(degrees) :]
        candidates = _moduli(field, degrees, bool(run), last=not pending)
        modulus = next(candidates, None)
        if modulus is None:
            raise InvalidCurve("p is too small to have a default tower", "", "Give a `tower`.", place)
        field = _extend(field, _DEFAULT_LETTERS[len(field.steps)], modulus)
        for degree in degrees[1:]:
            field = _extend(field, _DEFAULT_LETTERS[len(field.steps)], _binomial(field, degree, field.generator))
    return field


def _binomial_run(field: Field, pending: list[int]) -> list[int]:
    """The most steps that one irreducible binomial can make from this field."""
    if field.size % 4 == 3 and pending[0] == 2:
        return [2]
    length = next((i for i, degree in enumerate(pending) if (field.size - 1) % degree), len(pending))
    return pending[:length]


def _moduli(field: Field, degrees: list[int], binomial: bool, last: bool) -> Iterator[list[Value]]:
    """The valid polynomials for the first of these steps, in order."""
    primes, first = set(degrees), degrees[0]
    # An integer is cheapest, but its root lies in a subfield, so nothing is built on top of one.
    integer = last and gcd(prod(degrees), field.degree) == 1
    if binomial:
        integer = integer and all((field.p - 1) % prime == 0 for prime in primes)
        integer = integer and (prod(degrees) % 4 != 0 or field.p % 4 == 1)
    for c in small_integers(field.p):
        constant = field.one * c + (0 if integer else field.generator)
        if binomial:
            if not any(field.is_power(constant, prime) for prime in sorted(primes)):
                yield _binomial(field, first, constant)
        else:
            trinomials = ([constant, field.one * sign, *[field.zero] * (first - 2)] for sign in (1, -1))
            yield from filter(field.is_irreducible, trinomials)


def _binomial(field: Field, degree: int, nonresidue: Value) -> list[Value]:
    return [-nonresidue, *[field.zero] * (degree - 1)]


def _extend(field: Field, letter: str, modulus: Sequence[Value]) -> Field:
    rows = tuple(map(field.coefficients, modulus))
    degrees = {**letter_degrees(field.steps), letter: len(rows) + 1}
    text = format_element([c for row in rows for c in row] + [1], degrees, field.p)
    return field.extend(Step(letter, rows, text))


def given_tower(p: int, k: int, polynomials: Sequence[Formula], place: Place) -> Field:
    """The top level of the spec's tower, once each step is shown to be irreducible."""
    letters: list[str] = []
    steps = []
    for formula in polynomials:
        letters.append(_new_letter(formula, letters))
        steps.append(read_terms(formula, letters, p))
    degrees = [max((monomial[-1] for monomial in terms), default=0) for terms in steps]
    for formula, degree in zip(polynomials, degrees, strict=True):
        if not pari(degree).isprime():
            rule = "Each step has prime degree."
            way_out = "Split it into steps: w^6 - c is `v^3 - c, w^2 - v`."
            raise InvalidCurve(f"{show_text(formula.text)} has degree {degree}", rule, way_out, formula.place)
    if prod(degrees) != k:
        rule = f"The degrees of the steps must multiply to the embedding degree, {k}."
        raise InvalidCurve(f"the tower has degree {prod(degrees)}", rule, f"Correct the steps, {_OR_DEFAULT}", place)
    field = Field.prime(p)
    for formula, letter, terms, degree in zip(polynomials, letters, steps, degrees, strict=True):
        *modulus, leading = (
            field.monomials({m[:-1]: c for m, c in terms.items() if m[-1] == power}) for power in range(degree + 1)
        )
        if leading != 1:
            rule = f"The coefficient of {letter}^{degree} must be 1."
            raise InvalidCurve(f"{show_text(formula.text)} is not monic", rule, "Divide by it.", formula.place)
        if not field.is_irreducible(modulus):
            raise _reducible(formula, field, modulus)
        field = _extend(field, letter, modulus)
    return field


def _new_letter(formula: Formula, earlier: list[str]) -> str:
    new = [name for name in dict.fromkeys(names_in(formula.expression)) if name not in earlier]
    shown = show_text(formula.text)
    if reserved := [name for name in new if name in _RESERVED_LETTERS]:
        rule = "x, p and r are the seed and the two primes, so they cannot be a tower's letters."
        raise SpecError(f"{shown} uses the letter {reserved[0]}", rule, "Use u, v, w or another.", formula.place)
    if len(new) != 1 or len(new[0]) != 1 or not new[0].isalpha():
        summary = f"{shown} has {f'the new names {show_text(chr(32).join(new))}' if new else 'no new letter'}"
        rule = "Each step is a polynomial in one new letter, and may use the letters of the steps before it."
        raise SpecError(summary, rule, "Write it like `[u^2 + 1, v^3 - (u + 1), w^2 - v]`.", formula.place)
    return new[0]


def _reducible(formula: Formula, field: Field, modulus: Sequence[Value]) -> InvalidCurve:
    degree, below = len(modulus), "GF(p)" if field.degree == 1 else f"GF(p^{field.degree})"
    rule = "Each step must be irreducible over the level below it."
    if not any(modulus[1:]):
        constant = format_element(field.coefficients(-modulus[0]), letter_degrees(field.steps), field.p)
        root = {2: "a square root", 3: "a cube root"}.get(degree, f"a root of degree {degree}")
        rule += f" {'Every element' if (field.size - 1) % degree else constant} has {root} there."
    summary = f"{show_text(formula.text)} is reducible over {below}"
    return InvalidCurve(summary, rule, f"Choose another polynomial, {_OR_DEFAULT}", formula.place)
