"""Finds the branches and addresses that may depend on data, on every path through every routine.

A routine's arguments are pointers, and so public. All that they point to is secret. A word of the frame is public
only after a public value was stored there; stores through other pointers are taken to stay inside their objects.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from pairsmith.harness.leaks import aarch64, x86_64
from pairsmith.harness.leaks.effect import STACK_POINTER, Effect, UnknownInstruction

Public = frozenset[str | int]

_SUBROUTINE = re.compile(r"(\w+)(:?)\n *\.cfi_startproc\n(.*?)\.cfi_endproc", re.DOTALL)
_ARCHITECTURES = {"x86-64": ("__x86_64__", x86_64), "AArch64": ("__aarch64__", aarch64)}


def _registers_only(public: Public | set[str | int]) -> Public:
    return frozenset(place for place in public if isinstance(place, str))


def _label_position(lines: Sequence[str], position: int, target: str) -> int | None:
    """Numeric labels are the nearest before (1b) or after (1f)."""
    candidates: Sequence[int] = range(len(lines))
    if numeric := re.fullmatch(r"(\d+)([bf])", target):
        target, candidates = numeric[1], range(position, -1, -1) if numeric[2] == "b" else range(position, len(lines))
    return next((i for i in candidates if lines[i] == f"{target}:"), None)


class _Flow:
    def __init__(self, bodies: dict[str, list[str]], effect_of: Callable[[str, str], Effect]) -> None:
        self.bodies = bodies
        self.leaks: dict[str, None] = {}
        self.run = cache(self._run)
        self.effect = cache(lambda line: effect_of(*line.partition(" ")[::2]))

    def _run(self, name: str, on_entry: Public) -> Public:
        """The registers that are public on return. Passes repeat until what is public at each label stops shrinking."""
        at_labels: dict[int, Public] = {}
        while True:
            before, on_return = dict(at_labels), list(self._pass(name, on_entry, at_labels))
            if at_labels == before:
                return _registers_only(frozenset.intersection(*on_return))

    def _pass(self, name: str, on_entry: Public, at_labels: dict[int, Public]) -> Iterator[Public]:
        lines, public = self.bodies[name], set(on_entry)
        for position, line in enumerate(lines):
            if line.endswith(":"):
                public &= at_labels.get(position, public)
                continue
            try:
                effect = self.effect(line)
            except UnknownInstruction:
                self.leaks[f"{name}: `{line}` is not known to take constant time"] = None
                continue
            if not public.issuperset(effect.observed):
                self.leaks[f"{name}: the {'branch' if effect.jumps else 'address'} of `{line}` depends on data"] = None
            for place, is_public in [(place, public.issuperset(sources)) for place, sources in effect.flows]:
                (public.add if is_public else public.discard)(place)
                if place == STACK_POINTER:
                    public = set(_registers_only(public))
            if effect.calls in self.bodies:
                registers = _registers_only(public)
                public = (public - registers) | self.run(effect.calls, registers)
            elif effect.jumps and (label := _label_position(lines, position, effect.jumps)) is not None:
                at_labels[label] = at_labels.get(label, frozenset(public)) & public
            elif effect.calls or effect.jumps:
                self.leaks[f"{name}: `{line}` leaves the code that is checked"] = None
            elif line == "ret":
                yield frozenset(public)
        yield frozenset(public)


def assembly_leaks(text: str) -> dict[str, list[str]]:
    """What is wrong, for each architecture in a library's assembly file."""
    sections = re.split(r"^#if (?=!defined\(\w+_PORTABLE\))", text, flags=re.MULTILINE)[1:]
    leaks = {}
    for architecture, (macro, instructions) in _ARCHITECTURES.items():
        found = _SUBROUTINE.findall("".join(s for s in sections if macro in s.partition("\n")[0]))
        bodies = {
            name: [line for line in map(str.strip, body.splitlines()) if line and not line.startswith((".cfi", ".p2"))]
            for name, _, body in found
        }
        flow = _Flow(bodies, instructions.effect_of)
        entries = [name for name, is_local, _ in found if not is_local]
        for name in entries:
            flow.run(name, frozenset([STACK_POINTER, *instructions.ARGUMENTS]))
        leaks[architecture] = list(flow.leaks) if entries else ["no routine was found"]
    return leaks
