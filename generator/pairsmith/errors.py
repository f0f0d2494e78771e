"""Mistakes that a user can make, each with its place, the rule that it breaks and the way out."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any


@dataclass(frozen=True)
class Place:
    """Where something was written: a file or "command line", and the line and key if there are any."""

    origin: str
    line: int | None = None
    key: str | None = None

    def below(self, lines: int) -> "Place":
        """The place so many lines further down, inside a block of text."""
        return self if self.line is None else replace(self, line=self.line + lines)

    def __str__(self) -> str:
        where = self.origin if self.line is None else f"{self.origin}:{self.line}"
        return f"{where}: {self.key}" if self.key else where


@dataclass(frozen=True)
class Problem:
    summary: str
    rule: str = ""
    way_out: str = ""
    place: Place | None = None

    def __str__(self) -> str:
        headline = f"{self.place}: {self.summary}" if self.place else self.summary
        return "\n  ".join(line for line in (headline, self.rule, self.way_out) if line)


class PairsmithError(Exception):
    """Printed as it is, with no traceback."""

    exit_status = 2

    def __init__(self, summary: str, rule: str = "", way_out: str = "", place: Place | None = None) -> None:
        super().__init__(summary, rule, way_out, place)
        self.problems: tuple[Problem, ...] = (Problem(summary, rule, way_out, place),)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class SpecError(PairsmithError):
    """The command or the spec cannot be read."""


class InvalidCurve(PairsmithError):
    """The spec can be read, but its mathematics is wrong. `problems` lists all that was found."""

    exit_status = 1

    @classmethod
    def of(cls, problems: Iterable[Problem]) -> "InvalidCurve":
        found = tuple(problems)
        error = cls(found[0].summary, found[0].rule, found[0].way_out, found[0].place)
        error.problems = found
        return error


def raise_if_any(problems: Iterable[Problem]) -> None:
    if found := tuple(problems):
        raise InvalidCurve.of(found)


def show_number(value: Any) -> str:
    """An integer or a fraction for a message: decimal when small, else hexadecimal, cut when it fills a line."""
    if value.denominator != 1:
        return f"{show_number(value.numerator)}/{show_number(value.denominator)}"
    number = int(value)
    if abs(number) < 10**9:
        return str(number)
    text = hex(number)
    return text if len(text) <= 70 else f"{text[:20]}...{text[-12:]} ({number.bit_length()} bits)"


def show_text(text: str, width: int = 60) -> str:
    """The user's text for a message: quoted, on one line, cut, and with no control characters."""
    line = " ".join(text[: 20 * width].split())
    line = line if len(line) <= width else line[: width - 3] + "..."
    return "'" + "".join(c if c.isprintable() else ascii(c)[1:-1] for c in line) + "'"
