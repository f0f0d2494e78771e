"""Products, squares and adjugates in one step of a tower, of any degree and any modulus."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import combinations, product, zip_longest
from operator import add
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from pairsmith.formulas.field import Element, Field

    Parts = Sequence[Element]

T = TypeVar("T")

# The signs of the sums that Montgomery multiplies ("Five, six, and seven-term Karatsuba-like formulae"), by length.
_MONTGOMERY_SUMS = {
    5: "+++++ +0--- +++0- ++0-- +0--0 0++0- 000++ ++000 +000- 0000+ 000+0 0+000 +0000",
    6: "0++0++ ++0++0 +0--0+ +0-00- +00+0- +++000 000+++ 00++00 0+00-0 0++000 000++0 ++0000 0000++ "
    "+00000 0+0000 0000+0 00000+",
    7: "+++++++ 0+++0-- ++0---0 +0---0+ +0--0++ ++0--0+ 0++0--0 ++00000 +0-0000 +000-00 0+0+000 00+000- 000+0+0 "
    "0000+0- 00000++ +000000 0+00000 00+0000 000+000 0000+00 00000+0 000000+",
}


def _fold(field: Field, polynomial: Parts) -> Element:
    """A polynomial in the step's generator, modulo the step's modulus."""
    parts = list(polynomial)
    while len(parts) > field.step:
        top = parts.pop()
        for i, coefficient in enumerate(field.modulus, len(parts) - field.step):
            if coefficient and top:
                parts[i] -= top * coefficient
    return field.join(parts)


def _combination(weights: Sequence[int], parts: Parts) -> Element:
    return reduce(add, (weight * part for weight, part in zip(weights, parts, strict=True) if weight))


def _pairwise(a: Parts, b: Parts) -> list[Element]:
    """Karatsuba's trick on every pair of coefficients where it saves a product."""
    diagonal = [x * y for x, y in zip(a, b, strict=True)]
    result = [a[0].field.zero] * (2 * len(a) - 1)
    for i, j in combinations(range(len(a)), 2):
        if diagonal[i] and diagonal[j]:
            result[i + j] += (a[i] + a[j]) * (b[i] + b[j]) - diagonal[i] - diagonal[j]
        else:
            result[i + j] += a[i] * b[j] + a[j] * b[i]
    for i, term in enumerate(diagonal):
        result[2 * i] += term
    return result


def _montgomery_sums(length: int) -> list[list[int]]:
    return [["-0+".index(sign) - 1 for sign in signs] for signs in _MONTGOMERY_SUMS[length].split()]


@cache
def _montgomery_weights(length: int) -> list[list[int]]:
    """For each coefficient of the product, its weights on Montgomery's products, by Gauss-Jordan elimination."""
    all_sums, powers = _montgomery_sums(length), range(2 * length - 1)
    rows = [
        [Fraction(sums[i] * sums[j]) for sums in all_sums] + [Fraction(i + j == n) for n in powers]
        for i in range(length)
        for j in range(i, length)
    ]
    size = len(all_sums)
    for column in range(size):
        found = next(i for i in range(column, len(rows)) if rows[i][column])
        rows[column], rows[found] = rows[found], rows[column]
        pivot = [entry / rows[column][column] for entry in rows[column]]
        rows = [[entry - row[column] * unit for entry, unit in zip(row, pivot, strict=True)] for row in rows]
        rows[column] = pivot
    assert not any(entry for row in rows[size:] for entry in row)
    assert all(entry.denominator == 1 for row in rows for entry in row)
    return [[int(rows[i][size + n]) for i in range(size)] for n in powers]


def _montgomery(a: Parts, b: Parts) -> list[Element]:
    terms = [_times(_combination(sums, a), _combination(sums, b), a is b) for sums in _montgomery_sums(len(a))]
    return [_combination(weights, terms) for weights in _montgomery_weights(len(a))]


def _times(x: Element, y: Element, same: bool) -> Element:
    return x.square() if same else x * y


def _halves(a: Parts, b: Parts, use_montgomery: bool) -> list[Element]:
    """Karatsuba's method on halves. With an odd length, two of the three products share their top term."""
    length, zero = len(a), a[0].field.zero
    if length == 1:
        return [_times(a[0], b[0], a is b)]
    if length == 3 and a is not b:
        return _pairwise(a, b)
    if length in _MONTGOMERY_SUMS and use_montgomery:
        return _montgomery(a, b)
    half = (length + 1) // 2

    def multiply(select: Callable[[Parts], Parts]) -> list[Element]:
        left = select(a)
        return _halves(left, left if a is b else select(b), use_montgomery)

    low, high = multiply(lambda x: x[:half]), multiply(lambda x: x[half:])
    middle = multiply(lambda x: [u + v for u, v in zip_longest(x[:half], x[half:], fillvalue=zero)])
    result = [*low, zero, *high]
    for i, (both, first, second) in enumerate(zip_longest(middle, low, high, fillvalue=zero)):
        if half + i < len(result):
            result[half + i] += both - first - second
    return result


