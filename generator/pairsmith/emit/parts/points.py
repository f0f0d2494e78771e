"""G1 and G2: the group law, encodings, membership, and multiplication by one scalar or many."""

from statistics import fmean
from typing import Any

from pairsmith.curve.model import Group, Point
from pairsmith.curve.toolbox_model import CurveToolbox
from pairsmith.emit.context import Library, Part
from pairsmith.emit.text import c_list, c_words
from pairsmith.emit.windows import EntryPrices, plain_window, plan_windows
from pairsmith.formulas.point_code import PointCode
from pairsmith.ir.layout import to_words

ORDER = 40

_FLAG_BITS = 3
_MSM_BUCKET_BYTES = 8 << 20
_MSM_IMAGE_BYTES = 8 << 20


def build(library: Library) -> Part:
    curve, toolbox = library.curve, library.blueprint.toolbox
    flag_bytes = int(-curve.p.bit_length() % 8 < _FLAG_BITS)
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

    common = "\n".join(library.render(f"groups/{template}", **shared) for template in ("bytes.c.j2", "msm_plan.c.j2"))
    return Part(
        public_types=for_both("point_types.h.j2"),
        header=for_both("points.h.j2"),
        types=for_both("point_types.c.j2"),
        source=common + "\n" + for_both("points.c.j2", "point_bytes.c.j2", "point_mul.c.j2", "msm.c.j2"),
    )


def _group(library: Library, name: str, group: Group, toolbox: CurveToolbox, flag_bytes: int) -> dict[str, Any]:
    code, degree, dimension = PointCode(library.code, name, group, toolbox), group.degree, toolbox.splitting.dimension
    price, affine_bytes = library.code.price, 2 * degree * library.layout.limbs * 8
    maps = [code.endomorphism(f"{name}_affine_map{i}", toolbox.maps[i], code.affine) for i in range(1, dimension)]
    prices = EntryPrices(
        size=affine_bytes,
        add=price(f"{name}_jacobian_add_affine"),
        double=price(f"{name}_jacobian_double"),
        make=price(f"{name}_add_same_z") + price(f"{name}_rescale") + 1.5 * price(f"{code.field.name}_mul"),
        image=fmean(map(price, maps[:3])) if maps else 0,
    )
    coordinate_bytes = degree * ((library.curve.p.bit_length() + 7) // 8)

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
        # In a quadratic field the norm is one product away; in larger ones an inversion costs little more.
        "shares_z": not any(group.a) and degree <= 2,
        "windows": plan_windows(name, toolbox.splitting, library.curve.r, prices, signed=True),
        "fixed_base": toolbox.fixed_base,
        "generator_tables": [[initializer(point) for point in table] for table in toolbox.fixed_base.tables],
        "plain_window": plain_window(affine_bytes * 3 // 2),
        "msm_buckets": min(_MSM_BUCKET_BYTES // affine_bytes, 1 << 17),
        "msm_split": _MSM_IMAGE_BYTES // (affine_bytes * dimension) if dimension > 1 else 0,
    }
