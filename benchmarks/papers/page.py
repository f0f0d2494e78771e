"""Our ratios beside the published ones, as the tables of docs/papers.md."""

from collections.abc import Sequence
from math import ceil
from pathlib import Path

from benchmarks.papers.measure import Results
from benchmarks.papers.published import Comparison, Size, label_of
from pairsmith.errors import PairsmithError


def section(comparison: Comparison, results: Results, method: str) -> str:
    parts = [_times(comparison, results), f"{method} {_backends(results)}"]
    if comparison.sizes:
        parts.insert(1, _sizes(comparison, results))
    return "\n\n".join([f"In brackets: {comparison.source}.", *parts])


def write_section(page: Path, name: str, text: str) -> None:
    before, after = around_section(page, name)
    page.write_text(f"{before}\n\n{text}\n\n{after}", encoding="utf-8")


def around_section(page: Path, name: str) -> tuple[str, str]:
    """The page up to the section's first marker, and from its second."""
    begin, end = f"<!-- {name}:begin -->", f"<!-- {name}:end -->"
    before, _, rest = page.read_text(encoding="utf-8").partition(begin)
    if end not in rest:
        raise PairsmithError(f"{page} has no place for the tables", way_out=f"Add the lines {begin} and {end}.")
    return before + begin, rest[rest.index(end) :]


def _times(comparison: Comparison, results: Results) -> str:
    rows = []
    for row in comparison.times:
        ours, theirs = results.microseconds[label_of(row)], comparison.published(row)
        rows.append([label_of(row), *(_cell(ours[a] / ours[b], theirs[a] / theirs[b]) for a, b in comparison.ratios)])
    return _table(["Time", *(f"{a} / {b}" for a, b in comparison.ratios)], rows)


def _cell(ours: float, theirs: float) -> str:
    """Bold where the two disagree on which curve is faster."""
    text = f"{_ratio(ours)} ({_ratio(theirs)})"
    return f"**{text}**" if (round(ours, 2) - 1) * (round(theirs, 2) - 1) < 0 else text


def _ratio(value: float) -> str:
    return f"{value:.{2 if value < 10 else 1}f}"


def _sizes(comparison: Comparison, results: Results) -> str:
    def cell(size: Size, curve: str) -> str:
        theirs = ceil(comparison.published(size)[curve] * results.field_bits[curve] / 8) + size.message
        return f"{results.bytes[size.label][curve]} ({theirs})"

    rows = [[curve, *(cell(size, curve) for size in comparison.sizes)] for curve in comparison.curves]
    return _table(["Bytes", *(size.label for size in comparison.sizes)], rows)


def _backends(results: Results) -> str:
    users: dict[str, list[str]] = {}
    for curve, backend in results.backends.items():
        users.setdefault(backend, []).append(curve)
    usual, *others = sorted(users, key=lambda backend: -len(users[backend]))
    exceptions = "".join(f"; `{backend}` for {', '.join(users[backend])}" for backend in others)
    return f"Backend: `{usual}`{exceptions}."


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(line)} |" for line in (header, ["---", *["---:"] * (len(header) - 1)], *rows))
