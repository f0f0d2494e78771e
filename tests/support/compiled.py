"""A generated library, loaded by ctypes."""

import ctypes
import re
from functools import cache, cached_property

from pairsmith.harness.build import build_shim
from pairsmith.harness.library import library_of
from pairsmith.harness.shim import Shim
from pairsmith.harness.toolchain import Toolchain
from pairsmith.spec.load import load_spec, parse_spec

_RESULTS = {"void": None, "bool": ctypes.c_bool, "size_t": ctypes.c_size_t, "const char *": ctypes.c_char_p}


class Compiled:
    """`c.g1_add(out, a, b)` calls NAME_g1_add. Pass `c.new()` for any struct, bytes for inputs and ints for lengths."""

    def __init__(self, spec):
        self.library = library_of(spec)
        self.curve = self.library.blueprint.curve
        self.shim = Shim(build_shim(self.library, Toolchain()))
        self.folder = self.shim.path.parent  # holds the generated files; do not write there

    @cached_property
    def oracle(self):
        from pairsmith.reference.oracle import Oracle

        return Oracle(self.curve)

    def each_backend(self):
        """Yields each backend's name while it is in use."""
        for backend in self.shim.backends():
            self.shim.force_backend(backend)
            yield backend

    def new(self, size=None):
        """Aligned memory: so many bytes, or enough for any point, scalar or element of GT."""
        words = -(-size // 8) if size is not None else 4 * self.curve.k * (self.curve.p.bit_length() // 64 + 1)
        return (ctypes.c_uint64 * words)()

    def __getattr__(self, name):
        symbol = f"{self.library.name}_{name}"
        function = self.shim.dll[symbol]
        headers = "\n".join(text for file, text in self.library.files.items() if file.endswith(".h"))
        result = re.search(rf"(void|bool|size_t|_status|const char \*)\s*{symbol}\(", headers)[1]
        function.restype = _RESULTS.get(result, ctypes.c_int)
        return lambda *args: function(*(ctypes.c_uint64(arg) if isinstance(arg, int) else arg for arg in args))


def spec_of(source):
    """`source` is a shipped or toy curve's name, a path, or the text of a spec."""
    return parse_spec(source) if ":" in str(source) else load_spec(source)


@cache
def compiled(source):
    return Compiled(spec_of(source))
