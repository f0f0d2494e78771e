"""What must never change: a digest of all that a curve shows in bytes, stored resolved specs, and the public names.

`make stable` runs this module. It adds what is missing from tests/stability, and never replaces a stored value.
"""

import ctypes
import hashlib
import json
import re
from pathlib import Path

from pairsmith.curve.supersingular_model import SupersingularBlueprint
from pairsmith.harness.library import blueprint_of, library_of
from pairsmith.reference.choice import oracle_for
from pairsmith.reference.encodings import encode_element, encode_integers, encode_point
from pairsmith.reference.hashing import GroupHasher, hash_to_integers
from pairsmith.reference.supersingular.hashing import SupersingularHasher
from pairsmith.spec.load import load_spec
from pairsmith.spec.shipped import curve_names

STORED = Path(__file__).parent.parent / "stability"
# Between them: pinned and default choices, an isogeny, a = -3, and every degree of twist.
RESOLVED = ("bls12_381", "bn254", "toy_bls12", "toy_mnt6", "toy_fm20", "toy_bls21")
NAMED = "toy_bls12"
_MESSAGE, _TAG = b"abc", b"PAIRSMITH-STABILITY"


def stored_digests():
    return json.loads((STORED / "digests.json").read_text())


def _digest(values):
    return hashlib.sha256(b"".join(len(value).to_bytes(4, "big") + value for value in values)).hexdigest()


def reference_digest(blueprint):
    """Of the generators and hashes in both encodings, the generators' pairing, and a hashed scalar."""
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
    return _digest([*values, encode_element(oracle.gt_generator, oracle.gt), scalar])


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
    values.append(encoded("gt_encode", made("pairing", made("g1_generator"), made("g2_generator")), "gt"))
    return _digest([*values, encoded("scalar_encode", made("scalar_hash", *text), "scalar")])


def public_names():
    """Every prefixed function, type, constant and macro of the headers, modules included."""
    files = library_of(load_spec(NAMED).with_modules(["bls"])).files
    code = re.sub(r"/\*.*?\*/", "", "".join(text for name, text in files.items() if name.endswith(".h")), flags=re.S)
    return {f"NAME_{name}" for name in re.findall(rf"\b{NAMED}_(\w+)", code, re.IGNORECASE)}


def record():
    names = STORED / "public_names.txt"
    names.write_text("".join(f"{name}\n" for name in sorted({*names.read_text().split(), *public_names()})))
    digests = stored_digests()
    for name in dict.fromkeys((*RESOLVED, *curve_names())):
        if name not in digests:
            digests[name] = reference_digest(blueprint_of(load_spec(name)))
            (STORED / "digests.json").write_text(json.dumps(digests, indent=2, sort_keys=True) + "\n")
        if name in RESOLVED and not (path := STORED / "resolved" / f"{name}.yaml").exists():
            path.write_text(blueprint_of(load_spec(name)).resolved_spec, encoding="utf-8")


if __name__ == "__main__":
    record()
