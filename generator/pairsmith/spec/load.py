"""The ways to get a Spec: from a file, a shipped curve's name, text, or a family and a seed."""

import os
from difflib import get_close_matches
from pathlib import Path, PurePath

from pairsmith.errors import Place, SpecError, show_text
from pairsmith.spec.document import Table, Text, read_document
from pairsmith.spec.model import Spec
from pairsmith.spec.names import checked_name
from pairsmith.spec.shipped import curve_names, family_names, load_family, read_file, read_shipped, toy_names
from pairsmith.spec.values import fold, missing_key, read_text

# These curves have a field degree in place of polynomials and a seed.
CHARACTERISTIC_3_FAMILY = "supersingular3"
_CHARACTERISTIC_3_KEYS = ("format", "name", "description", "degree", "b", "generators", "with")


def load_spec(name_or_path: str | Path) -> Spec:
    """Reads a file if there is one of that name, and else the shipped or toy curve."""
    given = str(name_or_path)
    if os.path.exists(given) and not os.path.isdir(given):  # noqa: PTH110, PTH112 (these never raise)
        return _build(read_file(Path(given), given), PurePath(given).stem)
    name = fold(given)
    for folder, names in (("curves", curve_names()), ("toy", toy_names())):
        if name in names:
            return _build(read_shipped(folder, name), name)
    if name in family_names():
        way_out = f"{name} is a family: use `--family {name} --seed EXPR`, or a curve from `pairsmith list`."
    elif PurePath(given).suffix or PurePath(given).name != given:
        way_out = "Check the path."
    elif similar := get_close_matches(name[:80], curve_names() + toy_names(), n=1):
        way_out = f"The nearest shipped curve is {similar[0]}; see `pairsmith list`."
    else:
        way_out = "Check the path, or see `pairsmith list`."
    raise SpecError(f"{show_text(given, 200)} is neither a spec file nor a shipped curve", "", way_out)


def parse_spec(text: str, origin: str = "<spec>") -> Spec:
    """Reads a spec's text. The name defaults to the stem of `origin`, unless that is in <angle brackets>."""
    return _build(read_document(text, origin), None if origin.startswith("<") else PurePath(origin).stem)


def spec_from_seed(family: str, seed: str | int, name: str | None = None) -> Spec:
    """What `--family F --seed EXPR [--name NAME]` stands for. With no name, the curve is called FAMILY_PBITS."""
    table = Table(Place("command line"))
    for key, text in (("family", family), ("seed", hex(seed) if isinstance(seed, int) else seed), ("name", name)):
        if text is not None:
            place = Place("command line", key=f"--{key}")
            table.put(key, Text(text, place), place)
    return _build(table, None)


def _build(table: Table, stem: str | None) -> Spec:
    table.place = Place(table.place.origin)
    if "format" in table:  # a later format may have keys that this version does not know
        Spec.model_validate(_only(table, "format"))
    family = table.get("family")
    if isinstance(family, Text) and fold(family.text) == CHARACTERISTIC_3_FAMILY:
        del table["family"]
        spec = Spec.model_validate(table)
        _check_characteristic_3_keys(spec, table)
    else:
        if family is not None and not isinstance(family, Table):
            table["family"] = load_family(read_text(family).text, family.place)
        spec = Spec.model_validate(table)
        _check_ordinary_keys(spec)
    if spec.name is None and stem is not None:
        return spec.model_copy(update={"name": checked_name(stem, table.place)})
    return spec


def _only(table: Table, key: str) -> Table:
    part = Table(table.place)
    part.put(key, table[key], table.places[key])
    return part


def _check_characteristic_3_keys(spec: Spec, table: Table) -> None:
    for key in ("degree", "b"):
        if key not in table:
            raise missing_key(key, "The curve is y^2 = x^3 - x + b over GF(3^degree).", spec.place("family"))
    for key in table:
        if key not in _CHARACTERISTIC_3_KEYS:
            rule = f"Such a spec has the keys family, {', '.join(_CHARACTERISTIC_3_KEYS)}."
            raise SpecError("this key does not apply in characteristic 3", rule, "Remove it.", spec.place(key))


def _check_ordinary_keys(spec: Spec) -> None:
    if spec.degree is not None:
        rule = f"It is the field degree of `family: {CHARACTERISTIC_3_FAMILY}`."
        raise SpecError("this key does not apply", rule, "For the embedding degree, write k.", spec.place("degree"))
    rule = "A spec gives a family and a seed, or else p and r."
    if spec.family is not None:
        if spec.seed is None:
            raise missing_key("seed", rule, spec.place("family"))
    elif spec.seed is not None or (spec.p is None and spec.r is None):
        raise missing_key("family", rule, spec.place("seed"))
    elif spec.p is None or spec.r is None:
        raise missing_key("p" if spec.p is None else "r", rule, spec.place())
