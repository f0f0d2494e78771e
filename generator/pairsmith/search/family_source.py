"""The family that `--family` names: a shipped one, one written in place, or one in a file."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pairsmith.errors import Place, SpecError
from pairsmith.spec.document import Row, Table, read_document
from pairsmith.spec.load import CHARACTERISTIC_3_FAMILY
from pairsmith.spec.model import FamilySpec
from pairsmith.spec.shipped import load_family, read_file
from pairsmith.spec.values import fold, read_text


@dataclass(frozen=True)
class FamilySource:
    spec: FamilySpec
    written: str | dict[str, Any]  # the value of `family:` in a spec


def read_family(argument: str) -> FamilySource:
    """A file is a family's own, or any spec that has the key `family`."""
    if argument.lstrip().startswith("{"):
        return _from_table(read_document(argument, "--family"))
    if os.path.isfile(argument):  # noqa: PTH113 (this never raises)
        return _from_table(read_file(Path(argument), argument))
    return _shipped(argument, Place("command line", key="--family"))


def _from_table(table: Table) -> FamilySource:
    node = table.get("family", table)
    if isinstance(node, Table):
        return FamilySource(FamilySpec.model_validate(node), _plain(node))
    return _shipped(read_text(node).text, node.place)


def _shipped(name: str, place: Place | None) -> FamilySource:
    if fold(name) == CHARACTERISTIC_3_FAMILY:
        way_out = "Write a spec with `degree` and `b`; `pairsmith check` names the nearest degrees that suit."
        raise SpecError("these curves have no seed to search for", "", way_out, place)
    spec = load_family(name, place)
    return FamilySource(spec, spec.name or name)


def _plain(node: Any) -> Any:
    if isinstance(node, Table):
        return {key: _plain(value) for key, value in node.items()}
    return [_plain(item) for item in node] if isinstance(node, Row) else node.text
