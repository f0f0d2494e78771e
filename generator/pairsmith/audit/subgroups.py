"""Subgroup security, and the strength of the curve's twists."""

from dataclasses import dataclass
from math import gcd, prod
from typing import Any

from pairsmith.audit.cofactors import FamilyOrders
from pairsmith.audit.factoring import Factorisation, factor
from pairsmith.audit.numbers import Quotient
from pairsmith.audit.orders import cyclotomic_order, twist_orders
from pairsmith.audit.polynomials import irreducible_factors
from pairsmith.curve.model import Curve
from pairsmith.curve.supersingular_model import SupersingularCurve
from pairsmith.sagemath import pari

Verdict = bool | None  # None when the budget did not settle it


@dataclass(frozen=True)
class Cofactor:
    factors: Factorisation
    exempt: int  # the part that the family forces, and that the verdict leaves out
    strong: Verdict


@dataclass(frozen=True)
class Subgroups:
    h1: Cofactor
    h2: Cofactor
    ht: Cofactor
    secure: Verdict


@dataclass(frozen=True)
class TwistOrder:
    degree: int
    factors: Factorisation


def audit_subgroups(curve: Curve, ecm_curves: int) -> Subgroups:
    values = curve.g1.cofactor, curve.g2.cofactor, int(cyclotomic_order(pari(curve.p), curve.k)) // curve.r
    if curve.family is None:
        h1, h2, ht = (_without_family(value, curve.r, ecm_curves) for value in values)
        return Subgroups(h1, h2, ht, None)
    family = FamilyOrders(curve.family, curve.k)
    orders = family.g1, family.g2(curve.twist.degree), family.gt
    h1, h2, ht = (_in_family(*pair, family, curve, ecm_curves) for pair in zip(values, orders, strict=True))
    return Subgroups(h1, h2, ht, _all([h1.strong, h2.strong, ht.strong]))


def audit_twists(curve: Curve, ecm_curves: int) -> list[TwistOrder]:
    """The other curves over GF(p) with the same j-invariant, on which a faulty or unchecked point may lie."""
    degrees = [degree for degree in (2, 3, 4, 6) if curve.g1.automorphisms % degree == 0]
    if isinstance(curve, SupersingularCurve):
        return []  # the field is broken on the curve itself
    twists = []
    for degree in degrees:
        polynomials = FamilyOrders(curve.family, curve.k).twists(1, degree) if curve.family else []
        hints = [value for polynomial in polynomials for value in factor_values(polynomial, curve.seed)]
        for order in sorted(map(int, twist_orders(pari(curve.p), pari(curve.trace), 1, degree))):
            twists.append(TwistOrder(degree, factor(order, ecm_curves, hints)))
    return twists


def factor_values(polynomial: Any, seed: int | None) -> list[int]:
    """The values of a polynomial's factors, which split its own value for free."""
    return [abs(Quotient(piece).numerator_at(seed)) for piece in irreducible_factors(polynomial)]


def _without_family(value: int, r: int, ecm_curves: int) -> Cofactor:
    factors = factor(value, ecm_curves, [r])
    return Cofactor(factors, 1, value < r // 2 or _has_no_small_factor(factors, r))


def _in_family(value: int, order: Any | None, family: FamilyOrders, curve: Curve, ecm_curves: int) -> Cofactor:
    if order is None:  # this seed has a twist that the family as a whole lacks
        return _without_family(value, curve.r, ecm_curves)
    rest, parts, verdicts = value, [], []
    pieces = family.pieces(order)
    for piece in sorted(pieces, key=lambda piece: -piece.degree):
        piece_value = abs(piece.numerator_at(curve.seed))
        part = gcd(piece_value // gcd(piece_value, piece.denominator), rest)
        if family.is_large(piece):
            parts.append(factor(part, ecm_curves))
            verdicts.append(_has_no_small_factor(parts[-1], curve.r))
            rest //= part
    hints = [abs(piece.numerator_at(curve.seed)) for piece in pieces]
    return Cofactor(prod(parts, start=factor(rest, ecm_curves, hints)), rest, _all(verdicts))


def _has_no_small_factor(factors: Factorisation, r: int) -> Verdict:
    """A prime passes even when it is a little below r, as the paper allows: no seed of its family does better."""
    if len(factors.primes) <= 1 and not factors.composites:
        return True
    if any(prime < r for prime in factors.primes) or any(composite < r * r for composite in factors.composites):
        return False
    return None if factors.composites else True


def _all(verdicts: list[Verdict]) -> Verdict:
    return False if False in verdicts else None if None in verdicts else True
