"""The results as a table on the terminal, and as the tables and chart of docs/performance.md."""

import platform
import re
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from benchmarks.measure import Row
from pairsmith.errors import PairsmithError
from pairsmith.harness.toolchain import Toolchain, version_of

LEGEND = (
    "Microseconds of CPU time; in brackets, speed as a multiple of the fastest peer's. Each peer's result equals ours "
    "byte for byte, except where ~ marks another hash map, basis or power of the pairing."
)
_BEGIN, _END = "<!-- bench:begin -->", "<!-- bench:end -->"
_CHARTED = {"pairing": "Pairing", "pairing_product_8": "Product of 8"}


def table(rows: Sequence[Row]) -> tuple[list[str], list[list[str]]]:
    """The header and the cells for one curve."""
    backends, peers = list(rows[0].ours), list(dict.fromkeys(peer for row in rows for peer in row.peers))
    cells = [
        [
            row.operation,
            *(f"{_time(row.ours[backend])} ({row.speed(backend):.2f})" for backend in backends),
            *("~" * (peer in row.not_compared) + _time(row.peers[peer]) if peer in row.peers else "" for peer in peers),
        ]
        for row in rows
    ]
    return [rows[0].curve, *backends, *peers], cells


def write_page(page: Path, rows: Sequence[Row]) -> None:
    """Replaces what lies between the two markers, and draws the chart beside the page."""
    text = page.read_text(encoding="utf-8")
    before, _, rest = text.partition(_BEGIN)
    if _END not in rest:
        raise PairsmithError(f"{page} has no place for the tables", way_out=f"Add the lines {_BEGIN} and {_END}.")
    compiler = version_of(Toolchain().cc).splitlines()[0]
    parts = [f"Measured by `make bench ARGS=--write` on {processor()}, with {compiler} at -O2.", LEGEND]
    if charted := [row for row in rows if row.operation in _CHARTED]:
        _draw(page.with_suffix(".svg"), charted)
        parts.insert(0, f"![Speed as a multiple of the fastest peer's]({page.stem}.svg)")
    for _, of_curve in groupby(rows, key=lambda row: row.curve):
        header, cells = table(list(of_curve))
        lines = [header, ["---", *["---:"] * (len(header) - 1)], *([f"`{name}`", *rest] for name, *rest in cells)]
        parts.append("\n".join(f"| {' | '.join(line)} |" for line in lines))
    page.write_text("\n\n".join([before + _BEGIN, *parts, rest[rest.index(_END) :]]), encoding="utf-8")


def _time(microseconds: float) -> str:
    return f"{microseconds:.{sum(microseconds < limit for limit in (100, 10, 0.1))}f}"


def processor() -> str:
    info = Path("/proc/cpuinfo").read_text() if Path("/proc/cpuinfo").exists() else ""
    facts = dict(re.findall(r"^(model name|cpu family)\s*: (.*)$", info, re.MULTILINE))
    if "model name" not in facts:
        return platform.processor() or platform.machine()
    return f"{facts['model name']} (family {facts.get('cpu family', 'unknown')})"


def _draw(path: Path, rows: Sequence[Row]) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    curves = list(dict.fromkeys(row.curve for row in rows))
    figure = Figure(figsize=(7.5, 1.3 + 0.45 * len(curves)), layout="constrained")
    axes = figure.subplots()
    for offset, (operation, label) in zip((-0.2, 0.2), _CHARTED.items(), strict=True):
        bars = [row for row in rows if row.operation == operation]
        places = [curves.index(row.curve) + offset for row in bars]
        drawn = axes.barh(places, [row.speed(next(iter(row.ours))) for row in bars], 0.38, label=label)
        names = [min(row.peers, key=row.peers.__getitem__) for row in bars]
        texts = [f"{bar.get_width():.2f} x {name}" for bar, name in zip(drawn, names, strict=True)]
        axes.bar_label(drawn, texts, padding=3, fontsize=8)
    axes.axvline(1, color="black", linewidth=0.8)
    axes.set_yticks(range(len(curves)), curves)
    axes.invert_yaxis()
    axes.margins(x=0.25, y=0.02)
    axes.set_xlabel("Speed as a multiple of the fastest peer's")
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "pairsmith"}):
        figure.savefig(path, metadata={"Date": None, "Creator": None})
