"""The final exponentiation of a curve, as chains."""

from collections.abc import Mapping
from dataclasses import dataclass

from pairsmith.chains.model import Chain, Costs


@dataclass(frozen=True)
class HardPart:
    """`easy` and then `hard` raise to power * (p^k - 1)/r.

    All but `easy` work in the cyclotomic subgroup, whose order is Phi_k(p). There Square is the cyclotomic squaring,
    and Invert is `inverse`.
    """

    easy: Chain  # (p^k - 1)/Phi_k(p) modulo p^k - 1; its first link is its only Invert, a true inversion of the input
    hard: Chain  # power * Phi_k(p)/r modulo Phi_k(p)
    powers: Mapping[int, Chain]  # a chain for the exponent of each Power link of `hard`; the spec's own, if it has one
    inverse: Chain  # -1, by Frobenius and Multiply links; for even k, the one conjugation
    costs: Costs  # the estimates that chose these chains, in multiplications in GF(p^k)


@dataclass(frozen=True)
class CheaperPower:
    """A value for `pairing.power` that shortens the final exponentiation."""

    power: int
    text: str  # as a spec writes it
    saving: float  # the estimated share of the hard part's cost, from 0 to 1
