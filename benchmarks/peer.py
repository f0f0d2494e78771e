"""Another library, running as a child process.

The protocol is lines of hexadecimal words. The child reads "p r", then "scalar g1 g2" for each sample, and prints the
names of the operations that it offers. It then answers each "OPERATION COUNT" with "NANOSECONDS RESULT", both counts in
decimal. Operations and results are those of runtime/shim/operations/timings.c; no result means that none is comparable.
"""

import subprocess
from collections.abc import Sequence
from contextlib import suppress

from pairsmith.curve.model import Curve
from pairsmith.harness.timings import Sample


class Unavailable(Exception):
    """Why a peer is skipped."""


class Peer:
    def __init__(self, command: Sequence[str], curve: Curve, samples: Sequence[Sample]) -> None:
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True)
        lines = [f"{curve.p:x} {curve.r:x}", *(f"{s.scalar.hex()} {s.g1.hex()} {s.g2.hex()}" for s in samples)]
        self.operations = self._ask("\n".join(lines)).split()

    def run(self, operation: str, count: int) -> tuple[int, bytes]:
        elapsed, _, result = self._ask(f"{operation} {count}").partition(" ")
        return int(elapsed), bytes.fromhex(result)

    def nanoseconds(self, operation: str, count: int) -> int:
        return self.run(operation, count)[0]

    def close(self) -> None:
        self._process.kill()
        self._process.wait()

    def _ask(self, request: str) -> str:
        process = self._process
        assert process.stdin and process.stdout
        with suppress(BrokenPipeError):
            print(request, file=process.stdin, flush=True)
        if answer := process.stdout.readline():
            return str(answer)
        raise Unavailable(process.communicate()[1].strip() or f"it ended with status {process.returncode}")
