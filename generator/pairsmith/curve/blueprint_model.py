"""All that is needed to emit a library, as plain data: no Sage, and it can be pickled."""

from dataclasses import dataclass

from pairsmith.curve.hard_part_model import HardPart
from pairsmith.curve.model import Curve


@dataclass(frozen=True)
class Blueprint:
    curve: Curve
    hard_part: HardPart
    resolved_spec: str
    warnings: tuple[str, ...]
