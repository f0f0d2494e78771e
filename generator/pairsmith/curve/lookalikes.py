"""Notices a spec that has a standard curve's seed, but would not give that curve's bytes."""

from pairsmith.curve.derive import derive_curve
from pairsmith.curve.model import Curve
from pairsmith.spec.load import load_spec
from pairsmith.spec.model import Spec
from pairsmith.spec.shipped import curve_names


def lookalike_warnings(spec: Spec, curve: Curve) -> tuple[str, ...]:
    """A spec that gives generators has chosen its own bytes, and is left alone."""
    if spec.generators or curve.seed is None:
        return ()
    for name in curve_names():
        if not name.endswith(str(curve.p.bit_length())):
            continue
        shipped = load_spec(name)
        if shipped.generators and shipped.seed and shipped.seed.integer() == curve.seed:
            standard = derive_curve(shipped)
            if standard.p == curve.p and (standard.g1, standard.g2) != (curve.g1, curve.g2):
                return (
                    f"{spec.place('seed')}: this is the seed of {name}, but the default b, tower and generators are "
                    f"not all that curve's.\n  To exchange bytes with other libraries, generate the shipped {name}.",
                )
    return ()
