"""What one instruction does to the flow of data."""

from dataclasses import dataclass

ZERO_FLAG, OTHER_FLAGS = FLAGS = ("zero flag", "other flags")
STACK_POINTER = "sp"
SECRET = "secret"  # stands for vector registers, and for memory other than the frame


@dataclass(frozen=True)
class Effect:
    """Locations are registers, flags, and words of the frame, named by their offset from the stack pointer."""

    flows: tuple[tuple[str | int, tuple[str | int, ...]], ...] = ()  # each written location, with its sources
    observed: tuple[str, ...] = ()  # what decides a branch or an address
    calls: str | None = None
    jumps: str | None = None


class UnknownInstruction(ValueError):
    """Only instructions that are known to take the same time for all data are allowed."""
