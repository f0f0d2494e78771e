"""Small facts about integers that both the audit and the search need. No Sage here: search workers import this."""

from dataclasses import dataclass
from typing import Any

from pairsmith.curve.model import Polynomial
from pairsmith.integers import WORD_BITS, from_digits, naf_weight, words_for
from pairsmith.spec.polynomial import denominator_of

_MOST_DIGITS_SHOWN = 12


@dataclass(frozen=True)
class Quotient:
    """A polynomial over Q as integers, lowest first, and a divisor: quick to evaluate and to reduce."""

    numerator: tuple[int, ...]
    denominator: int = 1

    @classmethod
    def of(cls, polynomial: Polynomial) -> "Quotient":
        denominator = denominator_of(polynomial)
        return cls(tuple(int(c * denominator) for c in polynomial), denominator)

    @property
    def degree(self) -> int:
        return len(self.numerator) - 1

    def numerator_at(self, x: Any) -> Any:
        return from_digits(self.numerator, x)

    def at(self, x: Any) -> Any:
        """The value, or None when it is not an integer."""
        value, remainder = divmod(self.numerator_at(x), self.denominator)
        return None if remainder else value


def format_naf(n: int) -> str:
    """The non-adjacent form, as a spec reads it: -2^51 - 2^28 + 2^11 - 1."""
    text = ""
    for position in reversed(range(n.bit_length() + 1)):
        if digit := (3 * n >> position + 1 & 1) - (n >> position + 1 & 1):
            sign = (" + " if digit > 0 else " - ") if text else "-" * (digit < 0)
            text += sign + (f"2^{position}" if position > 1 else str(1 << position))
    return text or "0"


def format_seed(n: int) -> str:
    """The non-adjacent form where it is short enough to read."""
    return format_naf(n) if naf_weight(n) <= _MOST_DIGITS_SHOWN else hex(n)


def valuation(n: int, prime: int) -> int:
    """The power of the prime in a nonzero integer."""
    count = 0
    while n % prime == 0:
        n //= prime
        count += 1
    return count


def words(n: int) -> int:
    return words_for(n.bit_length())


def spare_bits(n: int) -> int:
    return -n.bit_length() % WORD_BITS
