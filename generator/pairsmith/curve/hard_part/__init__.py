"""The final exponentiation: a formula that is given is verified and compiled, and otherwise the cheapest is derived."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from math import inf
from typing import NamedTuple

from pairsmith.chains.compile import ShapeError, chain_for_shape, chain_for_vector
from pairsmith.chains.cyclotomic import cyclotomic_value, easy_chain, inverse_chain
from pairsmith.chains.evaluate import chain_cost, chain_exponent
from pairsmith.chains.group import Setting
from pairsmith.chains.model import Chain, Costs
from pairsmith.chains.shape import Shape, monomial, sum_of
from pairsmith.curve.hard_part.formula import read_hard_part
from pairsmith.curve.hard_part.shapes import family_shapes, power_of_shape
from pairsmith.curve.hard_part_model import CheaperPower, HardPart
from pairsmith.curve.model import Curve, Family
from pairsmith.errors import InvalidCurve, Place, SpecError, show_number
from pairsmith.integers import balanced_digits
from pairsmith.sagemath import sage
from pairsmith.spec.model import Spec
from pairsmith.spec.polynomial import format_integer, format_polynomial, value_at

_FINALISTS = 4
_LEAST_SAVING = 0.02


class Candidate(NamedTuple):
    """A formula for power * Phi_k(p)/r. Its setting names the seed, which may be t - 1 for a curve with no family."""

    shape: Shape
    setting: Setting
    power: int  # modulo r
    cost: float


def derive_hard_part(spec: Spec, curve: Curve) -> HardPart:
    setting = cyclotomic_setting(curve)
    hard, starts = None, []
    if written := spec.hard_part:
        shape, value = read_hard_part(written, curve.seed, curve.p)
        power = _power_of_value(value, curve)
        if power == curve.pairing.power % curve.r:
            hard = _compile_written(shape, setting, written.place)
        elif power is None or spec.own_hard_part or spec.pairing is None:
            raise _mismatch(power, curve, written.place)
        else:  # the spec asks for another power than its family's
            starts = [shape]
    hard = hard or derive_hard_chain(curve, starts)
    order = cyclotomic_value(curve.k, curve.p)
    if chain_exponent(hard, curve.p, order) != curve.pairing.power * (order // curve.r) % order:
        raise AssertionError("the chain of the hard part has the wrong exponent")
    return HardPart(easy_chain(curve.k), hard)


def cheaper_powers(curve: Curve, current: HardPart) -> tuple[CheaperPower, ...]:
    """Powers whose hard part is estimated to cost at least 2% less than the current one, the cheapest first."""
    setting = cyclotomic_setting(curve)
    cost = setting.cost(current.hard)
    found: dict[int, CheaperPower] = {}
    for candidate in best_candidates(curve, [])[:_FINALISTS]:
        saving = 1 - setting.cost(chain_for_shape(candidate.shape, candidate.setting)) / cost if cost else 0
        power, text = _written_power(candidate, curve) if saving >= _LEAST_SAVING else (curve.pairing.power, "")
        if (power - curve.pairing.power) % curve.r:
            found.setdefault(power, CheaperPower(power, text, saving))
    return tuple(sorted(found.values(), key=lambda power: -power.saving))


def cyclotomic_setting(curve: Curve) -> Setting:
    """Estimates in multiplications in GF(p^k), each of which takes about k^1.6 products in GF(p)."""
    k = curve.k
    square = 1 / 3 if k % 6 == 0 else 4 / 9 if k % 2 == 0 else 0.8
    constants = sum(1 < c < curve.p - 1 for image in curve.tower.frobenius for c in image)
    costs = Costs(1.0, square, 0.02, round((constants + k / 2) / k**1.6, 2))
    if k % 2:
        costs = replace(costs, invert=chain_cost(inverse_chain(k), costs))
    return Setting(costs, curve.seed, k, curve.chains)


def derive_hard_chain(curve: Curve, starts: list[Shape]) -> Chain:
    """The cheapest of the digits in base p, and of each good formula times what turns its power into the curve's."""
    setting = cyclotomic_setting(curve)
    wanted, r = curve.pairing.power % curve.r, curve.r
    candidates = best_candidates(curve, starts)
    units = _units(curve)
    exact = [
        (candidate, unit) for candidate in candidates if (unit := units.get(wanted * pow(candidate.power, -1, r) % r))
    ]
    chains = [chain_for_shape(candidate.shape * unit, candidate.setting) for candidate, unit in exact[:_FINALISTS]]
    others = {candidate.power: candidate for candidate in reversed(candidates[:_FINALISTS])}
    for candidate in others.values():
        if candidate.cost * (1 + _LEAST_SAVING) < min(map(setting.cost, chains), default=inf):
            factor = _short_factor(wanted * pow(candidate.power, -1, r) % r, curve)
            chains.append(chain_for_shape(candidate.shape * factor, candidate.setting))
    order = cyclotomic_value(curve.k, curve.p)
    exponent = wanted * (order // r)
    digits = balanced_digits(min(exponent, exponent - order, key=abs), curve.p)
    least = sum(digit.bit_length() for digit in digits) / 10
    if least < min(map(setting.cost, chains), default=inf):
        chains.append(chain_for_vector(digits, setting))
    return min(chains, key=setting.cost)


def best_candidates(curve: Curve, starts: list[Shape]) -> list[Candidate]:
    """Formulas for any power, the cheapest first."""
    candidates = []
    for shape, setting in _shapes(curve, starts):
        if power := _power_of_value(shape.value(setting.seed or 0, curve.p), curve):
            with suppress(ShapeError):
                cost = setting.cost(chain_for_shape(shape, setting, thorough=False, written=shape in starts))
                candidates.append(Candidate(shape, setting, power, cost))
    return sorted(candidates, key=lambda candidate: candidate.cost)


def _shapes(curve: Curve, starts: list[Shape]) -> Iterator[tuple[Shape, Setting]]:
    setting = cyclotomic_setting(curve)
    yield from ((shape, setting) for shape in starts)
    if curve.family is not None:
        yield from ((shape, setting) for shape in family_shapes(curve.family, curve.k))
    elif (family := _family_of_trace(curve)) is not None:
        yield from ((shape, replace(setting, seed=curve.trace - 1)) for shape in family_shapes(family, curve.k))


def _family_of_trace(curve: Curve) -> Family | None:
    """A curve whose trace is short is a member of the family with x = t - 1 and a constant cofactor."""
    seed = curve.trace - 1
    cyclotomic = [int(c) for c in sage.cyclotomic_polynomial(curve.k).list()]
    multiple = sum(c * seed**i for i, c in enumerate(cyclotomic)) // curve.r
    if not 0 < abs(multiple) < curve.r:
        return None
    r = tuple(Fraction(c, multiple) for c in cyclotomic)
    p = tuple(curve.g1.cofactor * c + (i == 1) for i, c in enumerate(r))
    return Family(None, p, r, (Fraction(1), Fraction(1)))


def _power_of_value(value: Fraction, curve: Curve) -> int | None:
    multiple = value / (cyclotomic_value(curve.k, curve.p) // curve.r)
    return multiple.numerator % curve.r if multiple.denominator == 1 else None


def _units(curve: Curve) -> dict[int, Shape]:
    """The factors +-p^i, which cost next to nothing, by their values modulo r."""
    pairs = ((sign, i) for i in reversed(range(curve.k)) for sign in (-1, 1))
    return {sign * pow(curve.p, i, curve.r) % curve.r: monomial(sign, frobenius=i) for sign, i in pairs}


def _short_factor(target: int, curve: Curve) -> Shape:
    """A polynomial in p with short coefficients that is the target modulo r, by Kannan's embedding."""
    p, r, size = curve.p, curve.r, int(sage.cyclotomic_polynomial(curve.k).degree())
    rotations = ((target * pow(p, -i, r) + r // 2) % r - r // 2 for i in range(curve.k))
    index, single = min(enumerate(rotations), key=lambda pair: abs(pair[1]))
    if abs(single).bit_length() * size * 2 <= r.bit_length():
        return monomial(single, frobenius=index)
    rows = [[r if i == 0 else -pow(p, i, r), *(int(i == j) for j in range(1, size)), 0] for i in range(size)]
    rows.append([target, *[0] * (size - 1), r << size])
    lattice = sage.pari.matrix(size + 1, size + 1, [entry for row in rows for entry in row]).mattranspose()
    *vector, weight = map(int, (lattice * lattice.qflll())[size])
    return sum_of(monomial(entry if weight > 0 else -entry, frobenius=i) for i, entry in enumerate(vector))


def _written_power(candidate: Candidate, curve: Curve) -> tuple[int, str]:
    """The least of the powers that a unit makes of the candidate's, as a polynomial where there is a family."""
    units = _units(curve)
    power, unit = min((candidate.power * unit % curve.r, unit) for unit in units)
    if curve.family is not None and curve.seed is not None:
        polynomial = power_of_shape(candidate.shape * units[unit], curve.family, curve.k)
        if value_at(polynomial, curve.seed) % curve.r == power:
            return power, format_polynomial(polynomial)
    return power, format_integer(power)


def _compile_written(shape: Shape, setting: Setting, place: Place) -> Chain:
    try:
        return chain_for_shape(shape, setting, written=True)
    except ShapeError as error:
        rule = f"Its value is right, but {error}."
        way_out = "Write it in another shape, or remove it so that one is derived."
        raise SpecError("the formula cannot be evaluated in the shape written", rule, way_out, place) from None


def _mismatch(power: int | None, curve: Curve, place: Place) -> InvalidCurve:
    rule = f"It must equal power * Phi_{curve.k}(p)/r modulo Phi_{curve.k}(p)."
    if not power:
        summary = "the formula is not a multiple of the hard part that is prime to r"
        return InvalidCurve(summary, rule, "Check it for a typing error, or remove it so that one is derived.", place)
    shown = show_number(min(power, power - curve.r, key=abs))
    summary = f"the formula gives the power {shown}, and the pairing's is {show_number(curve.pairing.power)}"
    return InvalidCurve(summary, rule, "Set `power` to match the formula, or remove the formula.", place)
