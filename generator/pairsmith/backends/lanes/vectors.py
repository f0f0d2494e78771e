"""Straight-line vector code on unlimited values, and its allocation to registers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(eq=False, slots=True)
class Vector:
    home: str | None = None  # where memory holds it
    broadcast: bool = False  # memory holds one lane of it


@dataclass(slots=True)
class Operation:
    """`text` names the result {r} and the sources {0}, {1}, ...; the formats :x and :y give their low parts."""

    text: str
    result: Vector | None
    sources: tuple[Vector, ...]
    last_in_memory: bool = False  # the last source may be a memory operand
    commutes: bool = False  # the last two sources may swap
    overwrites_first: bool = False


@dataclass(frozen=True)
class RegisterFile:
    prefix: str
    count: int
    size: int  # in bytes
    move: str


class _Operand(str):
    __slots__ = ()

    def __format__(self, part: str) -> str:
        return f"{part}{self[1:]}" if part else str(self)


def _live(operations: Sequence[Operation]) -> list[Operation]:
    needed: set[Vector] = set()
    kept = []
    for operation in reversed(operations):
        if operation.result is None or operation.result in needed:
            needed.update(operation.sources)
            kept.append(operation)
    return kept[::-1]


@dataclass
class Allocator:
    """Evicts the value whose next use is furthest away (Belady). Spills go to [rsp + spill_start] and up."""

    file: RegisterFile
    spill_start: int
    spill_bytes: int = 0
    lines: list[str] = field(default_factory=list)

    def run(self, operations: Sequence[Operation]) -> "Allocator":
        operations = _live(operations)
        self._uses: dict[Vector, list[int]] = defaultdict(list)
        for position in range(len(operations) - 1, -1, -1):
            for source in operations[position].sources:
                self._uses[source].append(position)
        self._free = [_Operand(f"{self.file.prefix}{i}") for i in reversed(range(self.file.count))]
        self._registers: dict[Vector, _Operand] = {}
        self._spilled: dict[Vector, str] = {}
        self._free_slots: list[str] = []
        for operation in operations:
            self._emit(operation)
        return self

    def _memory(self, value: Vector) -> str | None:
        return value.home or self._spilled.get(value)

    def _memory_operand(self, value: Vector) -> str:
        return f"{self._memory(value)}{{1to{self.file.size // 8}}}" if value.broadcast else str(self._memory(value))

    def _take_register(self, busy: Sequence[Vector]) -> _Operand:
        if self._free:
            return self._free.pop()
        victim = max((value for value in self._registers if value not in busy), key=lambda v: self._uses[v][-1])
        if self._memory(victim) is None:
            if not self._free_slots:
                self._free_slots.append(f"[rsp + {self.spill_start + self.spill_bytes}]")
                self.spill_bytes += self.file.size
            self._spilled[victim] = self._free_slots.pop()
            self.lines.append(f"{self.file.move} {self._spilled[victim]}, {self._registers[victim]}")
        return self._registers.pop(victim)

    def _load(self, value: Vector, busy: Sequence[Vector]) -> None:
        if value not in self._registers:
            register = self._take_register(busy)
            mnemonic = "vpbroadcastq" if value.broadcast else self.file.move
            self.lines.append(f"{mnemonic} {register}, {self._memory(value)}")
            self._registers[value] = register

    def _emit(self, operation: Operation) -> None:
        sources, registers, uses = list(operation.sources), self._registers, self._uses
        if operation.commutes and sources[-1] in registers and sources[-2] not in registers:
            sources[-2:] = sources[:-3:-1]
        for source in sources[:-1]:
            self._load(source, sources)
        # A value that is needed again gets a register, while there are some to spare.
        if sources and not (operation.last_in_memory and (len(uses[sources[-1]]) == 1 or len(self._free) < 3)):
            self._load(sources[-1], sources)
        operands = [registers.get(source) or self._memory_operand(source) for source in sources]
        for source in sources:
            uses[source].pop()
        result = None
        if operation.overwrites_first and uses[sources[0]]:
            result = self._take_register(sources)
            self.lines.append(f"{self.file.move} {result}, {operands[0]}")
        elif operation.overwrites_first:
            result = registers.pop(sources[0])
        for source in dict.fromkeys(sources):
            if not uses[source]:
                self._free += [registers.pop(source)] if source in registers else []
        if operation.result is not None:
            registers[operation.result] = result = result or self._take_register(sources)
        self.lines.append(operation.text.format(*operands, r=result))
        for source in sources:  # only now, so that making room for the result cannot overwrite a memory operand
            self._free_slots += [self._spilled.pop(source)] if not uses[source] and source in self._spilled else []
