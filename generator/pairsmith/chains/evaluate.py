"""What a chain computes, and what it costs."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from pairsmith.chains.model import Chain, Costs, Frobenius, Invert, Multiply, Power, Square, operands


@dataclass(frozen=True)
class LinkCounts:
    multiplications: int
    squarings: int
    inversions: int
    frobenius_maps: int
    powers: int


def chain_exponent(chain: Chain, p: int | None = None, modulus: int | None = None) -> int:
    """The power to which a chain raises its input. `p` is the eigenvalue of Frobenius links."""
    values = [1]
    for link in chain.links:
        match link:
            case Multiply(left, right):
                value = values[left] + values[right]
            case Square(source, times):
                value = values[source] << times
            case Invert(source):
                value = -values[source]
            case Power(source, exponent):
                value = values[source] * exponent
            case Frobenius(source, power):
                if p is None:
                    raise ValueError("the exponent of a chain with Frobenius links depends on p")
                value = values[source] * pow(p, power, modulus)
        values.append(value if modulus is None else value % modulus)
    return values[-1]


def count_links(chain: Chain) -> LinkCounts:
    def count(kind: type) -> int:
        return sum(isinstance(link, kind) for link in chain.links)

    squarings = sum(link.times for link in chain.links if isinstance(link, Square))
    return LinkCounts(count(Multiply), squarings, count(Invert), count(Frobenius), count(Power))


def chain_cost(chain: Chain, costs: Costs, power_cost: Callable[[int], float] | None = None) -> float:
    """The price of a chain, which is infinite if it inverts and may not. `power_cost` prices Power links."""
    counts = count_links(chain)
    total = counts.multiplications * costs.multiply + counts.squarings * costs.square
    total += counts.frobenius_maps * costs.frobenius
    if counts.inversions:
        total += inf if costs.invert is None else counts.inversions * costs.invert
    if counts.powers:
        if power_cost is None:
            raise ValueError("the cost of a chain with Power links depends on their routines")
        total += sum(power_cost(link.exponent) for link in chain.links if isinstance(link, Power))
    return total


def power_exponents(chain: Chain) -> tuple[int, ...]:
    """The exponents that need a routine of their own, in ascending order."""
    return tuple(sorted({link.exponent for link in chain.links if isinstance(link, Power)}))


def peak_live_values(chain: Chain) -> int:
    """The most values that must be stored at once, the input included, when a link may overwrite its operand."""
    last_use = {value: index for index, link in enumerate(chain.links) for value in operands(link)}
    live = peak = 1
    for index, link in enumerate(chain.links):
        live += 1 - sum(last_use[value] == index for value in set(operands(link)))
        peak = max(peak, live)
    return peak
