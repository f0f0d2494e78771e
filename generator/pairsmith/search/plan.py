"""Turns a family and constraints into a job. This is the only part of a search that needs Sage."""

from math import gcd

from pairsmith.audit.cofactors import FamilyOrders
from pairsmith.audit.numbers import Quotient
from pairsmith.curve.family import FamilyPolynomials, derive_family, from_pari, to_pari
from pairsmith.errors import SpecError
from pairsmith.search.acceptance import Target
from pairsmith.search.model import Constraints
from pairsmith.search.pell import PellSearch
from pairsmith.search.sparse import SparseSearch
from pairsmith.spec.model import FamilySpec

_DEFAULT_DISCRIMINANTS = range(1, 10**6 + 1)


def plan_search(
    spec: FamilySpec,
    constraints: Constraints,
    min_weight: int | None = None,
    max_weight: int | None = None,
    discriminants: range | None = None,
) -> SparseSearch | PellSearch:
    """By weight where the family has one discriminant, and by discriminant where that changes with the seed."""
    family = derive_family(spec)
    target = make_target(family, constraints)
    if min_weight and max_weight and min_weight > max_weight:
        raise SpecError("--min-weight is above --max-weight")
    if has_fixed_discriminant(family):
        if discriminants:
            raise SpecError(f"--discriminant does not apply to {family.title}", "All its seeds have the same one.")
        return SparseSearch.of(target, min_weight or 1, max_weight)
    norm = Quotient.of(from_pari(4 * to_pari(family.p) - to_pari(family.t) ** 2))
    if norm.degree != 2 or norm.numerator[2] < 0:
        rule = "4p - t^2 must be D y(x)^2, or else a positive quadratic, which leads to a Pell equation."
        raise SpecError(f"there is no way to construct curves of {family.title}", rule, "Check p and t.")
    weights = range(min_weight or 1, (max_weight or constraints.p_bits[1]) + 1)
    return PellSearch(target, norm, discriminants or _DEFAULT_DISCRIMINANTS, weights)


def make_target(family: FamilyPolynomials, constraints: Constraints) -> Target:
    _check_congruences(constraints)
    p, r, t = (Quotient.of(polynomial) for polynomial in (family.p, family.r, family.t))
    cofactors = _prime_cofactors(family) if constraints.subgroup_secure else ()
    return Target(family.k, p, r, t, constraints, cofactors)


def has_fixed_discriminant(family: FamilyPolynomials) -> bool:
    norm = 4 * to_pari(family.p) - to_pari(family.t) ** 2
    return norm != 0 and bool((norm / norm.pollead()).issquare())


def _check_congruences(constraints: Constraints) -> None:
    congruences = constraints.congruences_on_p()
    for residue, modulus in congruences:
        if gcd(residue, modulus) > 1:
            raise SpecError(f"no large prime is {residue} mod {modulus}", "", "Correct --p-mod.")
        if any((residue - other) % gcd(modulus, other_modulus) for other, other_modulus in congruences):
            raise SpecError("the congruences on p contradict each other", "", "Correct --p-mod or --p-two-adicity.")


def _prime_cofactors(family: FamilyPolynomials) -> tuple[Quotient, ...]:
    orders = FamilyOrders(family, family.k)
    groups = (order for order in (orders.g1, orders.best_g2(), orders.gt) if order is not None)
    pieces = {piece for order in groups for piece in orders.pieces(order) if orders.is_large(piece)}
    return tuple(sorted(pieces, key=lambda piece: (piece.degree, piece.numerator)))
