"""The spec's `hash` block, verified and completed."""

from collections.abc import Iterator, Mapping
from typing import get_args

from pairsmith.curve.endomorphisms import GroupName, group_of
from pairsmith.curve.field import tower_level
from pairsmith.curve.hashing.cofactor import derive_clearing
from pairsmith.curve.hashing.maps import derive_map
from pairsmith.curve.hashing_model import GroupHash, Hashing
from pairsmith.curve.model import Coefficients, Curve
from pairsmith.curve.roots_model import RootLevel
from pairsmith.errors import InvalidCurve
from pairsmith.spec.model import HashSpec, Spec
from pairsmith.spec.polynomial import format_integer, signed

_MOST_SECURITY = {"sha256": 128, "sha512": 256}
_LARGEST_R_BITS_FOR_SHA256 = 300


def derive_hashing(spec: Spec, curve: Curve, roots: Mapping[int, RootLevel]) -> Hashing:
    expand, security = _expansion(spec.hash, curve.r)
    groups = {}
    for name in get_args(GroupName):
        group = group_of(curve, name)
        written = getattr(spec.hash, name, None)
        field = tower_level(curve.tower, group.degree)
        curve_map = derive_map(written, group, curve.r, field, roots[group.degree].nonresidue)
        groups[name] = GroupHash(curve_map, derive_clearing(curve, name, written and written.cofactor))
    lines = ["hash:", f"  expand: {expand}", f"  security: {security}"]
    lines += [f"  {line}" for name, choice in groups.items() for line in _resolved(name, choice, curve.p)]
    return Hashing(expand, security, groups["g1"], groups["g2"], "\n".join(lines) + "\n")


def _expansion(written: HashSpec | None, r: int) -> tuple[str, int]:
    usual = 128 if r.bit_length() <= _LARGEST_R_BITS_FOR_SHA256 else 256
    expand, security = (written.expand, written.security) if written else (None, None)
    expand = expand or ("sha256" if max(usual, security or 0) <= 128 else "sha512")
    if written and security and security > _MOST_SECURITY[expand]:
        raise InvalidCurve(
            f"{expand} cannot give {security} bits of security",
            "RFC 9380 asks for a digest of twice as many bits.",
            f"Lower it to {_MOST_SECURITY[expand]}" + (", or use sha512." if expand == "sha256" else "."),
            written.place("security"),
        )
    return expand, security or min(usual, _MOST_SECURITY[expand])


def _resolved(name: str, choice: GroupHash, p: int) -> Iterator[str]:
    def text(element: Coefficients) -> str:
        numbers = [format_integer(signed(c, p)) for c in element]
        return f"[{', '.join(numbers)}]" if any(element[1:]) else numbers[0]

    yield f"{name}:"
    yield f"  map: {choice.map.name}"
    if choice.map.z is not None:
        yield f"  z: {text(choice.map.z)}"
    if isogeny := choice.map.isogeny:
        yield "  isogeny:"
        yield f"    degree: {isogeny.degree}"
        yield from (f"    {key}: {text(getattr(isogeny, key))}" for key in ("a", "b", "scale"))
    yield f"  cofactor: {choice.clearing.text}"
