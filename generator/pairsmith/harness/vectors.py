"""The reference's vectors for a curve, computed once for all backends and compilers."""

import json
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING

import pairsmith.reference
from pairsmith.curve.blueprint_model import AnyBlueprint
from pairsmith.errors import PairsmithError
from pairsmith.harness.cache import cached, digest, digest_files
from pairsmith.harness.library import storage_of
from pairsmith.harness.plain import plain
from pairsmith.reference.records import Case

if TYPE_CHECKING:
    from pairsmith.reference.oracle import Oracle

_REFERENCE = Path(pairsmith.reference.__file__).parent
# The lower layers come first, so that the first failure reported is the cause of the others.
_FIRST = ("fields",)


def areas() -> list[str]:
    """The modules of reference/vectors."""
    return sorted((path.stem for path in _REFERENCE.glob("vectors/[!_]*.py")), key=lambda a: (a not in _FIRST, a))


def vector_files(blueprint: AnyBlueprint, wanted: Sequence[str] = ()) -> dict[str, Path]:
    """A file for each wanted area, or for all."""
    if unknown := sorted(set(wanted) - set(areas())):
        raise PairsmithError(f"no area is called {unknown[0]!r}", way_out=f"Choose from: {', '.join(areas())}.")
    storage = storage_of(blueprint)

    @cache
    def oracle() -> "Oracle":
        from pairsmith.reference.choice import oracle_for  # Sage takes a second to import

        return oracle_for(blueprint.curve)

    def write(area: str, folder: Path) -> None:
        from pairsmith.reference.choice import cases_of

        lines = (f"{case.line()}\n" for case in cases_of(area, blueprint, storage, oracle()))
        (folder / f"{area}.txt").write_text("".join(lines), encoding="utf-8")

    # The hard part is only a way to compute the pairing, so a better one keeps the vectors.
    subject = json.dumps(plain([storage, *(part for name, part in vars(blueprint).items() if name != "hard_part")]))
    return {
        area: cached("vectors", digest(subject, area, _source_digest(area)), partial(write, area)) / f"{area}.txt"
        for area in areas()
        if area in wanted or not wanted
    }


def read_cases(path: Path) -> list[Case]:
    return [Case.parse(line) for line in path.read_text(encoding="utf-8").splitlines()]


@cache
def _source_digest(area: str) -> str:
    """An area depends on the whole reference but for the other areas."""
    others = {_REFERENCE / "vectors" / f"{other}.py" for other in areas() if other != area}
    return digest_files(set(_REFERENCE.rglob("*.py")) - others)
