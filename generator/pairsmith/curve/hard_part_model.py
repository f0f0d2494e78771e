"""The final exponentiation of a curve, as chains."""

from dataclasses import dataclass

from pairsmith.chains.model import Chain


@dataclass(frozen=True)
class HardPart:
    """`easy` and then `hard` raise to power * (p^k - 1)/r.

    `hard` works in the cyclotomic subgroup, whose order is Phi_k(p). There Square is the cyclotomic squaring, and
    Invert is a product of conjugates: one conjugation for even k.
    """

    easy: Chain  # (p^k - 1)/Phi_k(p) modulo p^k - 1; its first link is its only Invert, a true inversion of the input
    hard: Chain  # power * Phi_k(p)/r modulo Phi_k(p)


@dataclass(frozen=True)
class CheaperPower:
    """A value for `pairing.power` that shortens the final exponentiation."""

    power: int
    text: str  # as a spec writes it
    saving: float  # the estimated share of the hard part's cost, from 0 to 1
