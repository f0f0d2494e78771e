"""The kinds of value that a spec's keys take, each read from a node of the document."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from fractions import Fraction
from typing import Annotated, Any, ClassVar, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    PlainValidator,
    PrivateAttr,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    model_validator,
)

from pairsmith.errors import Place, SpecError, show_number, show_text
from pairsmith.spec.document import Row, Table, Text
from pairsmith.spec.expression import Expression, evaluate, evaluate_integer, evaluate_polynomial, parse_expression
from pairsmith.spec.limits import MAX_K, Budget
from pairsmith.spec.polynomial import Polynomial

# Papers call the seed x, u or z.
SEED_LETTERS = ("x", "u", "z")


@dataclass(frozen=True)
class Formula:
    """A parsed expression, which reports its errors at the place where it was written."""

    text: str
    expression: Expression
    place: Place = field(compare=False)
    share: float = field(compare=False, default=1.0)

    @classmethod
    def parse(cls, written: Text) -> "Formula":
        expression = parse_expression(written.text, written.place, budget=Budget(written.share))
        return cls(written.text.strip(), expression, written.place, written.share)

    @classmethod
    def from_text(cls, text: str) -> "Formula":
        return cls.parse(Text(text, Place("<text>")))

    def value(self, values: Mapping[str, int] | None = None) -> Fraction:
        return evaluate(self.expression, values, self.place, Budget(self.share))

    def integer(self, values: Mapping[str, int] | None = None) -> int:
        return evaluate_integer(self.expression, values, self.place, Budget(self.share))

    def polynomial(self, values: Mapping[str, Polynomial]) -> Polynomial:
        return evaluate_polynomial(self.expression, values, self.place, Budget(self.share))


def nearest(word: str, known: Iterable[str]) -> str:
    return get_close_matches(word[:80], list(known), n=1, cutoff=0)[0]


def fold(name: str) -> str:
    """The form in which names are compared: BLS12-381 is bls12_381."""
    return re.sub("[-\u2010-\u2014\u2212]", "_", name.strip().lower())


def wrong_shape(node: Any, wanted: str) -> SpecError:
    found = {Table: "a table of keys", Row: "a list"}.get(type(node)) or show_text(node.text)
    return SpecError(f"expected {wanted}, and found {found}", "", f"Write {wanted} here.", node.place)


def read_text(node: Any) -> Text:
    if not isinstance(node, Text):
        raise wrong_shape(node, "a single value")
    if not node.text.strip():
        raise SpecError("the value is missing", "", "Write a value, or remove the key.", node.place)
    return node


def read_formula(node: Any) -> Formula:
    return Formula.parse(read_text(node))


def read_equation(node: Any) -> Formula:
    """Reads `u^2 = -1` as u^2 + 1."""
    written = read_text(node)
    sides = written.text.split("=")
    text = f"{sides[0].strip()} - ({sides[1].strip()})" if len(sides) == 2 else written.text
    return Formula.parse(Text(text, written.place, written.share))


def read_element(node: Any) -> Formula | tuple[Formula, ...]:
    return tuple(map(read_formula, read_row(node))) if isinstance(node, Row) else read_formula(node)


def read_row(node: Any) -> Row:
    if not isinstance(node, Row):
        raise wrong_shape(node, "a list in [brackets]")
    if len(node) > MAX_K:
        raise SpecError(f"the list has {len(node)} entries", f"The limit is {MAX_K}.", "Shorten it.", node.place)
    return node


def read_word(node: Any, words: tuple[str, ...]) -> str:
    written = read_text(node)
    for word in words:
        if fold(written.text).replace("_", "") == word.lower().replace("_", ""):
            return word
    raise SpecError(
        f"{show_text(written.text)} is not one of the choices",
        f"The choices are {', '.join(words)}.",
        f"The nearest is {nearest(written.text, words)}.",
        written.place,
    )


def one_of(*words: str) -> BeforeValidator:
    return BeforeValidator(lambda node: read_word(node, words))


def between(low: int, high: int) -> BeforeValidator:
    def read(node: Any) -> int:
        value = read_formula(node).integer()
        if not low <= value <= high:
            rule = f"It must be {low}." if low == high else f"It must be from {low} to {show_number(high)}."
            raise SpecError(f"{show_number(value)} is out of range", rule, "Correct the value.", node.place)
        return value

    return BeforeValidator(read)


_NUMBER_SCHEMA = {"type": ["string", "integer"]}

Number = Annotated[Formula, PlainValidator(read_formula), WithJsonSchema(_NUMBER_SCHEMA)]
Numbers = Annotated[tuple[Number, ...], BeforeValidator(read_row)]
Equation = Annotated[Formula, PlainValidator(read_equation), WithJsonSchema({"type": "string"})]
Block = Annotated[Text, PlainValidator(read_text), WithJsonSchema(_NUMBER_SCHEMA)]
# An element of a tower level: an expression in the tower's letters, or its coefficients, lowest first.
Element = Annotated[
    Formula | tuple[Formula, ...],
    PlainValidator(read_element),
    WithJsonSchema({"anyOf": [_NUMBER_SCHEMA, {"type": "array", "items": _NUMBER_SCHEMA}]}),
]


class Section(BaseModel):
    """A table of known keys. Its validators raise SpecError, so pydantic's own errors never reach a user."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True, defer_build=True)

    # Words that people use for a key, which are too far from it for a spelling match.
    synonyms: ClassVar[Mapping[str, str]] = {}

    _table: Table = PrivateAttr()

    def place(self, key: str | None = None) -> Place:
        """Where a key was written or, if it was not, where this table is."""
        return self._table.places.get((key or "").lower(), self._table.place)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self.__dict__ == other.__dict__

    @model_validator(mode="wrap")
    @classmethod
    def _check_keys(cls, node: Any, handler: ValidatorFunctionWrapHandler) -> Self:
        if isinstance(node, cls):
            return node
        fields = {info.alias or name: info for name, info in cls.model_fields.items()}
        if not isinstance(node, Table):
            raise wrong_shape(node, f"a table with the keys {', '.join(fields)}")
        keys = {key.lower(): key for key in fields}
        given = {}
        for written, value in node.items():
            key = keys.get(fold(written).replace(" ", "_"))
            if key is None:
                hint = cls.synonyms.get(written) or keys[nearest(written, keys)]
                way_out = "Put a space after the colon." if ":" in written else f"The nearest known key is {hint}."
                rule = f"The keys here are {', '.join(fields)}."
                raise SpecError(f"the key {show_text(written)} is unknown", rule, way_out, node.places[written])
            if key in given:
                raise SpecError(f"the key '{key}' is repeated", "", "Keep one of the two.", node.places[written])
            given[key] = value
        if missing := [key for key, info in fields.items() if info.is_required() and key not in given]:
            raise missing_key(missing[0], "", node.place)
        section: Self = handler(given)
        section._table = node
        return section


def missing_key(key: str, rule: str, place: Place) -> SpecError:
    return SpecError(f"the key '{key}' is missing", rule, f"Add `{key}: ...`.", place)
