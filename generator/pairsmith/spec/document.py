"""Bytes to nested tables, lists and text, with the place of each. YAML gives the structure and never a value."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import yaml

from pairsmith.errors import Place, SpecError, show_text
from pairsmith.spec.limits import MAX_DEPTH, MAX_NODES, MAX_SPEC_BYTES

_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_SPACES = re.compile("[\u00a0\u2000-\u200a\u202f\u205f\u3000]")
_INVISIBLE = re.compile("[\ufeff\u200b]")
_LINE_ENDS = re.compile("\r+\n|[\r\x85\u2028\u2029]")
_CODE_FENCE = re.compile(r"^```(?:ya?ml)? *$", re.MULTILINE | re.IGNORECASE)
_TAB_WIDTHS = (2, 4, 8)
_DETACHED_SIGN = re.compile(r"^( *(?:seed|a|b|t|p) *:[ \t]+-) +(?=\S)", re.MULTILINE | re.IGNORECASE)
_CURLY_QUOTES = re.compile("[\u201c\u2018\u201e]([^\u201c\u201d\u2018\u2019]*)[\u201d\u2019\u201c]")
_QUOTE_IT = "Put the value in double quotes."
_SYNTAX_HINTS = {
    "expected ':'": "Write `key: value`, and indent the lines that continue a long value.",
    "mapping values are not allowed": "Line the keys up, put a space after each colon, and quote a value with ': '.",
    "sequence entries are not allowed": "Remove the space after the minus sign, or put the value in double quotes.",
    "expected ','": "Close each [ and {, and put a value that contains brackets or braces in double quotes.",
    "cannot start any token": _QUOTE_IT,
    "nesting depth": f"Flatten it: the limit is {MAX_DEPTH} levels.",
    "escape": "Put a value with backslashes in single quotes, or in none.",
}


@dataclass(frozen=True)
class Text:
    """A scalar as it was written. `place` is that of its first line of text."""

    text: str
    place: Place
    share: float = 1.0  # of the work that the document's expressions may take together


class Table(dict[str, Any]):
    """A YAML mapping, with its keys in lower case."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place
        self.places: dict[str, Place] = {}

    def put(self, key: str, value: Any, place: Place) -> None:
        self[key], self.places[key] = value, place


class Row(list[Any]):
    """A YAML sequence."""

    def __init__(self, place: Place) -> None:
        super().__init__()
        self.place = place


Node = Text | Table | Row


