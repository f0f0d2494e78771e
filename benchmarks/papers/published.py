"""The papers' tables, as published.yaml holds them."""

from pathlib import Path

import yaml
from pydantic import BaseModel

from pairsmith.spec.load import load_spec
from pairsmith.spec.model import Spec

_HERE = Path(__file__).parent


class _Row(BaseModel, extra="forbid"):
    label: str = ""
    published: tuple[float, ...]


class Operation(_Row):
    operation: str
    backend: str | None = None  # the one that the library picks, unless given


class Steps(_Row):
    protocol: str
    steps: tuple[str, ...]


class Size(_Row):
    protocol: str
    item: str
    message: int = 0


class Comparison(BaseModel, extra="forbid"):
    source: str
    unit: str
    curves: tuple[str, ...]
    ratios: tuple[tuple[str, str], ...]
    times: tuple[Operation | Steps, ...]
    sizes: tuple[Size, ...] = ()

    def published(self, row: _Row) -> dict[str, float]:
        return dict(zip(self.curves, row.published, strict=True))


def label_of(row: Operation | Steps) -> str:
    return row.label or (row.operation if isinstance(row, Operation) else " + ".join(row.steps))


def load_comparisons() -> dict[str, Comparison]:
    tables = yaml.safe_load((_HERE / "published.yaml").read_text(encoding="utf-8"))
    return {name: Comparison.model_validate(table) for name, table in tables.items()}


def spec_of(curve: str) -> Spec:
    """A shipped curve, or one that only a comparison needs."""
    own = _HERE / "curves" / f"{curve}.yaml"
    return load_spec(str(own) if own.exists() else curve)
