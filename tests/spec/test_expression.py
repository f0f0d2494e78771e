from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pairsmith.errors import SpecError
from pairsmith.spec.expression import (
    Name,
    Negate,
    Number,
    Power,
    Product,
    Sum,
    evaluate,
    evaluate_polynomial,
    expand,
    parse_expression,
)
from pairsmith.spec.polynomial import X, format_polynomial, value_at

MINUS = "\N{MINUS SIGN}"


def value(text, **names):
    return evaluate(parse_expression(text), names)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("-2^51", -(2**51)),
        ("2**3**2", 512),
        ("2^-1", Fraction(1, 2)),
        ("-5/7", Fraction(-5, 7)),
        ("12/2*3", 18),
        ("10 - 3 - 2", 5),
        ("0X1F", 31),
        ("0x00ff", 255),
        ("0", 0),
        ("1_000 + 0xff_ff", 66535),
        ("(1 << 4) + 1", 17),
        ("1 << 2^3", 256),
        ("3x^2", 75),
        ("2X(6x + 1)(x - 1)", 1240),
        ("(x - 1)^2/4*(x + 1)", 24),
        ("0x1234 5678\n  abcd", 0x12345678ABCD),
        ("0x1234\\\n5678", 0x12345678),
        ("12345678901234567890\n123", 12345678901234567890123),
        (f"{MINUS}2\u2075\u00b9 \u2013 2\u00b2\u2078", -(2**51) - 2**28),
        ("3\u00b72\u02c64\u00a0+ 2\u00d7\U0001d465", 58),
        ("$-2^{51}{-}2^{28} + 3 \\cdot 2^{11}$", -(2**51) - 2**28 + 3 * 2**11),
        (r"\(-\left(\mathtt{0x1f}\,+\frac{x+1}{2}\right)\)", -34),
        ("(-1)^(2^4000 + 1)", -1),
    ],
)
def test_values(text, expected):
    assert value(text, x=5) == expected


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("010", "leading zero"),
        ("0_1", "leading zero"),
        ("1:30", "':'"),
        ("1e10", "floating-point"),
        ("1.5", "floating-point"),
        ("1,000", "','"),
        ("no", "'no' is unknown"),
        ("0x", "no digits"),
        ("1 << 4 + 1", "mixes <<"),
        ("-1 << 4", "mixes <<"),
        ("3 * 1 << 4", "mixes <<"),
        ("1/2x", "after a division"),
        ("2 62 + 1", "loses its exponents"),
        ("x2 + 1", "write x^2"),
        ("2\u2081", "SUBSCRIPT ONE"),
        ("1\u00bd", "ONE HALF"),
        ("(1 + 2", "closing )"),
        ("(1 + 2}", "unexpected '}'"),
        ("1 +", "ends too early"),
        ("1/0", "divides by zero"),
        ("2^(1/2)", "not an integer"),
        ("1 << (-1)", "negative"),
        ("__import__('os')", "character"),
        ("2^2^20", "too large"),
        ("9^9^9^9", "too large"),
        ("(" * 33 + "1" + ")" * 33, "nested too deeply"),
        ("2" + "^2" * 5000, "nested too deeply"),
        ("1" + "<<1" * 5000, "nested too deeply"),
        ("+".join(["3^600000"] * 5000), "too much work"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(SpecError) as caught:
        value(text, x=5)
    assert cause in str(caught.value)


def test_values_up_to_the_limit_are_read():
    assert value("2^(2^20 - 1)") == 1 << (1 << 20) - 1
    assert value("1" + "0" * 9000) == 10**9000  # past the digits that Python's int() takes


def test_the_tree_keeps_the_shape_written():
    x = Name("x")
    assert parse_expression("(x-1)^2*x + 3") == Sum(
        (Product((Power(Sum((x, Negate(Number(1)))), Number(2)), x)), Number(3))
    )


def test_several_letters():
    assert expand(parse_expression("v^3 - (u + 1)"), "uv") == {(0, 3): 1, (1, 0): -1, (0, 0): -1}


@pytest.mark.parametrize("text", ["1/x", "2^x", "x^5000", "(x + 1)^4000"])
def test_what_is_no_small_polynomial_is_refused(text):
    with pytest.raises(SpecError):
        evaluate_polynomial(parse_expression(text), {"x": X})


def _joined(parts):
    return st.one_of(
        st.tuples(parts, st.sampled_from(["+", " - ", "*", " * -"]), parts).map("".join),
        st.tuples(parts, st.integers(0, 3)).map(lambda pair: f"(({pair[0]})**{pair[1]})"),
        parts.map("(-{})".format),
    )


integers = st.integers(0, 1 << 70)
python_expressions = st.recursive(st.just("x") | integers.map(str) | integers.map(hex), _joined, max_leaves=8)


@given(python_expressions, st.integers(-1000, 1000))
def test_agrees_with_python(text, x):
    expected = eval(text, {"x": x})
    assert value(text, x=x) == expected
    assert value_at(evaluate_polynomial(parse_expression(text), {"x": X}), x) == expected


@given(st.lists(st.fractions(), max_size=6).filter(lambda c: not c or c[-1]).map(tuple))
def test_written_polynomials_read_back(polynomial):
    assert evaluate_polynomial(parse_expression(format_polynomial(polynomial)), {"x": X}) == polynomial


@given(st.text() | st.text(f"0123456789xXe_+-*/^<(){{}} \\$.{MINUS}\u00b2\u207b"))
def test_any_text_gives_a_value_or_a_printable_message(text):
    try:
        assert isinstance(value(text, x=3), Fraction)
    except SpecError as error:
        assert all(line.isprintable() for line in str(error).split("\n"))
