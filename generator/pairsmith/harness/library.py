"""A generated library in memory. The same spec and the same generator give it from the cache."""

import io
import pickle
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import pairsmith
from pairsmith.curve.blueprint_model import AnyBlueprint
from pairsmith.harness.cache import cached, digest, digest_files
from pairsmith.reference.records import Storage
from pairsmith.resources import SPECS, TEMPLATES
from pairsmith.spec.model import Spec

_T = TypeVar("_T")
_PACKAGE = Path(pairsmith.__file__).parent
_DERIVATION = ("spec", "curve", "chains")
_EMISSION = ("formulas", "ir", "backends", "emit")


@dataclass(frozen=True)
class Library:
    blueprint: AnyBlueprint
    files: Mapping[str, str]

    @property
    def name(self) -> str:
        return self.blueprint.curve.name

    def write(self, folder: Path) -> None:
        for name, text in self.files.items():
            (folder / name).write_text(text, encoding="utf-8")


def blueprint_of(spec: Spec) -> AnyBlueprint:
    def derive() -> AnyBlueprint:
        from pairsmith.curve.blueprint import derive_any_blueprint  # Sage takes a second to import

        return derive_any_blueprint(spec)

    return _remembered("blueprint", _blueprint_key(spec), derive)


def library_of(spec: Spec) -> Library:
    blueprint = blueprint_of(spec)

    def render() -> dict[str, str]:
        from pairsmith.emit.choice import render_any

        return render_any(blueprint)

    key = digest(_blueprint_key(spec), _source_digest(_EMISSION, TEMPLATES))
    return Library(blueprint, _remembered("library", key, render))


def module_files_of(library: Library) -> dict[str, str]:
    """The bls module that fits this library, whether or not its spec asks for one."""

    def render() -> dict[str, str]:
        from pairsmith.emit.choice import any_module_files

        return any_module_files(library.blueprint, library.files)

    return _remembered("module", digest(*library.files.values(), _source_digest(_EMISSION, TEMPLATES)), render)


def storage_of(blueprint: AnyBlueprint) -> Storage:
    from pairsmith.emit.choice import any_layout

    layout = any_layout(blueprint)
    return Storage(layout.limbs, layout.stored_max)


class _StablePickler(pickle.Pickler):
    """Gives equal values the same bytes in every process, though the order of a set of strings differs."""

    def persistent_id(self, value: object) -> list[str] | None:
        return sorted(map(repr, value)) if isinstance(value, set | frozenset) else None


def _blueprint_key(spec: Spec) -> str:
    stream = io.BytesIO()
    pickler = _StablePickler(stream)
    pickler.fast = True  # no back references, which depend on what happens to be shared
    pickler.dump(spec)
    return digest(stream.getvalue(), _source_digest(_DERIVATION, SPECS / "families"))


@cache
def _source_digest(packages: tuple[str, ...], data: Path) -> str:
    folders = [data, *(_PACKAGE / package for package in packages)]
    return digest_files([*_PACKAGE.glob("*.py"), *(path for folder in folders for path in folder.rglob("*"))])


def _remembered(kind: str, key: str, compute: Callable[[], _T]) -> _T:
    folder = cached(kind, key, lambda draft: (draft / "value.pickle").write_bytes(pickle.dumps(compute())))
    return cast(_T, pickle.loads((folder / "value.pickle").read_bytes()))
