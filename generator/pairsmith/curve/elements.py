"""Elements of a tower as a spec writes them: an expression in the tower's letters, or a list of coefficients."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import product

from pairsmith.curve.field import Field
from pairsmith.curve.model import Coefficients, Step
from pairsmith.errors import InvalidCurve, Place, SpecError
from pairsmith.spec.expression import expand
from pairsmith.spec.limits import Budget
from pairsmith.spec.polynomial import format_power, format_sum, signed
from pairsmith.spec.values import Formula

_MOST_TERMS = 256


def read_element(written: Formula | tuple[Formula, ...], field: Field, place: Place) -> Coefficients:
    """Reads an element of `field`, which may be a lower level's: `Field.of(curve.tower).levels[degree]`."""
    if isinstance(written, Formula):
        return field.coefficients(field.monomials(read_terms(written, field.letters, field.p)))
    if len(written) != field.degree:
        raise InvalidCurve(
            f"the list has {len(written)} coefficients",
            f"This is an element of GF(p^{field.degree}), which has {field.degree}.",
            "List them all, lowest first, with the innermost generator varying fastest.",
            place,
        )
    return tuple(read_terms(formula, (), field.p).get((), 0) for formula in written)


def read_terms(formula: Formula, letters: Sequence[str], p: int) -> dict[tuple[int, ...], int]:
    """The nonzero coefficients mod p, by the exponent of each letter."""
    terms = expand(formula.expression, letters, {"p": p}, formula.place, Budget(formula.share))
    if len(terms) > _MOST_TERMS:
        rule = f"Multiplied out, it may have {_MOST_TERMS}."
        raise SpecError("the expression has too many terms", rule, "Write it in lower powers.", formula.place)
    residues = {monomial: residue(value, p, formula.place) for monomial, value in terms.items()}
    return {monomial: value for monomial, value in residues.items() if value}


def residue(value: Fraction, p: int, place: Place) -> int:
    if value.denominator % p == 0:
        raise InvalidCurve("a denominator is 0 mod p", "", "Correct the fraction.", place)
    return value.numerator * pow(value.denominator, -1, p) % p


def format_element(coefficients: Sequence[int], degrees: Mapping[str, int], p: int) -> str:
    """The expression for an element, given each letter's degree from the bottom step up."""
    exponents = product(*(range(degree) for degree in reversed(list(degrees.values()))))
    monomials = ("*".join(filter(None, map(format_power, degrees, reversed(row)))) for row in exponents)
    terms = [(signed(c, p), monomial) for c, monomial in zip(coefficients, monomials, strict=False)]
    return format_sum(reversed(terms))


def letter_degrees(steps: Sequence[Step]) -> dict[str, int]:
    return {step.letter: step.degree for step in steps}
