"""The optional BLS signature module. It uses a library's public API alone, so any kind of curve can have it."""

from collections.abc import Mapping
from dataclasses import dataclass

from pairsmith import __version__
from pairsmith.emit.sha2 import SHA2
from pairsmith.emit.stack import stack_bounds
from pairsmith.emit.text import environment

# The template's static functions that handle secrets. The stack is wiped after each.
_WORKERS = ("bls_derive_key", *(f"bls_{v}_{job}" for v in ("minpk", "minsig") for job in ("derive_key", "core_sign")))
_WIPE_STEP = 32  # bytes


@dataclass(frozen=True)
class _Variant:
    name: str
    keys: str
    signatures: str
    suite: str


def bls_files(name: str, r: int, expand: str, maps: Mapping[str, str], library: Mapping[str, str]) -> dict[str, str]:
    """NAME_bls.h and NAME_bls.c. `maps` names the map of "g1" and of "g2", for the ciphersuites' tags.

    `library` has the files that the module calls into, which decide how deep it wipes the stack.
    """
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

    def render(wiped_bytes: Mapping[str, int]) -> dict[str, str]:
        templates = {f"{name}_bls.{end}": environment().get_template(f"bls/bls.{end}.j2") for end in "hc"}
        return {file: template.render(context, wiped_bytes=wiped_bytes) for file, template in templates.items()}

    # No worker calls a wipe, so its bound does not depend on the sizes in this draft.
    bounds = stack_bounds(name, {**library, **render(dict.fromkeys(_WORKERS, _WIPE_STEP))}, _WORKERS)
    return render({worker: -(-bound // _WIPE_STEP) * _WIPE_STEP for worker, bound in bounds.items()})
