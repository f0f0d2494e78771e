"""A spec as it was written: every key is read and typed, and none of the mathematics is checked yet."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, PlainValidator, PrivateAttr, WithJsonSchema

from pairsmith.errors import Place, SpecError, show_text
from pairsmith.spec.document import Row, Table, Text
from pairsmith.spec.limits import MAX_K, MAX_P_BITS, MIN_K
from pairsmith.spec.names import checked_name
from pairsmith.spec.tokens import plain_text
from pairsmith.spec.values import (
    Block,
    Element,
    Equation,
    Formula,
    Number,
    Numbers,
    Section,
    between,
    one_of,
    read_row,
    read_text,
    read_word,
    wrong_shape,
)

FORMAT = 1
MODULES = ("bls",)
_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling in some scripts


def _read_name(node: Any) -> str:
    return checked_name(read_text(node).text, node.place)


def _read_description(node: Any) -> str:
    if not isinstance(node, Text):
        raise wrong_shape(node, "text in quotes")
    return " ".join("".join(c for c in node.text if c.isprintable() or c.isspace() or c in _JOINERS).split())


def _read_format(node: Any) -> int:
    if read_text(node).text.strip() != str(FORMAT):
        summary, rule = f"{show_text(node.text)} is an unknown format", f"This version reads format {FORMAT}."
        raise SpecError(summary, rule, "Upgrade pairsmith, or correct the value.", node.place)
    return FORMAT


def _read_seed(node: Any) -> Formula:
    """Also takes "u = -2^51 + 1", as papers print it."""
    written = read_text(node)
    text = re.sub(r"^\s*[xuz](?:_?0|_\{0\}|\u2080)?\s*=", "", plain_text(written.text), flags=re.IGNORECASE)
    return Formula.parse(Text(text, written.place, written.share))


def _read_modules(node: Any) -> tuple[str, ...]:
    return tuple(sorted({read_word(item, MODULES) for item in (read_row(node) if isinstance(node, Row) else [node])}))


def _read_chains(node: Any) -> tuple[tuple[Formula, Text], ...]:
    if not isinstance(node, Table):
        raise wrong_shape(node, "a table of chains, keyed by their exponents")
    if len(node) > MAX_K:
        raise SpecError(f"there are {len(node)} chains", f"The limit is {MAX_K}.", "Remove some.", node.place)
    scripts = {key: read_text(script) for key, script in node.items()}
    return tuple((Formula.parse(Text(key, node.places[key], s.share)), s) for key, s in scripts.items())


Name = Annotated[str, BeforeValidator(_read_name)]
Description = Annotated[str, BeforeValidator(_read_description)]
EmbeddingDegree = Annotated[int, between(MIN_K, MAX_K)]
Discriminant = Annotated[int, between(1, 4 << MAX_P_BITS), WithJsonSchema({"type": ["string", "integer"]})]
Chains = Annotated[
    tuple[tuple[Formula, Text], ...],
    PlainValidator(_read_chains),
    WithJsonSchema({"type": "object", "additionalProperties": {"type": "string"}}),
]


class PairingSpec(Section):
    vector: Numbers | None = None
    """c_0, c_1, ... with sum c_i p^i = 0 mod r."""
    power: Number | None = None
    """The pairing is the optimal ate pairing raised to this power."""
    hard_part: Block | None = None
    """The hard part of the final exponentiation, in x and p; it is evaluated in the shape written."""


class FamilySpec(Section):
    """A family's polynomials in the seed."""

    description: Description = ""
    aliases: Annotated[tuple[Name, ...], BeforeValidator(read_row)] = ()
    """Other names of a shipped family."""
    k: EmbeddingDegree
    discriminant: Discriminant | None = Field(None, alias="D")
    """The square-free D of 4p - t^2 = D y^2; absent when it changes with the seed."""
    p: Number
    r: Number
    t: Number
    pairing: PairingSpec | None = None

    _name: str | None = PrivateAttr(None)

    @property
    def name(self) -> str | None:
        """None for a family that is written inline."""
        return self._name

    def named(self, name: str) -> "FamilySpec":
        copy = self.model_copy()
        copy._name = name
        return copy


class TwistSpec(Section):
    """The twist maps to the curve by (x, y) -> (c^2 x, c^3 y)."""

    degree: Annotated[int, between(1, 6)]
    untwist: Element
    """c, an element of the top field."""


TwistType = Literal["M", "D", "none"]


def _read_twist(node: Any) -> Any:
    return TwistSpec.model_validate(node) if isinstance(node, Table) else read_word(node, ("M", "D", "none"))


