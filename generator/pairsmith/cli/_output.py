"""Results go to standard output, and everything else to standard error."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

import click


def note(message: object) -> None:
    click.echo(str(message), err=True)


def warn(warnings: Iterable[object]) -> None:
    for warning in warnings:
        note(f"warning: {warning}")


def print_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2))


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]], align: str) -> None:
    """Plain columns, which read the same on a terminal and in a pipe. `align` has a < or a > for each."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for index, row in enumerate((header, *rows)):
        line = "  ".join(f"{cell:{side}{width}}" for cell, side, width in zip(row, align, widths, strict=True))
        click.secho(line.rstrip(), bold=index == 0)
