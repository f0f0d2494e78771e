"""Results that cost seconds, kept on disk under a digest of all that they depend on, and shared between processes."""

import atexit
import fcntl
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

_SECONDS_KEPT_UNUSED = 14 * 24 * 3600


def digest(*parts: str | bytes) -> str:
    hashes = (hashlib.sha256(part.encode() if isinstance(part, str) else part).digest() for part in parts)
    return hashlib.sha256(b"".join(hashes)).hexdigest()[:32]


def digest_files(paths: Iterable[Path]) -> str:
    files = sorted(path for path in paths if path.is_file() and "__pycache__" not in path.parts)
    return digest(*(digest(path.name, path.read_bytes()) for path in files))


def cached(kind: str, key: str, fill: Callable[[Path], object]) -> Path:
    """The folder for this key. `fill` writes it on first use, while any other process that wants it waits."""
    folder = cache_root() / f"{kind}-{key}"
    lock_path = folder.with_name(f"{folder.name}.lock")
    with lock_path.open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.is_dir():
            draft = folder.with_name(f"{folder.name}.draft")
            shutil.rmtree(draft, ignore_errors=True)
            draft.mkdir()
            fill(draft)
            draft.rename(folder)
    return folder


@cache
def cache_root() -> Path:
    """PAIRSMITH_CACHE, or the user's cache folder, or a temporary one where those cannot be written."""
    with suppress(OSError, RuntimeError):
        user_cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        root = Path(os.environ.get("PAIRSMITH_CACHE") or user_cache / "pairsmith").absolute() / "entries"
        root.mkdir(parents=True, exist_ok=True)
        if os.access(root, os.W_OK):
            _drop_unused(root)
            return root
    temporary = tempfile.mkdtemp(prefix="pairsmith-")
    atexit.register(shutil.rmtree, temporary, ignore_errors=True)
    return Path(temporary)


def _drop_unused(root: Path) -> None:
    """Every use of an entry rewrites its lock file, whose age is therefore the entry's."""
    for lock in root.glob(f"*-{'[0-9a-f]' * 32}.lock"):
        with suppress(OSError):
            if lock.stat().st_mtime < time.time() - _SECONDS_KEPT_UNUSED:
                shutil.rmtree(lock.with_suffix(""), ignore_errors=True)
                shutil.rmtree(lock.with_suffix(".draft"), ignore_errors=True)
                lock.unlink()
