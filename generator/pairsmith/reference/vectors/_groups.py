"""What the vectors of scalars, points and GT share: statuses, hard scalars, and elements of small order."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from math import prod
from operator import mul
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


def hard_scalars(subject: Subject, splitting: Splitting | None) -> dict[str, int]:
    """The library's lattice only suggests these: what they must give comes from Sage."""
    r = subject.oracle.curve.r
    scalars = {"0": 0, "1": 1, "2": 2, "r - 1": -1, "(r + 1)/2": (r + 1) // 2}
    scalars["all ones"] = (1 << r.bit_length() - 1) - 1
    scalars |= _at_the_edges(subject, splitting) if splitting else {}
    scalars |= {f"random {index}": subject.random.randrange(r) for index in range(subject.count(4))}
    return {label: value % r for label, value in scalars.items()}


def _at_the_edges(subject: Subject, splitting: Splitting) -> dict[str, int]:
    images = [pow(splitting.eigenvalue, i, subject.oracle.curve.r) for i in range(splitting.dimension)]
    columns = list(zip(*splitting.basis, strict=True))
    scalars = {"twice the last term": 2 * images[-1]}
    for index in range(subject.count(2)):
        signs = [(-1) ** (index + (entry < 0)) for entry in subject.random.choice(columns)]
        corner = sum(map(mul, images, (sum(map(mul, signs, column)) // 2 for column in columns)))
        scalars |= {f"corner {index}": corner, f"corner {index}, as odd parts": 2 * corner + sum(images)}
    return scalars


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
