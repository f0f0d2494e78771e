"""The constants of templates/hashing/sha2.c.j2, from their definitions in FIPS 180-4."""

from collections.abc import Mapping
from dataclasses import dataclass

import gmpy2

_Amounts = Mapping[str, tuple[int, int, int]]
_PRIMES = [n for n in range(2, 410) if gmpy2.is_prime(n)]


@dataclass(frozen=True)
class Sha2:
    word_bits: int
    rounds: int
    sums: _Amounts  # three rotations each
    sigmas: _Amounts  # two rotations and a shift

    @property
    def digest_bytes(self) -> int:
        return self.word_bits

    @property
    def block_bytes(self) -> int:
        return 2 * self.digest_bytes

    @property
    def name(self) -> str:
        return f"sha{8 * self.digest_bytes}"

    @property
    def title(self) -> str:
        return f"SHA-{8 * self.digest_bytes}"

    @property
    def word(self) -> str:
        return f"uint{self.word_bits}_t"

    @property
    def byte_shifts(self) -> range:
        return range(self.word_bits - 8, -1, -8)

    @property
    def initial(self) -> list[str]:
        return self._fractions(8, root=2)

    @property
    def constants(self) -> list[str]:
        return self._fractions(self.rounds, root=3)

    def _fractions(self, count: int, root: int) -> list[str]:
        """The first bits after the point in the roots of the first primes."""
        bits = self.word_bits
        roots = (int(gmpy2.iroot(prime << root * bits, root)[0]) for prime in _PRIMES[:count])
        return [f"0x{value % (1 << bits):0{bits // 4}x}" for value in roots]


SHA2 = {
    "sha256": Sha2(32, 64, {"sum0": (2, 13, 22), "sum1": (6, 11, 25)}, {"sigma0": (7, 18, 3), "sigma1": (17, 19, 10)}),
    "sha512": Sha2(64, 80, {"sum0": (28, 34, 39), "sum1": (14, 18, 41)}, {"sigma0": (1, 8, 7), "sigma1": (19, 61, 6)}),
}
