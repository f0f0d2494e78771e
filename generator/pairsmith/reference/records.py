"""Test vectors as plain bytes, and the text that the harness reads. Importing this does not import Sage."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Storage:
    """How the library stores a base-field element: in Montgomery form, at most `stored_max`."""

    limbs: int
    stored_max: int


@dataclass(frozen=True)
class Case:
    """One call of an operation of runtime/shim, and all that it must give."""

    operation: str
    label: str
    inputs: Sequence[bytes]
    outputs: Sequence[bytes]
    internal: bool = False  # a library leaves out the internal functions that it does not call

    def line(self) -> str:
        """Five fields between tabs; each byte string is hexadecimal and ends in a comma."""
        inputs, outputs = ("".join(f"{value.hex()}," for value in values) for values in (self.inputs, self.outputs))
        return "\t".join((self.operation, "internal" if self.internal else "public", self.label, inputs, outputs))

    @classmethod
    def parse(cls, line: str) -> "Case":
        operation, kind, label, *values = line.split("\t")
        inputs, outputs = ([bytes.fromhex(value) for value in text.split(",")[:-1]] for text in values)
        return cls(operation, label, inputs, outputs, kind == "internal")


def number(value: int) -> bytes:
    """For take_number and give_number: a count, a verdict or a status."""
    return int(value).to_bytes(8, "big")