def schoolbook(a: Element, b: Element) -> Element:
    result = [a.field.below.zero] * (2 * a.field.step - 1)
    for (i, x), (j, y) in product(enumerate(a.parts), enumerate(b.parts)):
        if x and y:
            result[i + j] += x * y
    return _fold(a.field, result)


def karatsuba(a: Element, b: Element) -> Element:
    return _fold(a.field, _pairwise(a.parts, b.parts))


def karatsuba_by_halves(a: Element, b: Element) -> Element:
    return _fold(a.field, _halves(a.parts, b.parts, use_montgomery=False))


def karatsuba_montgomery(a: Element, b: Element) -> Element:
    return _fold(a.field, _halves(a.parts, b.parts, use_montgomery=True))


def multiplications(field: Field) -> list[Callable[[Element, Element], Element]]:
    """The formulas that apply to a step."""
    long_steps = [karatsuba_by_halves, karatsuba_montgomery] if field.step > 3 else []
    return [karatsuba, schoolbook, *long_steps]


def schoolbook_square(a: Element) -> Element:
    parts = a.parts
    result = [a.field.below.zero] * (2 * len(parts) - 1)
    for i, j in combinations(range(len(parts)), 2):
        result[i + j] += parts[i] * parts[j]
    result = [2 * cross + (0 if n % 2 else parts[n // 2].square()) for n, cross in enumerate(result)]
    return _fold(a.field, result)


def karatsuba_square(a: Element) -> Element:
    parts = a.parts
    return _fold(a.field, _halves(parts, parts, use_montgomery=False))


def montgomery_square(a: Element) -> Element:
    parts = a.parts
    return _fold(a.field, _halves(parts, parts, use_montgomery=True))


def complex_square(a: Element) -> Element:
    """In K[t]/(t^2 - n), with two products."""
    (a0, a1), n = a.parts, -a.field.modulus[0]
    cross = a0 * a1
    return a.field.join([(a0 + a1) * (a0 + a1 * n) - cross * (n + 1), 2 * cross])


def chung_hasan_square(a: Element) -> Element:
    """A cubic step with two products and three squares (SQR2 of "Asymmetric squaring formulae")."""
    a0, a1, a2 = a.parts
    low, high, first, third = a0.square(), a2.square(), 2 * (a0 * a1), 2 * (a1 * a2)
    return _fold(a.field, [low, first, (a0 - a1 + a2).square() + first + third - low - high, third, high])


def squarings(field: Field) -> list[Callable[[Element], Element]]:
    formulas: list[Callable[[Element], Element]] = [karatsuba_square, schoolbook_square]
    if field.step == 2 and field.nonresidue is not None:
        formulas.append(complex_square)
    if field.step == 3:
        formulas.append(chung_hasan_square)
    if field.step > 3:
        formulas.append(montgomery_square)
    return formulas


def product_of_conjugates(a: T, field: Field, multiply: Callable[[T, T], T], frobenius: Callable[[T, int], T]) -> T:
    """The product of a's other conjugates over the level below, by doubling their number (Itoh and Tsujii)."""
    stride = field.below.degree
    first = frobenius(a, stride)
    result, count = first, 1
    for bit in bin(field.step - 1)[3:]:
        result, count = multiply(result, frobenius(result, stride * count)), 2 * count
        if bit == "1":
            result, count = multiply(first, frobenius(result, stride)), count + 1
    return result


def has_short_adjugate(field: Field) -> bool:
    return field.step == 2 or (field.step == 3 and field.nonresidue is not None)


def adjugate(a: Element) -> Element:
    """norm(a) / a, for the norm to the level below."""
    field = a.field
    if field.step == 2:
        a0, a1 = a.parts
        return field.join([a0 - a1 * field.modulus[1], -a1])
    if has_short_adjugate(field):
        (a0, a1, a2), n = a.reduced().parts, -field.modulus[0]
        return field.join([a0.square() - (a1 * a2) * n, a2.square() * n - a0 * a1, a1.square() - a0 * a2])
    return product_of_conjugates(a, field, lambda x, y: x * y, lambda x, power: x.frobenius(power))


def lowest_part_of_product(a: Element, b: Element) -> Element:
    """The norm, when b is a's adjugate. The products of the other parts are traced, but never emitted."""
    return schoolbook(a, b).parts[0]


def quadratic_norm(a: Element) -> Element:
    (a0, a1), (m0, m1) = a.parts, a.field.modulus
    return a0.square() + a1.square() * m0 - ((a0 * a1) * m1 if m1 else 0)
