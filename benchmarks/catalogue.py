"""Which library has which curve, and how to build the program that times it."""

import os
import shutil
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from benchmarks.peer import Unavailable
from pairsmith.errors import PairsmithError
from pairsmith.harness.cache import cache_root, cached, digest, digest_files
from pairsmith.harness.toolchain import Toolchain, run_tool

_SOURCES = Path(__file__).parent / "peers"


@dataclass(frozen=True)
class Rival:
    name: str
    curves: tuple[str, ...]
    command: Callable[[str], list[str]]  # for a curve; builds the program if need be
    differs: tuple[str, ...] = ()  # patterns of CURVE/OPERATION on which it makes another, equally valid, choice

    def must_agree(self, curve: str, operation: str) -> bool:
        return not any(fnmatchcase(f"{curve}/{operation}", pattern) for pattern in self.differs)


def _built(kind: str, tool: str, command: Sequence[str], key: str = "") -> Path:
    """Builds a copy of peers/KIND, so that the checkout gains no lock file."""
    if not shutil.which(tool):
        raise Unavailable(f"{tool} is not installed")

    def build(folder: Path) -> None:
        shutil.copytree(_SOURCES / kind, folder, dirs_exist_ok=True)
        run_tool(command, folder)

    try:
        return cached(f"peer-{kind}", digest(key, digest_files((_SOURCES / kind).rglob("*"))), build)
    except PairsmithError as error:
        raise Unavailable(str(error)) from None


def _rust(library: str, curve: str) -> list[str]:
    if shutil.which("cargo") and not shutil.which("cmake"):
        raise Unavailable("cmake, which builds the crate of mcl, is not installed")
    target = cache_root().parent / "cargo"
    install = ["cargo", "install", "--quiet", "--path", ".", "--root", ".", "--target-dir", str(target)]
    return [str(_built("rust", "cargo", install) / "bin" / "pairsmith-peers"), library, curve]


def _go(curve: str) -> list[str]:
    return [str(_built("go", "go", ["go", "build", "-o", "peer", "."]) / "peer"), curve]


def _relic(curve: str) -> list[str]:
    """RELIC_PREFIX is one installation, or a folder that holds one under each curve's name."""
    if not os.environ.get("RELIC_PREFIX"):
        raise Unavailable("RELIC_PREFIX is not set")
    root = Path(os.environ["RELIC_PREFIX"]).absolute()
    prefix = root / curve if (root / curve).is_dir() else root
    archive = next(prefix.glob("lib*/librelic_s.a"), None)
    if archive is None:
        raise Unavailable(f"there is no lib/librelic_s.a in {root} or in {root / curve}")
    cc = Toolchain().cc
    includes = [f"-I{prefix}/include", f"-I{prefix}/include/relic"]
    command = [*cc, "-O2", *includes, "main.c", str(archive), "-lgmp", "-no-pie", "-o", "peer"]
    return [str(_built("relic", cc[0], command, digest_files([archive])) / "peer")]


_OTHER_BW6_PAIRING = tuple(f"bw6_761/{name}" for name in ("pairing*", "miller_loop", "final_exp", "gt_mul", "gt_pow*"))
RIVALS = (
    Rival("blst", ("bls12_381",), partial(_rust, "blst")),
    Rival("mcl", ("bls12_381", "bn254", "bls12_377"), partial(_rust, "mcl"), ("bn254/*hash", "bls12_377/*hash")),
    Rival(
        "gnark-crypto",
        ("bls12_381", "bn254", "bls12_377", "bls24_315", "bw6_761"),
        _go,
        ("bls24_315/g2_hash*", *_OTHER_BW6_PAIRING),
    ),
    Rival("RELIC", ("bls12_446", "bn446", "bw13_310", "bls24_509", "kss18_638", "afg16_766", "bls48_575"), _relic),
)
CURVES = tuple(dict.fromkeys(curve for rival in RIVALS for curve in rival.curves))
