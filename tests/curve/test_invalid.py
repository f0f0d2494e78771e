import pytest
from hypothesis import given
from hypothesis import strategies as st

from pairsmith.curve.derive import derive_curve
from pairsmith.curve.model import Curve
from pairsmith.errors import InvalidCurve, PairsmithError, SpecError
from pairsmith.spec.load import load_spec, parse_spec

BN = "family: bn\nseed: -15\n"  # p = 1706311, r = 1704961, b = 3, and type D over u + 6
G2_X, G2_Y = [0x104380, 0x2028A], [0x1032B6, 0x12BC37]


def inline(k=12, d=3, p="(x-1)^2*(x^4-x^2+1)/3 + x", r="x^4 - x^2 + 1", t="x + 1"):
    return f"family:\n  k: {k}\n  D: {d}\n  p: {p}\n  r: {r}\n  t: {t}\nseed: -38\n"


def refusal(text, kind=InvalidCurve):
    with pytest.raises(kind) as caught:
        derive_curve(parse_spec(text, "mine.yaml"))
    assert all(problem.way_out for problem in caught.value.problems)
    return caught.value


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("family: bls12\nseed: -0xd201000000020000", 2, "needs x = 1 (mod 3), and this seed is 0 (mod 3)"),
        ("family: kss18\nseed: 35", 2, "is even"),
        ("family: bn\nseed: 0", 2, "at least 5"),
        ("family: bn\nseed: 2", 2, "p = 973 is not prime: it is divisible by 7"),
        ("family: bls12\nseed: 0xd201000000010000", 2, "opposite sign"),
        ("family: bls24\nseed: \u2212251 \u2212 228 + 211 \u2212 1", 2, "write -2^51 - 2^28 + 2^11 - 1"),
        (inline(t="x + 2"), 5, "identity p(x) + 1 - t(x) = 0 (mod r(x))"),
        (inline(k=24), 2, "have embedding degree 12"),
        (inline(d=1), 3, "identity 4p(x) - t(x)^2 = D y(x)^2"),
        (inline(r="7"), 5, "constant"),
        (inline(r="(x^4 - x^2 + 1)/5"), 7, "no seed of this family"),
        (BN + "k: 6", 3, "k = 12"),
        (BN + "p: 1706313", 3, "p = 1706311"),
        (BN + "D: 1", 3, "D = 3"),
        (BN + "b: 2", 3, "to get a = 0 and b = 3"),
        (BN + "b: 0", 3, "singular"),
        (BN + "a: 1", 3, "wrong curve"),
        (BN + "b: 1/p", 3, "denominator"),
        (BN + "tower: [u^2 + 1, v^6 - u - 6]", 3, "prime degree"),
        (BN + "tower: [u^2 + 1, v^3 - u - 6]", 3, "degree 6"),
        (BN + "tower: [u^2 + 1, 2v^3 - u, w^2 - v]", 3, "monic"),
        (BN + "tower:\n - u^2 + 1\n - v^3 - u\n - w^2 - v", 5, "u has a cube root"),
        (BN + "tower: [u^2 + 3u + 2, v^3 - u, w^2 - v]", 3, "reducible over GF(p)"),
        (BN + "twist: M", 3, "Write `twist: D`"),
        (BN + "twist: {degree: 4, untwist: w}", 3, "no twist of degree 4"),
        (BN + "twist: {degree: 6, untwist: w + 1}", 3, "c^6 must be"),
        (BN + "twist: {degree: 6, untwist: w^5}", 3, "inverse of c"),
        (BN + "twist: {degree: 1, untwist: 2}", 3, "twist: none"),
        (BN + "tower: [v^3 - 3, u^2 + 1, w^2 - u - 6]\ntwist: {degree: 6, untwist: w}", 4, "no level of degree 2"),
        (BN + "generators: {g1: {x: 1, y: 3}}", 3, "not on the curve"),
        (BN + "generators: {g2: {x: [1], y: [1, 2]}}", 3, "has 1 coefficients"),
        (BN + f"generators: {{g2: {{x: {G2_X[::-1]}, y: {G2_Y[::-1]}}}}}", 3, "Reverse each list"),
        (BN + "twist: none\ngenerators: {g2: {x: 1, y: 2}}", 4, "not in G2"),
        ("family: bls12\nseed: -0xd201000000010000\nb: 4\ngenerators: {g1: {x: 0, y: 2}}", 4, "order is not r"),
        (BN + "pairing: {vector: [x, -1]}", 3, "not an optimal-ate vector"),
        (BN + "pairing: {vector: [1, 0, -1, 0, 1]}", 3, "degenerate"),
        (BN + "pairing: {vector: [0]}", 3, "degenerate"),
        (BN + "pairing: {power: 2r}", 3, "prime to r"),
        (BN + "pairing: {power: x/2}", 3, "not an integer"),
        (BN + "chains:\n  x: (1 << 4) + 1", 4, "computes 17"),
        (BN + "chains:\n  (p-1)/4: 1 + 1", 4, "no exponent"),
        ("p: 1706311\nr: 1704961\nk: 6", 3, "is 12 and not 6"),
        ("p: 1706311\nr: 1704961\ncofactor: 2", 3, "Hasse"),
        ("p: 1706313\nr: 1704961", 1, "not prime"),
        ("p: 1706311\nr: 1000003", 2, "embedding degree"),
        ("p: 43\nr: 11\nt: 0", 3, "supersingular"),
        ("p: 103\nr: 13\ncofactor: 7\nb: 1", 4, "wrong curve"),
        ("p: 43\nr: 5\ncofactor: 10", 2, "r^2 divides"),
    ],
)
def test_invalid_curves(text, line, cause):
    error = refusal(text)
    assert error.exit_status == 1
    assert any(problem.place.line == line and cause in str(problem) for problem in error.problems), str(error)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("family: bn\nseed: 1/2", 2, "not an integer"),
        ("family: mnt6\nseed: 1425\na: -3", 1, "a and b are required"),
        (BN + "tower: [x^2 + 1]", 3, "letter x"),
        (BN + "tower: [u^2 + 1, u^3 - 2]", 3, "no new letter"),
        (BN + "tower: [u2 + 1]", 3, "one new letter"),
        (BN + "chains:\n  x: |\n    a = 1 + 1\n    return b", 6, "not defined"),
        (BN + "chains:\n  x: (1 << 4) - 1\n  15: (1 << 4) - 1", 5, "same exponent"),
    ],
)
def test_specs_that_cannot_be_read(text, line, cause):
    error = refusal(text, SpecError)
    assert (error.exit_status, error.problems[0].place.line) == (2, line)
    assert cause in str(error)


