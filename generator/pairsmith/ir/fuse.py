"""Merges the two-term sums of a trace into longer linear combinations, where that saves passes over the limbs."""

from collections import Counter
from collections.abc import Sequence

from pairsmith.ir.kernels import combination_cost
from pairsmith.ir.value import SMALL, Node, Sum, reachable, rebuilt

# With the offset and the result, a combination then needs seven pointers, which every target can hold in registers.
MAX_TERMS = 5
# What a step of its own costs beyond its passes: the call, and the stores.
_STEP_OVERHEAD = 1.6


def _merged(terms: dict[Node, int], child: Sum) -> dict[Node, int]:
    merged = dict(terms)
    factor = merged.pop(child)
    for coefficient, node in child.terms:
        merged[node] = merged.get(node, 0) + factor * coefficient
    return {node: coefficient for node, coefficient in merged.items() if coefficient}


def _copied(outputs: Sequence[Node]) -> list[Node]:
    copies: dict[Node, Node] = {}
    for node in reachable(outputs):
        copies[node] = rebuilt(node, node.trace, copies) if node.sources else node
    return [copies[node] for node in outputs]


def fuse(outputs: Sequence[Node]) -> list[Node]:
    """The outputs of a copy of the graph, with its sums merged."""
    outputs = _copied(outputs)
    nodes = reachable(outputs)
    uses = Counter(source for node in nodes for source in node.sources)
    kept = {*outputs, *(source for node in nodes if not isinstance(node, Sum) for source in node.sources)}
    for node in nodes:
        if not isinstance(node, Sum):
            continue
        terms = {source: coefficient for coefficient, source in node.terms}
        for child in node.sources:
            if not isinstance(child, Sum) or child in kept or child not in terms:
                continue
            merged = _merged(terms, child)
            saved = (combination_cost([c for c, _ in child.terms]) + _STEP_OVERHEAD) / uses[child]
            fits = 0 < len(merged) <= MAX_TERMS and max(map(abs, merged.values())) <= SMALL
            if fits and combination_cost([*merged.values()]) - combination_cost([*terms.values()]) <= saved:
                terms = merged
            else:
                kept.add(child)
        node.terms = tuple((coefficient, source) for source, coefficient in terms.items())
    return outputs
