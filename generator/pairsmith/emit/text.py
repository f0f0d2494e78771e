"""The Jinja environment, and how numbers and prose are written in C."""

import re
import textwrap
from collections.abc import Sequence
from functools import cache

import jinja2

from pairsmith.resources import TEMPLATES

_COLUMNS = 120


def c_comment(text: str) -> str:
    """Any text as a comment that it cannot leave, through a terminator, a trigraph or a spliced line."""
    text = "".join(c if c.isprintable() or c == "\n" else " " for c in text)
    text = re.sub(r"(?<=\*)(?=/)|(?<=/)(?=\*)|(?<=\?)(?=\?)", " ", text).replace("\\", "\u2216")
    lines = [line for paragraph in text.splitlines() for line in textwrap.wrap(paragraph, _COLUMNS - 6) or [""]]
    return "/* " + "\n *".join(f" {line}" if i and line else line for i, line in enumerate(lines)) + " */"


def _braces(items: Sequence[str], per_line: int) -> str:
    if len(items) <= per_line:
        return "{" + ", ".join(items) + "}"
    rows = (", ".join(items[i : i + per_line]) for i in range(0, len(items), per_line))
    return "{\n" + textwrap.indent(",\n".join(rows), "    ") + "\n}"


def c_words(words: Sequence[int]) -> str:
    return _braces([f"0x{word:016x}" for word in words], 5)


def c_bytes(data: bytes) -> str:
    return _braces([f"0x{byte:02x}" for byte in data], 16)


def c_list(items: Sequence[str]) -> str:
    """An initializer of initializers, one to a line."""
    return "{" + items[0] + "}" if len(items) == 1 else _braces(items, 1)


@cache
def environment() -> jinja2.Environment:
    result = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    result.filters.update(c_comment=c_comment, c_words=c_words, c_bytes=c_bytes, c_list=c_list)
    result.filters["hex"] = lambda value: f"{value:#x}"
    return result
