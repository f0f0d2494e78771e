"""Rewrites the table of operation counts in docs/curves.md: `python -m benchmarks.counts`."""

import re
from pathlib import Path

from pairsmith.harness.comparison import Entry, count_operations
from pairsmith.spec.load import load_spec
from pairsmith.spec.shipped import curve_names

PAGE = Path(__file__).parent.parent / "docs" / "curves.md"
_TABLE = re.compile(r"^\| Curve \| k \|.*?\n\n", re.MULTILINE | re.DOTALL)

# Multiplications in GF(p) for the Miller loop and the final exponentiation, from Tables 10 and 21 of "A short-list of
# pairing-friendly curves resistant to the Special TNFS algorithm at the 192-bit security level".
PUBLISHED = {
    "bls12_1150": (19288, 14421),
    "bls15_894": (25259, 58515),
    "fm15_762": (16731, 55822),
    "kss16_766": (16784, 33066),
    "fm16_765": (10020, 30279),
    "afg16_766": (10020, 30537),
    "kss18_638": (17433, 27488),
    "sg18_638": (13351, 24788),
    "fm18_768": (13410, 33648),
    "fm20_670": (18416, 35783),
    "sg20_670": (16427, 39659),
    "gg20b_575": (17554, 42524),
    "bls24_509": (15345, 24968),
    "bls21_511": (19321, 63143),
    "bls27_426": (22212, 89907),
    "fst28_510": (18940, 56939),
    "gg28_500": (20326, 79333),
    "fst22_63_544": (39707, 66393),
    "fst22_66_534": (33955, 64989),
    "gg22_457": (41154, 73141),
    # Table 2 of Dai, Zhang and Zhao's paper on this curve: m + mu + su + 25 i.
    "bw13_310": (393 + 10506 + 7326 + 25, 253 + 7801 + 19866 + 25),
}


def ordinary_curves() -> list[str]:
    return [name for name in curve_names() if not load_spec(name).in_characteristic_3]


def table_row(entry: Entry) -> str:
    curve, counts = entry.curve, entry.counts
    ours = (counts.miller_loop, counts.final_exponentiation)
    beside = ["", ""]
    if published := PUBLISHED.get(curve.name):
        beside = [f"{theirs} ({mine / theirs - 1:+.1%})" for mine, theirs in zip(ours, published, strict=True)]
    sizes = (curve.k, curve.twist.degree, curve.p.bit_length(), curve.r.bit_length())
    cells = (
        curve.name,
        *sizes,
        counts.miller_loop,
        beside[0],
        counts.easy_part,
        counts.hard_part,
        beside[1],
        counts.total,
    )
    return f"| {' | '.join(map(str, cells))} |"


def main() -> None:
    entries = [count_operations(load_spec(name)) for name in ordinary_curves()]
    entries.sort(key=lambda entry: (entry.curve.k, entry.curve.p, entry.curve.name))
    page = PAGE.read_text(encoding="utf-8")
    table = _TABLE.sub(lambda old: "\n".join([*old[0].split("\n")[:2], *map(table_row, entries), "\n"]), page)
    PAGE.write_text(table, encoding="utf-8")


if __name__ == "__main__":
    main()
