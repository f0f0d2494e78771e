"""Registers, addresses, and the private convention by which routines call kernels.

A kernel takes its result's address in x0 and its operands' in x1 to x6, and may change the flags and REGISTERS. Its
scratch space is the bottom of the calling routine's frame. x18 belongs to the platform and x29 to the frame chain.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle

RESULT_REGISTER = "x0"
OPERAND_REGISTERS = tuple(f"x{i}" for i in range(1, 7))
CALLEE_SAVED = tuple(f"x{i}" for i in range(19, 29))
# Caller-saved first, so that small routines have little to save.
REGISTERS = (*(f"x{i}" for i in range(18)), *CALLEE_SAVED)
ZERO = "xzr"
_FARTHEST_PAIR = 504


@dataclass(frozen=True)
class Address:
    base: str
    offset: int = 0

    def __str__(self) -> str:
        return f"[{self.base}, #{self.offset}]" if self.offset else f"[{self.base}]"

    def limb(self, index: int) -> "Address":
        return Address(self.base, self.offset + 8 * index)

    def limbs(self, count: int, start: int = 0) -> list["Address"]:
        return [self.limb(i) for i in range(start, start + count)]


Limb = str | Address  # in a register or in memory
KERNEL_SCRATCH = Address("sp")


def registers_except(*taken: Limb) -> list[str]:
    return [register for register in REGISTERS if register not in taken]


def _runs(limbs: Sequence[Limb]) -> Iterator[range]:
    """The positions of the limbs, two together where one instruction can move both."""
    start = 0
    while start < len(limbs):
        limb = limbs[start]
        is_pair = (
            isinstance(limb, Address) and limb.offset <= _FARTHEST_PAIR and limb.limb(1) in limbs[start + 1 : start + 2]
        )
        yield range(start, start + 1 + is_pair)
        start += 1 + is_pair


def carrying(operation: str, continues: bool) -> str:
    """The flag-setting form of add or sub that starts a carry chain, or continues one."""
    return {"add": ("adds", "adcs"), "sub": ("subs", "sbcs")}[operation][continues]


class Writer:
    """Collects instructions. It passes limbs through a few temporary registers in turn, and never touches the flags."""

    def __init__(self, temporaries: Sequence[str]) -> None:
        self.lines: list[str] = []
        self._temporaries = cycle(temporaries)

    def __call__(self, mnemonic: str, *operands: Limb | int) -> None:
        self.lines.append(f"{mnemonic} {', '.join(f'#{o}' if isinstance(o, int) else str(o) for o in operands)}")

    def temporary(self) -> str:
        return next(self._temporaries)

    def constant(self, register: str, value: int) -> None:
        halves = [(shift, value >> shift & 0xFFFF) for shift in range(0, 64, 16)]
        for i, (shift, half) in enumerate([item for item in halves if item[1]] or halves[:1]):
            self("movk" if i else "movz", register, f"#{half:#x}", *[f"lsl #{shift}"] * bool(shift))

    def table(self, register: str, name: str) -> Address:
        """Points a register at a constant, by a macro of the template: ELF and Mach-O spell this differently."""
        self("address_of", register, name)
        return Address(register)

    def load(self, registers: Sequence[str], limbs: Sequence[Limb]) -> None:
        for run in _runs(limbs):
            first = limbs[run.start]
            mnemonic = "mov" if isinstance(first, str) else "ldp" if len(run) == 2 else "ldr"
            self(mnemonic, *(registers[i] for i in run), first)

    def store(self, limbs: Sequence[Address], registers: Sequence[str]) -> None:
        for run in _runs(limbs):
            self("stp" if len(run) == 2 else "str", *(registers[i] for i in run), limbs[run.start])

    def each(self, limbs: Sequence[Limb]) -> Iterator[str]:
        """Yields a register for each limb, loading those in memory as they are reached."""
        for run in _runs(limbs):
            first = limbs[run.start]
            if isinstance(first, str):
                yield first
            else:
                registers = [self.temporary() for _ in run]
                self.load(registers, limbs[run.start : run.stop])
                yield from registers

    def update(self, mnemonic: str, limb: Limb, term: str, spare: str) -> None:
        """limb = limb op term."""
        if isinstance(limb, str):
            self(mnemonic, limb, limb, term)
        else:
            self("ldr", spare, limb)
            self(mnemonic, spare, spare, term)
            self("str", spare, limb)

    def copy(self, targets: Sequence[Address], limbs: Sequence[Limb]) -> None:
        for run in _runs(targets):
            if any(targets[i] != limbs[i] for i in run):
                self.store(targets[run.start : run.stop], list(self.each(limbs[run.start : run.stop])))
