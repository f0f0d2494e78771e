"""The one place that imports SageMath: `sage.GF`, `sage.EllipticCurve` and the rest come from here."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

# The passagemath wheels and upstream SageMath each need their own first import.
sage: Any = import_module("passagemath_schemes" if find_spec("passagemath_schemes") else "sage.all")
pari: Any = sage.pari