def test_every_problem_is_listed():
    keys = "twist: M\ngenerators: {g1: {x: 1, y: 3}}\npairing: {vector: [1]}\nchains: {x: 1 + 1}"
    assert [problem.place.line for problem in refusal(BN + keys).problems] == [3, 4, 5, 6]


def test_a_wrong_digit_in_a_curve_of_large_discriminant():
    spec = load_spec("mnt6_160")
    assert "wrong curve" in str(refusal(f"family: mnt6\nseed: {spec.seed.text}\na: -3\nb: {spec.b.text} + 1"))


def derives_or_explains(text):
    try:
        return isinstance(derive_curve(parse_spec(text)), Curve)
    except PairsmithError as error:
        return all(problem.place for problem in error.problems)


@given(st.sampled_from(["bn", "bls12", "bls24", "fm20", "sg18", "bw6", "bls15"]), st.integers(-12, 12))
def test_tiny_seeds_never_crash(family, seed):
    assert derives_or_explains(f"family: {family}\nseed: {seed}")


@given(st.sampled_from([5, 7, 11, 13, 19, 31, 37, 43, 103]), st.sampled_from([5, 7, 11, 13]), st.integers(0, 20))
def test_tiny_fields_never_crash(p, r, cofactor):
    assert derives_or_explains(f"{{p: {p}, r: {r}, cofactor: {cofactor}}}")
    assert derives_or_explains(f"{{p: {p}, r: {r}, a: {cofactor % 3}, b: {cofactor // 3}}}")
