"""How a pairing's lead depends on what else the host runs on the same core.

`python -m benchmarks.neighbours CURVE...` repeats a short race, and prints the table of docs/performance.md.
"""

import sys
from collections.abc import Sequence
from statistics import median

from benchmarks.catalogue import RIVALS
from benchmarks.measure import Row, measure

_OPERATIONS = ("pairing", "pairing_product_8")
_RACES, _ROUNDS = 60, 3


def _summary(rows: Sequence[Row], backend: str) -> str:
    return f"{median(row.speed(backend) for row in rows):.2f} at {median(min(row.peers.values()) for row in rows):.0f}"


def main() -> None:
    print("| Curve | Operation | Quietest fifth | All races | Busiest fifth |\n| --- | --- | ---: | ---: | ---: |")
    for curve in sys.argv[1:] or ["bls12_381"]:
        rivals = [rival for rival in RIVALS if curve in rival.curves]
        rows = [row for _ in range(_RACES) for row in measure(curve, rivals, _OPERATIONS, (), _ROUNDS)]
        if not rows:
            sys.exit(f"{curve}: no peer is available")
        backend = next(iter(rows[0].ours))
        for operation in _OPERATIONS:
            # Both sides' times rank a race, so that neither's luck picks the quiet ones.
            ranked = sorted(
                (row for row in rows if row.operation == operation),
                key=lambda row: row.ours[backend] * min(row.peers.values()),
            )
            parts = (ranked[: _RACES // 5], ranked, ranked[-_RACES // 5 :])
            print(f"| {curve} | `{operation}` | {' | '.join(_summary(part, backend) for part in parts)} |")


if __name__ == "__main__":
    main()
