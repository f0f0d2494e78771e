"""Finds as JSON objects and as spec files."""

from hashlib import sha256
from pathlib import Path
from typing import Any

import yaml

from pairsmith.audit.numbers import format_seed, spare_bits, valuation
from pairsmith.errors import PairsmithError, Place
from pairsmith.integers import naf_weight
from pairsmith.search.acceptance import Target
from pairsmith.search.complex_multiplication import curve_coefficients
from pairsmith.search.family_source import FamilySource
from pairsmith.search.model import Find
from pairsmith.spec.polynomial import format_integer


def describe_find(find: Find) -> dict[str, Any]:
    return {
        "seed": hex(find.seed),
        "expression": format_seed(find.seed),
        "weight": naf_weight(find.seed),
        "p_bits": find.p.bit_length(),
        "r_bits": find.r.bit_length(),
        "spare_bits": spare_bits(find.p),
        "p_two_adicity": valuation(find.p - 1, 2),
        "r_two_adicity": valuation(find.r - 1, 2),
        "cost": find.cost,
    } | ({} if find.discriminant is None else {"discriminant": hex(find.discriminant)})


def write_spec(directory: Path, family: FamilySource, target: Target, find: Find) -> Path:
    """The name ends in a hash of p, so that searches can share a folder. A file that differs is never replaced."""
    tag = sha256(hex(find.p).encode()).hexdigest()[:6]
    path = directory / f"{family.spec.name or 'curve'}_{find.p.bit_length()}_{tag}.yaml"
    keys: dict[str, Any] = {"family": family.written, "seed": format_seed(find.seed)}
    if find.discriminant is not None:
        a, b = curve_coefficients(find.p, target.t.at(find.seed), find.discriminant)
        keys |= {"D": str(find.discriminant), "a": format_integer(a), "b": format_integer(b)}
    text = yaml.dump(keys, Dumper=_TextDumper, sort_keys=False, width=1 << 20, allow_unicode=True)
    directory.mkdir(parents=True, exist_ok=True)
    if path.exists() and path.read_bytes() != text.encode():
        way_out = "Move it away, or name another folder."
        raise PairsmithError("this file exists with other content", "It was left as it is.", way_out, Place(str(path)))
    draft = path.with_name(f".{path.name}.draft")
    draft.write_bytes(text.encode())
    return draft.replace(path)


class _TextDumper(yaml.SafeDumper):
    """Specs read every scalar as text, so a number needs no quotes."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        return self.DEFAULT_SCALAR_TAG if kind is yaml.ScalarNode else super().resolve(kind, value, implicit)  # type: ignore[no-untyped-call]
