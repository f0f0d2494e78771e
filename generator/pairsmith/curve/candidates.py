"""The order in which defaults are tried. Values never drift, so it must never change."""

from collections.abc import Iterator

# No search for a default needs nearly so many; one that uses them all is hopeless.
_LARGEST = 1 << 12


def small_integers(p: int) -> Iterator[int]:
    """0, 1, -1, 2, -2, ..., each residue mod p at most once."""
    yield 0
    for magnitude in range(1, min(p // 2, _LARGEST) + 1):
        yield magnitude
        yield -magnitude
