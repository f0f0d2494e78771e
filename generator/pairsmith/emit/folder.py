"""Writes a library's folder so that a failure leaves the earlier output whole, and other files are never touched."""

import re
import signal
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import current_thread, main_thread

from pairsmith.errors import PairsmithError
from pairsmith.spec.model import MODULES

# Every generated file says this near its start, which tells it from a user's file of the same name.
_BANNER = re.compile(rb"(generated|resolved) by pairsmith", re.IGNORECASE)
_BANNER_WITHIN = 2048


def stale_files(directory: Path, files: Mapping[str, str]) -> list[Path]:
    """What `write_folder` would create, change or remove."""
    changed = [directory / name for name, text in files.items() if _content(directory / name) != text.encode()]
    of_modules = [directory / f"{directory.name}_{module}.{suffix}" for module in MODULES for suffix in "ch"]
    return changed + [path for path in of_modules if path.name not in files and _is_generated(_content(path))]


def write_folder(directory: Path, files: Mapping[str, str]) -> None:
    """Files that already have the right bytes keep their times, so that builds stay up to date."""
    try:
        stale = stale_files(directory, files)
        for path in stale:
            if (path.exists() or path.is_symlink()) and not _is_generated(_content(path)):
                raise PairsmithError(
                    f"{path} is in the way, and pairsmith did not write it",
                    "Nothing was changed.",
                    "Move it, or choose another folder with -o.",
                )
        if stale:
            directory.mkdir(parents=True, exist_ok=True)
            with _signals_deferred(), tempfile.TemporaryDirectory(prefix=".pairsmith-", dir=directory) as staging:
                _replace(stale, files, Path(staging))
    except OSError as error:
        raise PairsmithError(
            f"cannot write {directory}: {error.strerror}",
            "Any earlier output is unchanged.",
            "Check the folder's permissions and free space, or choose another with -o.",
        ) from None


def _replace(paths: list[Path], files: Mapping[str, str], staging: Path) -> None:
    """Writes everything before it renames anything, and takes the renames back if one of them fails."""
    for path in paths:
        if path.name in files:
            (staging / path.name).write_bytes(files[path.name].encode())
    with ExitStack() as undo:
        for path in paths:
            if path.exists():
                undo.callback(path.replace(staging / f"{path.name}.old").replace, path)
            if path.name in files:
                undo.callback((staging / path.name).replace(path).unlink)
        undo.pop_all()


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Handlers do this, as a signal mask would leave the threads of Sage's libraries to take the signal."""
    received: list[int] = []
    numbers = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP) if current_thread() is main_thread() else ()
    before = {number: signal.signal(number, lambda caught, _: received.append(caught)) for number in numbers}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, signal.SIG_DFL if handler is None else handler)
        for caught in received:
            signal.raise_signal(caught)


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _is_generated(content: bytes | None) -> bool:
    return bool(_BANNER.search((content or b"")[:_BANNER_WITHIN]))
