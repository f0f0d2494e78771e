"""A family's polynomials, and the identities that make them a family."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from pairsmith.curve.model import Family, Polynomial
from pairsmith.errors import Problem, SpecError, raise_if_any, show_text
from pairsmith.sagemath import pari
from pairsmith.spec.limits import MAX_FAMILY_DEGREE, MAX_P_BITS
from pairsmith.spec.model import FamilySpec
from pairsmith.spec.polynomial import X, denominator_of, format_polynomial
from pairsmith.spec.values import SEED_LETTERS, Formula

# An identity that fails is found modulo this prime, before its coefficients can grow in Q.
_SCREENING_PRIME = 2**521 - 1


@dataclass(frozen=True)
class FamilyPolynomials(Family):
    k: int
    discriminant: int | None

    @property
    def title(self) -> str:
        return f"the {self.name.upper()} family" if self.name else "this family"

    def bindings(self) -> dict[str, Polynomial]:
        """What each letter stands for in a formula about the family."""
        return {**dict.fromkeys(SEED_LETTERS, X), "p": self.p, "r": self.r, "t": self.t}


def to_pari(polynomial: Sequence[int | Fraction], variable: str = "x") -> Any:
    scale = denominator_of(polynomial)
    return pari.Polrev([int(c * scale) for c in polynomial], variable) / scale


def from_pari(polynomial: Any) -> Polynomial:
    coefficients = polynomial.Vecrev() if polynomial else ()
    return tuple(Fraction(int(c.numerator()), int(c.denominator())) for c in coefficients)


def derive_family(spec: FamilySpec) -> FamilyPolynomials:
    """The polynomials, or InvalidCurve with every identity that they fail."""
    t = _read(spec.t, {})
    r = _read(spec.r, {})
    family = FamilyPolynomials(spec.name, _read(spec.p, {"r": r, "t": t}), r, t, spec.k, spec.discriminant)
    raise_if_any(Problem(*fault, spec.place(key)) for key, fault in _faults(family))
    return family


def _read(formula: Formula, others: dict[str, Polynomial]) -> Polynomial:
    polynomial = formula.polynomial(dict.fromkeys(SEED_LETTERS, X) | others)
    largest = max((max(abs(c.numerator), c.denominator) for c in polynomial), default=0)
    if len(polynomial) > MAX_FAMILY_DEGREE + 1 or (largest | denominator_of(polynomial)).bit_length() > MAX_P_BITS:
        raise SpecError(
            "the polynomial is too large",
            f"A family's polynomials have degree up to {MAX_FAMILY_DEGREE} and coefficients up to {MAX_P_BITS} bits.",
            "Check it for a typing error.",
            formula.place,
        )
    return polynomial


@cache
def _faults(family: FamilyPolynomials) -> tuple[tuple[str, tuple[str, str, str]], ...]:
    faults = []

    def fail(key: str, summary: str, rule: str, suspects: str) -> None:
        faults.append((key, (summary, rule, f"Check {suspects} against their source.")))

    for key, polynomial in (("p", family.p), ("r", family.r)):
        if len(polynomial) < 2:
            fail(key, f"{key}(x) is a constant", "In a family, p and r depend on the seed.", "the polynomials")
    if faults:
        return tuple(faults)
    p, r, t = map(to_pari, (family.p, family.r, family.t))
    if not _is_root(pari("x"), p + 1 - t, r):
        rule = "The curve has p + 1 - t points, and r must divide that."
        fail("r", "the identity p(x) + 1 - t(x) = 0 (mod r(x)) fails", rule, "p, r and t")
    if not _is_root(pari.polcyclo(family.k), t - 1, r):
        rule = f"Embedding degree {family.k} means that r divides this cyclotomic polynomial at t - 1."
        actual = next((k for k in range(1, 65) if len(family.r) < 65 and _is_root(pari.polcyclo(k), t - 1, r)), None)
        rule += f" These polynomials have embedding degree {actual}." if actual else ""
        fail("k", f"the identity Phi_{family.k}(t(x) - 1) = 0 (mod r(x)) fails", rule, "k, r and t")
    if (d := family.discriminant) is not None and not ((4 * p - t * t) / d).issquare():
        rule = f"(4p - t^2)/D must be a square, and 4p - t^2 is {_brief(4 * p - t * t)}."
        fail("D", "the identity 4p(x) - t(x)^2 = D y(x)^2 fails", rule, "D, p and t")
    return tuple(faults)


def _is_root(outer: Any, inner: Any, modulus: Any) -> bool:
    """Whether outer(inner) = 0 (mod modulus) in Q[x]."""
    scales = [pari(1)]
    if (
        inner.content().denominator() * modulus.content().denominator() * modulus.pollead().numerator()
    ) % _SCREENING_PRIME:
        scales.insert(0, pari.Mod(1, _SCREENING_PRIME))
    return all(outer.subst("x", pari.Mod(inner * one, modulus * one)) == 0 for one in scales)


def _brief(polynomial: Any) -> str:
    return show_text(format_polynomial(from_pari(polynomial)), 200)[1:-1]
