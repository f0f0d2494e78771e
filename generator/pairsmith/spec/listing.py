"""A line of facts about each shipped curve, quick enough for `pairsmith list`: nothing here imports Sage."""

from dataclasses import dataclass

from pairsmith.spec.load import CHARACTERISTIC_3_FAMILY, load_spec
from pairsmith.spec.model import Spec
from pairsmith.spec.shipped import curve_names
from pairsmith.spec.values import SEED_LETTERS


@dataclass(frozen=True)
class ShippedCurve:
    name: str
    description: str
    family: str | None
    seed: int | None
    k: int | None
    p_bits: int  # the size of the base field
    r_bits: int | None


def list_curves() -> tuple[ShippedCurve, ...]:
    return tuple(_summary(name, load_spec(name)) for name in curve_names())


def _summary(name: str, spec: Spec) -> ShippedCurve:
    if spec.degree is not None:
        return ShippedCurve(
            name, spec.description, CHARACTERISTIC_3_FAMILY, None, 6, (3**spec.degree).bit_length(), None
        )
    source = spec.family or spec
    seed = spec.seed.integer() if spec.seed else None
    values = {} if seed is None else dict.fromkeys(SEED_LETTERS, seed)
    p_bits, r_bits = (formula.integer(values).bit_length() for formula in (source.p, source.r) if formula)
    return ShippedCurve(
        name, spec.description, spec.family.name if spec.family else None, seed, source.k, p_bits, r_bits
    )
