"""Sizes, digits and small factors of integers. The reference keeps its own, to stay independent."""

from collections.abc import Iterator, Sequence
from typing import Any

WORD_BITS = 64
WORD_MASK = (1 << WORD_BITS) - 1


def divide_up(numerator: int, denominator: int) -> int:
    return -(-numerator // denominator)


def words_for(bits: int) -> int:
    return divide_up(bits, WORD_BITS)


def to_words(value: int, count: int) -> list[int]:
    """The lowest limbs of an integer, in two's complement."""
    return [(value >> (WORD_BITS * i)) & WORD_MASK for i in range(count)]


def byte_length(number: int) -> int:
    return divide_up(number.bit_length(), 8)


def big_endian(number: int) -> bytes:
    """In the fewest bytes that hold it."""
    return number.to_bytes(byte_length(number), "big")


def trailing_zeros(number: int) -> int:
    return (number & -number).bit_length() - 1


def odd_part(number: int) -> int:
    return number >> trailing_zeros(number)


def prime_factors(number: int) -> list[int]:
    """Of a small number, in ascending order, with repeats."""
    smallest = next((divisor for divisor in range(2, number + 1) if number % divisor == 0), None)
    return [] if smallest is None else [smallest, *prime_factors(number // smallest)]


def naf_weight(number: int) -> int:
    """The nonzero digits of the non-adjacent form."""
    return (abs(number) ^ 3 * abs(number)).bit_count()


def window_digits(number: int, width: int, signed: bool) -> Iterator[tuple[int, int]]:
    """Positions and odd digits with sum digit * 2^position = number; signed, of width 2, they are the NAF."""
    position = 0
    while number:
        zeros = trailing_zeros(number)
        number, position = number >> zeros, position + zeros
        digit = number % (1 << width)
        if signed and digit > 1 << (width - 1):
            digit -= 1 << width
        if signed and number == 3:  # a shorter ending with as many digits
            digit = 1 if width == 2 else 3
        yield position, digit
        number -= digit


def signed_digits(number: int) -> list[tuple[int, int]]:
    """The nonzero digits as (position, sign), lowest first: the non-adjacent form, unless a shorter one is as light."""
    sign = 1 if number > 0 else -1
    return [(position, sign * digit) for position, digit in window_digits(abs(number), 2, signed=True)]


def balanced_digits(number: int, base: int) -> list[int]:
    """The digits of least absolute value, lowest first, in a base of either sign with |base| > 2."""
    digits = []
    while number:
        digits.append((number + abs(base) // 2) % abs(base) - abs(base) // 2)
        number = (number - digits[-1]) // base
    return digits


def from_digits(digits: Sequence[int], base: Any, modulus: int | None = None) -> Any:
    """The sum of digits[i] base^i, which is also a polynomial's value."""
    total = 0
    for digit in reversed(digits):
        total = total * base + digit
        total = total % modulus if modulus else total
    return total
