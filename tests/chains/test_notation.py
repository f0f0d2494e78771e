import pytest
from hypothesis import given
from hypothesis import strategies as st

from pairsmith.chains.evaluate import LinkCounts, chain_exponent, count_links
from pairsmith.chains.notation import ChainSyntaxError, parse_chain

SCRIPT = """
t3   = 2*1 + 1
t13  = (t3 << 2) + 1   # a comment
t105 = (t13 << 3) + 1
return ((((t105 << 9) + 1) << 32) + 1) << 16
"""


def test_a_script_gives_its_exponent_with_the_operations_written():
    chain = parse_chain(SCRIPT)
    assert chain_exponent(chain) == 0xD201000000010000
    assert count_links(chain) == LinkCounts(5, 63, 0, 0, 0)


@pytest.mark.parametrize(
    ("script", "exponent"),
    [
        ("return 1", 1),
        ("1 << 3 + 1", 9),
        ("return (1 << 5) - 1", 31),
        ("return 1 \N{MINUS SIGN} (1 << 5)", -31),
        ("_10 = dbl 1\n_11 = 1 add _10\nreturn _11 shl 0x4", 48),
        ("a = 1 << 4\nreturn a + [2] + [0]", 21),
        ("a = 2*1\r\nunused = a + 1\r\nreturn a\r\n", 2),
    ],
)
def test_every_form_of_the_notation(script, exponent):
    assert chain_exponent(parse_chain(script)) == exponent


@pytest.mark.parametrize(
    ("script", "line", "words"),
    [
        ("", 1, "no result"),
        ("a = 2*1\n\nb = a + 1\n", 3, "no result"),
        ("a = 2*1\nreturn b", 2, "`b` is not defined"),
        ("a = 2*1\na = a + 1\nreturn a", 2, "defined twice"),
        ("return 1\nreturn 1", 2, "follows"),
        ("return 3", 1, "found `3`"),
        ("return (1 + 1", 1, "expected `)`"),
        ("return 1 << 010", 1, "a count"),
        ("return 1 1", 1, "not expected"),
        ("return [1]", 1, "not computed"),
        ("2 = 1", 1, "cannot be a name"),
        ("return 1 << 999999999", 1, "may have"),
        ("return 1" + " + 1" * 10_000, 1, "may have"),
        ("return " + "(" * 5000 + "1" + ")" * 5000, 1, "nest"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_give_the_line_and_the_rule(script, line, words):
    with pytest.raises(ChainSyntaxError) as caught:
        parse_chain(script)
    assert caught.value.line == line
    assert words in caught.value.rule


def _longer(terms):
    """Each term is its text and, by Python's arithmetic, its value."""
    return st.one_of(
        st.builds(lambda a, b: (f"({a[0]} + {b[0]})", a[1] + b[1]), terms, terms),
        st.builds(lambda a, b: (f"({a[0]} - {b[0]})", a[1] - b[1]), terms, terms),
        st.builds(lambda a: (f"(2*{a[0]})", 2 * a[1]), terms),
        st.builds(lambda a, n: (f"({a[0]} << {n})", a[1] << n), terms, st.integers(0, 70)),
    )


@given(st.recursive(st.sampled_from([("1", 1), ("t", 3), ("[1]", 2)]), _longer, max_leaves=12))
def test_scripts_agree_with_python(term):
    text, value = term
    assert chain_exponent(parse_chain(f"t = 2*1 + 1\nreturn {text}")) == value


TOKENS = ["1", "2", "0", "0x1f", "t", "u", "return", "dbl", "add", "shl", "<<", *"=+-*()[]#\n"]


@given(st.text() | st.lists(st.sampled_from(TOKENS), max_size=12).map(" ".join).map("t = 2*1\n{}".format))
def test_any_text_gives_a_chain_or_a_message(text):
    try:
        assert isinstance(chain_exponent(parse_chain(text)), int)
    except ChainSyntaxError as error:
        assert 1 <= error.line <= text.count("\n") + 1
