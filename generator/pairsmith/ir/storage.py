"""Gives the values of a straight-line sequence as few storage slots as their lifetimes allow."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import TypeVar

Item = TypeVar("Item", bound=Hashable)


def last_reads(reads: Iterable[Iterable[Item]]) -> dict[Item, int]:
    return {item: position for position, items in enumerate(reads) for item in items}


def assign_slots(
    steps: Sequence[tuple[Sequence[Item], Sequence[Item]]], pools: Mapping[Item, Hashable]
) -> dict[Item, int]:
    """Numbers the items of each pool, for steps given as (written, read). Items outside `pools` live elsewhere.

    A step may write over an item that it reads for the last time, and does so by preference.
    """
    last_read = last_reads(read for _, read in steps)
    free: dict[Hashable, list[int]] = defaultdict(list)
    sizes: dict[Hashable, int] = defaultdict(int)
    slots: dict[Item, int] = {}
    for position, (written, read) in enumerate(steps):
        for item in reversed(dict.fromkeys(read)):
            if item in slots and last_read[item] == position:
                free[pools[item]].append(slots[item])
        for item in written:
            if item in pools:
                pool = pools[item]
                slots[item] = free[pool].pop() if free[pool] else sizes[pool]
                sizes[pool] = max(sizes[pool], slots[item] + 1)
        for item in written:
            if item in slots and item not in last_read:
                free[pools[item]].append(slots[item])
    return slots
