"""The one place that imports SageMath: `sage.GF`, `sage.EllipticCurve` and the rest come from here."""

import gc
from importlib import import_module
from importlib.util import find_spec
from threading import get_ident
from typing import Any

# The passagemath wheels and upstream SageMath each need their own first import.
sage: Any = import_module("passagemath_schemes" if find_spec("passagemath_schemes") else "sage.all")
pari: Any = sage.pari

_PARI_THREAD = get_ident()


def _hide_garbage_from_other_threads(phase: str, _: dict[str, int]) -> None:
    """PARI's stack belongs to one thread. Any other that frees one of its objects corrupts memory."""
    if get_ident() != _PARI_THREAD:
        (gc.freeze if phase == "start" else gc.unfreeze)()


gc.callbacks.append(_hide_garbage_from_other_threads)
