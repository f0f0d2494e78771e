"""The public functions that a library's headers declare."""

import re
from dataclasses import dataclass

from pairsmith.harness.library import Library


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str  # without the library's prefix
    is_pointer: bool
    is_const: bool


@dataclass(frozen=True)
class PublicFunction:
    name: str  # without the library's prefix
    returns_value: bool
    parameters: tuple[Parameter, ...]

    @property
    def claims_constant_time(self) -> bool:
        return not self.name.endswith("_vartime")


def _headers(library: Library) -> str:
    return "\n".join(text for name, text in library.files.items() if name.endswith(".h"))


def public_functions(library: Library) -> list[PublicFunction]:
    prefix = f"{library.name}_"
    declarations = re.findall(rf"^(\w[\w *]*?[ *]){prefix}(\w+)\(([^)]*)\);", _headers(library), re.MULTILINE)
    return [
        PublicFunction(
            name,
            result.strip() != "void",
            tuple(
                Parameter(parameter, kind.removeprefix(prefix), bool(star), bool(const))
                for const, kind, star, parameter in re.findall(r"(const )?(\w+) (\*?)(\w+)", parameters)
            ),
        )
        for result, name, parameters in declarations
    ]


def size_macros(library: Library) -> list[str]:
    """Without the library's prefix."""
    return re.findall(rf"^#define {library.name.upper()}_(\w+_BYTES) ", _headers(library), re.MULTILINE)
