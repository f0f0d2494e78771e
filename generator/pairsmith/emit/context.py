"""What the parts of a library share while it is put together."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pairsmith import __version__
from pairsmith.curve.blueprint_model import Blueprint
from pairsmith.emit.text import c_list, c_words, environment
from pairsmith.formulas.code import Code
from pairsmith.formulas.exponentiation import Cyclotomic, define_final_exponentiation
from pairsmith.formulas.tower import define_tower
from pairsmith.integers import to_words


@dataclass(frozen=True)
class Part:
    public_types: str = ""  # NAME.h, before every declaration
    header: str = ""  # NAME.h
    types: str = ""  # NAME.c, before every function
    source: str = ""  # NAME.c, after the generated functions
    tested: Sequence[str] = ()  # internal functions to keep for the harness, even where nothing calls them


class Library:
    def __init__(self, blueprint: Blueprint) -> None:
        self.blueprint, self.curve = blueprint, blueprint.curve
        self.name = self.curve.name
        self.code = Code(self.curve.tower)
        self.layout = self.code.layout
        define_tower(self.code)
        self.cyclotomic = Cyclotomic(self.code, self.curve)
        define_final_exponentiation(self.cyclotomic, blueprint.hard_part.easy, blueprint.hard_part.hard)
        self.constants: dict[str, Sequence[int]] = {}

    def initializer(self, coefficients: Sequence[int]) -> str:
        """The braces that initialise an array of `fp` with these residues."""
        words = (to_words(self.layout.to_montgomery(c), self.layout.limbs) for c in coefficients)
        return c_list(["{" + c_words(limbs) + "}" for limbs in words])

    def constant(self, name: str, coefficients: Sequence[int]) -> str:
        """Defines `static const fp name[]`, and returns the name."""
        self.constants[name] = coefficients
        return name

    def render(self, template: str, **context: Any) -> str:
        """Every template sees `name`, `NAME`, `version`, `curve`, `layout` and the filter-like `initializer`."""
        shared = {
            "name": self.name,
            "NAME": self.name.upper(),
            "version": __version__,
            "curve": self.curve,
            "layout": self.layout,
            "initializer": self.initializer,
        }
        return environment().get_template(template).render({**shared, **context})
