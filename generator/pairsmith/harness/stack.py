"""Measures the stack that each public function takes, and compares it with the header's bound."""

import re
from collections.abc import Sequence

from pairsmith.harness.api import public_functions
from pairsmith.harness.library import Library
from pairsmith.harness.probe import build_probe, probe_backends, run_probe
from pairsmith.harness.run import Report, Result
from pairsmith.harness.toolchain import Toolchain

# More than any batch that the library keeps on the stack.
_ITEMS = 33
# Multi-scalar multiplication changes its method with the number of terms, and the one for few may go deepest.
_MSM_ITEMS = (8, 500)

Peaks = dict[str, dict[str, int]]  # bytes, by backend and function


def stated_bound(library: Library) -> int:
    (bound,) = re.findall(r"_MAX_STACK_BYTES (\d+)", library.files[f"{library.name}.h"])
    return int(bound)


def measure_stack(
    library: Library, toolchain: Toolchain, backends: Sequence[str] = (), items: int = _ITEMS, only: Sequence[str] = ()
) -> Peaks:
    """Arrays have `items` entries. `only` names functions."""
    probe = [*toolchain.emulator, str(build_probe(library, toolchain))]
    return {name: run_probe([*probe, "stack", name, str(items), *only])[0] for name in probe_backends(probe, backends)}


def measure_peaks(library: Library, toolchain: Toolchain, backends: Sequence[str] = ()) -> Peaks:
    """Every public function, with the length of arrays that takes it deepest."""
    peaks = measure_stack(library, toolchain, backends)
    sums = [function.name for function in public_functions(library) if function.name.endswith("_msm_vartime")]
    for items in _MSM_ITEMS:
        for backend, functions in measure_stack(library, toolchain, backends, items, sums).items():
            peaks[backend] |= {name: max(peak, peaks[backend][name]) for name, peak in functions.items()}
    return peaks


def stack_report(library: Library, peaks: Peaks) -> Report:
    bound = stated_bound(library)
    results = tuple(
        Result(
            f"{backend}/stack/{name}", failure=f"took {peak} bytes, over the bound {bound}" if peak > bound else None
        )
        for backend, functions in peaks.items()
        for name, peak in functions.items()
    )
    return Report(library.name, results, len(results))
