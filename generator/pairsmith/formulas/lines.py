"""The doubling and addition steps of the Miller loop, on a twist of even degree.

T is homogeneous projective. A line (A, B, C) stands for A y + B x c + C c^3, for the twist's constant c, up to factors
that the final exponentiation removes. Vertical lines are such factors.
"""

from collections.abc import Callable

from pairsmith.formulas.field import Element

Affine = tuple[Element, Element]
Projective = tuple[Element, Element, Element]
Line = tuple[Element, Element, Element]


def _twice_by_product(a: Element, b: Element) -> list[Element]:
    return [2 * (a * b), a.square() + b.square()]


def _twice_by_square(a: Element, b: Element) -> list[Element]:
    squares = a.square() + b.square()
    return [(a + b).square() - squares, squares]


def twice_product(a: Element, b: Element) -> Element:
    """2 a b, where both squares are needed anyway."""
    result: Element = a.field.cheapest([_twice_by_product, _twice_by_square], a, b)[0]
    return result


def double_with_j0(t: Projective, b: Element) -> tuple[Projective, Line]:
    """On y^2 = x^3 + b (Costello, Lange and Naehrig), scaled by 4 so that nothing is halved."""
    x, y, z = t
    yy, e = y.square().reduced(), (z.square() * (3 * b)).reduced()
    h = twice_product(y, z).reduced()
    doubled = (twice_product(x, y) * (yy - 3 * e), (yy + 3 * e).square() - 12 * e.square(), 4 * (yy * h))
    return doubled, (h, -3 * x.square(), yy - e)


def double_with_any_j(t: Projective, a: Element) -> tuple[Projective, Line]:
    x, y, z = t
    slope, s = (3 * x.square() + z.square() * a).reduced(), (2 * (y * z)).reduced()
    ys = (y * s).reduced()
    b = twice_product(x, ys).reduced()
    h = (slope.square() - 2 * b).reduced()
    return (h * s, slope * (b - h) - 2 * ys.square(), s * s.square()), (s * z, -(slope * z), slope * x - ys)


def doubling(a: Element, b: Element) -> Callable[[Projective], tuple[Projective, Line]]:
    return (lambda t: double_with_any_j(t, a)) if a else (lambda t: double_with_j0(t, b))


def add(t: Projective, q: Affine) -> tuple[Projective, Line]:
    (x, y, z), (qx, qy) = t, q
    rise, run = (y - qy * z).reduced(), (x - qx * z).reduced()
    run2 = run.square().reduced()
    run3, g = (run * run2).reduced(), (x * run2).reduced()
    h = (z * rise.square() + run3 - 2 * g).reduced()
    return (run * h, rise * (g - h) - y * run3, z * run3), (run, -rise, rise * qx - run * qy)


def evaluate(line: Line, p: Affine) -> Line:
    """r = the line at P, divided by P's y. P comes as (x/y, z/y), so the identity leaves only a subfield factor."""
    return line[0], line[1] * p[0], line[2] * p[1]
