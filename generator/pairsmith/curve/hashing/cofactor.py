"""Cofactor clearing: the spec's endomorphism or the default one, proved for the seed and made into a chain."""

from collections.abc import Iterator
from math import prod

from pairsmith.chains.builder import INPUT, ChainBuilder
from pairsmith.chains.compile import chain_for_shape
from pairsmith.chains.evaluate import power_exponents
from pairsmith.chains.group import Setting
from pairsmith.chains.model import Chain, Costs, Frobenius
from pairsmith.chains.shape import monomial, sum_of
from pairsmith.curve.endomorphisms import GroupName, automorphism, compose, group_of, psi
from pairsmith.curve.hashing.default_cofactor import default_factors
from pairsmith.curve.hashing.ring import CheapEndomorphisms
from pairsmith.curve.hashing_model import Clearing, Terms
from pairsmith.curve.model import Curve
from pairsmith.curve.toolbox_model import Endomorphism
from pairsmith.errors import InvalidCurve, SpecError, show_number, show_text
from pairsmith.spec.expression import Expression, Negate, Product, Reciprocal, expand, names_in, unknown_name
from pairsmith.spec.limits import Budget
from pairsmith.spec.polynomial import format_power, format_sum
from pairsmith.spec.values import Formula

_LETTERS = ("x", "psi", "phi")
_POINT_COSTS = Costs(multiply=1.9, square=1.0, invert=0.03, frobenius=0.25)
# A chain knows one map. It is given psi^i phi^j as the power i + _PHI_STRIDE j, and only adds and subtracts powers.
_PHI_STRIDE = 1000
_MAX_TERMS = 2000


def derive_clearing(curve: Curve, name: GroupName, written: Formula | None) -> Clearing:
    group = group_of(curve, name)
    phi = automorphism(curve, name)
    ring = CheapEndomorphisms(curve, group, 1 if name == "g1" else curve.p % curve.r, phi.eigenvalue if phi else None)
    if written:
        factors = _read(written, ring, has_seed=curve.seed is not None, has_psi=name == "g2")
        _verify(factors, ring, written, name)
    else:
        factors = _in_order(default_factors(ring, curve.family))
        if not ring.eigenvalue(factors):
            raise InvalidCurve(
                f"no endomorphism clears the cofactor of {name.upper()}",
                "r divides that cofactor, so whatever clears it also kills the group.",
                "Choose another seed.",
            )
    setting = Setting(_POINT_COSTS, curve.seed, given=curve.chains)
    builder, value = ChainBuilder(), INPUT
    for terms in factors:
        value = builder.inline(_cheapest_chain(terms, ring, setting), value)
    chain = builder.finish(value)
    keys = sorted({link.power for link in chain.links if isinstance(link, Frobenius)})
    return Clearing(
        text=_format(factors),
        factors=tuple(factors),
        multiple=ring.eigenvalue(factors),
        chain=chain,
        maps={key: _endomorphism(curve, key, phi, ring.phi_order) for key in keys},
        powers={exponent: setting.power_chain(exponent) for exponent in power_exponents(chain)},
    )


def _cheapest_chain(terms: Terms, ring: CheapEndomorphisms, setting: Setting) -> Chain:
    spellings = [terms]
    if not any(n for n, _, _ in terms) and _bits(terms) > 64 and _bits(shorter := ring.reduced(terms)) < _bits(terms):
        spellings = [shorter] if 4 * _bits(shorter) < 3 * _bits(terms) else [terms, shorter]
    shapes = (sum_of(monomial(c, n, i + _PHI_STRIDE * j) for (n, i, j), c in each.items()) for each in spellings)
    return min((chain_for_shape(shape, setting) for shape in shapes), key=setting.cost)


def _bits(terms: Terms) -> int:
    return max(map(abs, terms.values())).bit_length()


def _endomorphism(curve: Curve, key: int, phi: Endomorphism | None, phi_order: int) -> Endomorphism:
    j = round(key / _PHI_STRIDE)
    i = (key - _PHI_STRIDE * j) % curve.k
    parts = [psi(curve, i)] if i or not j else []
    parts += [phi] * ((j - 1) % phi_order + 1) if phi and j else []
    result = parts[0]
    for part in parts[1:]:
        result = compose(curve, result, part)
    return result


