"""The constants of templates/field/modinv.c.j2: inversion and the Legendre symbol by Bernstein-Yang division steps."""

from dataclasses import dataclass

from pairsmith.integers import divide_up, words_for

LIMB_BITS = 62
ROUNDS_PER_BATCH = 3
INVERSION_ROUND_STEPS = 20
SYMBOL_ROUND_STEPS = 19  # the symbol reads three bits of f, where inversion reads one


@dataclass(frozen=True)
class Schedule:
    """Batches of three rounds, but for a first one that may be shorter."""

    batches: int
    first_rounds: int


@dataclass(frozen=True)
class Modinv:
    """Limbs are C literals of 62 bits each, lowest first."""

    prefix: str
    words: int
    limbs: int
    steps: int
    modulus: tuple[str, ...]
    factor: tuple[str, ...]
    modulus_inverse: str  # modulo 2^62
    inversion: Schedule
    symbol: Schedule


def step_bound(bits: int) -> int:
    """How many half-delta division steps bring g to 0 for all 0 <= g <= f <= 2^bits, f odd.

    The bound is Bernstein's, and Harrison proved it in HOL Light.
    """
    return divide_up(9437 * bits + 1, 4096)


def modinv_context(prefix: str, modulus: int, words: int | None = None, factor: int = 1) -> Modinv:
    """Describes PREFIX_invert_integer, which gives factor / in, and PREFIX_is_square_integer, for an odd prime.

    With factor = R^2 the inversion takes and gives Montgomery form.
    """
    bits = modulus.bit_length()
    words = words or words_for(bits)
    limbs = divide_up(bits + 1, LIMB_BITS)  # the cofactors reach -2 modulus
    steps = step_bound(bits)
    return Modinv(
        prefix=prefix,
        words=words,
        limbs=limbs,
        steps=steps,
        modulus=_literals(modulus, limbs),
        factor=_literals(factor % modulus, limbs),
        modulus_inverse=hex(pow(modulus, -1, 1 << LIMB_BITS)),
        inversion=_schedule(steps, INVERSION_ROUND_STEPS),
        symbol=_schedule(steps, SYMBOL_ROUND_STEPS),
    )


def _schedule(steps: int, round_steps: int) -> Schedule:
    rounds = divide_up(steps, round_steps)
    batches = divide_up(rounds, ROUNDS_PER_BATCH)
    return Schedule(batches, rounds - ROUNDS_PER_BATCH * (batches - 1))


def _literals(value: int, limbs: int) -> tuple[str, ...]:
    return tuple(f"0x{(value >> LIMB_BITS * i) % (1 << LIMB_BITS):016x}" for i in range(limbs))
