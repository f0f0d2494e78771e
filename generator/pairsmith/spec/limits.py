"""How large a spec may be. Within these limits, reading one takes little time and memory."""

from pairsmith.errors import Place, SpecError

MAX_SPEC_BYTES = 1 << 20
MAX_DEPTH = 32
MAX_NODES = 20_000
MAX_VALUE_BITS = 1 << 20
MAX_POLYNOMIAL_DEGREE = 4096
MAX_FAMILY_DEGREE = 256
MAX_P_BITS = 2048
MIN_K = 2
MAX_K = 64
MAX_NAME_LENGTH = 64
MAX_STEPS = 1_500_000


class Budget:
    """Bounds the work on a group of expressions, in steps of about a microsecond, so that no clock decides."""

    def __init__(self, share: float = 1.0) -> None:
        self.steps = int(share * MAX_STEPS)

    def spend(self, steps: int, place: Place | None) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise SpecError(
                "the expressions take too much work to evaluate",
                "The arithmetic in a spec is limited to far more than any curve needs.",
                "Write the value itself, or a shorter expression for it.",
                place,
            )
