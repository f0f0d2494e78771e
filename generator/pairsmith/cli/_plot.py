"""The bar chart of `pairsmith compare`."""

from collections.abc import Mapping, Sequence
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from pairsmith.errors import PairsmithError

# For each part of a stacked bar, its length for every curve.
Panel = Mapping[str, Sequence[float]]

_FORMATS = {".svg": {"Date": None}, ".png": {}}  # with metadata that keeps the file the same from run to run
_COLOURS = ("#0072b2", "#e69f00")


def check_plot_file(path: Path) -> None:
    """Refuses before the long work what `draw` would fail on."""
    if path.suffix.lower() not in _FORMATS:
        raise PairsmithError(f"{path}: a plot is SVG or PNG", way_out="End the file's name in .svg or .png.")
    if not path.parent.is_dir():
        raise PairsmithError(f"{path.parent}: there is no such folder", way_out="Create it, or choose another.")
    if find_spec("matplotlib") is None:
        raise PairsmithError("--plot needs Matplotlib", way_out="Install it with: pip install 'pairsmith[plot]'")


def draw(path: Path, names: Sequence[str], panels: Mapping[str, Panel]) -> None:
    """One panel of stacked bars for each unit, with the curves in the order given."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(2 + 5 * len(panels), 1.4 + 0.3 * len(names)), layout="constrained")
    rows = range(len(names))
    all_axes = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0]
    for axes, (unit, panel) in zip(all_axes, panels.items(), strict=True):
        totals = [0.0] * len(names)
        for (part, lengths), colour in zip(panel.items(), _COLOURS, strict=False):
            bars = axes.barh(rows, lengths, left=totals, label=part, color=colour, height=0.7)
            totals = [total + length for total, length in zip(totals, lengths, strict=True)]
        axes.bar_label(bars, [f"{total:,.0f}" if total >= 100 else f"{total:.1f}" for total in totals], padding=3)
        axes.set(xlabel=unit, xlim=(0, 1.18 * max(totals)))
        axes.spines[["top", "right"]].set_visible(False)
    all_axes[0].set_yticks(rows, names)
    all_axes[0].invert_yaxis()
    figure.legend(*all_axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2, frameon=False)
    image = BytesIO()
    with rc_context({"svg.hashsalt": "pairsmith", "svg.fonttype": "none"}):
        figure.savefig(image, format=path.suffix[1:].lower(), dpi=150, metadata=_FORMATS[path.suffix.lower()])
    path.write_bytes(image.getvalue())
