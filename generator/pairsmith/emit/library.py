"""Puts a library's files together from its parts."""

import pkgutil
import re
from collections.abc import Mapping
from functools import partial
from importlib import import_module

from pairsmith.curve.blueprint_model import Blueprint
from pairsmith.curve.model import Curve
from pairsmith.emit import parts
from pairsmith.emit.bls import bls_files
from pairsmith.emit.context import Library, Part
from pairsmith.emit.functions import generate_functions
from pairsmith.emit.prune import Uses, prune
from pairsmith.emit.stack import max_stack_bytes
from pairsmith.formulas.code import Code
from pairsmith.integers import to_words
from pairsmith.ir.function import Program
from pairsmith.ir.layout import Layout


def layout_for(curve: Curve) -> Layout:
    return Code(curve.tower).layout


def build_parts(library: Library) -> list[Part]:
    """Also defines every generated function in `library.code`."""
    modules = [import_module(f"{parts.__name__}.{found.name}") for found in pkgutil.iter_modules(parts.__path__)]
    return [module.build(library) for module in sorted(modules, key=lambda module: module.ORDER)]


def joined(texts: list[str]) -> str:
    return "".join(f"{text.strip()}\n\n" for text in texts if text.strip())


def _tidy(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", text).rstrip() + "\n"


def render_library(blueprint: Blueprint) -> dict[str, str]:
    """The text of every file, by its name."""
    library = Library(blueprint)
    name, module, built = library.name, library.code.module, build_parts(library)
    render_header = partial(
        library.render,
        "library.h.j2",
        warnings=blueprint.warnings,
        types=joined([part.public_types for part in built]),
        declarations=joined([part.header for part in built]),
    )
    header = render_header(max_stack_bytes=0)
    types = joined([part.types for part in built])
    source = joined([library.render("constants.c.j2", constants=library.constants), *(p.source for p in built)])

    def callees(function: str) -> list[str]:
        return program.callees if function in module and isinstance(program := module[function], Program) else []

    uses = Uses(types + source, callees)
    used = uses.reached_from(uses.roots)
    tested = uses.reached_from([*used, *(function for part in built for function in part.tested)])
    functions = module.closure(function for function in tested if function in module)
    generated = generate_functions(library, functions, header + types, tested.keys() - used.keys())
    mark = f"{name.upper()}_UNUSED"
    body = library.render(
        "library.c.j2",
        modulus_limbs=to_words(library.layout.p, library.layout.limbs + 1),
        types=prune(types, used, tested, mark) + generated.types,
        generated=generated.source,
        lane_backends=generated.lane_backends,
        source=prune(source, used, tested, mark),
    )
    core = {f"{name}.h": header, f"{name}.c": body, f"{name}_asm.S": generated.assembly}
    extra = module_files(blueprint, core) if "bls" in library.curve.modules else {}
    sources = [f"{name}.c", *(file for file in extra if file.endswith(".c"))]
    files = {**core, "CMakeLists.txt": library.render("CMakeLists.txt.j2", sources=sources), **extra}
    files[f"{name}.h"] = render_header(max_stack_bytes=max_stack_bytes(name, files))
    return finished_files(files, name, blueprint.resolved_spec)


def module_files(blueprint: Blueprint, library: Mapping[str, str]) -> dict[str, str]:
    curve, hashing = blueprint.curve, blueprint.hashing
    maps = {"g1": hashing.g1.map.name, "g2": hashing.g2.map.name}
    return bls_files(curve.name, curve.r, hashing.expand, maps, library)


def finished_files(files: dict[str, str], name: str, resolved_spec: str) -> dict[str, str]:
    return {**{file: _tidy(text) for file, text in files.items()}, f"{name}.yaml": resolved_spec}
