import pickle
import re
from functools import cache
from pathlib import Path

import pytest

from fresh_curves import UNSHIPPED_FAMILIES, cocks_pinch_spec, fresh_spec
from pairsmith.chains.evaluate import chain_exponent, count_links, power_exponents
from pairsmith.curve.blueprint import derive_blueprint
from pairsmith.curve.derive import derive_curve
from pairsmith.curve.hard_part import cheaper_powers, cyclotomic_setting, derive_hard_chain, derive_hard_part
from pairsmith.errors import InvalidCurve, SpecError
from pairsmith.sagemath import sage
from pairsmith.spec.load import load_spec, parse_spec
from pairsmith.spec.shipped import curve_names, family_names, load_family, toy_names

BLS12 = "family: bls12\nseed: -0xd201000000010000\n"
BN = "family: bn\nseed: 4965661367192848881\n"


@cache
def derived(text):
    """The curve and its final exponentiation, checked against the definition."""
    spec = parse_spec(text) if ":" in text else load_spec(text)
    curve = derive_curve(spec)
    part = derive_hard_part(spec, curve)
    units = curve.p**curve.k - 1
    exponent = chain_exponent(part.easy, curve.p, units) * chain_exponent(part.hard, curve.p, units)
    assert exponent % units == curve.pairing.power * (units // curve.r) % units
    return curve, part


def cost(text):
    curve, part = derived(text)
    return cyclotomic_setting(curve).cost(part.hard)


def with_formula(formula, spec=BLS12):
    return spec + "pairing:\n  hard_part: |\n" + "".join(f"    {line}\n" for line in formula.split("\n"))


@pytest.mark.parametrize("name", [name for name in toy_names() if not load_spec(name).in_characteristic_3])
def test_every_family_has_a_formula_of_the_least_degree(name):
    curve, part = derived(name)
    seed_degree = (len(curve.family.r) - 1) // int(sage.cyclotomic_polynomial(curve.k).degree())
    least = len(curve.family.p) - 1 - seed_degree
    assert count_links(part.hard).powers <= least + (curve.twist.degree == 1)  # the power 3 costs one more there
    assert pickle.loads(pickle.dumps(part)) == part


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in curve_names() if not load_spec(name).in_characteristic_3])
def test_no_derived_formula_is_much_cheaper_than_a_shipped_one(name):
    curve, _ = derived(name)
    assert cost(name) <= 1.05 * cyclotomic_setting(curve).cost(derive_hard_chain(curve, []))


@pytest.mark.parametrize(
    ("name", "powers", "multiplications", "squarings"),
    [
        ("bn254", 3, 10, 3),  # Fuentes-Castaneda, Knapp and Rodriguez-Henriquez
        ("bls12_381", 5, 7, 1),  # Hayashida, Hayasaka and Teruya, with x - 1 as a power and a product
        ("bls24_509", 9, 8, 1),
        ("kss18_638", 7, 24, 11),  # Aranha, Fotiadis and Guillevic, section 3.3
        ("kss16_766", 9, 32, 29),
        ("sg18_638", 9, 15, 5),
        ("bw13_310", 27, 26, 4),  # Dai, Zhang and Zhao
    ],
)
def test_counts_are_at_most_the_published_ones(name, powers, multiplications, squarings):
    counts = count_links(derived(name)[1].hard)
    assert counts.powers == powers
    assert counts.multiplications <= multiplications
    assert counts.squarings <= squarings


@pytest.mark.parametrize("family", UNSHIPPED_FAMILIES)
def test_a_family_with_no_formula_gets_one_and_its_cheaper_powers_can_be_pinned(family):
    text = fresh_spec(UNSHIPPED_FAMILIES[family], p_bits=range(160, 400))
    curve, part = derived(text)
    for cheaper in cheaper_powers(curve, part)[:1]:
        pinned = f"{text}pairing: {{power: '{cheaper.text}'}}"
        assert derived(pinned)[0].pairing.power == cheaper.power
        assert cost(pinned) < cost(text) * (1.01 - cheaper.saving)


def test_the_usual_power_is_named_for_a_family_written_inline():
    text = "family: {k: 12, D: 3, p: (x-1)^2*(x^4-x^2+1)/3 + x, r: x^4 - x^2 + 1, t: x + 1}\nseed: -0xd201000000010000"
    assert cheaper_powers(*derived(text))[0].text == "3"
    assert cheaper_powers(*derived("bls12_381")) == ()


