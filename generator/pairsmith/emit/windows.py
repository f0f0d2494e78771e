"""Chooses the windows of templates/groups/windows.c.j2 for one group, within a budget of stack."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from pairsmith.curve.toolbox_model import Splitting
from pairsmith.emit.text import c_words
from pairsmith.integers import WORD_BITS, to_words, words_for

TABLE_BYTES = 32 << 10  # the most that one call's table may take
_WIDEST_WINDOW = 6
_SCAN_CYCLES_PER_BYTE = 0.08


@dataclass(frozen=True)
class EntryPrices:
    """In cycles, for the entries of a table."""

    size: int  # in bytes
    add: float
    double: float
    make: float
    image: float  # under a power of the endomorphism, on average


@dataclass(frozen=True)
class Tables:
    window: int
    entries: int
    tables: int
    cycles: float  # of a whole multiplication


@dataclass(frozen=True)
class Windows:
    """With `signed`, digits are odd and of either sign. Otherwise they, and the parts, are positive."""

    id: str  # starts the names of this method's functions
    group: str
    signed: bool
    dimension: int
    bits: int
    limbs: int
    rounding: Sequence[Sequence[str]]
    lattice: Sequence[Sequence[str]]
    offset: str
    secret: Tables
    public: Tables
    rounds: int
    safe_steps: int
    most_entries: int


def scalar_initializer(value: int, r: int) -> str:
    return "{" + c_words(to_words(value, words_for(r.bit_length()))) + "}"


def plain_window(element_bytes: int) -> int:
    """The window, a divisor of 8, of a multiplication that uses no endomorphism."""
    return next((window for window in (4, 2) if element_bytes << window <= TABLE_BYTES), 1)


def plan_windows(
    name: str, splitting: Splitting, r: int, prices: EntryPrices, signed: bool, method: str = ""
) -> Windows:
    dimension, bits, limbs = splitting.dimension, splitting.bits, words_for(splitting.bits)
    secret = _cheapest(splitting, r, prices, signed, constant_time=True)
    public = _cheapest(splitting, r, prices, signed, constant_time=False)
    rounds = ceil(bits / secret.window)
    images = sum(pow(splitting.eigenvalue, i, r) for i in range(dimension))
    wide = splitting.shift // WORD_BITS + limbs
    return Windows(
        id=name + method,
        group=name,
        signed=signed,
        dimension=dimension,
        bits=bits,
        limbs=limbs,
        rounding=_rows([word for factor in splitting.rounding for word in to_words(factor, wide)]),
        lattice=_rows([word for row in splitting.basis for entry in row for word in to_words(-entry, limbs)]),
        offset=scalar_initializer((images if signed else images << bits - 1) % r, r),
        secret=secret,
        public=public,
        rounds=rounds,
        safe_steps=max(1, dimension * _safe_rounds(splitting, secret.window, rounds)),
        most_entries=max(secret.entries, public.entries),
    )


def _safe_rounds(splitting: Splitting, window: int, rounds: int) -> int:
    """How many rounds, from the top, cannot add two points that are equal or opposite.

    Sum and term differ by a vector with an odd entry. With j rounds to go, each entry is the top of a part, at most
    2^(bits - window j), give or take two digits. A vector shorter than the lattice's shortest is no multiple of r.
    """
    tops = (1 << max(0, splitting.bits - window * j) for j in range(rounds))
    return sum(top + (2 << window) <= splitting.shortest for top in tops)


def _cheapest(splitting: Splitting, r: int, prices: EntryPrices, signed: bool, constant_time: bool) -> Tables:
    dimension, bits = splitting.dimension, splitting.bits
    choices = []
    # Odd multiples up to 2^window must differ from the identity, and from plus and minus twice the base.
    for window in range(1, max(1, min(_WIDEST_WINDOW, (r - 2).bit_length() - 1)) + 1):
        entries = 1 << window - (signed or not constant_time)
        if constant_time:
            terms: float = ceil(bits / window)
            each = prices.add + entries * prices.size * _SCAN_CYCLES_PER_BYTE
            doublings = (terms - 1) * window
        else:
            terms, each, doublings = bits / (window + 1 + signed) + 0.3, prices.add, bits - window / 2
        shared = dimension * terms * each + doublings * prices.double + entries * prices.make
        for tables, images in ((1, terms), (dimension, entries)):
            if tables * entries * prices.size <= TABLE_BYTES or window == tables == 1:
                choices.append((shared + (dimension - 1) * images * prices.image, window, entries, tables))
    cycles, window, entries, tables = min(choices)
    return Tables(window, entries, tables, cycles)


def _rows(words: Sequence[int]) -> list[list[str]]:
    return [[f"0x{word:016x}" for word in words[i : i + 5]] for i in range(0, len(words), 5)]
