"""All that is needed to emit a library, as plain data: no Sage, and it can be pickled."""

from collections.abc import Mapping
from dataclasses import dataclass

from pairsmith.curve.hard_part_model import HardPart
from pairsmith.curve.hashing_model import Hashing
from pairsmith.curve.model import Curve
from pairsmith.curve.roots_model import RootLevel
from pairsmith.curve.supersingular_model import SupersingularBlueprint
from pairsmith.curve.toolbox_model import Toolbox


@dataclass(frozen=True)
class Blueprint:
    curve: Curve
    hard_part: HardPart
    roots: Mapping[int, RootLevel]
    toolbox: Toolbox
    hashing: Hashing
    resolved_spec: str
    warnings: tuple[str, ...]


AnyBlueprint = Blueprint | SupersingularBlueprint