@pytest.mark.parametrize(("spec", "power", "limit"), [(BLS12, 1, 1.1), (BLS12, -6, 1.02), (BN, 1, 1.1), (BN, 3**99, 2)])
def test_any_power_can_be_asked_for(spec, power, limit):
    assert cost(f"{spec}pairing: {{power: {power}}}") < limit * cost(spec)


@pytest.mark.parametrize("k", [2, 3, 5, 6, 9, 10])
def test_a_curve_with_no_family_shares_the_squarings_of_its_digits(k):
    curve, part = derived(cocks_pinch_spec(k, r_bits=48))
    assert count_links(part.hard).squarings <= curve.p.bit_length() + 1


def test_a_short_trace_stands_in_for_the_seed():
    curve, _ = derived("bls24_315")
    text = f"{{k: 24, p: {curve.p}, r: {curve.r}, cofactor: {curve.g1.cofactor}, a: 0, b: 1}}"
    assert cost(text) < 1.2 * cost("bls24_315")


def test_a_formula_is_evaluated_in_the_shape_written():
    curve, part = derived(with_formula("c = (u - 1)^2  # cofactor\nreturn c*(x + p)*(x^2 + p^2)\n - c*(x + p) + 3"))
    assert count_links(part.hard).powers == 5
    _, part = derived(with_formula("3*((x - 1)^2/3 * (x + p) * (x^2 + p^2 - 1) + 1)"))
    assert abs(curve.seed - 1) // 3 in power_exponents(part.hard)


def test_a_chain_that_nothing_needs_gives_a_warning():
    chains = "chains:\n  x: (1 << 5) + (1 << 3) - 2*1\n  1025: (1 << 10) + 1\n"
    warnings = derive_blueprint(parse_spec("family: bls12\nseed: -38\n" + chains)).warnings
    assert [warning.split(": ")[0] for warning in warnings if "not needed" in warning] == ["<spec>:5"]


@pytest.mark.parametrize(
    ("formula", "error", "line", "words"),
    [
        ("(x-1)^2*(x+p)*(x^2+p^2-1) + 2", InvalidCurve, 5, "not a multiple"),
        ("(x-1)^2/3*(x+p)*(x^2+p^2-1) + 1", InvalidCurve, 5, "gives the power 1,"),
        ("0", InvalidCurve, 5, "not a multiple"),
        ("a = x\nb = c\nreturn b", SpecError, 6, "'c' is unknown"),
        ("a = x\na = p\nreturn a", SpecError, 6, "has a value already"),
        ("p = x\nreturn p", SpecError, 5, "has a value already"),
        ("a = x", SpecError, 5, "no result"),
        ("return x\na = p", SpecError, 5, "more lines follow"),
        ("# nothing", SpecError, 5, "ends too early"),
        ("(p^4 - p^2 + 1)/(x^4 - x^2 + 1)", SpecError, 5, "a divisor contains"),
        ("1^x", SpecError, 5, "an exponent contains"),
        ("(x - x + 1)^99999", SpecError, 5, "degree is too large"),
        ("(x-1)^2*(x+p)*(x^2+p^2-1) + 3 + (p + 1)/2 - (p + 1)/2", SpecError, 5, "shape written"),
        ("a0 = x\n" + "".join(f"a{i + 1} = a{i} + 1\n" for i in range(200)) + "return a200", SpecError, 134, "nested"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_formula_is_refused_at_its_line(formula, error, line, words):
    with pytest.raises(error, match=words) as caught:
        derived(with_formula(formula))
    assert caught.value.problems[0].place.line == line


def test_the_manual_has_valid_examples_and_every_power():
    page = (Path(__file__).parents[2] / "docs/pairing.md").read_text(encoding="utf-8")
    examples = re.findall(r"```yaml\n(.*?)```", page, re.DOTALL)
    assert [derived(text)[0].k for text in examples] == [12, 12]
    rows = re.findall(r"^\| ([a-z0-9_, ]+) \| `(.*)` \|$", page, re.MULTILINE)
    powers = {name: power for names, power in rows for name in names.split(", ")}
    assert powers == {name: load_family(name).pairing.power.text for name in family_names()}
