"""A level of a tower as one flat PARI field, with the change of basis to and from the tower's coefficients."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from itertools import count
from math import gcd
from typing import Any

from pairsmith.curve.model import Coefficients, Step, Tower
from pairsmith.sagemath import pari

# A PARI finite-field element.
Value = Any


class Field:
    """GF(p) or an extension of it. Values are PARI's, and have its operators."""

    def __init__(self, p: int, modulus: Any, basis: Any, below: "Field | None", step: Step | None) -> None:
        """`basis` has a column of tower coefficients for each power of the modulus's root."""
        self.p, self.below, self.degree = p, below, int(modulus.poldegree())
        self.steps: tuple[Step, ...] = (*below.steps, step) if below and step else ()
        self._root = pari.ffgen(modulus * pari.Mod(1, p), "y")
        self.zero, self.one = self._root * 0, self._root**0
        self._to_tower = basis
        self._from_tower = (basis * pari.Mod(1, p)) ** -1

    @classmethod
    def prime(cls, p: int) -> "Field":
        return cls(p, pari("x"), pari.matid(1), None, None)

    @classmethod
    def of(cls, tower: Tower) -> "Field":
        """The top level of a verified tower."""
        field = cls.prime(tower.p)
        for step in tower.steps:
            field = field.extend(step)
        return field

    @property
    def size(self) -> int:
        return int(self.p**self.degree)

    @property
    def letters(self) -> tuple[str, ...]:
        return tuple(step.letter for step in self.steps)

    @property
    def levels(self) -> dict[int, "Field"]:
        """This level and those below it, by degree."""
        return {**(self.below.levels if self.below else {}), self.degree: self}

    @property
    def generator(self) -> Value:
        """The root that the last step adjoined; 0 in GF(p)."""
        return self.basis_element(self.below.degree) if self.below else self.zero

    def basis_element(self, index: int) -> Value:
        return self.value((0,) * index + (1,))

    def value(self, coefficients: Sequence[int]) -> Value:
        """Takes the coefficients of this level or a lower one."""
        flat = self._from_tower * pari.Col([*coefficients] + [0] * (self.degree - len(coefficients)))
        return sum((c * power for c, power in zip(flat.lift(), self._powers, strict=True) if c), self.zero)

    def coefficients(self, value: Value) -> Coefficients:
        return tuple(int(c) % self.p for c in self._to_tower * self._flat(value))

    def monomials(self, terms: Mapping[tuple[int, ...], int]) -> Value:
        """The sum of coefficients times powers of the tower's letters."""
        roots = [self.basis_element(degree) for degree in list(self.levels)[:-1]]
        total = self.zero
        for exponents, coefficient in terms.items():
            term = self.one * coefficient
            for root, exponent in zip(roots, exponents, strict=True):
                term *= root**exponent
            total += term
        return total

    def frobenius(self, value: Value, times: int = 1) -> Value:
        """value^(p^times)."""
        flat = self._flat(value)
        for _ in range(times % self.degree):
            flat = (self._frobenius * flat) % self.p
        return sum((c * power for c, power in zip(flat, self._powers, strict=True) if c), self.zero)

    def is_power(self, value: Value, prime: int) -> bool:
        """Whether value is a prime-th power. Its norm decides that, in the smallest field with such roots of unity."""
        if not value or (self.size - 1) % prime:
            return True
        small = next(degree for degree in count(1) if pow(self.p, degree, prime) == 1)
        norm = conjugate = value
        for _ in range(self.degree // small - 1):
            conjugate = self.frobenius(conjugate, small)
            norm *= conjugate
        return bool(norm ** ((self.p**small - 1) // prime) == 1)

    def is_irreducible(self, modulus: Sequence[Value]) -> bool:
        """For a monic polynomial of prime degree, given without its leading coefficient."""
        if not any(modulus[1:]):
            return not self.is_power(-modulus[0], len(modulus))
        if len(modulus) == 2:
            return not self.is_power(modulus[1] ** 2 - 4 * modulus[0], 2)
        rows = [self.coefficients(c) for c in modulus]
        if not any(any(row[1:]) for row in rows):
            over_prime_field = pari.Polrev([*(row[0] for row in rows), 1]) * pari.Mod(1, self.p)
            return gcd(len(modulus), self.degree) == 1 and bool(over_prime_field.polisirreducible())
        return bool(pari.Polrev([*modulus, self.one]).polisirreducible())

    def extend(self, step: Step) -> "Field":
        """The next level. Its flat modulus is the minimal polynomial of an element that generates it."""
        relative = pari.Polrev([*map(self.value, step.modulus), self.one])
        degree, unit = self.degree * step.degree, pari.Mod(1, self.p)
        # The new root generates the field unless it lies in a subfield; then root + s * (the old one) does.
        for shift in count():
            element = pari.Mod(pari.Polrev([self._root * shift, self.one]), relative)
            power, columns = element**0, []
            for _ in range(degree + 1):
                parts = power.lift().Vecrev(step.degree)
                columns.append(pari.Col([c for part in parts for c in self.coefficients(part)]))
                power *= element
            basis = pari.matconcat(columns[:-1])
            if (basis * unit).matrank() == degree:
                modulus = pari.Polrev([*(-(basis * unit).matsolve(columns[-1] * unit)).lift(), 1])
                return Field(self.p, modulus, basis, self, step)
        raise AssertionError

    def tower(self) -> Tower:
        images = (self._to_tower * self._frobenius * self._from_tower).lift()
        return Tower(self.p, self.steps, tuple(tuple(map(int, column)) for column in images))

    def _flat(self, value: Value) -> Any:
        return _polynomial_of(value * self.one).Colrev(self.degree)

    @cached_property
    def _powers(self) -> list[Value]:
        return list(pari.powers(self._root, self.degree - 1))

    @cached_property
    def _frobenius(self) -> Any:
        return pari.matconcat([self._flat(power) for power in pari.powers(self._root**self.p, self.degree - 1)])


@lru_cache(maxsize=8)
def tower_level(tower: Tower, degree: int) -> Field:
    return Field.of(replace(tower, steps=tower.steps[: tower.degrees.index(degree)]))


_polynomial_of = pari("value -> value.pol")
