"""A bound on the stack that any public call takes, from the final text of a library and without compiling it.

It takes the worst that an optimiser may do with the declared variables: no two share a place, and every call that may
be inlined is, with variables of its own. What a compiler adds to a frame is covered by allowances.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from pairsmith.emit.c_sizes import Sizes
from pairsmith.emit.prune import COMMENT

_FRAME_BYTES = 128  # the return address, saved registers, a canary and alignment
_SPILL_BYTES_PER_STATEMENT = 8
_LEAF_BYTES = 4096  # memcpy, the dynamic linker's first look-up of it, and the red zone
_UNIT = 1024

_FUNCTION = re.compile(r"^(\w[^;{}=(\n]*?)(\w+)\(([^;{]*)\)\n\{\n((?:[^}\n].*\n|\n)*)\}", re.MULTILINE)
_MENTION = re.compile(r"\b\w+(?=\()|(?<== )\w+(?=;)")  # a call, or a pointer that will be called
_VOLATILE_POINTER = re.compile(r"\*volatile \w+ = (\w+);")  # no compiler can inline a call through it
_MACRO_ARGUMENTS = re.compile(r"^ +[A-Z][A-Z0-9_]*\(([\w, ]*)", re.MULTILINE)
_NEVER_INLINED = re.compile(r"_(?:NOINLINE|KERNEL|CALLS_ONLY)\b")
_SUBROUTINE = re.compile(r"\b(\w+):?\n *\.cfi_startproc\n")
_STACK_GROWTH = re.compile(r"(?:sub rsp, |and rsp, -|sub sp, sp, #|\[sp, #-)(\d+)|push ")
_CALL = re.compile(r" (?:call|bl|jmp|b) ([A-Za-z_]\w*)\n")


@dataclass(frozen=True)
class _Function:
    own_bytes: int
    calls: Counter[str]
    opaque_calls: set[str]
    may_be_inlined: bool
    routines: set[str]  # whose assembly it may call


def _assembly_depths(text: str) -> dict[str, int]:
    """By label. Where the architectures share a label, the larger counts."""
    depths: dict[str, int] = defaultdict(int)
    pieces = _SUBROUTINE.split(text)
    for label, body in zip(pieces[1::2], pieces[2::2], strict=True):
        own = 8 + sum(int(amount or 8) for amount in _STACK_GROWTH.findall(body))
        below = max((depths[callee] for callee in set(_CALL.findall(body))), default=0)
        depths[label] = max(depths[label], own + below)
    return depths


def _functions(text: str) -> dict[str, _Function]:
    sizes, functions = Sizes(text), {}
    for head, name, parameters, body in _FUNCTION.findall(text):
        own = sum(variable.padded_size for _, variable in sizes.variables(body, parameters) if not variable.is_static)
        own += _SPILL_BYTES_PER_STATEMENT * body.count(";")
        calls = Counter(_MENTION.findall(_VOLATILE_POINTER.sub("", body)))
        opaque_calls = set(_VOLATILE_POINTER.findall(body))
        routines = {word for arguments in _MACRO_ARGUMENTS.findall(body) for word in arguments.split(", ")}
        if "_DISPATCH(" in body:
            calls[f"{name}_portable"] = 1
        # The word operations dissolve into their callers' statements.
        if " inline " not in head or "[" in body:
            functions[name] = _Function(own, calls, opaque_calls, not _NEVER_INLINED.search(head), routines)
    return functions


def stack_bounds(name: str, files: Mapping[str, str], only: Iterable[str] = ()) -> dict[str, int]:
    """For each public function, or for the functions named, which may be static."""
    sources = (text for suffix in (".h", ".c") for file, text in files.items() if file.endswith(suffix))
    functions = _functions(re.sub(rf" ?{COMMENT}", "", "\n".join(sources)))
    assembly = _assembly_depths("\n".join(text for file, text in files.items() if file.endswith(".S")))
    # An entry is NAME_asm_[BACKEND_]ROUTINE[_xITEMS], and C reaches it through a macro that names the routine.
    entries: dict[str, int] = defaultdict(int)
    for label, size in assembly.items():
        words = re.sub(r"_x\d+$", "", label).split("_") if label.startswith(f"{name}_asm_") else []
        for function in ("_".join(words[i:]) for i in range(len(words))):
            entries[function] = max(entries[function], size)

    @cache
    def usage(function: str) -> tuple[int, int]:
        """The largest frame that the function can have, and the most that is then in use below that frame."""
        frame, below = functions[function].own_bytes, 0
        for routine in functions[function].routines:
            below = max(below, entries[routine])
        for callee in functions[function].opaque_calls:
            below = max(below, sum(usage(callee)))
        for callee, count in functions[function].calls.items():
            if callee in functions:
                callee_frame, callee_below = usage(callee)
                if functions[callee].may_be_inlined:
                    frame += count * callee_frame
                else:
                    callee_below += callee_frame
                below = max(below, callee_below)
        return frame, below + _FRAME_BYTES

    wanted = list(only) or [function for function in functions if function.startswith(f"{name}_")]
    return {function: sum(usage(function)) + _LEAF_BYTES for function in wanted}


def max_stack_bytes(name: str, files: Mapping[str, str]) -> int:
    return -(-max(stack_bounds(name, files).values()) // _UNIT) * _UNIT
