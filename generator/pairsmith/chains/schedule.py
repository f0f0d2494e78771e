"""Rewrites of a chain that keep its exponent and store fewer values at once."""

from collections import defaultdict

from pairsmith.chains.builder import INPUT, renumber
from pairsmith.chains.model import Chain, Frobenius, Invert, Link, operands


def recompute_maps(chain: Chain, inversions: bool) -> Chain:
    """Repeats each Frobenius link, and Invert link if asked, just before each use, in place of storing its value."""
    cheap = (Frobenius, Invert) if inversions else (Frobenius,)
    numbers = {INPUT: INPUT}
    links: list[Link] = []

    def compute(value: int) -> int:
        if value in numbers:
            return numbers[value]
        link = chain.links[value - 1]
        links.append(renumber(link, {operand: compute(operand) for operand in operands(link)}))
        return len(links)

    for value, link in enumerate(chain.links, start=1):
        if not isinstance(link, cheap) or value == len(chain.links):
            numbers[value] = compute(value)
    return Chain(tuple(links))


def consume_early(chain: Chain) -> Chain:
    """Moves each link forward to where it can run and takes the place of a value that nothing else needs."""
    readers: dict[int, set[int]] = defaultdict(set)
    for value, link in enumerate(chain.links, start=1):
        for operand in operands(link):
            readers[operand].add(value)
    numbers = {INPUT: INPUT}
    links: list[Link] = []

    def frees_a_value(value: int) -> bool:
        sources = operands(chain.links[value - 1])
        return all(source in numbers for source in sources) and any(len(readers[source]) == 1 for source in sources)

    for first in range(1, len(chain.links) + 1):
        pending = [first]
        while pending:
            if (value := pending.pop()) in numbers:
                continue
            link = chain.links[value - 1]
            links.append(renumber(link, numbers))
            numbers[value] = len(links)
            for source in operands(link):
                readers[source].discard(value)
            nearby = [source for source in (*operands(link), value) if len(readers[source]) <= 2]
            pending += [reader for source in nearby for reader in sorted(readers[source]) if frees_a_value(reader)]
    return Chain(tuple(links))
