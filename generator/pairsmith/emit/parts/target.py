"""GT: products, powers, membership and encodings."""

from collections.abc import Sequence
from functools import partial
from statistics import fmean

from pairsmith.emit.context import Library, Part
from pairsmith.emit.windows import EntryPrices, plain_window, plan_windows
from pairsmith.formulas.field import Field
from pairsmith.formulas.tower import frobenius_name
from pairsmith.integers import byte_length
from pairsmith.ir.function import Variable
from pairsmith.ir.program import Recorder

ORDER = 50


def build(library: Library) -> Part:
    code, curve, toolbox = library.code, library.curve, library.blueprint.toolbox.gt
    top, calls, size = code.top, library.cyclotomic.calls, curve.k * library.layout.limbs * 8
    maps = [frobenius_name(top, i * toolbox.frobenius) for i in range(1, toolbox.splitting.dimension)]
    multiply = code.price(calls.multiply)
    prices = EntryPrices(
        size, multiply, code.price(calls.square), multiply, fmean(map(code.price, maps[:3] or [calls.square]))
    )
    summary = "r = a power of a that is 1 when a is in GT."
    has_half_form = top.step == 2 and top.nonresidue is not None
    gt = {
        "field": top.name,
        "degree": curve.k,
        "bytes": curve.k * byte_length(curve.p),
        "half_bytes": curve.k // 2 * byte_length(curve.p),
        "half": top.below if has_half_form else None,
        "trace_places": _trace_places(top) if curve.k % 2 == 0 else [],
        "positive_terms": _cyclotomic_side(library, "gt_positive_terms", 1),
        "negative_terms": _cyclotomic_side(library, "gt_negative_terms", -1),
        "is_whole_subgroup": not toolbox.membership,
        "smallest_factor": library.blueprint.toolbox.smallest_factors["gt"],
        "membership": [
            code.chain(f"gt_relation{i}", chain, top, calls, summary) for i, chain in enumerate(toolbox.membership)
        ],
        "maps": maps,
        "windows": plan_windows("gt", toolbox.splitting, curve.r, prices, signed=curve.k % 2 == 0),
        "plain_window": plain_window(size),
    }
    return Part(
        public_types=library.render("groups/target_types.h.j2", g=gt),
        header=library.render("groups/target.h.j2", g=gt),
        source="\n".join(library.render(f"groups/{template}.c.j2", g=gt) for template in ("target", "target_powers")),
    )


def _product_of_conjugates(run: Recorder, a: Variable, top: Field, powers: Sequence[int]) -> Variable:
    """The product of a^(p^i) over ascending i, by halves where the second is a conjugate of the first."""
    shifted, half = [i - powers[0] for i in powers], len(powers) // 2
    if half and shifted[half:] == [i + shifted[half] for i in shifted[:half]]:
        first = _product_of_conjugates(run, a, top, shifted[:half])
        a = run(f"{top.name}_mul", first, run(frobenius_name(top, shifted[half]), first))
    elif half:
        a = run(f"{top.name}_mul", a, _product_of_conjugates(run, a, top, shifted[1:]))
    return run(frobenius_name(top, powers[0]), a) if powers[0] else a


def _cyclotomic_side(library: Library, name: str, sign: int) -> str | None:
    """Defines the power of a by those terms of Phi_k(p) that have this sign, if there are any."""
    top, polynomial = library.code.top, library.blueprint.toolbox.gt.cyclotomic
    powers = [i for i, coefficient in enumerate(polynomial) for _ in range(sign * coefficient)]
    summary = f"r = a^({' + '.join(f'p^{i}' for i in powers)}), for any element of the field."
    body = partial(_product_of_conjugates, top=top, powers=powers)
    return library.code.program(name, body, top, summary, a=top) if powers else None


def _trace_places(top: Field) -> list[int]:
    """The lowest coefficients that determine an element of the subfield of index 2: the pivots of the traces."""
    p, pivots = top.p, dict[int, dict[int, int]]()
    for i, conjugate in enumerate(top.frobenius_rows(top.degree // 2)):
        row = conjugate | {i: conjugate.get(i, 0) + 1}
        while row := {j: entry % p for j, entry in row.items() if entry % p}:
            place = min(row)
            if place not in pivots:
                pivots[place] = row
                break
            other = pivots[place]
            row = {j: row.get(j, 0) * other[place] - other.get(j, 0) * row[place] for j in row | other}
    return sorted(pivots)
