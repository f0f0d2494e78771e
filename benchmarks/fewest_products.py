"""Times the pairing beside a build whose formulas are chosen for the fewest multiplications alone.

Run it as `python -m benchmarks.fewest_products CURVE...`. A ratio above 1 says that our choice is the faster.
"""

import sys
from dataclasses import replace
from functools import partial
from unittest.mock import patch

from pairsmith.curve.blueprint_model import Blueprint
from pairsmith.emit.library import render_library
from pairsmith.formulas.pairing import MULTIPLICATIONS_PER_INVERSION, PairingCode
from pairsmith.harness.library import library_of
from pairsmith.harness.timings import Bench, race
from pairsmith.ir.count import Prices
from pairsmith.spec.load import load_spec

# Reductions and additions only break ties.
_AS_PAPERS_COUNT = Prices(1000, 1000, 1, 0.1, 1000 * MULTIPLICATIONS_PER_INVERSION)
_ROUNDS = 41


def report(name: str) -> None:
    ours = library_of(load_spec(name))
    if not isinstance(ours.blueprint, Blueprint):
        sys.exit(f"{name}: characteristic 3 has no choice of formulas")
    with patch.object(Prices, "for_limbs", lambda _limbs: _AS_PAPERS_COUNT):
        fewest = replace(ours, files=render_library(ours.blueprint))
        counts = PairingCode(ours.blueprint.curve, ours.blueprint.hard_part).counts()
    benches = [Bench(ours), Bench(fewest)]
    for backend in benches[0].backends:
        timers = [
            {i: partial(bench.nanoseconds, backend, operation) for i, bench in enumerate(benches)}
            for operation in ("miller_loop", "final_exp")
        ]
        ratios = [f"{times[1] / times[0]:.2f}" for times in (race(pair, _ROUNDS) for pair in timers)]
        print(f"| {name} | {counts.miller_loop}, {counts.final_exponentiation} | {backend} | {' | '.join(ratios)} |")


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        report(argument)
