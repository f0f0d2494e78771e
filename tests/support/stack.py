"""Compares measured stack use with the generator's bounds."""

from pairsmith.emit.stack import stack_bounds
from pairsmith.harness.stack import measure_peaks, stated_bound


def assert_stack_is_bounded(subject, toolchain):
    """Returns the highest peak."""
    bounds, peaks = stack_bounds(subject.name, subject.files), measure_peaks(subject, toolchain)
    assert max(bounds.values()) <= stated_bound(subject)
    for backend, functions in peaks.items():
        for function, peak in functions.items():
            assert peak <= bounds[f"{subject.name}_{function}"], (backend, function)
    return max(max(functions.values()) for functions in peaks.values())
