"""Writes a fixed integer with few signed binary digits."""


def signed_digits(n: int) -> list[tuple[int, int]]:
    """The nonzero digits as (position, sign), lowest first: the non-adjacent form, unless a shorter one is as light."""
    sign, rest, position = (1 if n > 0 else -1), abs(n), 0
    digits = []
    while rest:
        if rest % 2:
            digit = 1 if rest == 3 else 2 - rest % 4
            digits.append((position, sign * digit))
            rest -= digit
        rest, position = rest // 2, position + 1
    return digits