def decode(data: bytes, origin: str) -> str:
    """The text of a file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    _check_size(len(data), origin)
    encoding = next((name for mark, name in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    if encoding is None and 0 in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    for candidate in [encoding] if encoding else ["utf-8", "cp1252"]:
        try:
            return data.decode(candidate)
        except UnicodeDecodeError:
            continue
    raise SpecError("the file is not text", "A spec is a YAML file.", "Save it as UTF-8.", Place(origin))


def read_document(text: str, origin: str) -> Table:
    _check_size(len(text), origin)
    roots = [root for root in _read_with_tabs(_tidy(text, origin), origin) if not isinstance(root, Text) or root.text]
    example = "Start with two lines such as `family: FAMILY` and `seed: -2^51 + 1`, with a space after each colon."
    if not roots:
        raise SpecError("the spec is empty", "", example, Place(origin))
    if len(roots) > 1:
        raise SpecError(
            "a second document starts here", "A file holds one spec.", "Give each a file of its own.", roots[1].place
        )
    if not isinstance(roots[0], Table):
        raise SpecError("this is not a spec", "A spec is a set of `key: value` lines.", example, roots[0].place)
    _share_work(roots[0])
    return roots[0]


def _read_with_tabs(text: str, origin: str) -> list[Node]:
    """YAML forbids tabs in indentation. They are taken when every usual width that reads at all reads the same."""
    tab = re.search(r"^ *\t", text, re.MULTILINE)
    readings, errors = [], []
    for width in _TAB_WIDTHS if tab else _TAB_WIDTHS[:1]:
        lines = (line.expandtabs(width) for line in text.split("\n"))
        try:
            readings.append(_Composer(yaml.parse("\n".join(lines), _LOADER), origin).documents())
        except yaml.MarkedYAMLError as error:
            errors.append(_syntax_error(error, origin))
    if readings and all(_outline(reading) == _outline(readings[0]) for reading in readings[1:]):
        return readings[0]
    if tab and (readings or re.search(r"^ +\S", text, re.MULTILINE)):
        place = Place(origin, text.count("\n", 0, tab.start()) + 1)
        rule = "The file mixes tabs and spaces, and its meaning depends on how wide a tab is."
        raise SpecError("this line is indented with a tab", rule, "Indent with spaces only.", place)
    raise errors[0]


def _outline(node: Any) -> object:
    if isinstance(node, Text):
        return tuple(node.text.split())
    return {key: _outline(v) for key, v in node.items()} if isinstance(node, Table) else list(map(_outline, node))


def _share_work(root: Table) -> None:
    """Gives every scalar its share: half of the work is split evenly, and half by length."""
    slots = list(_scalar_slots(root))
    length = sum(len(parent[key].text) for parent, key in slots) or 1
    for parent, key in slots:
        parent[key] = replace(parent[key], share=(1 / len(slots) + len(parent[key].text) / length) / 2)


def _scalar_slots(node: Any) -> Iterator[tuple[Any, Any]]:
    for key, child in node.items() if isinstance(node, Table) else enumerate(node):
        if isinstance(child, Text):
            yield node, key
        else:
            yield from _scalar_slots(child)


def _check_size(size: int, origin: str) -> None:
    if size > MAX_SPEC_BYTES:
        raise SpecError("the spec is too large", "The limit is 1 MiB.", "Check that this is the file.", Place(origin))


def _tidy(text: str, origin: str) -> str:
    """Undoes what editors and the clipboard do to a file, keeping its line numbers."""
    text = _LINE_ENDS.sub("\n", re.sub("\r{3,}", "\r\r", text))
    text = _SPACES.sub(" ", _INVISIBLE.sub("", text)).rstrip("\x1a\x00")
    text = _CODE_FENCE.sub("", text)
    if unprintable := yaml.reader.Reader.NON_PRINTABLE.search(text):
        raise SpecError(
            f"the file contains the control character {unprintable[0]!a}",
            "A spec is plain text.",
            "Remove that character, and save the file as UTF-8.",
            Place(origin, text.count("\n", 0, unprintable.start()) + 1),
        )
    return _DETACHED_SIGN.sub(r"\1", text)  # YAML would read "seed: - 2^51" as the start of a list


def _syntax_error(error: yaml.MarkedYAMLError, origin: str) -> SpecError:
    problem = error.problem or "syntax error"
    started_earlier = error.context_mark and ("expected ':'" in problem or "end of stream" in problem)
    mark = error.context_mark if started_earlier else error.problem_mark
    hints = (hint for fault, hint in _SYNTAX_HINTS.items() if fault in problem)
    way_out = next(hints, "Check the indentation, brackets and quotes here and on the line before.")
    rule = f"The YAML reader says: {problem}."
    return SpecError("this is not valid YAML", rule, way_out, Place(origin, mark.line + 1 if mark else None))


class _Composer:
    """Builds nodes from the parser's events. An alias is a copy, and counts against the limits as one."""

    def __init__(self, events: Iterator[Any], origin: str) -> None:
        self.events, self.origin = events, origin
        self.anchors: dict[str, Node] = {}
        self.nodes = self.characters = 0

    def documents(self) -> list[Node]:
        starts = (event for event in self.events if isinstance(event, yaml.DocumentStartEvent))
        return [self.node(next(self.events), None, 0) for _ in starts]

    def node(self, event: Any, key: str | None, depth: int) -> Node:
        place = Place(self.origin, event.start_mark.line + 1, key)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                summary = f"the alias {show_text('*' + str(event.anchor))} names nothing above it"
                raise SpecError(summary, "", "Define the anchor first, or write the value out.", place)
            return self.copy(self.anchors[event.anchor], place, depth)
        if event.tag and not event.tag.endswith((":str", ":int", ":map", ":seq")):
            raise SpecError(f"the tag {show_text(event.tag)} has no meaning in a spec", "", "Remove it.", place)
        self.count(place, depth, getattr(event, "value", ""))
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            quoted = _CURLY_QUOTES.fullmatch(event.value)
            node = Text(quoted[1] if quoted else event.value, place.below(event.style in ("|", ">")))
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Row(place)
            while not isinstance(item := next(self.events), yaml.SequenceEndEvent):
                node.append(self.node(item, key, depth + 1))
        else:
            node = self.table(place, depth)
        if event.anchor:
            self.anchors[event.anchor] = node
        return node

    def table(self, place: Place, depth: int) -> Table:
        table = Table(place)
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            written = self.node(event, place.key, depth + 1)
            if not isinstance(written, Text):
                raise SpecError("a key is a list or a table", "A key is a word.", _QUOTE_IT, written.place)
            key = written.text.strip().lower()
            if key in table:
                raise SpecError(
                    f"the key {show_text(key)} is repeated",
                    f"It was first given on line {table.places[key].line}.",
                    "Keep one of the two.",
                    written.place,
                )
            label = show_text(written.text, 30)[1:-1]
            path = f"{place.key}.{label}" if place.key else label
            table.put(key, self.node(next(self.events), path, depth + 1), replace(written.place, key=path))
        return table

    def copy(self, node: Node, place: Place, depth: int) -> Node:
        self.count(place, depth, node.text if isinstance(node, Text) else "")
        if isinstance(node, Text):
            return node
        if isinstance(node, Row):
            row = Row(place)
            row.extend(self.copy(item, place, depth + 1) for item in node)
            return row
        table = Table(place)
        for key, value in node.items():
            self.count(place, depth, key)
            table.put(key, self.copy(value, place, depth + 1), node.places[key])
        return table

    def count(self, place: Place, depth: int, text: str) -> None:
        self.nodes += 1
        self.characters += len(text)
        place = replace(place, key=None)
        if depth > MAX_DEPTH:
            raise SpecError("the spec is nested too deeply", f"The limit is {MAX_DEPTH} levels.", "Flatten it.", place)
        if self.nodes > MAX_NODES or self.characters > MAX_SPEC_BYTES:
            raise SpecError(
                "the spec is too large",
                f"With its aliases written out, it may have {MAX_NODES:,} values and 1 MiB of text.",
                "Remove the aliases or the values that repeat.",
                place,
            )
