"""Products of powers, prod value^multiple, by whichever multi-exponentiation is cheapest for the multiples at hand."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial, reduce
from math import gcd

from pairsmith.chains.group import Group, Value
from pairsmith.chains.search import search_chain
from pairsmith.integers import window_digits

Terms = list[tuple[int, Value]]  # each multiple is positive
Method = Callable[[Group, Terms, bool], Value | None]

_SHORT_BITS = 24
_WIDEST_WINDOW = 6


def combine(group: Group, terms: Iterable[tuple[int, Value]], positive: bool = False) -> Value | None:
    """`positive` asks for a result that needs no further inversion, where that costs nothing."""
    totals: Counter[Value] = Counter()
    for multiple, value in terms:
        totals[value._replace(sign=1)] += multiple * value.sign
    merged = [(abs(total), value._replace(sign=total // abs(total))) for value, total in totals.items() if total]
    if all(multiple == 1 for multiple, _ in merged):
        return group.product((value for _, value in merged), positive)
    start = len(group.builder.links)

    def price(method: Method) -> float:
        method(group, merged, positive)
        cost = group.cost_since(start)
        group.builder.truncate(start)
        return cost

    return min(_methods(group, merged), key=price)(group, merged, positive)


def _methods(group: Group, terms: Terms) -> Iterator[Method]:
    bits = max(multiple for multiple, _ in terms).bit_length()
    if bits <= _SHORT_BITS:
        yield from (partial(_by_differences, halve_above=ratio) for ratio in (2, 3))
    if bits > 2 and sum(multiple > 1 for multiple, _ in terms) <= 2:
        yield _separately
    for width in range(1, 3 if bits <= 4 else 4 if bits <= _SHORT_BITS else _WIDEST_WINDOW + 1):
        if width > 1 and group.setting.costs.invert is not None:
            yield partial(_by_windows, width=width, signed=True)
        if width == 1 or (group.setting.inversion_is_dear and width < _WIDEST_WINDOW):
            yield partial(_by_windows, width=width, signed=False)
    if len(terms) > 1 and gcd(*(multiple for multiple, _ in terms)) > 1:
        yield _by_common_factor
    if group.setting.inversion_is_dear and len({value.sign for _, value in terms}) > 1:
        yield _by_sign


def _separately(group: Group, terms: Terms, positive: bool) -> Value | None:
    powers = (
        value._replace(number=group.builder.inline(search_chain(multiple, group.setting.costs), value.number))
        for multiple, value in terms
    )
    return group.product(powers, positive)


def _by_common_factor(group: Group, terms: Terms, positive: bool) -> Value | None:
    factor = gcd(*(multiple for multiple, _ in terms))
    inner = combine(group, ((multiple // factor, value) for multiple, value in terms), positive)
    return inner and combine(group, [(factor, inner)], positive)


def _by_sign(group: Group, terms: Terms, positive: bool) -> Value | None:
    sides = (combine(group, (term for term in terms if term[1].sign == sign)) for sign in (-1, 1))
    return group.product(filter(None, sides), positive)


def _by_differences(group: Group, terms: Terms, positive: bool, halve_above: int) -> Value | None:
    """Bos and Coster's rule a^m b^n = a^(m - n) (a b)^n, and a squaring where m is far above n."""
    pending: dict[int, list[Value]] = defaultdict(list)
    for multiple, value in terms:
        pending[multiple].append(value)
    while (largest := max(pending)) > 1:
        top = group.product(pending.pop(largest))
        assert top is not None
        second = max(pending, default=0)
        if largest >= halve_above * second or largest == 2 * second:
            pending[largest >> 1].append(group.square(top))
            if largest & 1:
                pending[1].append(top)
        else:
            pending[second].append(top)
            pending[largest - second].append(top)
    return group.product(pending[1], positive)


def _by_windows(group: Group, terms: Terms, positive: bool, width: int, signed: bool) -> Value | None:
    """Straus's method. The images of one value under Frobenius share its table of odd powers."""
    columns: dict[int, list[Value]] = defaultdict(list)
    tables: dict[int, list[int]] = {}
    for multiple, value in terms:
        table = tables.setdefault(value.number, [value.number])
        for position, digit in window_digits(multiple, width, signed):
            while len(table) <= abs(digit) // 2:
                table.append(group.builder.multiply(table[-1], group.builder.square(value.number)))
            columns[position].append(
                group.mapped(value._replace(number=table[abs(digit) // 2]), sign=digit // abs(digit))
            )
    total: Value | None = None
    top, bottom = max(columns), min(columns)
    for position in range(top, -1, -1):
        column = [*([] if total is None else [group.square(total)]), *columns[position]]
        if top > _SHORT_BITS:  # products within columns would recur, and all stay stored
            total = reduce(group.multiply, column)
        else:
            total = group.product(column, positive and position == bottom)
    return total
