"""Registers, addresses, and the private convention by which routines call kernels.

A kernel takes its result's address in rdi and its operands' in OPERAND_REGISTERS, and may change every register but
rsp. Its scratch space is the bottom of the calling routine's frame.
"""

from dataclasses import dataclass

from pairsmith.ir.layout import Layout

RESULT_REGISTER = "rdi"
OPERAND_REGISTERS = ("rsi", "rcx", "r8", "r9", "r10", "r11")
CALLEE_SAVED = ("rbx", "rbp", "r12", "r13", "r14", "r15")
# Caller-saved first, so that small routines have little to save.
REGISTERS = ("rax", "rdi", *OPERAND_REGISTERS, *CALLEE_SAVED, "rdx")


@dataclass(frozen=True)
class Address:
    base: str
    offset: int = 0

    def __str__(self) -> str:
        return f"[{self.base} + {self.offset}]" if self.offset else f"[{self.base}]"

    def plus(self, offset: int) -> "Address":
        return Address(self.base, self.offset + offset)

    def limb(self, index: int) -> str:
        return str(self.plus(8 * index))

    def limbs(self, count: int, start: int = 0) -> list[str]:
        return [self.limb(i) for i in range(start, start + count)]


MODULUS = Address("rip + modulus")
NEGATED_MODULUS = Address("rip + negated_modulus")  # 2^(64 (limbs + 1)) - p
NEGATED_INVERSE = Address("rip + negated_inverse")
FOLDING_FACTORS = Address("rip + folding_factors")
KERNEL_SCRATCH = Address("rsp", 8)


def scratch_bytes(layout: Layout) -> int:
    return max(256, 8 * (2 * layout.limbs + 10))


def registers_except(*taken: str) -> list[str]:
    return [register for register in REGISTERS if register not in taken]
