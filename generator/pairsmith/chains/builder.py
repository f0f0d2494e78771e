"""Builds a chain link by link, sharing repeated links and dropping unused ones."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from pairsmith.chains.model import Chain, Frobenius, Invert, Link, Multiply, Power, Square, operands

INPUT = 0


class ChainBuilder:
    """Each method takes the numbers of values and returns the number of its result."""

    def __init__(self) -> None:
        self.links: list[Link] = []
        self._known: dict[Link, int] = {}

    def append(self, link: Link) -> int:
        if link not in self._known:
            self.links.append(link)
            self._known[link] = len(self.links)
        return self._known[link]

    def find(self, link: Link) -> int | None:
        """The number of the link's value, if it is there already."""
        return self._known.get(link)

    def truncate(self, length: int) -> None:
        """Forgets all but the first links."""
        while len(self.links) > length:
            del self._known[self.links.pop()]

    def multiply(self, left: int, right: int) -> int:
        return self.square(left) if left == right else self.append(Multiply(max(left, right), min(left, right)))

    def square(self, source: int, times: int = 1) -> int:
        return self.append(Square(source, times)) if times else source

    def invert(self, source: int) -> int:
        if source != INPUT and isinstance(link := self.links[source - 1], Invert):
            return link.source
        return self.append(Invert(source))

    def frobenius(self, source: int, power: int) -> int:
        return self.append(Frobenius(source, power)) if power else source

    def power(self, source: int, exponent: int) -> int:
        return source if exponent == 1 else self.append(Power(source, exponent))

    def inline(self, chain: Chain, source: int) -> int:
        """Runs a whole chain on one value."""
        numbers = [source]
        for link in chain.links:
            numbers.append(self.append(renumber(link, numbers)))
        return numbers[-1]

    def finish(self, result: int) -> Chain:
        """The links that the result needs, with consecutive squarings merged."""
        uses = Counter({result: 1})
        for number in range(result, INPUT, -1):
            if uses[number]:
                uses.update(operands(self.links[number - 1]))
        numbers = {INPUT: INPUT}
        kept: list[Link] = []
        for number, link in enumerate(self.links[:result], start=1):
            if not uses[number]:
                continue
            moved, last = renumber(link, numbers), kept[-1] if kept else None
            continues = isinstance(link, Square) and uses[link.source] == 1 and numbers[link.source] == len(kept)
            if continues and isinstance(moved, Square) and isinstance(last, Square):
                kept[-1] = Square(last.source, last.times + moved.times)
            else:
                kept.append(moved)
            numbers[number] = len(kept)
        return Chain(tuple(kept))


def renumber(link: Link, numbers: Sequence[int] | Mapping[int, int]) -> Link:
    if isinstance(link, Multiply):
        return Multiply(numbers[link.left], numbers[link.right])
    return replace(link, source=numbers[link.source])
