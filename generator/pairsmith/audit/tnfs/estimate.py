"""Finds the cheapest attack in three rounds, each with fewer candidates and more samples."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from math import gcd

from pairsmith.audit.tnfs.base_field import BaseField, base_fields, stand_in
from pairsmith.audit.tnfs.cost import Cost, barbulescu_duquesne, guillevic_singh
from pairsmith.audit.tnfs.dickman import Floats
from pairsmith.audit.tnfs.links import Link, irreducible_link, shapes
from pairsmith.audit.tnfs.norms import draw, sides
from pairsmith.audit.tnfs.pairs import Pair, general_pairs, special_pairs
from pairsmith.curve.model import Polynomial

_SCREENING_SAMPLES = 500
_RANKING_SAMPLES = 5_000
FINAL_SAMPLES = 200_000  # the average has a heavy tail
_MOST_SURVIVORS = 6
_MARGIN_BITS = 6
_FINALISTS = 2


@dataclass(frozen=True)
class Attack:
    pair: Pair
    field: BaseField
    link: Link


@dataclass(frozen=True)
class FieldEstimate:
    attack: Attack
    guillevic_singh: Cost
    barbulescu_duquesne_bits: float


def estimate_field_security(
    p: int, k: int, r: int, p_in_seed: Polynomial | None = None, seed: int | None = None, random_seed: int = 0
) -> FieldEstimate:
    """The cost of a discrete logarithm in the subgroup of order r of GF(p^k). Equal arguments give equal results."""

    @cache
    def samples(base_degree: int, count: int) -> Floats:
        return draw(base_degree, count, random_seed)

    @cache
    def fields(base_degree: int) -> list[BaseField]:
        return base_fields(p, base_degree)

    def bits(attack: Attack, count: int) -> float:
        norms = sides(attack.pair, attack.field, attack.link, samples(attack.field.degree, count))
        return guillevic_singh(norms, attack.field, attack.link, r).bits

    def final(attack: Attack) -> FieldEstimate:
        field, link = attack.field, attack.link
        norms = sides(attack.pair, field, link, samples(field.degree, FINAL_SAMPLES))
        return FieldEstimate(attack, guillevic_singh(norms, field, link, r), barbulescu_duquesne(norms, field, link))

    pairs = general_pairs(p)
    if p_in_seed is not None and seed is not None:
        pairs += special_pairs(p, p_in_seed, seed)
    screened = [
        (min(bits(Attack(pair, stand_in(n), shape), _SCREENING_SAMPLES) for shape in shapes(k // n)[:2]), pair, n)
        for pair in pairs
        for n in range(1, k + 1)
        if k % n == 0
    ]
    screened.sort(key=lambda entry: entry[0])

    attacks: list[Attack] = []
    survivors: list[float] = []
    for screening_bits, pair, n in screened:
        if survivors and (len(survivors) == _MOST_SURVIVORS or screening_bits > survivors[0] + _MARGIN_BITS):
            break
        if realised := list(_realise(pair, fields(n), k // n, p)):
            attacks += realised
            survivors.append(screening_bits)
    attacks.sort(key=lambda attack: bits(attack, _RANKING_SAMPLES))
    return min(map(final, attacks[:_FINALISTS]), key=lambda estimate: estimate.guillevic_singh.bits)


def _realise(pair: Pair, fields: list[BaseField], link_degree: int, p: int) -> Iterator[Attack]:
    """The attacks from one pair whose polynomials do define GF(p^k)."""
    for shape in shapes(link_degree):
        link = None
        for i, field in enumerate(fields):
            if i == 0 or gcd(field.degree, link_degree) > 1:  # otherwise the link does not depend on h
                link = irreducible_link(shape, field, pair.root, p)
            if link:
                yield Attack(pair, field, link)
