"""Progress on standard error: a bar on a terminal, and elsewhere a line now and then."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click

from pairsmith.cli._output import note

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_LINES = 10
_UNITS = (("years", 365 * 86400), ("days", 86400), ("h", 3600), ("min", 60))


def format_duration(seconds: float) -> str:
    if seconds > 1000 * _UNITS[0][1]:
        return "over 1000 years"
    name, length = next(((name, length) for name, length in _UNITS if seconds >= 2 * length), ("s", 1))
    return f"about {seconds / length:.0f} {name}"


class Display:
    def __init__(self, bar: "Progress | None") -> None:
        self._bar = bar
        self._last_line = time.monotonic()

    def update(self, description: str, fraction: float, seconds_left: float) -> None:
        status = f"{description}: {fraction:.1%}, {format_duration(seconds_left)} left"
        if self._bar:
            self._bar.update(self._bar.task_ids[0], description=status, completed=fraction)
        elif fraction < 1 and time.monotonic() - self._last_line >= _SECONDS_BETWEEN_LINES:
            self._last_line = time.monotonic()
            note(status)

    def print(self, line: str) -> None:
        """A result, which goes above the bar when both share the terminal."""
        if self._bar and sys.stdout.isatty():
            self._bar.console.out(line, highlight=False)
        else:
            click.echo(line)


@contextmanager
def progress_display() -> Iterator[Display]:
    if not sys.stderr.isatty():
        yield Display(None)
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    console = Console(stderr=True)
    with Progress(BarColumn(), "{task.description}", console=console, transient=True, redirect_stdout=False) as bar:
        bar.add_task("starting", total=1)
        yield Display(bar)
