"""Which cases of a test `make test` runs."""

import pytest


def quick_and_slow(quick, everything):
    """The values of one parameter. Those that are not among the quick ones wait for `make test-all`."""
    return [
        pytest.param(case, id="-".join(map(str, case)) if isinstance(case, tuple) else str(case), marks=marks)
        for case in dict.fromkeys((*quick, *everything))
        for marks in [() if case in quick else pytest.mark.slow]
    ]
