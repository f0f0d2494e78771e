"""Where the templates, shipped specs and harness sources are: inside the wheel, or beside a checkout's generator."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent.parent

TEMPLATES = _ROOT / "templates"
SPECS = _ROOT / "specs"
RUNTIME = _ROOT / "runtime"
