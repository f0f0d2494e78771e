"""What must never change: a digest of all that a curve shows in bytes, stored resolved specs, and the public names.

`make stable` runs this module. It adds what is missing from tests/stability, and never replaces a stored value.
"""

import ctypes
import hashlib
import json
import re
from pathlib import Path

from pairsmith.curve.supersingular_model import SupersingularBlueprint
from pairsmith.harness.library import blueprint_of
from pairsmith.reference.choice import oracle_for
from pairsmith.reference.encodings import encode_element, encode_integers, encode_point
from pairsmith.reference.gt_forms import half_form, has_half_form, has_trace_form, trace_form
from pairsmith.reference.hashing import GroupHasher, hash_to_integers
from pairsmith.reference.supersingular.hashing import SupersingularHasher
from pairsmith.spec.shipped import curve_names, toy_names
from support.compiled import spec_of
from support.stable_names import LISTS

STORED = Path(__file__).parent.parent / "stability"
# Between them: pinned and default choices, an isogeny, a = -3, every degree of twist, and each way to name a curve.
RESOLVED = {
    name: name
    for name in ("bls12_381", "bn254", "toy_bls12", "toy_mnt6", "toy_fm20", "toy_bls21", "toy_supersingular3")
} | {
    "own_family": """
        name: own_family
        family: {k: 12, D: 3, p: (x-1)^2*(x^4-x^2+1)/3 + x, r: x^4 - x^2 + 1, t: x + 1}
        seed: -38
        tower: [u^2 - 10, v^3 - u, w^2 - v]
        twist: {degree: 6, untwist: w^5}
        pairing: {vector: [x, -1], power: 3, hard_part: (x-1)^2 * (x+p) * (x^2+p^2-1) + 3}
        chains: {x: "return (((1 << 2) + 1) << 3) - 2*1"}
        with: [bls]
    """,
    "no_family": "{name: no_family, k: 5, D: 11, p: 0xc8433ec3e2a178fb, r: 0xc77e2815, cofactor: 4311542321}",
}
_MESSAGE, _TAG = b"abc", b"PAIRSMITH-STABILITY"


def stored_digests():
    return json.loads((STORED / "digests.json").read_text())


def _digest(values):
    return hashlib.sha256(b"".join(len(value).to_bytes(4, "big") + value for value in values)).hexdigest()


def reference_digest(blueprint):
    """Of the generators, their pairing and hashed points, each in every encoding, and of a hashed scalar."""
    oracle, curve, values = oracle_for(blueprint.curve), blueprint.curve, []
    for name, group in (("g1", oracle.g1), ("g2", oracle.g2)):
        if isinstance(blueprint, SupersingularBlueprint):
            hasher = SupersingularHasher(group, blueprint.hashing)
        else:
            hasher = GroupHasher(oracle, blueprint.hashing, name)
        for point in (group.generator, hasher.hash(_MESSAGE, _TAG), hasher.hash(_MESSAGE, _TAG, uniform=False)):
            affine = group.coordinates(point)
            values += [encode_point(affine, curve.p, group.field.degree, compressed=form) for form in (True, False)]
    scalar = encode_integers(hash_to_integers(blueprint.hashing, _MESSAGE, _TAG, curve.r, 1), curve.r)
    values += [encode_element(oracle.gt_generator, oracle.gt), scalar]
    forms = ((has_half_form, half_form), (has_trace_form, trace_form))
    return _digest([*values, *(form(oracle, oracle.gt_generator) for exists, form in forms if exists(oracle))])


def library_digest(c):
    """The same values from a compiled library's public functions."""

    def made(function, *arguments):
        out = c.new()
        assert not getattr(c, function)(out, *arguments)
        return out

    def encoded(function, value, size):
        length = re.search(rf"#define {c.library.name.upper()}_{size.upper()}_BYTES (\d+)", header)[1]
        return ctypes.string_at(made(function, value), int(length))

    header, text, values = c.library.files[f"{c.library.name}.h"], (_MESSAGE, len(_MESSAGE), _TAG, len(_TAG)), []
    for g in ("g1", "g2"):
        for point in (made(f"{g}_generator"), made(f"{g}_hash", *text), made(f"{g}_hash_nonuniform", *text)):
            values += [encoded(f"{g}_encode{form}", point, g + form) for form in ("", "_uncompressed")]
    pairing = made("pairing", made("g1_generator"), made("g2_generator"))
    values += [encoded("gt_encode", pairing, "gt"), encoded("scalar_encode", made("scalar_hash", *text), "scalar")]
    forms = [form for form in ("compressed", "trace") if f"_gt_encode_{form}(" in header]
    return _digest([*values, *(encoded(f"gt_encode_{form}", pairing, f"gt_{form}") for form in forms)])


def stored_names(file):
    path = STORED / file
    return set(path.read_text().splitlines()) if path.exists() else set()


def record():
    for file, names in LISTS.items():
        (STORED / file).write_text("".join(f"{name}\n" for name in sorted(stored_names(file) | names())))
    digests = stored_digests()
    for name in (*RESOLVED, *curve_names(), *toy_names()):
        if name not in digests:
            digests[name] = reference_digest(blueprint_of(spec_of(RESOLVED.get(name, name))))
            (STORED / "digests.json").write_text(json.dumps(digests, indent=2, sort_keys=True) + "\n")
    for name, source in RESOLVED.items():
        if not (path := STORED / "resolved" / f"{name}.yaml").exists():
            path.write_text(blueprint_of(spec_of(source)).resolved_spec, encoding="utf-8")


if __name__ == "__main__":
    record()