def _read(written: Formula, ring: CheapEndomorphisms, has_seed: bool, has_psi: bool) -> list[Terms]:
    """The factors of the outermost product, each expanded."""
    known = [letter for letter, usable in zip(_LETTERS, (has_seed, has_psi, ring.has_phi), strict=True) if usable]
    for name in names_in(written.expression):
        if name not in known:
            raise unknown_name(name, known, written.place)
    budget = Budget(written.share)
    factors: list[Terms] = []
    for expression in _factors(written.expression):
        terms = expand(expression, _LETTERS, None, written.place, budget)
        if any(c.denominator != 1 for c in terms.values()):
            at_seed = expand(expression, _LETTERS[1:], {"x": ring.seed}, written.place, budget)
            terms = {(0, *powers): c for powers, c in at_seed.items()}
        if any(c.denominator != 1 for c in terms.values()):
            raise SpecError(
                f"{show_text(written.text)} is not whole at this seed", "", "Check its divisions.", written.place
            )
        factors.append({(n, i, j): int(c) for (n, i, j), c in terms.items()})
    _check_size(factors, ring, written)
    _check_size(factors := _in_order(factors), ring, written)
    return factors


def _factors(expression: Expression) -> Iterator[Expression]:
    match expression:
        case Product(parts) if not any(isinstance(part, Reciprocal) for part in parts):
            yield from parts
        case Negate(Product(parts)):
            yield from _factors(Product((Negate(parts[0]), *parts[1:])))
        case _:
            yield expression


def _check_size(factors: list[Terms], ring: CheapEndomorphisms, written: Formula) -> None:
    limit = 2 * int(ring.annihilator.norm()).bit_length() + 256
    keys = [key for terms in factors for key in terms]
    bits = sum(c.bit_length() + ring.seed.bit_length() for terms in factors for c in terms.values())
    size = prod(max((abs(c * ring.seed**n) for (n, _, _), c in terms.items()), default=1) for terms in factors)
    too_many = len(keys) > _MAX_TERMS or any(max(i, j) >= _PHI_STRIDE // 4 for _, i, j in keys)
    if too_many or size.bit_length() > limit or bits > 16 * limit:
        raise SpecError(
            f"{show_text(written.text)} is too large",
            f"Here a cofactor multiple has at most {limit} bits, and powers of psi and phi below {_PHI_STRIDE // 4}.",
            "Reduce it, or remove the key to get the default.",
            written.place,
        )


def _verify(factors: list[Terms], ring: CheapEndomorphisms, written: Formula, name: str) -> None:
    if not ring.eigenvalue(factors):
        rule = "It acts there as a multiple of r, so every hash would be the identity."
        summary = f"{show_text(written.text)} kills {name.upper()}"
        raise InvalidCurve(summary, rule, "Correct it, or remove the key to get the default.", written.place)
    if (missing := ring.missing_factor(factors)) != 1:
        raise InvalidCurve(
            f"{show_text(written.text)} does not clear the cofactor of {name.upper()}",
            f"It must take every point of the curve into {name.upper()}, and that cannot be proved.",
            f"Multiply it by {show_number(missing)}, or remove the key to get the default.",
            written.place,
        )


def _in_order(factors: list[Terms]) -> list[Terms]:
    """One monomial, unless it is 1, and then the sums: the form that its own text is read back as."""
    (n, i, j), coefficient = (0, 0, 0), 1
    for terms in factors:
        for (dn, di, dj), c in terms.items() if len(terms) == 1 else ():
            (n, i, j), coefficient = (n + dn, i + di, j + dj), coefficient * c
    sums: list[Terms] = [dict(sorted(terms.items(), reverse=True)) for terms in factors if len(terms) != 1]
    return sums if (n, i, j, coefficient) == (0, 0, 0, 1) else [{(n, i, j): coefficient}, *sums]


def _format(factors: list[Terms]) -> str:
    def text(terms: Terms) -> str:
        total = format_sum((c, "*".join(filter(None, map(format_power, _LETTERS, key)))) for key, c in terms.items())
        return f"({total})" if len(terms) > 1 and len(factors) > 1 else total

    return " * ".join(map(text, factors)) or "1"
