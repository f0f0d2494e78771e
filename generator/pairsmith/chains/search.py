"""The search for a cheap chain: a window method whose dictionary is improved by local search."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from pairsmith.chains.builder import INPUT, ChainBuilder
from pairsmith.chains.dictionary import Dictionary, Recoding, recode, take_step
from pairsmith.chains.model import Chain, Costs
from pairsmith.chains.schedule import recompute_maps

_BUDGET = 150_000  # digits tried, over the whole local search
_MAX_DIGITS = 20  # every digit stays alive to the end, and takes stack
_DIGIT_PENALTY = 0.05  # in multiplications: of two chains of nearly one cost, prefer the one that stores less
_WIDEST_WINDOW = 5
_LONG_RUN = 8


class _Plan(NamedTuple):
    score: float
    digits: frozenset[int]
    dictionary: Dictionary
    recoding: Recoding


@lru_cache(maxsize=1024)
def search_chain(exponent: int, costs: Costs) -> Chain:
    """A cheap chain of Multiply, Square and, where `costs` allows it, Invert links. It depends on nothing else."""
    if exponent == 0 or (exponent < 0 and costs.invert is None):
        raise ValueError("a chain's exponent is not 0, and is negative only if the chain may invert")
    signs = (False,) if costs.invert is None else (False, True)
    plan = min((_Search(abs(exponent), costs, signed).run() for signed in signs), key=lambda plan: plan.score)
    builder = ChainBuilder()
    entries = plan.dictionary.build(builder, INPUT)
    value = entries[plan.recoding.top]
    for step in plan.recoding.steps:
        value = take_step(builder, value, step, entries)
    chain = builder.finish(builder.invert(value) if exponent < 0 else value)
    return recompute_maps(chain, inversions=True) if costs.invert == 0 else chain


class _Search:
    def __init__(self, exponent: int, costs: Costs, signed: bool) -> None:
        self.exponent, self.costs, self.signed = exponent, costs, signed
        self.beam = 3 if exponent.bit_length() <= 160 else 1
        self.work = 0
        self.plans: dict[frozenset[int], _Plan] = {}

    def run(self) -> _Plan:
        starts = sorted((self.plan(digits) for digits in self.starting_digits()), key=lambda plan: plan.score)
        best = starts[0]
        if len(best.recoding.steps) <= 4 and len(best.digits) == 1:
            return best  # so sparse that no digit can repay its own multiplication
        candidates = self.candidate_digits()
        return min((self.descend(start, candidates) for start in starts[:4]), key=lambda plan: plan.score)

    def starting_digits(self) -> Iterator[frozenset[int]]:
        windows = [range(1, 1 << width, 2) for width in range(1, _WIDEST_WINDOW + 1)]
        for window, runs in product(windows, self.run_digits()):
            if len(digits := frozenset(window) | runs) <= _MAX_DIGITS:
                yield digits

    def run_digits(self) -> Iterator[frozenset[int]]:
        """Digits 2^n - 1 whose lengths n form an addition sequence through the exponent's long runs of ones."""
        yield frozenset()
        lengths = [len(run) for run in re.findall(f"1{{{_LONG_RUN},}}", f"{self.exponent:b}")]
        if self.signed or not lengths:
            return
        for wanted in (lengths[:1], [max(lengths)], [max(lengths) // 2], sorted(set(lengths))[-4:]):
            sequence = {1}
            for length in sorted(wanted):
                _reach(length, sequence)
            yield frozenset((1 << length) - 1 for length in sequence)

    def candidate_digits(self) -> list[int]:
        """Small odd numbers, and the longer bit patterns that recur most in the exponent."""
        bits = f"{self.exponent:b}"
        patterns = Counter(
            int(bits[start : start + width], 2)
            for start in range(len(bits))
            for width in range(7, min(17, len(bits) - start + 1))
            if bits[start] == bits[start + width - 1] == "1"
        )
        gains = {value: (count - 1) * value.bit_count() for value, count in patterns.items() if count > 1}
        recurring = sorted(gains, key=lambda value: -gains[value])[:12]
        return [digit for digit in (*recurring, *range(3, 64, 2)) if digit < self.exponent]

    def descend(self, plan: _Plan, candidates: list[int]) -> _Plan:
        improved = True
        while improved:
            improved = False
            for digits in _neighbours(plan.digits, candidates):
                if self.work > _BUDGET:
                    return plan
                if (other := self.plan(digits)).score < plan.score - 1e-9:
                    plan, improved = other, True
                    break
        return plan

    def plan(self, digits: frozenset[int]) -> _Plan:
        if digits not in self.plans:
            dictionary = Dictionary(digits, self.costs)
            recoding = recode(self.exponent, dictionary, self.signed, self.beam)
            steps, costs = recoding.steps, self.costs
            self.work += (len(steps) * self.beam * (1 + self.signed) + 4 * len(digits)) * len(digits) + 100
            score = dictionary.cost + sum(step.shift for step in steps) * costs.square
            score += (len(steps) - 1 + len(digits) * _DIGIT_PENALTY) * costs.multiply
            score += len({step.digit for step in steps if step.digit < 0}) * (costs.invert or 0.0)
            self.plans[digits] = _Plan(score, digits, dictionary, recoding)
        return self.plans[digits]


def _neighbours(digits: frozenset[int], candidates: list[int]) -> Iterator[frozenset[int]]:
    removable = sorted(digits - {1}, reverse=True)
    absent = [digit for digit in candidates if digit not in digits]
    yield from (digits - {digit} for digit in removable)
    if len(digits) < _MAX_DIGITS:
        yield from (digits | {digit} for digit in absent)
    yield from (digits - {old} | {new} for old in removable for new in absent)


def _reach(target: int, sequence: set[int]) -> None:
    """Extends an addition sequence to the target, by continued fractions."""
    if target in sequence:
        return
    if not any(target - known in sequence for known in sequence):
        largest = max(known for known in sequence if known < target)
        if target < 2 * largest:
            _reach(target - largest, sequence)
        elif target % 2 == 0:
            _reach(target // 2, sequence)
        else:
            _reach(target - 1, sequence)
    sequence.add(target)
