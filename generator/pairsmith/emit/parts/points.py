"""G1 and G2: the group law, encodings, membership, and multiplication by one scalar or many."""

from collections.abc import Callable
from typing import Any, cast

from pairsmith.backends.lanes.ifma import Ifma
from pairsmith.backends.lanes.routines import estimate_cycles
from pairsmith.chains.evaluate import chain_cost
from pairsmith.chains.model import Costs
from pairsmith.curve.model import Group, Point
from pairsmith.curve.toolbox_model import CurveToolbox
from pairsmith.emit.context import Library, Part
from pairsmith.emit.parts.common import flag_bytes_for
from pairsmith.emit.text import c_list, c_words
from pairsmith.emit.windows import EntryPrices, plain_window, plan_windows
from pairsmith.formulas.point_code import PointCode
from pairsmith.integers import byte_length, to_words
from pairsmith.ir.function import Routine

ORDER = 40

_IMAGE_SHARE = 1.3  # what an endomorphism costs, in products of the coordinates' field
_LARGEST_DEGREE_IN_LANES = 2  # above it any one formula fills the lanes
_MSM_FEW = 12
_MSM_BUCKET_BYTES = 8 << 20
_MSM_IMAGE_BYTES = 8 << 20


def build(library: Library) -> Part:
    curve, toolbox = library.curve, library.blueprint.toolbox
    flag_bytes = flag_bytes_for(curve.p)
    groups = [
        _group(library, "g1", curve.g1, toolbox.g1, flag_bytes),
        _group(library, "g2", curve.g2, toolbox.g2, flag_bytes),
    ]
    shared = {
        "flag_bytes": flag_bytes,
        "half_of_p": c_words(to_words(curve.p // 2, library.layout.limbs)),
        "signed_scalar_bits": curve.r.bit_length() + 1,
    }

    def for_both(*templates: str) -> str:
        return "\n".join(library.render(f"groups/{template}", g=g, **shared) for g in groups for template in templates)

    common = "\n".join(
        library.render(f"groups/{template}", **shared) for template in ("lanes.c.j2", "bytes.c.j2", "msm_plan.c.j2")
    )
    return Part(
        public_types=for_both("point_types.h.j2"),
        header=for_both("points.h.j2"),
        types=for_both("point_types.c.j2"),
        source=common + "\n" + for_both("points.c.j2", "point_bytes.c.j2", "point_mul.c.j2", "msm.c.j2"),
    )


def _jacobian_prices(code: PointCode, price: Callable[[str], float]) -> EntryPrices:
    g, degree = code.prefix, code.field.degree
    make = price(f"{g}_add_same_z") + price(f"{g}_rescale") + 1.5 * price(f"{code.field.name}_mul")
    size, image = 2 * degree * code.code.layout.limbs * 8, _IMAGE_SHARE * price(f"{code.field.name}_mul")
    return EntryPrices(size, price(f"{g}_jacobian_add_affine"), price(f"{g}_jacobian_double"), make, image)


def _in_lanes(library: Library, code: PointCode, toolbox: CurveToolbox) -> dict[str, Any]:
    """A second way to multiply and to test membership, with complete formulas throughout, and where it is faster.

    Those have more products than the Jacobian ones, but in two dependent layers against three and five.
    """
    g, splitting, r = code.prefix, toolbox.splitting, library.curve.r
    if code.field.degree > _LARGEST_DEGREE_IN_LANES:
        return dict.fromkeys(("secret", "public", "membership", "doubling"), False)
    functions = ("double", "jacobian_double", "jacobian_add_affine", "add_same_z", "rescale")
    names = [code.add_members, f"{code.field.name}_mul", *(f"{g}_{function}" for function in functions)]
    routines = [cast(Routine, library.code.module[name]) for name in names]
    estimates = estimate_cycles(Ifma, library.layout, library.curve.k, routines, library.code.prices)
    cycles = dict(zip(names, estimates, strict=True))
    add, double, usual = cycles[code.add_members], cycles[f"{g}_double"], _jacobian_prices(code, cycles.__getitem__)
    prices = EntryPrices(usual.size * 3 // 2, add, double, make=add, image=usual.image)
    windows = plan_windows(g, splitting, r, prices, signed=True, method="_complete")
    rival = plan_windows(g, splitting, r, usual, signed=True)
    has_lanes = add < library.code.price(code.add_members)

    def membership_cost(costs: Costs) -> float:
        return sum(
            chain_cost(chain, costs, lambda n: chain_cost(toolbox.powers[n], costs)) for chain in toolbox.membership
        )

    quicker_test = membership_cost(Costs(add, double, 0)) < membership_cost(Costs(usual.add, usual.double, 0))
    summary = f"r = the identity when a is in {g.upper()}."
    return {
        "secret": has_lanes and windows.secret.cycles < rival.secret.cycles,
        "public": has_lanes and windows.public.cycles < rival.public.cycles,
        "doubling": has_lanes and double < usual.double,
        "maps": [code.endomorphism(f"{g}_map{i}", toolbox.maps[i], code.point) for i in range(1, splitting.dimension)],
        "windows": windows,
        "membership": [
            code.complete_chain(f"{g}_complete_relation{i}", chain, toolbox.maps, toolbox.powers, summary, False)
            for i, chain in enumerate(toolbox.membership if has_lanes and quicker_test else ())
        ],
    }


def _group(library: Library, name: str, group: Group, toolbox: CurveToolbox, flag_bytes: int) -> dict[str, Any]:
    code, degree, dimension = PointCode(library.code, name, group, toolbox), group.degree, toolbox.splitting.dimension
    prices = _jacobian_prices(code, library.code.price)
    affine_bytes = prices.size
    maps = [code.endomorphism(f"{name}_affine_map{i}", toolbox.maps[i], code.affine) for i in range(1, dimension)]
    coordinate_bytes = degree * byte_length(library.curve.p)

    def initializer(point: Point) -> str:
        return c_list([library.initializer(coordinate) for coordinate in point])

    return {
        "id": name,
        "field": code.field.name,
        "degree": degree,
        "coordinate_bytes": coordinate_bytes,
        "compressed_bytes": flag_bytes + coordinate_bytes,
        "uncompressed_bytes": flag_bytes + 2 * coordinate_bytes,
        "is_whole_curve": group.cofactor == 1,
        "smallest_factor": library.blueprint.toolbox.smallest_factors[name],
        "cofactor_bits": group.cofactor.bit_length(),
        "shortest_jacobian_run": code.shortest_jacobian_run,
        "add_members": code.add_members,
        "affine_identity": initializer(((0,), (0 if any(group.b) else 1,))),
        "membership": [
            code.relation(f"{name}_relation{i}", chain, toolbox.maps, toolbox.powers)
            for i, chain in enumerate(toolbox.membership)
        ],
        "maps": maps,
        "in_lanes": _in_lanes(library, code, toolbox),
        "side_by_side": code.side_by_side,
        # In a quadratic field the norm is one product away; in larger ones an inversion costs little more.
        "shares_z": not any(group.a) and degree <= 2,
        "windows": plan_windows(name, toolbox.splitting, library.curve.r, prices, signed=True),
        "fixed_base": toolbox.fixed_base,
        "generator_tables": [[initializer(point) for point in table] for table in toolbox.fixed_base.tables],
        "plain_window": plain_window(affine_bytes * 3 // 2),
        "msm_few": _MSM_FEW,
        "msm_batch": max(128, 1024 // degree),
        "msm_buckets": min(_MSM_BUCKET_BYTES // affine_bytes, 1 << 17),
        "msm_split": _MSM_IMAGE_BYTES // (affine_bytes * dimension) if dimension > 1 else 0,
    }
