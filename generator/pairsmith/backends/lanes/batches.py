"""Packs a routine's products and reductions into as few batches, in as few dependent layers, as it can."""

from collections.abc import Sequence

from pairsmith.backends.lanes.graph import Kind, Row

_CYCLE = (Kind.REDUCTION, Kind.PRODUCT)


def all_rows(outputs: Sequence[Row]) -> list[Row]:
    seen = set(outputs)
    pending = list(seen)
    while pending:
        fresh = set(pending.pop().sources) - seen
        seen |= fresh
        pending += fresh
    return sorted(seen, key=lambda row: row.order)


def _split(rows: Sequence[Row], lanes: int) -> list[list[Row]]:
    ordered = sorted(rows, key=lambda row: row.order)
    return [ordered[i : i + lanes] for i in range(0, len(ordered), lanes)]


def plan_layers(rows: Sequence[Row], outputs: Sequence[Row], lanes: int) -> list[list[list[Row]]]:
    """Layers of independent batches of one kind: reductions and products in turn, and then the outputs."""
    # The number of layers that must follow a row's own.
    following = dict.fromkeys(rows, 0)
    for row in reversed(rows):
        own = following[row]
        if row.kind in _CYCLE:
            following[row] = own = own + (own % 2 != (row.kind is Kind.REDUCTION))
        for source in row.sources:
            following[source] = max(following[source], own + (row.kind in _CYCLE))
    layers = []
    done: set[Row] = set()
    for remaining in range(max(following[row] for row in rows), -1, -1):
        kind, ready = _CYCLE[remaining % 2 == 0], []
        for row in rows:
            if row not in done and all(source in done for source in row.sources):
                if row.kind is kind:
                    ready.append(row)
                elif row.kind not in _CYCLE:
                    done.add(row)
        # Rows that could wait fill the lanes that the urgent ones leave empty.
        ready.sort(key=lambda row: -following[row])
        urgent = sum(following[row] >= remaining for row in ready)
        chosen = ready[: -(-urgent // lanes) * lanes]
        done.update(chosen)
        layers += [_split(chosen, lanes)] if chosen else []
    return [*layers, _split(list(dict.fromkeys(outputs)), lanes)]
