"""Runs the whole harness on a curve, and remembers a pass so that an interrupted `make test-all` resumes."""

from pairsmith.harness.build import build_shim
from pairsmith.harness.cache import cached, digest
from pairsmith.harness.catch import build_harness
from pairsmith.harness.run import run_harness
from pairsmith.harness.shim import Shim
from pairsmith.harness.toolchain import Toolchain
from pairsmith.harness.vectors import vector_files

# Unoptimised code compiles several times as fast. Past this size of p, running it costs far more than that saves.
_MOST_BITS_UNOPTIMISED = 400


def with_assertions(library):
    """Asserts the bounds of intermediate values."""
    level = "-O0" if library.blueprint.curve.p.bit_length() <= _MOST_BITS_UNOPTIMISED else "-O2"
    return Toolchain(cflags=(level, f"-D{library.name.upper()}_CHECK_BOUNDS"))


def assert_passes(library, toolchain):
    shim = build_shim(library, toolchain)
    backends = Shim(shim).backends()

    def run(_):
        report = run_harness(library, toolchain)
        assert not report.failures, "\n".join(f"{r.name}: {r.failure[:1500]}" for r in report.failures[:3])
        assert report.backends == backends

    # These paths hold digests of the library, the compilers, the harness and the reference.
    inputs = [shim, build_harness(toolchain), *vector_files(library.blueprint).values(), *backends]
    cached("passed", digest(*map(str, inputs)), run)
