"""Orders a routine's steps so that the processor can overlap them."""

from collections.abc import Sequence

from pairsmith.ir.value import Node

# A step waits until its operands are this many steps old, if one of the next few can run in its place. Measured on
# x86-64, that saves an eighth of a product in GF(p^12); looking further ahead only keeps more values alive.
_DISTANCE = 2
_LOOKAHEAD = 12


def schedule(nodes: Sequence[Node], outputs: Sequence[Node]) -> list[Node]:
    """Nearly the formula's own order, with the outputs last, so that they can overwrite the inputs."""
    final = set(outputs) - {source for node in nodes for source in node.sources}
    pending = [node for node in reversed(nodes) if node.sources and node not in final]
    positions = {node: -_DISTANCE for node in nodes if not node.sources}
    order: list[Node] = []

    def wait(node: Node) -> int:
        newest = max(positions.get(source, len(nodes)) for source in node.sources)
        return max(0, newest + _DISTANCE - len(order))

    while pending:
        candidates = range(len(pending) - 1, max(0, len(pending) - _LOOKAHEAD) - 1, -1)
        chosen = next((i for i in candidates if not wait(pending[i])), None)
        node = pending.pop(min(candidates, key=lambda i: wait(pending[i])) if chosen is None else chosen)
        positions[node] = len(order)
        order.append(node)
    return order + [node for node in outputs if node in final]
