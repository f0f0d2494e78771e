"""Compiles a library, inside runtime/shim, to one shared object for all its backends, tests and benchmarks."""

import re
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from pairsmith.harness.cache import cached, digest, digest_files
from pairsmith.harness.library import Library, storage_of
from pairsmith.harness.toolchain import STRICT_WARNINGS, Toolchain, run_tool, version_of
from pairsmith.integers import to_words
from pairsmith.resources import RUNTIME

_SHIM = RUNTIME / "shim"
# Calls between the library's own public functions stay direct, as they are in a program.
_SHARED = ("-shared", "-fPIC", *(() if sys.platform == "darwin" else ("-fno-semantic-interposition", "-Wl,-Bsymbolic")))
_DECLARATION = re.compile(r"^[A-Za-z_][^\n=;]*?\b([a-z][a-z0-9_]*)\((?!\()", re.MULTILINE)
_FIELD_SHAPES = {
    "FIELD_UNARY": r"copy|neg|sqr|inv|cube|cube_root|frobenius\d+",
    "FIELD_BINARY": "add|sub|mul",
    "FIELD_SQRT": "sqrt",
    "FIELD_PREDICATE": "is_zero",
    "FIELD_RELATION": "equal",
}


def build_shim(library: Library, toolchain: Toolchain) -> Path:
    """The shared object, which also exports the public API. The library's files are beside it."""
    return build_with_shim(library, toolchain, "shim.so", _SHARED)


def build_with_shim(library: Library, toolchain: Toolchain, output: str, arguments: Sequence[str | Path]) -> Path:
    """Compiles the library and the shim with more options, and more sources, which are the paths among them."""
    functions = _functions(library)
    headers = {
        "shim-subject.h": subject_header(library),
        "shim-operations.h": "".join(f"{line}\n" for line in _operations(functions)),
    }
    others = [name for name in library.files if name.endswith((".c", ".S")) and name != f"{library.name}.c"]
    command = [*toolchain.cc, "-std=c99", *STRICT_WARNINGS, *toolchain.cflags, "-I.", *others]

    def compile_in(folder: Path) -> None:
        library.write(folder)
        for name, text in headers.items():
            (folder / name).write_text(text, encoding="utf-8")
        run_tool([*command, "-I", _SHIM, _SHIM / "shim.c", *arguments, "-o", output], folder)

    texts = [*library.files.values(), *headers.values()]
    texts += [argument for argument in arguments if isinstance(argument, str)]
    sources = [*_SHIM.rglob("*"), *(argument for argument in arguments if isinstance(argument, Path))]
    key = digest(*command, output, *texts, version_of(toolchain.cc), digest_files(sources))
    return cached("shim", key, compile_in) / output


def subject_header(library: Library) -> str:
    """Includes the library's source, and names its parts for C that is the same for every curve."""
    return "".join(f"{line}\n" for line in _subject(library, _functions(library)))


def _functions(library: Library) -> list[str]:
    """Every function of the library, public ones without their prefix."""
    text = "\n".join(text for name, text in library.files.items() if name.endswith((".c", ".h")))
    return sorted({name.removeprefix(f"{library.name}_") for name in _DECLARATION.findall(text)})


def _subject(library: Library, functions: list[str]) -> Iterator[str]:
    curve, storage = library.blueprint.curve, storage_of(library.blueprint)
    yield f'#include "{library.name}.c"'
    yield from (f'#include "{name}"' for name in library.files if name.endswith(".h"))
    yield f"#define API(name) {library.name}_##name"
    yield f"#define MACRO(name) {library.name.upper()}_##name"
    yield f"#ifdef {library.name.upper()}_DETECTS_BACKEND\n#define DETECTS_BACKEND\n#endif"
    yield f"#define G2_DEGREE {curve.g2.degree}"
    yield f"#define GT_DEGREE {curve.k}"
    yield f"#define G2_FIELD(name) fp{curve.g2.degree if curve.g2.degree > 1 else ''}_##name"
    yield f"#define FIELD_LIMBS {storage.limbs}"
    yield "#define STORED_MAX " + ", ".join(map(hex, to_words(storage.stored_max, storage.limbs)))
    yield from (f"#define HAS_{function} 1" for function in functions)


def _operations(functions: list[str]) -> Iterator[str]:
    # Benchmarks may use the helpers of any other file.
    fragments = sorted(
        (_SHIM / "operations").glob("*.c"), key=lambda path: (path.stem.startswith("timings"), path.stem)
    )
    yield from (f'#include "operations/{path.name}"' for path in fragments)
    for function in functions:
        for macro, pattern in _FIELD_SHAPES.items():
            if match := re.fullmatch(rf"fp(\d*)_(?:{pattern})", function):
                yield f"{macro}({function}, {match[1] or 1})"
