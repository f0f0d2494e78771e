"""The pairing's functions without the rest of a library, and their operation counts."""

from dataclasses import dataclass

from pairsmith.curve.hard_part_model import HardPart
from pairsmith.curve.model import Curve
from pairsmith.formulas.code import Code
from pairsmith.formulas.exponentiation import Cyclotomic, define_final_exponentiation
from pairsmith.formulas.miller.loop import MillerLoop, Plan
from pairsmith.formulas.tower import define_tower

# Aranha, Fotiadis and Guillevic count an inversion in GF(p) so, and a square as a product.
MULTIPLICATIONS_PER_INVERSION = 25


@dataclass(frozen=True)
class PairingCounts:
    """Multiplications in GF(p) for one pairing of affine points."""

    miller_loop: int
    easy_part: int
    hard_part: int

    @property
    def final_exponentiation(self) -> int:
        return self.easy_part + self.hard_part

    @property
    def total(self) -> int:
        return self.miller_loop + self.final_exponentiation


class PairingCode:
    def __init__(self, curve: Curve, hard_part: HardPart, plan: Plan | None = None) -> None:
        self.code = Code(curve.tower)
        define_tower(self.code)
        define_final_exponentiation(Cyclotomic(self.code, curve), hard_part.easy, hard_part.hard)
        self.loop = MillerLoop(self.code, curve, curve.name, plan)

    def counts(self) -> PairingCounts:
        parts = map(self.code.count, ("miller_product", "easy_part", "hard_part"))
        return PairingCounts(*(round(c.multiplications + MULTIPLICATIONS_PER_INVERSION * c.inversions) for c in parts))
