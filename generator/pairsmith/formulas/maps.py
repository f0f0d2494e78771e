"""Maps to y^2 = g(x) = x^3 + a x + b, up to their square roots. Each x is a fraction, so that nothing is inverted."""

from dataclasses import dataclass

from pairsmith.formulas.calls import Called
from pairsmith.formulas.field import Element


@dataclass(frozen=True)
class MapFormulas:
    a: Element
    b: Element
    z: Element
    root: Element  # CurveMap.root

    def cubic(self, n: Called, d: Called) -> tuple[Called, Called, Called]:
        """g = d^3 g(n/d), d2 = d^2, and gd = g d, which is a square when g(n/d) is."""
        d2 = d.square()
        g = n * (n.square() + d2 * self.a if self.a else n.square())
        if self.b:
            g += d2 * d * self.b
        return g, d2, g * d

    def sswu(self, u: Called) -> tuple[Called, Called, Called]:
        """Simplified SWU (RFC 9380, 6.6.2): g(n/d) or g(ratio n/d) is a square, unless d = 0."""
        ratio = u.square() * self.z
        total = ratio.square() + ratio
        return (total + 1) * self.b, total * -self.a, ratio

    def sswu_second(self, u: Called, ratio: Called, n: Called, y: Called) -> tuple[Called, Called]:
        """The second point, from y^2 = g(n/d) / nonresidue, as g(ratio n/d) = Z^3 u^6 g(n/d)."""
        return n * ratio, y * u * ratio * (self.root * self.z.inverse())

    def svdw(self, u: Called) -> tuple[Called, ...]:
        """Shallue and van de Woestijne's candidates (RFC 9380, 6.6.1), where d1 d3 is not 0."""
        z = self.z
        g = z**3 + self.a * z + self.b
        scaled = u.square() * g
        plus, minus = scaled + 1, scaled - 1
        middle, offset = plus * self.minus_half_z, u * self.root
        d3 = minus.square()
        n3 = d3 * z + plus.square() * (-4 * g * (3 * z**2 + 4 * self.a).inverse())
        return middle - offset, plus, middle + offset, plus, n3, d3

    @property
    def minus_half_z(self) -> Element:
        return self.z * (self.z.field.p // 2)

    def swiftec(self, t1: Called, t2: Called) -> tuple[Called, ...]:
        """SwiftEC's candidates for a = 0 (Chavez-Saab, Rodriguez-Henriquez and Tibouchi), where d1 d3 is not 0."""
        t1_squared, t2_squared = t1.square(), t2.square()
        g = t1_squared * t1 + self.b
        plus, slanted = g + t2_squared, (g - t2_squared) * self.root
        d, twice = t1_squared * t2_squared * 3, plus + plus
        return t1 * d - plus.square(), d, -(t1 * (slanted + plus)), twice, t1 * (slanted - plus), twice

    def koshelev(self, t1: Called, t2: Called) -> tuple[Called, ...]:
        """Koshelev's candidates for a != 0, where d1 d3 is not 0.

        With s = 24 sqrt(-3), the printed numerators factor over t1^6 + 64 a^3 + s b t1^3 and s t1^3 t2^2.
        """
        a, b, tau = self.a, self.b, self.root
        omega = (tau - 1) * ((a.field.p + 1) // 2)
        square, t2_squared = t1.square(), t2.square()
        cube, fourth = square * t1, square.square()
        mixed = cube * t2_squared * (24 * tau)
        pure = cube.square() + 64 * a**3
        inner = pure - fourth * (12 * a) - square * (48 * a**2) - mixed
        if b:
            shift = cube * (24 * tau * b)
            pure, inner = pure + shift, inner - shift - shift
        steady, turning = square * pure + mixed * (4 * a), (pure * (4 * a) + square * mixed) * omega
        d3 = (pure + mixed) * t1 * (-2 * tau * omega)
        d1 = (square - 4 * a).square() * fourth * t2_squared * -432
        return pure.square() - mixed * inner, d1, steady + turning, d3 * omega, steady + turning * omega, d3
