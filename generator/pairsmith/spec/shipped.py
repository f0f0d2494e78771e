"""Finds the families, curves and toy curves that ship with pairsmith. Nothing here imports Sage."""

import re
from functools import cache
from pathlib import Path

from pairsmith.errors import Place, SpecError, show_text
from pairsmith.resources import SPECS
from pairsmith.spec.document import Table, decode, read_document
from pairsmith.spec.limits import MAX_SPEC_BYTES
from pairsmith.spec.model import FamilySpec
from pairsmith.spec.values import fold, nearest


def read_file(path: Path, origin: str) -> Table:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SPEC_BYTES + 1)
    except OSError as error:
        reason = f"The system says: {error.strerror}."
        raise SpecError("the file cannot be read", reason, "Check its path and permissions.", Place(origin)) from None
    return read_document(decode(data, origin), origin)


def read_shipped(folder: str, name: str) -> Table:
    return read_file(SPECS / folder / f"{name}.yaml", f"specs/{folder}/{name}.yaml")


def _names(folder: str) -> tuple[str, ...]:
    """In the order that people expect, with 381 before 1150."""
    stems = (path.stem for path in (SPECS / folder).glob("*.yaml"))
    return tuple(sorted(stems, key=lambda stem: re.sub(r"\d+", lambda digits: digits[0].zfill(8), stem)))


def family_names() -> tuple[str, ...]:
    return _names("families")


def curve_names() -> tuple[str, ...]:
    return _names("curves")


def toy_names() -> tuple[str, ...]:
    return _names("toy")


@cache
def _family(name: str) -> FamilySpec:
    return FamilySpec.model_validate(read_shipped("families", name)).named(name)


def load_family(name: str, place: Place | None = None) -> FamilySpec:
    """The shipped family with this name or alias, in any case."""
    wanted, names = fold(name), family_names()
    if wanted in names:
        return _family(wanted)
    for candidate in map(_family, names):
        if wanted in candidate.aliases:
            return candidate
    raise SpecError(
        f"{show_text(name)} is not a shipped family",
        f"The families are {', '.join(names)}.",
        f"The nearest is {nearest(wanted, names)}. For your own, give `family` the keys k, D, p, r and t.",
        place,
    )
