"""The isogeny that lets simplified SWU reach a curve with a b = 0."""

from collections.abc import Iterator
from typing import Any

from pairsmith.curve.field import Field, Value
from pairsmith.curve.hashing_model import FieldPolynomial, Isogeny
from pairsmith.sagemath import pari

_X = pari("'x")

Equation = tuple[Value, Value]  # a and b


def find_domain(field: Field, curve: Equation, degree: int) -> Equation | None:
    """The least curve with a b != 0 among Velu's images of this one. Its isogeny back has the scale 1 / degree."""
    images = (image for image in _images(field, curve, degree) if all(image))
    return min(images, key=lambda image: [field.coefficients(c)[::-1] for c in image], default=None)


def _images(field: Field, curve: Equation, degree: int) -> Iterator[Equation]:
    a, b = curve
    cubic = pari.Polrev([b, a, field.zero, field.one])
    if degree == 2:
        for x in cubic.polrootsmod():
            yield a - 5 * (3 * x**2 + a), b - 7 * x * (3 * x**2 + a)
        return
    for factor in (pari.ellinit([a, b]).elldivpol(degree) * field.one).factor()[0]:
        if (degree // 2) % factor.poldegree():
            continue
        xs = _multiples(pari.Mod(_X * field.one, factor), curve, degree // 2)
        t, w = sum(6 * x**2 + 2 * a for x in xs), sum(10 * x**3 + 6 * a * x + 4 * b for x in xs)
        image = [(a - 5 * t).lift(_X), (b - 7 * w).lift(_X)]
        if all(c.poldegree(_X) <= 0 for c in image):
            yield image[0].polcoef(0, _X) * field.one, image[1].polcoef(0, _X) * field.one


def _multiples(x: Any, curve: Equation, count: int) -> list[Any]:
    """The x-coordinates of P, 2P, ..., by differential additions."""
    a, b = curve
    xs = [x, ((x**2 - a) ** 2 - 8 * b * x) / (4 * (x**3 + a * x + b))]
    while len(xs) < count:
        last = xs[-1]
        xs.append((2 * (last + x) * (last * x + a) + 4 * b) / (last - x) ** 2 - xs[-2])
    return xs[:count]


def connect(field: Field, domain: Equation, target: Equation, degree: int, scale: Value) -> Isogeny | None:
    """The isogeny of this prime degree and scale, if there is one.

    Its expansion at infinity follows from the two equations (Bostan, Morain, Salvy and Schost, "Fast algorithms for
    computing isogenies between elliptic curves"). The rational function that it suggests is then checked exactly.
    """
    (a, b), (to_a, to_b) = domain, (target[0] / scale**4, target[1] / scale**6)
    h = [field.zero, (a - to_a) / 5, (b - to_b) / 7]  # x + sum h[k] / x^k
    for k in range(3, 2 * degree - 1):
        square = sum(h[i] * h[k - 1 - i] for i in range(1, k - 1))
        h.append((3 * square / (k - 2) - (2 * k - 3) * a * h[k - 2] - 2 * (k - 3) * b * h[k - 3]) / (2 * k + 3))
    denominator = _minimal_polynomial(field, h[1:])
    if denominator.poldegree(_X) != degree - 1:
        return None
    numerator = _X * denominator + denominator * pari.Pol(h) // _X ** (len(h) - 1)
    slope = numerator.deriv(_X) * denominator - numerator * denominator.deriv(_X)
    image = numerator**3 + to_a * numerator * denominator**2 + to_b * denominator**3
    if (_X**3 + a * _X + b) * slope**2 != denominator * image:
        return None
    kernel = denominator if degree == 2 else denominator.gcd(denominator.deriv(_X))
    kernel /= kernel.pollead(_X)

    def coefficients(polynomial: Any) -> FieldPolynomial:
        return tuple(map(field.coefficients, polynomial.Vecrev()))

    return Isogeny(
        degree,
        a=field.coefficients(a),
        b=field.coefficients(b),
        scale=field.coefficients(scale),
        kernel=coefficients(kernel),
        x_numerator=coefficients(numerator * scale**2),
        y_numerator=coefficients((slope if degree == 2 else slope // kernel) * scale**3),
    )


def _minimal_polynomial(field: Field, sequence: list[Value]) -> Any:
    """Of a linear recurrence, from twice as many terms as its order, by Euclid's algorithm."""
    remainders = (_X ** len(sequence) * field.one, pari.Pol(sequence))
    cofactors = (_X * field.zero, _X**0 * field.one)
    while 2 * remainders[1].poldegree(_X) >= len(sequence):
        quotient = remainders[0] // remainders[1]
        remainders = (remainders[1], remainders[0] - quotient * remainders[1])
        cofactors = (cofactors[1], cofactors[0] - quotient * cofactors[1])
    return cofactors[1] / cofactors[1].pollead(_X)