class PointSpec(Section):
    x: Element
    y: Element


class GeneratorsSpec(Section):
    g1: PointSpec | None = None
    g2: PointSpec | None = None


class IsogenySpec(Section):
    """The curve y^2 = x^3 + a x + b that the map lands on, and its isogeny to the group's curve."""

    degree: Annotated[int, between(2, 200)]
    a: Element | None = None
    b: Element | None = None
    scale: Element | None = None


class MapSpec(Section):
    map: (
        Annotated[Literal["sswu", "svdw", "swiftec", "koshelev"], one_of("sswu", "svdw", "swiftec", "koshelev")] | None
    ) = None
    z: Element | None = None
    """The map's constant Z."""
    isogeny: IsogenySpec | None = None
    cofactor: Number | None = None
    """The multiple that clears the cofactor."""


class HashSpec(Section):
    expand: Annotated[Literal["sha256", "sha512"], one_of("sha256", "sha512")] | None = None
    """The hash function of expand_message_xmd."""
    security: Annotated[int, between(1, 1024)] | None = None
    """The security level in bits, which sets how many bytes make a field element."""
    g1: MapSpec | None = None
    g2: MapSpec | None = None


class Spec(Section):
    """A pairing-friendly curve. What is absent is derived, and what is given is verified."""

    synonyms: ClassVar[Mapping[str, str]] = {
        **dict.fromkeys(("x", "u", "z", "x0"), "seed"),
        **dict.fromkeys(("order", "n"), "r"),
        **dict.fromkeys(("q", "prime", "modulus"), "p"),
        **dict.fromkeys(("g1", "g2"), "generators"),
        **dict.fromkeys(("vector", "power", "hard_part"), "pairing"),
        **{"h": "cofactor", "trace": "t", "modules": "with", "curve": "family", "discriminant": "D"},
    }

    format: Annotated[int, BeforeValidator(_read_format)] = FORMAT
    name: Name | None = None
    """The C prefix and folder name; by default the file's stem."""
    description: Description = ""
    family: Annotated[FamilySpec | None, BeforeValidator(lambda node: node, str | FamilySpec)] = None
    """A shipped family's name, or the polynomials of your own."""
    seed: Annotated[Number, PlainValidator(_read_seed), WithJsonSchema({"type": ["string", "integer"]})] | None = None
    """The value of x in the family's polynomials."""
    degree: Annotated[int, between(1, MAX_P_BITS)] | None = None
    """For a supersingular curve in characteristic 3 only: the field is GF(3^degree)."""
    k: EmbeddingDegree | None = None
    """The embedding degree."""
    discriminant: Discriminant | None = Field(None, alias="D")
    """The square-free D of 4p - t^2 = D y^2."""
    p: Number | None = None
    """The base field's prime."""
    r: Number | None = None
    """The prime order of the groups."""
    t: Number | None = None
    """The trace of Frobenius."""
    cofactor: Number | None = None
    """The number of points over GF(p), divided by r."""
    a: Number | None = None
    """The curve is y^2 = x^3 + a x + b."""
    b: Number | None = None
    """The curve is y^2 = x^3 + a x + b."""
    tower: Annotated[tuple[Equation, ...], BeforeValidator(read_row)] | None = None
    """One polynomial of prime degree per step, each in a new letter."""
    twist: Annotated[TwistType | TwistSpec, BeforeValidator(_read_twist)] | None = None
    generators: GeneratorsSpec | None = None
    pairing: PairingSpec | None = None
    chains: Chains = ()
    """Addition chains, keyed by their exponents."""
    hash: HashSpec | None = None
    modules: Annotated[tuple[str, ...], BeforeValidator(_read_modules, str | list[str])] = Field((), alias="with")
    """Optional modules."""

    @property
    def in_characteristic_3(self) -> bool:
        """Whether this is a supersingular curve over GF(3^degree), which has no `family` of polynomials."""
        return self.degree is not None

    @property
    def own_hard_part(self) -> Text | None:
        return self.pairing.hard_part if self.pairing else None

    @property
    def hard_part(self) -> Text | None:
        """The spec's own formula, or else its family's, which is for the family's power."""
        inherited = self.family.pairing.hard_part if self.family and self.family.pairing else None
        return self.own_hard_part or inherited

    def with_modules(self, modules: tuple[str, ...] | list[str]) -> "Spec":
        """The same spec with more modules, as `--with` asks for."""
        place = Place("command line", key="--with")
        added = {read_word(Text(module, place), MODULES) for module in modules}
        return self.model_copy(update={"modules": tuple(sorted({*self.modules, *added}))})
