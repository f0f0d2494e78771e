"""What the vectors of scalars, points and GT share: statuses, hard scalars, and elements of small order."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from math import prod
from typing import Any

from pairsmith.curve.toolbox_model import Splitting
from pairsmith.reference.records import number
from pairsmith.reference.subject import Subject
from pairsmith.sagemath import sage

_SMALL_PRIME_LIMIT = 1 << 16


class Status(IntEnum):
    OK = 0
    BAD_LENGTH = 1
    BAD_ENCODING = 2
    NOT_ON_CURVE = 3
    NOT_IN_GROUP = 4
    BAD_TAG = 5
    SCRATCH_TOO_SMALL = 6
    BAD_KEY = 7

    def alone(self) -> list[bytes]:
        """The outputs of a decoder that fails so."""
        return [number(self)]


def hard_scalars(subject: Subject, splitting: Splitting) -> dict[str, int]:
    """The library's lattice only suggests these: what they must give comes from Sage."""
    r, random = subject.oracle.curve.r, subject.random
    images = [pow(splitting.eigenvalue, i, r) for i in range(splitting.dimension)]

    def corner(signs: list[int]) -> int:
        doubled = (
            sum(s * entry for s, entry in zip(signs, column, strict=True))
            for column in zip(*splitting.basis, strict=True)
        )
        return sum(entry // 2 * image for entry, image in zip(doubled, images, strict=True))

    scalars = {"0": 0, "1": 1, "2": 2, "r - 1": -1, "(r + 1)/2": (r + 1) // 2}
    scalars["twice the last term"] = 2 * images[-1]
    scalars["all ones"] = (1 << r.bit_length() - 1) - 1
    for index in range(subject.count(2)):
        axis = random.randrange(splitting.dimension)
        farthest = corner([(-1) ** (index + (row[axis] < 0)) for row in splitting.basis])
        scalars[f"corner {index}"] = farthest
        scalars[f"corner {index}, as odd parts"] = 2 * farthest + sum(images)
    scalars |= {f"random {index}": random.randrange(r) for index in range(subject.count(4))}
    return {label: value % r for label, value in scalars.items()}


def small_order_elements(
    order: int, r: int, draw: Callable[[], Any], power: Callable[[Any, int], Any], identity: Any, tries: int
) -> Iterator[tuple[int, Any]]:
    """An element of order l for each small prime l other than r in a group's order, as far as `tries` draws find."""
    primes = [prime for prime in map(int, sage.pari.primes([2, _SMALL_PRIME_LIMIT])) if order % prime == 0]
    shares = {prime: prime ** int(sage.pari.valuation(order, prime)) for prime in primes if prime != r}
    for _ in range(tries):
        smooth = prod(shares.values())
        if smooth == 1:
            return
        base = power(draw(), order // smooth)
        for prime, share in list(shares.items()):
            element = power(base, smooth // share)
            if element != identity:
                while (next_element := power(element, prime)) != identity:
                    element = next_element
                del shares[prime]
                yield prime, element
