"""Square roots and quadratic characters in every level up to G2's field."""

from collections.abc import Sequence
from functools import partial
from itertools import count
from operator import mul
from typing import Any

from pairsmith.chains.evaluate import count_links
from pairsmith.chains.model import Chain, Costs
from pairsmith.chains.search import search_chain
from pairsmith.emit.context import Library, Part
from pairsmith.emit.modinv import modinv_context
from pairsmith.formulas.code import GroupCalls, Record
from pairsmith.formulas.field import Element, Field
from pairsmith.formulas.roots import Logarithm, QuadraticRoot, half_norm_chain
from pairsmith.formulas.tower import frobenius_name
from pairsmith.integers import odd_part, to_words, trailing_zeros
from pairsmith.ir.layout import Layout

ORDER = 15

_COSTS = Costs(multiply=1.0, square=0.8)
_GOLDEN_RATIO = 0x9E3779B97F4A7C15


def build(library: Library) -> Part:
    layout = library.layout
    levels = [level for level in library.code.levels if level.degree <= library.curve.g2.degree]
    steps = [(_quadratic_step if level.step == 2 else _odd_step)(library, level) for level in levels[1:]]
    source = library.render(
        "roots/roots.c.j2",
        symbol=modinv_context("fp", layout.p, layout.limbs),
        steps=steps,
        **_prime_field(library, levels[0]),
    )
    return Part(source=source, tested=[f"{level.name}_{name}" for level in levels for name in ("sqrt", "is_square")])


def _chain(library: Library, exponent: int) -> Chain:
    return library.curve.chains.get(exponent) or search_chain(exponent, _COSTS)


def _define_power(library: Library, name: str, field: Field, chain: Chain, summary: str) -> str:
    calls = GroupCalls(f"{field.name}_mul", f"{field.name}_sqr", f"{field.name}_inv", partial(frobenius_name, field))
    return library.code.chain(name, chain, field, calls, summary)


def _define_paired_power(library: Library, field: Field, chain: Chain, summary: str) -> None:
    code, pair = library.code, Record("fp_pair", {"first": field, "second": field})
    multiply = code.routine("fp_pair_mul", lambda a, b: map(mul, a, b), pair, "r = a b, twice.", a=pair, b=pair)
    square = code.routine("fp_pair_sqr", lambda a: map(Element.square, a), pair, "r = a^2, twice.", a=pair)
    code.chain("fp_pair_root_power", chain, pair, GroupCalls(multiply, square), summary)


def _prime_field(library: Library, field: Field) -> dict[str, Any]:
    p = field.p
    odd = odd_part(p - 1)
    context: dict[str, Any] = {"has_power": odd > 1, "has_pairs": False, "has_own_sqrt": False, "logarithm": None}
    if odd > 1:
        summary = "r = a^((m - 1)/2), where m is the odd part of p - 1."
        chain = _chain(library, odd // 2)
        _define_power(library, "fp_root_power", field, chain, summary)
        maps = (library.blueprint.hashing.g1.map, library.blueprint.hashing.g2.map)
        if any(each.inputs == 1 for each in maps) and not count_links(chain).inversions:
            _define_paired_power(library, field, chain, summary)
            context["has_pairs"] = True
    if p % 4 == 3:
        if given := library.curve.chains.get((p + 1) // 4):
            _define_power(library, "fp_sqrt_power", field, given, "r = a^((p + 1)/4).")
        return context | {"has_own_sqrt": given is not None}
    (generator,) = library.blueprint.roots[1].nonresidue
    logarithm = Logarithm(p, generator, trailing_zeros(p - 1))
    library.constant("fp_roots_of_unity", [entry for i in range(logarithm.digits) for entry in logarithm.table(i)])
    multiplier, keys = _fingerprints(library.layout, logarithm.cancelled_by_digit())
    steps = list(logarithm.steps())
    depth = 1 + max(step.depth for step in steps)
    return context | {"logarithm": logarithm, "reading": steps, "depth": depth, "multiplier": multiplier, "keys": keys}


def _fingerprints(layout: Layout, residues: Sequence[int]) -> tuple[int, list[int]]:
    """A multiplier whose polynomial hash of the limbs tells these residues, and 0, apart; and their hashes."""
    limbs = [to_words(layout.to_montgomery(residue), layout.limbs) for residue in residues]
    for multiplier in count(_GOLDEN_RATIO, 2):
        keys = [sum(word * multiplier**i for i, word in enumerate(words)) % 2**64 for words in limbs]
        if len({0, *keys}) > len(keys):
            return multiplier, keys
    raise AssertionError


def _quadratic_step(library: Library, field: Field) -> dict[str, Any]:
    code, below, roots = library.code, field.below, library.blueprint.roots
    root = QuadraticRoot(field, roots[field.degree], roots[below.degree].nonresidue)
    inputs = {"a": field, "norm": below, "w": below}
    outputs = {"square": field, "square_norm": below, "square_w": below}
    code.routine(f"{field.name}_root_make_square", root.make_square, outputs, **inputs)
    code.routine(f"{field.name}_root_candidates", root.candidates, {"first": below, "second": below}, **inputs)
    outputs = {"if_square": field, "otherwise": field}
    code.routine(f"{field.name}_root_conjugates", root.conjugates, outputs, a=field, candidate=below, w=below)
    return {"field": field, "low": below}


def _odd_step(library: Library, field: Field) -> dict[str, Any]:
    low = field.below
    while low.base and low.step > 2:
        low = low.below
    chain = half_norm_chain(_chain(library, field.p // 2), low.degree, field.degree)
    summary = f"r = a^((E - 1)/2), where a^E is the norm down to {low.name}."
    _define_power(library, f"{field.name}_root_power", field, chain, summary)
    return {"field": field, "low": low}
