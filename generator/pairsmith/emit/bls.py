"""The optional BLS signature module. It uses a library's public API alone, so any kind of curve can have it."""

from collections.abc import Mapping
from dataclasses import dataclass

from pairsmith import __version__
from pairsmith.emit.sha2 import SHA2
from pairsmith.emit.text import environment


@dataclass(frozen=True)
class _Variant:
    name: str
    keys: str
    signatures: str
    suite: str


def bls_files(name: str, r: int, expand: str, maps: Mapping[str, str]) -> dict[str, str]:
    """NAME_bls.h and NAME_bls.c. `maps` names the map of "g1" and of "g2", for the ciphersuites' tags."""
    sha = SHA2[expand]

    def suite(group: str) -> str:
        return f"{name.replace('_', '')}{group}_XMD:{sha.title}_{maps[group]}_RO_".upper()

    context = {
        "name": name,
        "NAME": name.upper(),
        "version": __version__,
        "sha": sha,
        "key_material_bytes": -(-3 * r.bit_length() // 16),
        "variants": [_Variant("minpk", "g1", "g2", suite("g2")), _Variant("minsig", "g2", "g1", suite("g1"))],
    }
    return {f"{name}_bls.{end}": environment().get_template(f"bls/bls.{end}.j2").render(context) for end in "hc"}
