"""Squaring in the cyclotomic subgroup, where the final exponentiation's hard part and GT live."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pairsmith.formulas.field import Element, Field
from pairsmith.formulas.products import adjugate, quadratic_norm


@dataclass(frozen=True)
class SexticView:
    """The top field as K[w]/(w^3 - t) over K = F[t]/(t^2 - w^6), where F is the level of index 6."""

    top: Field
    quadratic: Field
    monomials: tuple[tuple[int, int], ...]  # w^i is sign times the top field's basis element of this index, over F

    @staticmethod
    def find(levels: Sequence[Field]) -> SexticView | None:
        """Applies when the powers of one basis element run through the whole basis, up to sign."""
        top = levels[-1]
        for base in (level for level in levels if 6 * level.degree == top.degree):
            basis = top.monomials(base)
            signed = {(sign * m).coefficients: (sign, i) for i, m in enumerate(basis) for sign in (1, -1)}
            for w in basis:
                powers = [signed.get((w**i).coefficients) for i in range(6)]
                found = tuple(power for power in powers if power)
                if len({index for _, index in found}) == 6 and (w**6).lies_in(base):
                    quadratic = Field(top.p, top.prices, base, [-(w**6).over(base)[0], base.zero])
                    return SexticView(top, quadratic, found)
        return None

    @property
    def base(self) -> Field:
        return self.quadratic.below

    @property
    def t(self) -> Element:
        return self.quadratic.monomials(self.base)[1]

    def split(self, a: Element) -> list[Element]:
        parts = a.over(self.base)
        g = [sign * parts[index] for sign, index in self.monomials]
        return [self.quadratic.join([g[i], g[i + 3]]) for i in range(3)]

    def join(self, *coefficients: Element) -> Element:
        g = [coefficient.parts[half] for half in range(2) for coefficient in coefficients]
        parts = {index: sign * value for (sign, index), value in zip(self.monomials, g, strict=True)}
        return self.top.join(parts[index] for index in range(6))

    def compress(self, a: Element) -> tuple[Element, Element]:
        """r = a without its constant coefficient, which squarings do not need (Karabina)."""
        _, a1, a2 = self.split(a)
        return a1, a2

    def compressed_square(self, a: tuple[Element, Element]) -> tuple[Element, Element]:
        """r = a^2, both compressed."""
        a1, a2 = a
        return 3 * (a2.square() * self.t) + 2 * adjugate(a1), 3 * a1.square() - 2 * adjugate(a2)

    def granger_scott_square(self, a: Element) -> Element:
        a0, a1, a2 = self.split(a)
        return self.join(3 * a0.square() - 2 * adjugate(a0), *self.compressed_square((a1, a2)))

    def denominator(self, a: tuple[Element, Element]) -> Element:
        """r = what decompression divides by. It is zero only when a is 1."""
        return quadratic_norm(a[0])

    def decompress(self, a: tuple[Element, Element], inverse: Element) -> Element:
        """r = a in full, given the inverse of its denominator, or 0 where that is 0."""
        # The subgroup's equation a^(q^2) a^(q^4) = 1/a gives a0 a1 = t a2^2 + conj(a1).
        a1, a2 = a
        return self.join(1 + (a2.square() * self.t + adjugate(a1) - a1) * (adjugate(a1) * inverse), a1, a2)


def unitary_square(a: Element) -> Element:
    """With two squares, as a0^2 - n a1^2 = 1."""
    (a0, a1), n = a.parts, -a.field.modulus[0]
    high = a1.square()
    return a.field.join([2 * (high * n) + 1, (a0 + a1).square() - high * (n + 1) - 1])


def unitary_square_by_product(a: Element) -> Element:
    a0, a1 = a.parts
    return a.field.join([2 * a0.square() - 1, 2 * (a0 * a1)])


def cyclotomic_square(a: Element, view: SexticView | None) -> Element:
    """r = a^2, for a in the cyclotomic subgroup."""
    if view:
        return view.granger_scott_square(a)
    formulas: list[Callable[[Element], Element]] = [Element.square]
    if a.field.step == 2 and a.field.nonresidue is not None:
        formulas = [unitary_square, unitary_square_by_product]
    result: Element = a.field.cheapest(formulas, a)
    return result
