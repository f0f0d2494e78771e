"""Runs pieces of x86-64 assembly in loops, for timing."""

import ctypes
import tempfile
import time
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from pairsmith.backends.x86_64.machine import CALLEE_SAVED
from pairsmith.harness.toolchain import Toolchain, run_tool

# Runs its piece so many times, and returns the nanoseconds of CPU time that this took.
Loop = Callable[[int], int]


def _looped(name: str, body: Sequence[str]) -> list[str]:
    """A function that calls the body as a kernel, on separate operands in its frame."""
    pointers = [f"lea {register}, [rsp + {1024 + 576 * i}]" for i, register in enumerate(("rdi", "rsi", "rcx", "r8"))]
    counter = "qword ptr [rsp + 1000]"
    return [
        *(f".p2align 6\n{name}_kernel:", *body, "ret", f".globl {name}\n{name}:"),
        *(f"push {register}" for register in CALLEE_SAVED),
        *("sub rsp, 4008", f"mov {counter}, rdi", "1:", *pointers, f"call {name}_kernel"),
        *(f"dec {counter}", "jnz 1b", "add rsp, 4008"),
        *(f"pop {register}" for register in reversed(CALLEE_SAVED)),
        "ret",
    ]


def _nanoseconds(function: Callable[[ctypes.c_long], object], count: int) -> int:
    start = time.thread_time_ns()
    function(ctypes.c_long(count))
    return time.thread_time_ns() - start


def build_loops(bodies: Mapping[str, Sequence[str]], constants: Mapping[str, Sequence[int]]) -> dict[str, Loop]:
    lines = [".intel_syntax noprefix", '.section .note.GNU-stack, "", @progbits', ".section .rodata"]
    lines += [f"{name}: .quad {', '.join(map(hex, words))}" for name, words in constants.items()]
    lines += [".text", *(line for name, body in bodies.items() for line in _looped(f"time_{name}", body))]
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "loops.s").write_text("\n".join(lines) + "\n")
        run_tool([*Toolchain().cc, "-shared", "loops.s", "-o", "loops.so"], Path(folder))
        library = ctypes.CDLL(f"{folder}/loops.so")
    return {name: partial(_nanoseconds, library[f"time_{name}"]) for name in bodies}
