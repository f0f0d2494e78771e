"""The manual's table of the stack that each call takes. `make stack` runs this module, which rewrites it."""

import platform
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pairsmith.emit.stack import stack_bounds
from pairsmith.harness.library import library_of
from pairsmith.harness.stack import Peaks, measure_peaks, stated_bound
from pairsmith.harness.toolchain import Toolchain, version_of
from pairsmith.spec.load import load_spec

PAGE = Path(__file__).parents[2] / "docs" / "targets.md"
_CURVE = "bls12_381"
_BACKENDS = ("portable", "x86_64_adx", "avx2", "avx512_ifma", "aarch64")
_PREFIXES = ("", "scalar_", "g1_", "g2_", "gt_", "bls_", "bls_minpk_", "bls_minsig_")
_SECTION = re.compile(r"(.*<!-- stack:begin -->\n)(.*)(<!-- stack:end -->.*)", re.DOTALL)
_KB = 1024
# On each backend, a row's figures are within the larger of these of its highest.
_LIKE_BYTES, _LIKE_SHARE = 1536, 0.2


def _prefix(name: str) -> str:
    return max((prefix for prefix in _PREFIXES if name.startswith(prefix)), key=len)


def _are_alike(names: Sequence[str], peaks: Peaks) -> bool:
    columns = ([column[name] for name in names] for column in peaks.values())
    return all(max(column) - min(column) <= max(_LIKE_BYTES, _LIKE_SHARE * max(column)) for column in columns)


def _rows(names: Iterable[str], peaks: Peaks) -> list[list[str]]:
    rows: list[list[str]] = []
    for name in sorted(names, key=lambda name: ([column[name] for column in peaks.values()], name)):
        if row := next((row for row in rows if _are_alike([*row, name], peaks)), None):
            row.append(name)
        else:
            rows.append([name])
    return rows


def _kilobytes(size: int) -> str:
    """Rounded up."""
    return f"{-(-10 * size // _KB) / 10:.1f}"


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def table(peaks: Peaks, bounds: Mapping[str, int]) -> list[str]:
    header = ["Prefix", "Calls", *(f"`{backend}`" for backend in peaks), "Bound"]
    lines = [f"| {' | '.join(header)} |", "|---" * len(header) + "|"]
    for prefix in _PREFIXES:
        for row in _rows((name for name in bounds if _prefix(name) == prefix), peaks):
            calls = _code(name.removeprefix(prefix) for name in sorted(row))
            figures = (_kilobytes(max(column[name] for name in row)) for column in (*peaks.values(), bounds))
            lines.append(f"|{f' `{prefix}`' if prefix else ''} | {calls} | {' | '.join(figures)} |")
    return lines


def _split(page: str) -> tuple[str, str, str]:
    if not (match := _SECTION.fullmatch(page)):
        raise SystemExit(f"{PAGE} needs the lines <!-- stack:begin --> and <!-- stack:end -->")
    return match[1], match[2], match[3]


def listed_calls(page: str) -> list[str]:
    rows = re.findall(r"^\|(?: `(\w+)`)? \| (`[^|]*)\|", _split(page)[1], re.MULTILINE)
    return [prefix + name for prefix, calls in rows for name in re.findall(r"\w+", calls)]


def rewritten(page: str, lines: Sequence[str]) -> str:
    before, _, after = _split(page)
    return before + "".join(f"{line}\n" for line in lines) + after


def main() -> None:
    spec, toolchain = load_spec(_CURVE), Toolchain()
    plain, subject = library_of(spec), library_of(spec.with_modules(["bls"]))
    peaks = measure_peaks(subject, toolchain)
    bounds = {name.removeprefix(f"{_CURVE}_"): size for name, size in stack_bounds(_CURVE, subject.files).items()}
    compiler = version_of(toolchain.cc).splitlines()[0]
    missing = _code(backend for backend in _BACKENDS if backend not in peaks)
    lines = [
        f"`NAME_MAX_STACK_BYTES` is {stated_bound(plain) // _KB} KB, or {stated_bound(subject) // _KB} KB with the "
        "module. Peaks are in KB, rounded up.",
        f"They were measured on {platform.machine()} with {compiler} at `{' '.join(toolchain.cflags)}`.",
        f"Not measured, because that CPU cannot run them: {missing}.",
        "",
        *table(peaks, bounds),
    ]
    PAGE.write_text(rewritten(PAGE.read_text(encoding="utf-8"), lines), encoding="utf-8")


if __name__ == "__main__":
    main()
